// Package concept names concepts, and draws them and their relations from a text with no model. It is pure.
package concept

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"meno/internal/library/index"
	"meno/internal/maths/practice"
)

const prefix = "concept:"

// ID is the same for every way of writing a name: in any case, with or without accents, an article or a plural.
// A name that one of the engine's skills has gives that skill's id. IDs are stored.
func ID(name string) string {
	key := keyOf(name)
	if id, ok := skills()[key]; ok || key == "" {
		return id
	}
	return prefix + key
}

// pythonPrefix has a colon, which no other key does, so that a Python function is not a function of algebra.
const pythonPrefix = prefix + "python: "

// PythonID is [ID] for a concept of Teach.
func PythonID(name string) string {
	if key := keyOf(name); key != "" {
		return pythonPrefix + key
	}
	return ""
}

// PythonName is how such a concept is shown among the others.
func PythonName(name string) string { return "Python: " + name }

// IsPython reports whether an id is from [PythonID].
func IsPython(id string) bool { return strings.HasPrefix(id, pythonPrefix) }

// IsShared reports whether a concept is the same for all learners, and so one that a teacher may see.
func IsShared(id string) bool { return IsSkill(id) || IsPython(id) }

func keyOf(name string) string {
	words := Words(name)
	if len(words) > 1 && (words[0] == "a" || words[0] == "an" || words[0] == "the") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

// skills leaves out the names that other subjects use, since a power in physics is not the engine's.
var skills = sync.OnceValue(func() map[string]string {
	ids := map[string]string{}
	for _, s := range practice.Skills() {
		if key := keyOf(s.Name); key != "power" && key != "volume" && key != "circle" {
			ids[key] = s.ID
		}
	}
	return ids
})

// SkillFor finds the skill with the shortest name that has every word of a phrase, as "adding fractions" or "long division". It may be nil.
func SkillFor(phrase string) (best *practice.Skill) {
	wanted := strings.Fields(keyOf(phrase))
	for _, s := range practice.Skills() {
		own := Words(s.Name)
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(own, word) }) && (best == nil || len(s.Name) < len(best.Name)) {
			best = s
		}
	}
	return best
}

// IsSkill reports whether an id is one of the engine's, which all learners share.
func IsSkill(id string) bool { return id != "" && !strings.HasPrefix(id, prefix) }

// Key is the words that stand for a concept in a text.
func Key(id string) string {
	if s := practice.Find(id); s != nil {
		return keyOf(s.Name)
	}
	return strings.TrimPrefix(id, prefix)
}

// Head is the first word of a concept's key, by which it is looked up.
func Head(id string) string {
	head, _, _ := strings.Cut(Key(id), " ")
	return head
}

// Words are a text's words in their plain forms. In a script with no spaces, each character is one.
func Words(text string) (words []string) {
	text = index.Fold(text) + " "
	start := -1
	for i, r := range text {
		unspaced := r > 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		inWord := !unspaced && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || start >= 0 && (r == '+' || r == '#'))
		if inWord && start < 0 {
			start = i
		} else if !inWord && start >= 0 {
			if word := text[start:i]; word != "s" { // of a possessive
				words = append(words, singular(word))
			}
			start = -1
		}
		if unspaced {
			words = append(words, string(r))
		}
	}
	return words
}

var plurals = map[string]string{
	"nuclei": "nucleus", "radii": "radius", "fungi": "fungus", "bacteria": "bacterium", "mitochondria": "mitochondrion", "stomata": "stoma",
	"matrices": "matrix", "vertices": "vertex", "indices": "index", "axes": "axis", "gases": "gas", "lenses": "lens", "lens": "lens",
	"viruses": "virus", "leaves": "leaf", "halves": "half", "formulae": "formula", "species": "species", "series": "series",
}

// singular is lighter than a stemmer, which would make one concept of organ, organic and organism.
func singular(word string) string {
	if plain, ok := plurals[word]; ok {
		return plain
	}
	switch ends := func(ending string) bool { return strings.HasSuffix(word, ending) }; {
	case ends("ς"):
		return strings.TrimSuffix(word, "ς") + "σ" // as its capital folds
	case len(word) <= 3 || !ends("s") || ends("ss") || ends("us") || ends("is") || ends("ics"):
		return word
	case ends("ies") && len(word) > 4:
		return word[:len(word)-3] + "y"
	case ends("sses") || ends("xes") || ends("ches") || ends("shes"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

// Finder finds known concepts in a text.
type Finder map[string][]known

type known struct {
	id    string
	words []string
}

// Add makes a concept known.
func (f Finder) Add(id string) {
	if words := strings.Fields(Key(id)); len(words) > 0 {
		f[words[0]] = append(f[words[0]], known{id, words})
	}
}

// Find lists the concepts that a text names, in order and each once. The longest name wins, so a cell wall is not a cell.
func (f Finder) Find(text string) (ids []string) {
	seen := map[string]bool{}
	for words := Words(text); len(words) > 0; {
		var best known
		for _, k := range f[words[0]] {
			if len(k.words) > len(best.words) && len(k.words) <= len(words) && slices.Equal(k.words, words[:len(k.words)]) {
				best = k
			}
		}
		if words = words[max(1, len(best.words)):]; best.id != "" && !seen[best.id] {
			seen[best.id], ids = true, append(ids, best.id)
		}
	}
	return ids
}
