package task

import (
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/expr"
)

// token is a word, a mark or a piece of maths. A lone letter is both word and maths.
type token struct {
	word string
	span *expr.Span
}

func (t token) isWord() bool {
	return strings.IndexFunc(t.word, unicode.IsLetter) == 0
}

type sentence []token

func (l *Lexicon) tokens(reading expr.Reading) []token {
	var ts []token
	prose := func(words []string) {
		for _, word := range words {
			if word != "-" {
				ts = append(ts, token{word: l.mended(strings.ReplaceAll(word, "’", "'"))})
			}
		}
	}
	for i := range reading.Spans {
		t := token{span: &reading.Spans[i]}
		prose(t.span.Before)
		if n := t.span.Node; n != nil && n.Kind == expr.Var {
			t.word = strings.ToLower(n.Name)
		} else if next := slices.DeleteFunc(slices.Clone(reading.Following(i)), func(w string) bool { return w == "-" }); n != nil && n.Is(0) &&
			t.span.Worded && len(next) > 0 && (next[0] == "product" || next[0] == "factor") {
			t = token{word: "zero"}
		}
		ts = append(ts, t)
	}
	prose(reading.After)
	return ts
}

// sentences splits at stops and colons, and takes what is in brackets for a sentence of its own.
func sentences(ts []token) []sentence {
	var all []sentence
	var current sentence
	bracketed := false
	for i, t := range ts {
		current = append(current, t)
		stops := slices.Contains([]string{".", "?", "!", ":", "\n"}, t.word) && t.span == nil && !bracketed && !isAbbreviation(ts[:i])
		if t.word == "(" || t.word == ")" {
			stops, bracketed = true, t.word == "("
		}
		if stops {
			all, current = append(all, current), nil
		}
	}
	return append(all, current)
}

// isAbbreviation reports whether a stop after these tokens leads on to an example.
func isAbbreviation(before []token) bool {
	last := func(i int) string {
		if i >= len(before) || before[len(before)-1-i].span != nil {
			return ""
		}
		return before[len(before)-1-i].word
	}
	return slices.Contains([]string{"e", "eg", "ex", "example", "d", "s"}, last(0)) || last(0) == "g" && last(2) == "e"
}

func (s sentence) has(words ...string) bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.span == nil && slices.Contains(words, t.word) })
}

// isAboutTyping finds a sentence that says how to hand the answer in. Its maths
// is only for illustration.
func (s sentence) isAboutTyping() bool {
	switch {
	case s.has("enter", "input", "type", "quotes", "spaces", "commas", "comma", "format", "eg", "note", "hint", "string"), s.has("calculator") && !s.has("without"):
		return true
	case s.has("smaller", "larger") && s.has("write") && s.has("first"), s.has("for") && s.has("example"), s.has("e") && s.has("g"):
		return true
	default: // "If there is none, write 0."
		return len(s) > 0 && s[0].word == "if" && s.has("state", "write", "say", "put", "list", "separate", "give") && s.has("there", "not", "doesn't", "no", "are", "multiple")
	}
}
