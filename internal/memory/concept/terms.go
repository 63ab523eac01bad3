package concept

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/gist"
	"meno/internal/library/prose"
)

var (
	noteLabel    = regexp.MustCompile(`(?i)^(?:important|homework|reminder|question|task|activity|deadline|due|teacher|page|to ?do|nb|ps|not|never|always|must|very)\b`)
	leadingLabel = regexp.MustCompile(`(?m)(?:^|\. )([^:.\n]{2,60}):`)
	inlineTeX    = regexp.MustCompile(`\$[^$]*\$`)
)

// terms keeps the definitions that name an idea. A book is also full of "Proof: …", "X = …" and "Homework: …", which have the same shape.
func terms(teaching []gist.Piece) []gist.Definition {
	all, leads := gist.Definitions(teaching), map[string]int{}
	for _, piece := range teaching {
		for _, m := range leadingLabel.FindAllStringSubmatch(piece.Text, -1) {
			leads[keyOf(m[1])]++
		}
	}
	return slices.DeleteFunc(all, func(d gist.Definition) bool {
		const repeats = 3
		rest, _ := strings.CutPrefix(prose.Plain(d.Text), d.Term)
		labelled := strings.IndexAny(strings.TrimSpace(rest), ":=-–—") == 0
		return isSymbolic(d.Term) || noteLabel.MatchString(d.Term) || leads[keyOf(d.Term)] >= repeats || labelled && isFormula(rest)
	})
}

// isSymbolic finds a name such as "X", "U1" or "Case 3", in which a letter or a number stands for something.
func isSymbolic(term string) bool {
	words := strings.Fields(term)
	isShort := func(word string) bool {
		return len([]rune(word)) <= 2 && unicode.In([]rune(word)[0], unicode.Latin, unicode.Greek, unicode.Digit)
	}
	return len(words) == 0 || len(words) == 1 && isShort(term) && term != "pH" || !slices.ContainsFunc(words, func(word string) bool { return !isShort(word) }) ||
		len(words) > 1 && strings.ContainsFunc(words[len(words)-1], unicode.IsDigit)
}

// isFormula reports whether what follows a label is mostly symbols, outside any LaTeX.
func isFormula(text string) bool {
	words := strings.Fields(inlineTeX.ReplaceAllString(strings.TrimLeft(text, " :=-–—"), ""))
	symbols := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		word = strings.Trim(word, "(),.;")
		return word == "a" || len([]rune(word)) > 1 && !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsSymbol(r) || unicode.IsDigit(r) })
	})
	return 3*len(symbols) >= len(words) && len(symbols) > 1
}
