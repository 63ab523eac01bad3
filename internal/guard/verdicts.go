package guard

import (
	"regexp"
	"strings"
	"sync"

	"meno/internal/maths/expr"
)

// sayings holds the ways of giving each answer that is a verdict.
var sayings = sync.OnceValue(func() map[string]*regexp.Regexp {
	all := map[string]*regexp.Regexp{}
	for answer, ways := range map[*expr.Node]string{
		expr.Undefined:  `undefined|not defined|\w*n[o']t (?:exist|defined)|dne|no (?:limit|slope|value|inverse|sum)|diverges`,
		expr.NotReal:    `\w*n[o']t (?:a )?real|no real \w+|non-?real|imaginary|undefined`,
		expr.Infinitely: `infinite(?:ly)?|dependent|the same line|coincide|endless`,
		expr.Prime:      `prime|irreducible|unfactor\w+|\w*n[o']t (?:be )?factor\w*|no (?:such )?(?:pair|two \w+)`,
		expr.Even:       `even|symmetric\w* (?:about|in|across) the \$?y`,
		expr.Odd:        `odd|symmetric\w* (?:about|in|across) the origin`,
		expr.Neither:    `neither|not even (?:or|nor|and not) odd`,
	} {
		all[answer.Name] = regexp.MustCompile(`(?i)\b(?:` + ways + `)\b`)
	}
	return all
})

var (
	supposing = set(`if when whenever unless whether where means or`)
	// kinds are what "even" and "prime" may describe without being the verdict.
	kinds = set(`function number power exponent factor root`)
)

// pronounces finds a verdict such as "odd" singled out. It may be one of a choice,
// or be defined: "A function is odd when…".
func pronounces(text string, saying *regexp.Regexp) bool {
	const reach = 80
	for _, at := range saying.FindAllStringIndex(text, -1) {
		before, after := text[max(0, at[0]-reach):at[0]], text[at[1]:min(len(text), at[1]+reach)]
		before = before[strings.LastIndexAny(before, ".?!\n")+1:]
		if end := strings.IndexAny(after, ".?!\n"); end >= 0 {
			after = after[:end]
		}
		m := mention{before: wordsOf(before), after: wordsOf(after)}
		if isIdiom(wordsOf(text[at[0]:at[1]]), m) {
			continue
		}
		general := m.before.hasAny(supposing) || m.after.hasAny(supposing) || kinds[stem(m.after.at(0))] && !m.isOffered()
		if !general || m.isIdentified() && !m.before.hasAny(supposing) && !m.after[:min(2, len(m.after))].hasAny(supposing) {
			return true
		}
	}
	return false
}

func wordsOf(text string) words {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r != '\'' && (r < 'a' || r > 'z') })
}
