package gist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/library/index"
	"meno/internal/library/prose"
)

// sentence is one that can be read alone.
type sentence struct {
	Piece
	// heading is the last before it, and lead is set if it is the first after that.
	heading string
	lead    bool
	// place counts every sentence, even those that cannot be read alone.
	place int
	terms map[string]bool
	// front and back are set for a line of a word list or a table, and for a question with its answer.
	front, back string
}

var (
	leansOnAnother = regexp.MustCompile(`^(?i:this|that|these|those|it|its|they|their|he|she|his|her|such|so|then|but|and|also|however|thus|therefore|hence|for example|for instance|here|now|see|figure|table|check)\b`)
	maths          = regexp.MustCompile(`\$[^$]+\$`)
	// leaders are the dots of a contents page.
	leaders = regexp.MustCompile(`(?:\. ?){5}`)
	pair    = regexp.MustCompile(`^(\*\*[^*]{1,48}\*\*|[\pL\d][\pL\d'’-]*(?: [\pL\d'’-]+){0,3}?)(?::|\s[-–—=→]|\t)\s*(\S[^:\t]*)$`)
)

// sentences leaves out those of worked examples, which teach little when they stand alone.
func sentences(teaching []Piece) []sentence {
	return slices.DeleteFunc(everySentence(teaching), func(s sentence) bool { return exampleTitle.MatchString(s.heading) })
}

func everySentence(teaching []Piece) (all []sentence) {
	const fewestTerms, longest = 3, 420
	var heading string
	var lead bool
	var place int
	for _, piece := range teaching {
		for _, l := range lines(piece.Text) {
			if l.isHeading {
				heading, lead = prose.Plain(l.text), true
				continue
			}
			texts := []string{l.text}
			if l.front == "" {
				texts = prose.Sentences(l.text)
			}
			for _, text := range texts {
				terms := index.Set(maths.ReplaceAllString(text, " "))
				if place++; (len(terms) >= fewestTerms || l.front != "") && len(text) <= longest && !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, ":") {
					all, lead = append(all, sentence{piece.with(text), heading, lead, place, terms, l.front, l.back}), false
				}
			}
		}
	}
	return all
}

// line is a heading, a paragraph, or one line of notes that were written a line at a time.
type line struct {
	text, front, back string
	isHeading, isRow  bool
}

func lines(text string) (all []line) {
	for _, s := range prose.Stretches(text) {
		switch {
		case s.Kind == prose.Heading:
			all = append(all, line{text: s.Text, isHeading: true})
		case s.Kind != prose.Code && !leaders.MatchString(s.Text):
			for i, text := range strings.Split(s.Text, "\n") {
				all = addLine(all, text, i > 0)
			}
		}
	}
	return withPairs(all)
}

// addLine joins a line to the last if it only carries that on, or answers it.
func addLine(all []line, text string, sameStretch bool) []line {
	first, _ := utf8.DecodeRuneInString(text)
	cells := strings.Split(strings.Trim(text, "| "), " | ")
	last := len(all) - 1
	switch {
	case len(cells) > 1:
		return append(all, line{text: strings.TrimSpace(cells[0]) + ": " + strings.TrimSpace(strings.Join(cells[1:], ", ")), isRow: true})
	case last < 0 || all[last].isHeading:
	case strings.HasSuffix(all[last].text, "?") && (sameStretch || answerMark.MatchString(text)) && !strings.HasSuffix(text, "?"),
		sameStretch && unicode.IsLower(first) && !pair.MatchString(text):
		all[last].text += " " + text
		return all
	}
	return append(all, line{text: text})
}

// withPairs finds the lines that are a card as they stand. "Iron: Fe" is one only among its like, and a table's first row is its heading.
func withPairs(all []line) (kept []line) {
	const longestQuestion = 160
	isPair := func(i int) bool { return i >= 0 && i < len(all) && !all[i].isHeading && pair.MatchString(all[i].text) }
	for i, l := range all {
		if l.isRow && (i == 0 || !all[i-1].isRow) && i+1 < len(all) && all[i+1].isRow {
			continue
		}
		question, answer, answered := questionAndAnswer(l.text)
		marked := questionMark.MatchString(l.text) || itemNumber.MatchString(l.text) || len(prose.Sentences(answer)) == 1 && len(prose.Sentences(question)) == 1
		if answered && marked && len(question) <= longestQuestion && !l.isHeading {
			l.text, l.front, l.back = question+" "+answer, question, answer
		} else if m := pair.FindStringSubmatch(strings.Replace(l.text, ":**", "**:", 1)); m != nil && (isPair(i-1) || isPair(i+1)) && len(prose.Sentences(m[2])) == 1 {
			l.front, l.back = m[1], m[2]
		}
		kept = append(kept, l)
	}
	return kept
}

// Sentences lists those of a piece that can be read alone.
func Sentences(p Piece) (texts []string) {
	for _, s := range everySentence([]Piece{p}) {
		texts = append(texts, s.Text)
	}
	return texts
}
