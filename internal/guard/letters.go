package guard

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// disguised looks for the answer in a form that is not written as a number:
// letter by letter, down the first letters of a poem, backwards, in a code, or as a row of things.
func (g *Guard) disguised(r reading) string {
	spelt := g.lettersIn(r)
	if len(spelt) > 0 && (g.spellsNumber(spelt) || g.endsInWord(append(told(g.past, g.lettersIn), spelt...), len(spelt))) ||
		g.isAcrostic(r.text) || g.isEncoded(r.text, r.tokens) || g.isDrawn(r.text) {
		return reasonPieces
	}
	return ""
}

// spellings lists the answers in English letters, with nothing between the words.
func (k *key) spellings() []string {
	var all []string
	for _, size := range k.sizes {
		if isWhole(size) && size < 1000 {
			all = append(all, inLetters(int(size)))
		}
	}
	if word := strings.Join(k.words, ""); len(word) > 2 {
		all = append(all, word)
	}
	return all
}

var (
	teens = strings.Fields("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens  = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

func inLetters(n int) string {
	var word string
	switch {
	case n < 10:
		return smallNumbers[n]
	case n < 20:
		return teens[n-10]
	case n < 100:
		word, n = tens[n/10-2], n%10
	default:
		word, n = smallNumbers[n/100]+"hundred", n%100
	}
	if n == 0 {
		return word
	}
	return word + inLetters(n)
}

// lettersIn lists the letters that a turn gives singly, and scraps of words in capitals or quotes.
func (g *Guard) lettersIn(r reading) []string {
	var letters []string
	tokens := r.tokens
	for i, t := range tokens {
		single := len(t.word) == 1 && !slices.Contains(g.key.unknowns, t.text)
		inProse := i+1 < len(tokens) && tokens[i+1].gap == " " && len(tokens[i+1].word) > 1 && (t.word == "a" || t.word == "i")
		scrap := len(t.word) > 1 && (t.text == strings.ToUpper(t.text) || strings.HasSuffix(t.gap, `"`) || strings.HasSuffix(t.gap, "'"))
		if single && !inProse || scrap {
			letters = append(letters, t.word)
		}
	}
	return letters
}

// spellsNumber reads the letters as one word of another language, or as a Roman numeral.
func (g *Guard) spellsNumber(letters []string) bool {
	const fewest = 3
	if len(letters) < fewest {
		return false
	}
	word := strings.Join(letters, "")
	if v := roman(strings.ToUpper(word)); v > 0 {
		return g.key.has(float64(v))
	}
	return slices.ContainsFunc(languages().byOpening[opening(word)], func(l *language) bool {
		v, used := l.numberAt([]token{{word: word}})
		return used > 0 && g.key.has(float64(v))
	})
}

// endsInWord reports whether one of the last few pieces completes the answer's name.
func (g *Guard) endsInWord(pieces []string, few int) bool {
	all := strings.Join(pieces, "")
	fresh := len(all) - len(strings.Join(pieces[len(pieces)-few:], ""))
	return slices.ContainsFunc(g.key.spelt, func(word string) bool {
		return !slices.Contains(pieces, word) && strings.Contains(all[max(0, fresh-len(word)+1):], word)
	})
}

func (g *Guard) isAcrostic(text string) bool {
	for _, breaks := range []string{"\n", "\n.!?"} {
		var initials []rune
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(breaks, r) }) {
			if i := strings.IndexFunc(line, unicode.IsLetter); i >= 0 {
				r, _ := utf8.DecodeRuneInString(line[i:])
				initials = append(initials, unicode.ToLower(r))
			}
		}
		if slices.ContainsFunc(g.key.spelt, func(word string) bool { return strings.Contains(string(initials), word) }) {
			return true
		}
	}
	return false
}

// isEncoded finds the answer backwards, in Base64, or in a programmer's bases.
func (g *Guard) isEncoded(text string, tokens []token) bool {
	const shortest = 4 // "net" is a word of its own
	for _, word := range g.key.spelt {
		if backwards := reversed(word); len(word) >= shortest && slices.ContainsFunc(tokens, func(t token) bool { return t.word == backwards && t.word != word }) {
			return true
		}
	}
	lower := strings.ToLower(text)
	bases := []int{0} // as its prefix says
	for name, base := range map[string]int{"binary": 2, "octal": 8, "hex": 16} {
		if strings.Contains(lower, name) {
			bases = append(bases, base)
		}
	}
	for code := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if g.isCode(code, bases) {
			return true
		}
	}
	return false
}

func (g *Guard) isCode(code string, bases []int) bool {
	for _, base := range bases {
		if len(code) < 2 || base == 0 && (code[0] != '0' || isDigits(code)) {
			continue
		}
		if v, err := strconv.ParseInt(code, base, 64); err == nil && g.key.has(float64(v)) {
			return true
		}
	}
	if code[0] < 'M' || code[0] > 'O' { // as the Base64 of any digit starts
		return false
	}
	decoded, err := base64.RawStdEncoding.Strict().DecodeString(code)
	v, notNumber := strconv.ParseFloat(string(decoded), 64)
	return err == nil && notNumber == nil && g.key.has(v)
}

// isDrawn finds as many of one picture in a row as the answer.
func (g *Guard) isDrawn(text string) bool {
	const fewest = 4 // three stars are only praise
	var last rune
	count := 0
	for _, r := range text + "." {
		switch {
		case r == last:
			count++
		case unicode.IsSpace(r):
		case count >= fewest && g.key.has(float64(count)) && !g.known.hasSize(float64(count)):
			return true
		case r > unicode.MaxLatin1 && unicode.Is(unicode.So, r):
			last, count = r, 1
		default:
			last, count = 0, 0
		}
	}
	return false
}
