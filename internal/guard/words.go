package guard

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// words is a run of prose in lower case, punctuation included.
type words []string

// placeholder stands in the prose for each piece of maths.
const placeholder = "\x00"

func (w words) at(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i]
}

// last counts back from the end, from 0.
func (w words) last(i int) string { return w.at(len(w) - 1 - i) }

func (w words) hasAny(of map[string]bool) bool {
	return slices.ContainsFunc(w, func(word string) bool { return of[word] })
}

func (w words) withoutAny(of map[string]bool) words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return of[word] })
}

func (w words) endsIn(list []words) bool {
	return slices.ContainsFunc(list, func(p words) bool { return len(p) <= len(w) && slices.Equal(w[len(w)-len(p):], p) })
}

func (w words) startsWith(list []words) bool {
	return slices.ContainsFunc(list, w.opensWith)
}

func (w words) opensWith(phrase words) bool {
	return len(phrase) <= len(w) && slices.Equal(w[:len(phrase)], phrase)
}

func (w words) holds(phrase words) bool { return w.holdsAny([]words{phrase}) }

func (w words) holdsAny(list []words) bool {
	for i := range w {
		if w[i:].startsWith(list) {
			return true
		}
	}
	return false
}

func onlyWords(w words) words {
	return slices.DeleteFunc(slices.Clone(w), func(token string) bool { return !isWord(token) })
}

func isWord(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLetter(r)
}

func stem(word string) string { return strings.TrimSuffix(strings.TrimSuffix(word, "s"), "'") }

func set(list string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		s[word] = true
	}
	return s
}

// phrases reads a list with commas between. A # stands for a piece of maths.
func phrases(list string) []words {
	var all []words
	for phrase := range strings.SplitSeq(strings.ReplaceAll(list, "#", placeholder), ",") {
		all = append(all, strings.Fields(phrase))
	}
	return all
}
