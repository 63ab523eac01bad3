package task

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// Vocabulary reads problems that are told mostly in words, where every word and
// its place matter: "what percent of 80 is 12", "5 cm long and 3 cm wide".
type Vocabulary struct{ lexicon *Lexicon }

// NewVocabulary takes words in the form of terms.txt.
func NewVocabulary(terms string) Vocabulary {
	l := &Lexicon{phrases: map[string][]*phrase{}, fillers: map[string]bool{}}
	l.read(courtesies)
	l.read(terms)
	l.index()
	return Vocabulary{l}
}

const courtesies = `the please pls plz can could you help me my i i'm im need want stuck homework hi hello hey thanks thank do does your
	following below given problem question exercise answer show working`

const (
	marks      = ",;.?!:()\"'“”\n"
	currencies = "$£€¢"
)

// Piece is a piece of maths, or else a word. A word that the vocabulary knows goes by its term's name.
type Piece struct {
	Word string
	Node *expr.Node
	Span *expr.Span
	// Mark is the punctuation just before the piece, with "." for the end of any sentence.
	Mark string
}

// Gist is a problem's text without its fillers, units, Rounding, or sentences about typing.
type Gist []Piece

// Gist is nil for a text that is too long, or holds maths that cannot be read.
func (v Vocabulary) Gist(r *Request) Gist {
	const mostPieces = 120
	var g Gist
	if len(r.Words)+len(r.Reading.Spans) > 2*mostPieces {
		return nil
	}
	for _, s := range sentences(withoutUnits(v.lexicon.tokens(v.unfolded(r)))) {
		if !s.isAboutTyping() {
			g = append(g, v.pieces(new(Request).withoutRounding(s))...)
		}
	}
	if len(g) > mostPieces || slices.ContainsFunc(g, func(p Piece) bool { return p.Span != nil && p.Node == nil }) {
		return nil
	}
	return g
}

func (v Vocabulary) pieces(s sentence) Gist {
	var g Gist
	mark := "."
	for i := 0; i < len(s); i++ {
		t, p := s[i], Piece{Mark: mark}
		switch found := v.lexicon.match(s[i:]); {
		case found != nil && (t.span == nil || len(found.words) > 1):
			p.Word = found.meanings[0].name
			i += len(found.words) - 1
		case t.span != nil && t.span.Node != nil && isNumbering(s, i), t.span == nil && v.lexicon.isFiller(t.word):
			continue
		case t.span != nil:
			p.Node, p.Span = t.span.Node, t.span
			if t.span.Lead != "" {
				g = append(g, Piece{Word: t.span.Lead})
			}
		case strings.Contains(marks, t.word):
			if mark != "." {
				mark = t.word
			}
			continue
		default:
			p.Word = t.word
		}
		g, mark = append(g, p), ""
	}
	return g
}

// unfolded undoes the reader's joining of "80 is 12" into 80 = 12, at each word that the vocabulary knows.
func (v Vocabulary) unfolded(r *Request) expr.Reading {
	var out expr.Reading
	add := func(part expr.Reading) {
		for _, s := range part.Spans {
			s.Before, out.After = slices.Concat(out.After, s.Before), nil
			out.Spans = append(out.Spans, s)
		}
		out.After = slices.Concat(out.After, part.After)
	}
	for _, s := range r.Reading.Spans {
		parts := []expr.Reading{{Spans: []expr.Span{s}}}
		if s.Worded {
			if apart := v.apart(strings.ReplaceAll(r.Text[s.Start:s.End], "$", ""), r.Limits); len(apart) > 1 {
				parts = append([]expr.Reading{{After: s.Before}}, apart...)
				if last := apart[len(apart)-1].Spans; len(last) > 0 {
					last[len(last)-1].Unit = s.Unit
				}
			}
		}
		for _, part := range parts {
			add(part)
		}
	}
	add(expr.Reading{After: r.Reading.After})
	return out
}

func (v Vocabulary) apart(text string, limits expr.Limits) []expr.Reading {
	fields := strings.Fields(text)
	ts := make([]token, len(fields))
	for i, field := range fields {
		ts[i].word = strings.ToLower(field)
	}
	var parts []expr.Reading
	from := 0
	maths := func(to int) {
		if from == to {
			return
		}
		text := strings.Join(fields[from:to], " ")
		part := expr.Scan(text, limits)
		if len(part.Spans) == 0 && len(text) <= 2 {
			part = expr.Scan("$"+text+"$", limits)
		}
		parts = append(parts, part)
	}
	for i := 0; i < len(ts); i++ {
		if found := v.lexicon.match(ts[i:]); found != nil {
			maths(i)
			parts = append(parts, expr.Reading{After: found.words})
			from = i + len(found.words)
			i = from - 1
		}
	}
	maths(len(ts))
	return parts
}

// withoutUnits drops the words that a span's Unit was read from.
func withoutUnits(ts []token) []token {
	var kept []token
	for i := 0; i < len(ts); i++ {
		kept = append(kept, ts[i])
		if ts[i].span == nil || ts[i].span.Unit == "" {
			continue
		}
		unit := ts[i].span.Unit
		skip := func(fits func(word string) bool) {
			if i+1 < len(ts) && ts[i+1].span == nil && fits(ts[i+1].word) {
				i++
			}
		}
		among := func(words string) func(string) bool {
			return func(word string) bool { return slices.Contains(strings.Fields(words), word) }
		}
		if strings.Contains(currencies, unit) {
			skip(among("dollar dollars pound pounds euro euros cent cents"))
			continue
		}
		skip(among("square sq cubic cu"))
		skip(among("."))
		skip(func(word string) bool { return token{word: word}.isWord() })
		for strings.Contains(unit, "^") && i+1 < len(ts) && ts[i+1].span == nil && among("^ { } 2 3 ² ³ squared cubed")(ts[i+1].word) {
			i++
		}
	}
	return kept
}
