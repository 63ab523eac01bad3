package index

import (
	"cmp"
	"math"
	"slices"
)

// Ref names a passage: its document's place in the search, and its own number.
type Ref struct{ Document, Passage int32 }

// Scores are passages' scores. The higher, the better.
type Scores map[Ref]float64

// Hit is a posting in one of the documents searched. A common word has one for most passages, so it is small.
type Hit struct {
	Ref
	count, length uint16
}

// AddHit adds a posting to a term's hits.
func AddHit(hits []Hit, document int, p Posting) []Hit {
	if len(hits) == cap(hits) {
		hits = slices.Grow(hits, 3*len(hits)) // append would copy a long list over and over
	}
	return append(hits, Hit{NewRef(document, p.Passage), uint16(p.Count), uint16(p.Length)}) //nolint:gosec // a passage has far fewer terms
}

// Size is how many passages and terms a document has.
type Size struct{ Passages, Terms int }

// The usual constants of BM25, and how much a passage gains from a document that is about the whole query.
const (
	saturation     = 1.2
	lengthWeight   = 0.75
	documentWeight = 0.5
)

// depth is how far down a ranking is kept.
const depth = 100

type scored struct {
	Ref
	score float64
}

func (r Ref) order() int64 { return int64(r.Document)<<32 | int64(r.Passage) }

// BM25 scores the best passages, given each term's hits and the documents that were searched. A term's rarity is
// judged within those alone, so nobody else's documents bear on it.
func BM25(terms [][]Hit, documents []Size) Scores {
	var all Size
	for _, d := range documents {
		all = Size{all.Passages + d.Passages, all.Terms + d.Terms}
	}
	weights, ofDocument := make([]float64, len(terms)), make([]float64, len(documents))
	for t, hits := range terms {
		counts, having, inOrder := make([]int, len(documents)), 0, true
		for i, h := range hits {
			inOrder = inOrder && (i == 0 || hits[i-1].order() < h.order())
			if counts[h.Document] == 0 {
				having++
			}
			counts[h.Document] += int(h.count)
		}
		if !inOrder {
			slices.SortFunc(hits, func(a, b Hit) int { return cmp.Compare(a.order(), b.order()) })
		}
		weights[t] = rarity(len(hits), all.Passages)
		for i, size := range documents {
			ofDocument[i] += rarity(having, len(documents)) * frequency(counts[i], size.Terms*len(documents), all.Terms)
		}
	}
	// The lists are walked side by side, a passage at a time, so that only the best scores are ever held.
	var best []scored
	terms = slices.Clone(terms)
	for ref, ok := earliest(terms); ok; ref, ok = earliest(terms) {
		score := documentWeight * ofDocument[ref.Document]
		for t, hits := range terms {
			if len(hits) > 0 && hits[0].Ref == ref {
				score += weights[t] * frequency(int(hits[0].count), int(hits[0].length)*all.Passages, all.Terms)
				terms[t] = hits[1:]
			}
		}
		if len(best) < depth || score > best[depth-1].score {
			best = keepBest(best, scored{ref, score}, depth)
		}
	}
	scores := Scores{}
	for _, s := range best {
		scores[s.Ref] = s.score
	}
	return scores
}

func earliest(terms [][]Hit) (first Ref, ok bool) {
	for _, hits := range terms {
		if len(hits) > 0 && (!ok || hits[0].order() < first.order()) {
			first, ok = hits[0].Ref, true
		}
	}
	return first, ok
}

// NewRef makes a Ref.
func NewRef(document, passage int) Ref { return Ref{int32(document), int32(passage)} } //nolint:gosec // both are far smaller

func rarity(having, of int) float64 {
	return math.Log(1 + (float64(max(0, of-having))+0.5)/(float64(having)+0.5))
}

// frequency takes a length and the average length, both times the same number.
func frequency(count, length, average int) float64 {
	relative := float64(length) / float64(max(1, average))
	return float64(count) * (saturation + 1) / (float64(count) + saturation*(1-lengthWeight+lengthWeight*relative))
}

// keepBest adds to a list of at most so many, best first. Of equals, the earlier comes first.
func keepBest(best []scored, s scored, count int) []scored {
	if len(best) == count && s.score < best[count-1].score {
		return best
	}
	at, _ := slices.BinarySearchFunc(best, s, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.order(), b.order())) })
	best = slices.Insert(best, at, s)
	return best[:min(len(best), count)]
}

// Best lists the highest, best first.
func (s Scores) Best(count int) []Ref {
	var best []scored
	for ref, score := range s {
		best = keepBest(best, scored{ref, score}, count)
	}
	refs := make([]Ref, len(best))
	for i, b := range best {
		refs[i] = b.Ref
	}
	return refs
}

// Closeness is the share of a query's terms that a text has within one sentence's length, from 0 to 1.
// BM25 cannot tell words that stand together from the same words scattered.
func Closeness(text string, query map[string]bool) float64 {
	const window = 12
	var terms []string
	for token := range tokensFor(text, query) {
		terms = append(terms, token.Term)
	}
	inside, most := map[string]int{}, 0
	for i, term := range terms {
		if query[term] {
			inside[term]++
		}
		if i >= window && query[terms[i-window]] {
			if inside[terms[i-window]]--; inside[terms[i-window]] == 0 {
				delete(inside, terms[i-window])
			}
		}
		most = max(most, len(inside))
	}
	return float64(most) / float64(max(1, len(query)))
}

// Fuse weighs words and meaning alike, each as a share of the range of its own best. A passage that
// has no vector yet is judged by its words twice.
func Fuse(byWords, byMeaning Scores) Scores {
	words, meaning := byWords.scaled(), byMeaning.scaled()
	fused := Scores{}
	for ref, score := range words {
		if _, embedded := byMeaning[ref]; !embedded {
			score *= 2
		}
		fused[ref] = score
	}
	for ref, score := range meaning {
		fused[ref] += score
	}
	return fused
}

func (s Scores) scaled() Scores {
	scaled, best := Scores{}, s.Best(depth)
	for _, ref := range best {
		if scaled[ref] = 1; s[best[0]] > s[best[len(best)-1]] {
			scaled[ref] = (s[ref] - s[best[len(best)-1]]) / (s[best[0]] - s[best[len(best)-1]])
		}
	}
	return scaled
}
