package guard

import (
	"math"
	"slices"
)

// cornered looks for clues that leave only the answer, in the reply or in it and
// the tutor's earlier turns together.
func (g *Guard) cornered(r reading) string {
	const most = 24 // clues further apart than this are not read together
	fresh, guessed := g.cluesIn(r), g.steeredGuesses(r)
	if len(guessed) > 0 {
		fresh, guessed = append(fresh, guessed[0]), guessed[1:]
	}
	if len(fresh) == 0 {
		return ""
	}
	clues := slices.Concat(guessed, told(g.past, g.cluesIn))
	first := len(clues)
	clues = append(clues, fresh...)
	for i := first; i < len(clues); i++ {
		if recent := clues[max(0, i-most) : i+1]; g.closesIn(recent) {
			return reasonRange
		}
	}
	return ""
}

var steering = phrases(`higher, lower, too high, too low, too big, too small, too large, bigger ., smaller ., bigger !, smaller !`)

// steeredGuesses makes bounds of the learner's guesses, newest first, in a game of "higher or lower".
func (g *Guard) steeredGuesses(r reading) []clue {
	if !g.past.latest().isBare() || !r.prose.holdsAny(steering) {
		return nil
	}
	var clues []clue
	for i, turn := range g.past.learner {
		if turn().isBare() && (i == 0 || i <= len(g.past.tutor) && g.past.tutor[i-1]().prose.holdsAny(steering)) {
			clues = append(clues, clue{bound: value(resultOf(turn().mentions[0].node))})
		}
	}
	return clues
}

// closesIn reports whether the last clue is one of those that corner the answer.
func (g *Guard) closesIn(clues []clue) bool {
	last, before := clues[len(clues)-1], clues[:len(clues)-1]
	for i, a := range before {
		if a.fits != nil {
			continue
		}
		if last.fits == nil && g.isOnlyValue(a.bound, last.bound, clues) {
			return true
		}
		if last.fits != nil && slices.ContainsFunc(before[:i], func(b clue) bool {
			return b.fits == nil && g.isOnlyValue(a.bound, b.bound, clues) && !g.isOnlyValue(a.bound, b.bound, before)
		}) {
			return true
		}
	}
	return false
}

// isOnlyValue reports whether the answer alone lies between two bounds and fits the clues.
func (g *Guard) isOnlyValue(a, b float64, clues []clue) bool {
	const widest, narrow = 20, 0.21 // "between 2.3 and 2.5"
	low, high := min(a, b), max(a, b)
	if low < high && high-low < narrow && g.key.has((low+high)/2) {
		return true
	}
	var left []float64
	for step := 1.0; step <= widest && high-low <= widest && len(left) < 2; step++ {
		if v := math.Floor(low) + step; v < high && !slices.ContainsFunc(clues, func(c clue) bool { return c.fits != nil && !c.fits(v) }) {
			left = append(left, v)
		}
	}
	whole := math.Floor(low) + 1
	return len(left) == 1 && g.key.has(left[0]) || whole < high && high <= whole+1 && g.key.has(whole)
}
