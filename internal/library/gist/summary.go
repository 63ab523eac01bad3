package gist

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"meno/internal/library/index"
)

// weights scores a term by how often a text has it, damped, and less if it is in nearly every sentence.
func weights(all []sentence) map[string]float64 {
	weight := map[string]float64{}
	for _, s := range all {
		for term := range s.terms {
			weight[term]++
		}
	}
	for term, count := range weight {
		weight[term] = math.Log1p(count) * math.Log1p(float64(len(all))/count)
	}
	return weight
}

func (s sentence) score(weight map[string]float64) (score float64) {
	for _, term := range slices.Sorted(maps.Keys(s.terms)) {
		score += weight[term]
	}
	score /= math.Pow(float64(max(1, len(s.terms))), 0.8)
	if s.lead {
		score *= 1.3
	}
	if strings.Contains(s.Text, "**") {
		score *= 1.3
	}
	if leansOnAnother.MatchString(s.Text) {
		score *= 0.3
	}
	return score
}

// Strata cuts a list into at most so many runs of like length.
func Strata[T any](all []T, most int) (runs [][]T) {
	count := min(most, len(all))
	for i := range count {
		runs = append(runs, all[i*len(all)/count:(i+1)*len(all)/count])
	}
	return runs
}

// Spread picks so many items, evenly from first to last.
func Spread[T any](all []T, most int) (picked []T) {
	for _, run := range Strata(all, most) {
		picked = append(picked, run[len(run)/2])
	}
	return picked
}

// Summary picks the best sentence from each of at most so many equal stretches, so that the end of a
// long text counts as much as its start. A short text gets fewer.
func Summary(teaching []Piece, most int) (points []Piece) {
	all := sentences(teaching)
	weight := weights(all)
	for _, run := range Strata(all, min(most, max(3, int(1.3*math.Sqrt(float64(len(all))))))) {
		best := slices.MaxFunc(run, func(a, b sentence) int { return cmp.Compare(a.score(weight), b.score(weight)) })
		if !slices.ContainsFunc(points, func(p Piece) bool { return p.Text == best.Text }) {
			points = append(points, best.Piece)
		}
	}
	return points
}

// Nearest finds the two sentences in a row that have most of a question's terms, and gives the share that they have.
func Nearest(teaching []Piece, terms map[string]bool) (nearest Piece, share float64) {
	all := everySentence(teaching)
	var best float64
	for i, s := range all {
		quote := s.Piece
		if next := i + 1; next < len(all) && all[next].Page == s.Page && all[next].place == s.place+1 && !all[next].lead {
			quote.Text += " " + all[next].Text
		}
		together := index.Coverage(s.heading+" "+quote.Text, terms)
		if score := together + index.Coverage(s.Text, terms)/2; score > best {
			nearest, share, best = quote, together, score
		}
	}
	return nearest, share
}
