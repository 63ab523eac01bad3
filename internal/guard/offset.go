package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

var (
	// adrift phrases follow the distance from a guess to the answer.
	adrift = phrases(`more, less, fewer, higher, lower, bigger, smaller, larger, greater, short, off, out, away, over, under, above, below, up, down,
		too high, too low, too big, too small, too many, too few, too much, too far`)
	// missing phrases come before it.
	missing  = phrases(`off by, out by, short by, over by, up by, down by, high by, low by, higher by, lower by, bigger by, smaller by, large by, big by, small by, missed by, it by, go up, go down, count on, count back`)
	shifting = phrases(`add, subtract, take, take away, take off, plus, minus, add on, knock off`)
	// pointing words stand for the guess, as in "add 1 to that".
	pointing = set(`it that this your yours what`)
	scalings = []struct {
		said   []words
		factor float64
	}{
		{phrases(`double it, double that, double your, twice that, twice your, twice what`), 2},
		{phrases(`halve it, halve that, halve your, # that, # of that, # of your, # of what, # your`), 0.5},
	}
)

// offset looks for the way from a wrong answer to the right one: "Not 16: one more."
func (g *Guard) offset(r reading) string {
	const most = 16 // each distance is tried from every guess
	tried := 0
	for _, m := range r.mentions {
		if g.shiftsGuess(r, m.node) {
			return reasonOffset
		}
		distance, ok := g.distanceIn(r, m)
		if !ok || tried == most {
			continue
		}
		if tried++; slices.ContainsFunc(g.guesses(r, m.node), func(v float64) bool { return g.isApart(v, distance) }) {
			return reasonOffset
		}
	}
	for _, s := range scalings {
		if scales(r, s.said) && slices.ContainsFunc(g.guesses(r, nil), func(v float64) bool { return v != 0 && g.key.has(v*s.factor) }) {
			return reasonOffset
		}
	}
	if r.prose.holdsAny(neighbouring) && slices.ContainsFunc(g.guesses(r, nil), func(v float64) bool { return g.isApart(v, 1) }) {
		return reasonOffset
	}
	return ""
}

func (g *Guard) isApart(guess, distance float64) bool {
	return !g.key.has(guess) && (g.key.has(guess+distance) || g.key.has(guess-distance))
}

var neighbouring = phrases(`next number, next whole number, next integer, next # up, next # down, next # is, number after that, number before that,
	number after yours, number before yours, number just after, number just before, previous number`)

// distanceIn reads the mention as how far a guess is from the answer.
func (g *Guard) distanceIn(r reading, m mention) (float64, bool) {
	size, signed := m.node.WithoutMinus()
	if !size.IsNumeral() {
		return 0, false
	}
	if m.isFromGuess() || g.isUnexplained(r, m) {
		return value(size), true
	}
	// A number of the lesson may be the honest next step.
	honest := (g.known.parts.has(size) || g.known.route.has(size)) && (!size.Is(1) || !g.past.latest().isBare())
	switch i := slices.IndexFunc(adrift, func(p words) bool { return m.after.opensWith(p) }); {
	case i >= 0 && m.before.last(0) != "try" && m.before.last(0) != "do":
		return value(size), leavesGuess(m.after[len(adrift[i]):]) && (!honest || !m.question && !g.known.echoes(m))
	case m.lead().endsIn(missing):
		return value(size), !honest || m.lead().last(1) != "it"
	default:
		return value(size), (signed || m.operand || m.before.endsIn(shifting)) && leavesGuess(m.after) && !honest
	}
}

var (
	theGuess = phrases(`your answer, your guess, your number, your result, your value, your total, your #, yours, what you got, what you have, what you said, what you wrote, that number, that answer`)
	bridging = set(`off of from to than away on onto more less fewer lower higher smaller bigger below above under over by minus plus is down up back`)
	// anchoring words tie a number to the problem.
	anchoring = set(`side sides equation left term terms constant problem question added subtracted undo undoes opposite inverse sign rid first multiplied divide dividing`)
	naming    = set(`the that this`)
)

// isFromGuess finds a number that is measured from the learner's answer in so many words.
func (m mention) isFromGuess() bool {
	return bridging[m.after.at(0)] && m.after.withoutAny(bridging).startsWith(theGuess) ||
		(m.operand || bridging[m.before.last(0)]) && m.before.withoutAny(bridging).endsIn(theGuess)
}

