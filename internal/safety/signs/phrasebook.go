package signs

import "iter"

// phrasebook is the phrases under one heading. It knows which words each one needs, so that a text
// is searched only for the few that it could hold.
type phrasebook struct {
	phrases []phrase
	needs   map[string][]need
}

type phrase struct {
	pattern
	parts uint64 // a bit for each part that must start with one of a set of words
}

// need says that a word can start one part of a phrase.
type need struct{ phrase, part int }

func newPhrasebook() *phrasebook { return &phrasebook{needs: map[string][]need{}} }

func (b *phrasebook) add(p pattern) {
	parts, ok := p.(sequence)
	if !ok {
		parts = sequence{p}
	}
	entry := phrase{pattern: p}
	for i, part := range parts {
		for _, opener := range part.openers() {
			b.needs[opener] = append(b.needs[opener], need{len(b.phrases), i})
			entry.parts |= 1 << i
		}
	}
	b.phrases = append(b.phrases, entry)
}

// find yields the position of the first and of the last word of every match.
func (b *phrasebook) find(words []word) iter.Seq2[int, int] {
	return func(yield func(first, last int) bool) {
		for _, p := range b.candidates(words) {
			for first := range words {
				for ends := p.match(words[first:], start); ends != 0; ends &= ends - 1 {
					if !yield(first, first+ends.first()-1) {
						return
					}
				}
			}
		}
	}
}

func (b *phrasebook) candidates(words []word) (possible []pattern) {
	met := make([]uint64, len(b.phrases))
	for _, w := range words {
		for _, n := range b.needs[w.text] {
			met[n.phrase] |= 1 << n.part
		}
	}
	for i, p := range b.phrases {
		if met[i] == p.parts {
			possible = append(possible, p.pattern)
		}
	}
	return possible
}
