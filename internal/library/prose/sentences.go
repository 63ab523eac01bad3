package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var abbreviations = strings.Fields("mr mrs ms dr st prof e.g i.e etc vs fig eq no p pp approx ca cf z.b bzw")

// Sentences splits a paragraph. Joined by spaces, they are the paragraph again.
func Sentences(text string) []string {
	var all []string
	add := func(sentence string) {
		if sentence = strings.TrimSpace(sentence); sentence != "" {
			all = append(all, sentence)
		}
	}
	start := 0
	for i, r := range text {
		if i < start || !strings.ContainsRune(".?!。？！।", r) {
			continue
		}
		rest := strings.TrimLeft(text[i+utf8.RuneLen(r):], `"'”’)]*」`)
		if end := len(text) - len(rest); r >= utf8.RuneSelf || endsSentence(text[start:i], r, rest) {
			add(text[start:end])
			start = end
		}
	}
	add(text[start:])
	return all
}

func endsSentence(before string, stop rune, after string) bool {
	trimmed := strings.TrimLeftFunc(after, unicode.IsSpace)
	next, _ := utf8.DecodeRuneInString(trimmed)
	if trimmed == after || unicode.IsLower(next) {
		return false
	}
	word := before[strings.LastIndexAny(before, " \n(")+1:]
	first, size := utf8.DecodeRuneInString(word)
	initial := size == len(word) && unicode.IsUpper(first)
	label := len(before) < 8 && strings.Trim(before, "0123456789. \n") == ""
	return stop != '.' || !initial && !label && !slices.Contains(abbreviations, strings.ToLower(word))
}

// Pieces cuts a text into pieces of at most so many characters, after sentences where it can, and else after words.
func Pieces(text string, most int) []string {
	if utf8.RuneCountInString(text) <= most {
		return []string{text}
	}
	var pieces []string
	length := most
	for _, sentence := range Sentences(text) {
		for chars := []rune(sentence); len(chars) > 0; {
			end := min(len(chars), most)
			for cut := end; end < len(chars) && cut > most/2; cut-- {
				if unicode.IsSpace(chars[cut]) {
					end = cut
					break
				}
			}
			if part := strings.TrimSpace(string(chars[:end])); length+1+end <= most {
				pieces[len(pieces)-1] += " " + part
				length += 1 + end
			} else if part != "" {
				pieces, length = append(pieces, part), end
			}
			chars = chars[end:]
		}
	}
	return pieces
}

// Pack gathers stretches into texts of at most so many characters. A heading stays with what follows
// it, and begins a new text if fresh says so of it and of the length so far.
func Pack(stretches []Stretch, most int, fresh func(heading Stretch, length int) bool) []string {
	const marks = 10 // at most, around one stretch
	var texts []string
	var held []Stretch
	length := 0
	size := func(s Stretch) int { return utf8.RuneCountInString(s.String()) + 2 }
	flush := func(keep int) {
		if len(held) > keep {
			texts = append(texts, Join(held[:len(held)-keep]))
		}
		if held, length = held[len(held)-keep:], 0; keep > 0 {
			length = size(held[0])
		}
	}
	for _, whole := range stretches {
		for _, piece := range Pieces(whole.Text, most-marks) {
			s := Stretch{whole.Kind, whole.Level, piece}
			afterHeading := len(held) > 0 && held[len(held)-1].Kind == Heading
			switch {
			case length+size(s) > most+2 && afterHeading && size(held[len(held)-1])+size(s) <= most+2:
				flush(1)
			case length+size(s) > most+2, s.Kind == Heading && !afterHeading && fresh(s, length):
				flush(0)
			}
			held, length = append(held, s), length+size(s)
		}
	}
	flush(0)
	return texts
}