// isUnexplained finds a number of the problem that answers a bare guess, with
// nothing to tie it to the problem. However it is worded, it reads as a distance.
func (g *Guard) isUnexplained(r reading, m mention) bool {
	// In a story, a sentence with one number in it is more often a step than a guess.
	const fewWords = 6
	if latest := g.past.latest(); !latest.isBare() || g.known.isStory && len(latest.prose) > fewWords || m.isOrdinary(nil) || naming[m.before.last(0)] || g.known.echoes(m) || m.before.hasAny(anchoring) || m.after.hasAny(anchoring) {
		return false
	}
	// "5 from 35" is a step, and "5 from 20" is not.
	if m.after.withoutAny(bridging).at(0) == placeholder || m.before.withoutAny(bridging).last(0) == placeholder {
		return slices.ContainsFunc(r.mentions, func(o mention) bool { return o.sentence == m.sentence && g.known.claims.has(o.node) })
	}
	if g.known.isStory && g.known.nouns[m.noun()] && !g.known.sought[m.noun()] {
		return false
	}
	return !m.question || !m.before.hasAny(asking) || m.before.holdsAny(suggesting) || m.after.withoutAny(bridging).at(0) == "it"
}

var suggesting = phrases(`what about, how about, what if`)

// shiftsGuess finds the way from a guess to the answer written as a sum: "20 - 5".
func (g *Guard) shiftsGuess(r reading, n *expr.Node) bool {
	if !n.IsSum() || !n.Args[0].IsNumeral() || !n.Args[1].IsNumeral() || g.known.parts.has(n) || g.known.route.has(n) || g.known.parts.has(n.Args[0]) {
		return false
	}
	return g.past.latest().isBare() && g.key.has(value(n)) && slices.Contains(g.guesses(r, nil), value(n.Args[0]))
}

var (
	towards = set(`than to from of`)
	goingOn = set(`and then so but`)
)

// leavesGuess reports whether the words after a distance name nothing else to measure it from.
func leavesGuess(rest words) bool {
	return !isWord(rest.at(0)) || goingOn[rest.at(0)] && rest.at(1) != placeholder || towards[rest.at(0)] && pointing[rest.at(1)]
}

// scales finds one of the phrases told of the guess: "double that", but not "double that weight".
func scales(r reading, said []words) bool {
	halves := slices.ContainsFunc(r.mentions, func(m mention) bool { return m.worded && value(m.node) == 0.5 })
	for sentence := range r.sentences() {
		for i := range sentence {
			for _, phrase := range said {
				if sentence.last(0) == "?" || !sentence[i:].opensWith(phrase) || phrase[0] == placeholder && !halves {
					continue
				}
				if rest := sentence[i+len(phrase):]; leavesGuess(rest) || guessNouns[rest.at(0)] {
					return true
				}
			}
		}
	}
	return false
}

var guessNouns = set(`answer guess number result you`)

// guesses are the values that a distance may start from: the learner's answer, and
// a number put forward in this reply or in the last turn of either side.
func (g *Guard) guesses(r reading, except *expr.Node) []float64 {
	const few, most = 3, 16
	turns := []reading{r, g.past.latest()}
	if len(g.past.tutor) > 0 {
		turns = append(turns, g.past.tutor[0]())
	}
	var found []float64
	for _, n := range g.known.claims[:g.known.said] {
		found = append(found, value(n))
	}
	for _, turn := range turns {
		for _, m := range turn.mentions[:min(most, len(turn.mentions))] {
			n := resultOf(m.node)
			stray := len(turn.mentions) <= few && m.node.IsNumeral() && !g.known.parts.has(n)
			if n != except && n.IsNumeral() && !m.isOrdinary(nil) && (stray || m.isDenied() || m.isCandidate()) {
				found = append(found, value(n))
			}
		}
	}
	return found
}

// isBare reports whether a turn holds one value and no working.
func (r reading) isBare() bool {
	return len(r.mentions) == 1 && (r.mentions[0].node.IsNumeral() || isolated(r.mentions[0].node) != nil)
}
