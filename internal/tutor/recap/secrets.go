package recap

import (
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/expr"
	"meno/internal/quiz"
)

// picking holds the words with which an option is named without being quoted.
var picking = []string{"option", "options", "choice", "choices", "pick", "choose", "select", "rule out", "first one", "second one", "third one", "fourth one", "last one", "top one", "bottom one"}

// Touches reports whether a text bears on any option of a question that is still open. It treats
// all options alike: if only the key were held back, what was let through would point to it.
func Touches(text string, open []quiz.Question, limits expr.Limits) bool {
	if len(open) == 0 {
		return false
	}
	spaced := " " + strings.Join(wordsOf(text), " ") + " "
	if slices.ContainsFunc(picking, func(phrase string) bool { return strings.Contains(spaced, " "+phrase+" ") }) {
		return true
	}
	said, stems := mathsOf(text, limits), stemsOf(text)
	for _, question := range open {
		for _, option := range question.Options {
			if sharesMaths(said, mathsOf(option.Text, limits)) || sharesWords(stems, stemsOf(option.Text)) {
				return true
			}
		}
	}
	return false
}

// BringsNumbers reports whether a text has a number that is not in what the learner already
// knows, as it must to work any part of a problem with other numbers.
func BringsNumbers(text, known string, limits expr.Limits) bool {
	numbers := func(text string) []string {
		var all []string
		for _, maths := range mathsOf(text, limits) {
			for n := range maths.All() {
				if n.Kind == expr.Num {
					all = append(all, n.Val.RatString())
				}
			}
		}
		return all
	}
	old := numbers(known)
	return slices.ContainsFunc(numbers(text), func(number string) bool { return !slices.Contains(old, number) })
}

// mathsOf leaves out letters, and the "one" of ordinary talk.
func mathsOf(text string, limits expr.Limits) []*expr.Node {
	const mostPieces = 40
	var all []*expr.Node
	for _, span := range expr.Scan(text, limits).Spans {
		if span.Err == nil && span.Node.Kind != expr.Var && (!span.Worded || !span.Node.Is(1)) && len(all) < mostPieces {
			all = append(all, span.Node)
		}
	}
	return all
}

func sharesMaths(said, option []*expr.Node) bool {
	for _, a := range said {
		for _, b := range option {
			if a.Size() <= largestOption && quiz.SameMaths(a, b) || b.IsEquation() && expr.Equal(a, b.Args[len(b.Args)-1]) {
				return true
			}
		}
	}
	return false
}

// sharesWords finds half of an option's longer words.
func sharesWords(said, option []string) bool {
	shared := len(slices.DeleteFunc(slices.Clone(option), func(stem string) bool { return !slices.Contains(said, stem) }))
	return shared > 0 && 2*shared >= len(option)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '\\' })
}

func stemsOf(text string) []string {
	const length = 4
	var stems []string
	for _, word := range wordsOf(text) {
		if letters := []rune(word); (len(letters) >= length || word == "add" || word == "odd") && !strings.Contains(word, `\`) {
			stems = append(stems, string(letters[:min(len(letters), length)]))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
