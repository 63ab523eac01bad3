// Package belief is what the peer believes, and the built-in judge of whether a message teaches it. It is pure.
package belief

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"

	"meno/internal/peer/exercise"
)

// Belief is one thing that the peer takes to be true.
type Belief struct {
	ID   int    `json:"id" yaml:"id"`
	Text string `json:"text" yaml:"text"`
	// Was is what it believed before it was taught this.
	Was string `json:"was,omitempty" yaml:"was,omitempty"`
	// Taught is the version in which it last changed, or 0.
	Taught int `json:"taught,omitempty" yaml:"taught,omitempty"`
}

// List is a version of the peer's beliefs. Nothing in it shows which are wrong, so a learner may see it.
type List struct {
	Version int      `json:"version" yaml:"version"`
	Beliefs []Belief `json:"beliefs" yaml:"beliefs"`
}

// remedy is the end of a common mistake, where it goes on to say what is right.
var remedy = regexp.MustCompile(`(?i)(\s+(instead of|rather than|in place of)\s|;\s|\.\s|\s[-–—]\s|,?\s+\(?(should|the right|the correct)\b).*$`)

// First gives the beliefs that the peer starts with, the wrong ones mixed in among the rest.
func First(e *exercise.Exercise) List {
	texts := slices.Clone(e.Knowledge)
	for _, m := range e.Misconceptions {
		texts = append(texts, m.Belief)
	}
	if len(texts) == 0 {
		for _, mistake := range e.Mistakes {
			texts = append(texts, "A habit of mine, which seems fine to me: "+remedy.ReplaceAllString(mistake, ""))
		}
	}
	list := List{Version: 1}
	for i, text := range Shuffle(texts, "") {
		list.Beliefs = append(list.Beliefs, Belief{ID: i + 1, Text: text})
	}
	return list
}

// Shuffle puts texts in an order that depends only on them and on a seed.
func Shuffle(texts []string, seed string) []string {
	place := func(text string) uint32 { return crc32.ChecksumIEEE([]byte(text + seed + text)) }
	return slices.SortedStableFunc(slices.Values(texts), func(a, b string) int { return cmp.Compare(place(a), place(b)) })
}

// Find gives the belief with an id, or else the zero one.
func (l List) Find(id int) Belief {
	if id < 1 || id > len(l.Beliefs) {
		return Belief{}
	}
	return l.Beliefs[id-1]
}

// Change gives the next version, in which one belief is replaced, and that belief. An id that is not there adds one.
func (l List) Change(id int, text string) (List, Belief) {
	next := List{Version: l.Version + 1, Beliefs: slices.Clone(l.Beliefs)}
	if l.Find(id).ID == 0 {
		next.Beliefs, id = append(next.Beliefs, Belief{}), len(next.Beliefs)+1
	}
	next.Beliefs[id-1] = Belief{ID: id, Text: text, Was: l.Find(id).Text, Taught: next.Version}
	return next, next.Beliefs[id-1]
}

// Held is an authored misconception that the peer still has.
type Held struct {
	exercise.Misconception
	// ID is its belief's.
	ID int
}

// Held lists the misconceptions that have not been corrected.
func (l List) Held(e *exercise.Exercise) (held []Held) {
	for _, m := range e.Misconceptions {
		if i := slices.IndexFunc(l.Beliefs, func(b Belief) bool { return b.Text == m.Belief && b.Taught == 0 }); i >= 0 {
			held = append(held, Held{m, l.Beliefs[i].ID})
		}
	}
	return held
}

// Holds finds the misconception behind a belief, if the peer still has it.
func (l List) Holds(e *exercise.Exercise, id int) (Held, bool) {
	for _, h := range l.Held(e) {
		if h.ID == id {
			return h, true
		}
	}
	return Held{}, false
}

// Program is the authored code that follows from these beliefs.
func (l List) Program(e *exercise.Exercise) string {
	held := l.Held(e)
	return e.Program(func(i int) bool {
		return slices.ContainsFunc(held, func(h Held) bool { return h.Line == e.Misconceptions[i].Line })
	})
}
