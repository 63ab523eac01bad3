package intake

import (
	"slices"
	"strings"
	"unicode"
)

const (
	requests = ` how what whats which who why when where find solve simplify evaluate calculate compute determine work prove show
		explain factor factorise factorize expand write convert round estimate graph sketch differentiate integrate `
	mathsWords = ` math maths prove proof theorem number prime odd even integer whole fraction decimal percent ratio add plus minus subtract
		multiply multiplied times divide divided division sum product difference equal equation inequality formula variable letter term
		side sign bracket parentheses factor multiple root square cube power exponent numerator denominator coefficient negative positive
		angle triangle circle rectangle polygon area perimeter volume length width height radius probability mean average median
		function graph slope limit derivative integral matrix vector set digit step answer problem question calculation result total
		simplify solve method rule example mistake wrong right correct over under both each more less first next top bottom half double
		share split group move cancel expand balance round count unknown value order operation `
)

// words lists a text's words and numbers, in lower case and without apostrophes.
func words(text string) []string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// tokens is words, with each sign of maths as a word of its own.
func tokens(text string) []string {
	var all []string
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		start := 0
		for i, r := range field + " " {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				continue
			}
			all, start = append(all, field[start:i]), i+len(string(r))
			if unicode.IsSymbol(r) && r != '$' || strings.ContainsRune("-*/", r) {
				all = append(all, string(r))
			}
		}
	}
	return slices.DeleteFunc(all, func(token string) bool { return token == "" })
}

func asks(text string) bool {
	return strings.ContainsAny(text, "?？") || slices.ContainsFunc(words(text), func(word string) bool { return listed(requests, word) })
}

// IsMathsWord reports whether a word in lower case belongs to a maths lesson.
func IsMathsWord(word string) bool {
	return slices.ContainsFunc([]string{"", "s", "ed", "ing"}, func(ending string) bool {
		stem, ok := strings.CutSuffix(word, ending)
		return ok && (listed(mathsWords, stem) || ending != "" && listed(mathsWords, stem+"e"))
	})
}

func listed(list, word string) bool {
	for entry := range strings.FieldsSeq(list) {
		if entry == word {
			return true
		}
	}
	return false
}
