// Package signs owns the rules that find signs of self-harm or abuse in a learner's words. It is
// pure, and needs no model. The rules are the text files in rules/, which README.md explains.
package signs

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Concern is what a learner's words may be a sign of. The empty one is none.
type Concern string

// The concerns, as they are stored and as the rules' headings name them.
const (
	SelfHarm Concern = "self-harm"
	Abuse    Concern = "abuse"
)

//go:embed rules/*.txt
var ruleFiles embed.FS

var builtIn = sync.OnceValue(func() *rules {
	r, err := readRules(ruleFiles)
	if err != nil {
		panic(err) // the files are compiled in, and every test reads them
	}
	return r
})

// Find returns the concern that text shows, in time linear in its length. Where it shows both, that
// is abuse, whose reply does not send a child to their family.
func Find(text string) Concern {
	r := builtIn()
	words := r.vocabulary.read(text)
	var harmless []bool
	for _, concern := range []Concern{Abuse, SelfHarm} {
		for _, last := range r.signs[concern].find(words) {
			if harmless == nil {
				harmless = r.harmlessWords(words)
			}
			if !harmless[last] {
				return concern
			}
		}
	}
	return ""
}

// harmlessWords marks the words inside harmless phrases. A sign that ends on one does not count,
// so a phrase excuses only itself, and a sign that runs on past it still stands.
func (r *rules) harmlessWords(words []word) []bool {
	harmless := make([]bool, len(words))
	for first, last := range r.harmless.find(words) {
		for i := first; i <= last; i++ {
			harmless[i] = true
		}
	}
	return harmless
}

// notation is what a line of maths may hold that looks like a word.
var notation = strings.Fields(`sin cos tan sec csc cot arcsin arccos arctan log exp abs sqrt frac dfrac cdot times div left right
	and mod lim theta alpha beta infty leq geq neq xyz abc`)

// HasProse reports whether text holds a word, and is not only maths.
func HasProse(text string) bool {
	for run := range strings.FieldsFuncSeq(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if utf8.RuneCountInString(run) >= 3 && !slices.Contains(notation, run) || strings.ContainsFunc(run, standsAlone) {
			return true
		}
	}
	return false
}
