package task

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
)

//go:embed terms.txt
var commonTerms string

// class is the section of terms.txt that a phrase is in.
type class uint8

const (
	special class = iota
	verb
	plain
)

// meaning is one thing that a phrase can stand for.
type meaning struct {
	name  string
	class class
}

type phrase struct {
	words    []string
	meanings []meaning
}

// Lexicon is the words that instructions are read with.
type Lexicon struct {
	// phrases are filed under their first word, the longest first.
	phrases map[string][]*phrase
	fillers map[string]bool
	// spellings are the words that a slip of typing is mended to, in order.
	spellings []string
}

// NewLexicon joins the common words and the topics' own.
func NewLexicon(topics []Topic) *Lexicon {
	l := &Lexicon{phrases: map[string][]*phrase{}, fillers: map[string]bool{}}
	l.read(commonTerms)
	for _, topic := range topics {
		l.read(topic.Terms)
	}
	l.index()
	return l
}

func (l *Lexicon) index() {
	for word, phrases := range l.phrases {
		slices.SortStableFunc(phrases, func(a, b *phrase) int { return cmp.Compare(len(b.words), len(a.words)) })
		l.spellings = append(l.spellings, word)
	}
	l.spellings = append(l.spellings, "following")
	slices.Sort(l.spellings)
}

func (l *Lexicon) read(text string) {
	section := special
	for line := range strings.Lines(text) {
		name, phrases, isEntry := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case strings.HasPrefix(name, "#"):
		case strings.HasPrefix(name, "["):
			section = map[string]class{"[verbs]": verb, "[plain]": plain}[name]
		case isEntry:
			for way := range strings.SplitSeq(phrases, "|") {
				l.add(strings.Fields(way), meaning{name, section})
			}
		default:
			for word := range strings.FieldsSeq(name) {
				l.fillers[word] = true
			}
		}
	}
}

func (l *Lexicon) add(words []string, m meaning) {
	for _, p := range l.phrases[words[0]] {
		if slices.Equal(p.words, words) {
			if !slices.Contains(p.meanings, m) {
				p.meanings = append(p.meanings, m)
			}
			return
		}
	}
	l.phrases[words[0]] = append(l.phrases[words[0]], &phrase{words, []meaning{m}})
}

// singulars are the words that a word may be a plural of, after the word itself.
func singulars(word string) []string {
	stem, plural := strings.CutSuffix(word, "s")
	if !plural || len(stem) < 3 {
		return []string{word}
	}
	return []string{word, stem, strings.TrimSuffix(stem, "e"), strings.TrimSuffix(stem, "ie") + "y"}
}

func (l *Lexicon) isFiller(word string) bool {
	return slices.ContainsFunc(singulars(word), func(w string) bool { return l.fillers[w] })
}

// match finds the longest phrase that the tokens start with.
func (l *Lexicon) match(ts []token) *phrase {
	var longest *phrase
	for _, first := range singulars(ts[0].word) {
		for _, p := range l.phrases[first] {
			if len(p.words) <= len(ts) && (longest == nil || len(p.words) > len(longest.words)) &&
				slices.EqualFunc(p.words[1:], ts[1:len(p.words)], func(w string, t token) bool { return slices.Contains(singulars(t.word), w) }) {
				longest = p
			}
		}
	}
	return longest
}

// mended gives the known word that a word is a slip of typing for. Other words stay.
func (l *Lexicon) mended(word string) string {
	const shortest = 5
	if len(word) < shortest || l.isFiller(word) || slices.ContainsFunc(singulars(word), func(w string) bool { return l.phrases[w] != nil }) {
		return word
	}
	from, _ := slices.BinarySearch(l.spellings, word[:1])
	for _, spelling := range l.spellings[from:] {
		if spelling[0] != word[0] {
			break
		}
		if isSlipFor(word, spelling) {
			return spelling
		}
	}
	return word
}

// isSlipFor allows two letters swapped or one typed twice and, in a word too long to be mistaken
// for another, one letter missed, added or changed.
func isSlipFor(word, spelling string) bool {
	const long = 8
	same := 0
	for same < min(len(word), len(spelling)) && word[same] == spelling[same] {
		same++
	}
	a, b := word[same:], spelling[same:]
	if len(a) == len(b) && len(a) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:] {
		return true
	}
	if a != "" && a[1:] == b && same > 0 && a[0] == word[same-1] {
		return true
	}
	if b != "" && a == b[1:] && slices.Contains([]string{"factor", "divide", "expand"}, spelling) {
		return true
	}
	return len(spelling) >= long && b != "" && (a == b[1:] || a != "" && (a[1:] == b || a[1:] == b[1:]))
}
