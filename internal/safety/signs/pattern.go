package signs

import (
	"maps"
	"math/bits"
	"slices"
)

// places is a set of positions among words: bit n is the place before word n. Trying every
// position at once needs no backtracking, and limits a match to 63 words.
type places uint64

// start is the place before the first word.
const start places = 1

// first returns the earliest place, as a position.
func (p places) first() int { return bits.TrailingZeros64(uint64(p)) }

// where keeps the places that pass a test.
func (p places) where(test func(at int) bool) (kept places) {
	for ; p != 0; p &= p - 1 {
		if at := p.first(); test(at) {
			kept |= 1 << at
		}
	}
	return kept
}

// A pattern is a phrase, or a part of one.
type pattern interface {
	// match returns where the pattern can end, if it starts at any of the given places.
	match(words []word, from places) places
	// openers lists the words that it can start with, or nil if it could start with any or with none.
	openers() []string
}

// literal is one word.
type literal string

func (l literal) match(words []word, from places) places {
	return from.where(func(at int) bool { return at < len(words) && words[at].text == string(l) }) << 1
}

func (l literal) openers() []string { return []string{string(l)} }

// sequence is its parts, one after another.
type sequence []pattern

func (s sequence) match(words []word, from places) places {
	for _, part := range s {
		if from = part.match(words, from); from == 0 {
			break
		}
	}
	return from
}

func (s sequence) openers() []string {
	if len(s) == 0 {
		return nil
	}
	return s[0].openers()
}

// choice is any one of its alternatives. They are filed by first word, so a long list costs no more than a short one.
type choice struct {
	byOpener map[string][]pattern
	others   []pattern
}

func (c *choice) add(p pattern) {
	openers := p.openers()
	if openers == nil {
		c.others = append(c.others, p)
		return
	}
	if c.byOpener == nil {
		c.byOpener = map[string][]pattern{}
	}
	for _, opener := range openers {
		c.byOpener[opener] = append(c.byOpener[opener], p)
	}
}

func (c *choice) match(words []word, from places) (ends places) {
	for _, p := range c.others {
		ends |= p.match(words, from)
	}
	for ; from != 0 && from.first() < len(words); from &= from - 1 {
		for _, p := range c.byOpener[words[from.first()].text] {
			ends |= p.match(words, 1<<from.first())
		}
	}
	return ends
}

func (c *choice) openers() []string {
	if len(c.others) > 0 {
		return nil
	}
	return slices.Collect(maps.Keys(c.byOpener))
}

// gap is any few words, or none.
type gap struct {
	most           int
	acrossSentence bool
}

func (g gap) match(words []word, from places) places {
	ends := from
	for range g.most {
		from = from.where(func(at int) bool { return at < len(words) && (g.acrossSentence || words[at].text != fullStop) }) << 1 &^ ends
		ends |= from
	}
	return ends
}

func (gap) openers() []string { return nil }

// edge is a place between clauses. It takes no word.
type edge struct{}

func (edge) match(words []word, from places) places {
	return from.where(func(at int) bool { return at == len(words) || words[at].afterPause })
}

func (edge) openers() []string { return nil }

// without holds where its pattern does not come next in the clause. It takes no word.
type without struct{ next pattern }

func (w without) match(words []word, from places) places {
	return edge{}.match(words, from) | from.where(func(at int) bool { return w.next.match(words, 1<<at) == 0 })
}

func (without) openers() []string { return nil }
