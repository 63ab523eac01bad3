package guard

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// What the words around a piece of maths make of it. They matter only where the
// maths alone leaves doubt, as when the answer is also a number in the problem.

var (
	copulas = set(`is are was be it's its that's equals equal being`)
	hedges  = set(`just simply exactly actually really only probably definitely indeed clearly then now still also
		the a an number positive negative minus about roughly approximately around nearly almost`)
	roughly     = set(`about roughly approximately around nearly almost close near rounds rounded ~`)
	answerNouns = set(`answer answers answer's solution solutions ans`)
	asking      = set(`what what's which how where`)
	verdicts    = set(`the your our my a final correct right be`)

	// identifying phrases say that what follows is the thing sought.
	identifying = phrases(`it is, it's, its, is it, it be, it equals, that's, that is, it must be, it should be, it would be, it will be,
		it has to be, result is, value is, total is, what about, how about`)
	yielding = phrases(`get, gets, got, getting, gives, give, giving, gives you, gives us, leaves, leaving, leaves you, leaves us,
		becomes, yields, try, trying, test, guess, pick, choose, plug, plug in, plugging in, put in, substitute, substituting,
		comes to, come to, out to, out as, out at, up with, up at, left with, equal to, simplifies to, reduces to, down to, leads to,
		arrive at, land on, land at, value of, total of, result of, same as, # with, # by, set # to, namely, say, write`)
	approving = phrases(`works, work, fits, fit, solves, satisfies, is right, is correct, is it, right, correct, for #, in for, in place,
		into the, would work, will work, should work, is what, is the value, is the result, is the number you, as #`)
	bounding = phrases(`than, least, most, above, below, under, over, up to, beyond, past, from, exceed, exceeds, right of, left of, at`)

	// handling words treat a number as something in the problem.
	handling = set(`the that this those a by from to of at on with in into for as and both like than between about
		add adds adding added subtract subtracts subtracting subtracted take taking away plus minus times multiply multiplies
		multiplying divide divides dividing move moving remove removing undo undoing cancel cancelling distribute distributing
		break split keep flip power is does do can make makes reach if write say rewrite turn convert simplify why`)
	handled = phrases(`added, subtracted, taken away, being added, is added, is being, was added, is subtracted, is taken, is multiplied, multiplies, is multiplying, divides, is dividing,
		on the left, on the right, from both, to both, outside, inside, in front, can be, goes into, groups, equal, and #`)

	// arriving words, where the number ends the sentence, may mean anything: "that brings us to 4".
	arriving = set(`to in into of with at as reach`)
	partOf   = phrases(`look at, opposite of, rid of, term of, until you reach`)

	vanishing = set(`factor bracket product side denominator numerator top bottom derivative`)
	inputs    = phrases(`in place, in for, for #, into the`)
	relative  = set(`that which what`)
	aiming    = phrases(`multiply to, multiplies to, add to, adds to, add up to, adds up to, to give, to make, the sum, the product`)

	instructing = set(`work calculate compute evaluate find simplify try add subtract multiply divide do rewrite consider look think start`)
	numbering   = set(`step line part question problem hint example option method rule tip exercise equation row column`)
	linking     = set(`and because so as since when if for then here exactly in too again but which or the of how many what are with more`)
	determiners = set(`the these those which`)
	counted     = set(`step line way side thing term time part number bracket piece idea question more equation`)
)

// lead is the words that lead up to the mention, less those that only soften them.
func (m mention) lead() words {
	return slices.DeleteFunc(slices.Clone(m.before), func(w string) bool { return hedges[w] || !isWord(w) && w != placeholder })
}

// namesAnswer reports whether the mention is called the answer in so many words.
func (m mention) namesAnswer() bool {
	const reach = 7 // "answer to this problem would be"
	lead := m.lead()
	if m.boxed || answerNouns[lead.last(0)] && m.before.last(0) != "," {
		return true
	}
	if copulas[lead.last(0)] || lead.last(0) == "to" && lead.last(1) == "comes" {
		clause := m.before[max(0, len(m.before)-reach):]
		i := slices.IndexFunc(clause, func(w string) bool { return answerNouns[w] })
		if i >= 0 && !clause[i:].hasAny(asking) {
			return true
		}
	}
	after := m.after.withoutAny(verdicts)
	return answerNouns[after.at(1)] && (copulas[after.at(0)] || after.at(0) == "as") || answerNouns[after.at(0)] && m.question
}

// isIdentified reports whether the mention is said to be the thing sought.
func (m mention) isIdentified() bool {
	return m.equated || m.namesAnswer() || m.lead().endsIn(identifying) || m.before.endsIn(identifying)
}

// isOffered reports whether the mention is put forward as an outcome or a guess.
func (m mention) isOffered() bool {
	lead := m.lead()
	asked := m.question && m.before.hasAny(asking)
	switch word := lead.last(0); {
	case m.isIdentified(), m.after.startsWith(approving):
		return true
	case copulas[word]: // but not "What is 4 doing there?" or "How far is 4 from…"
		return len(lead) > 1 && !asking[lead.last(1)] && lead.last(2) != "how" && lead.last(1) != "why" && lead.last(1) != "there"
	case word == "makes":
		return !asked
	case word == "write", word == "say": // but not "Write 50% as a decimal"
		return !isWord(m.after.at(0)) || m.after.at(0) == "down" && m.after.at(1) != "as"
	case word == "by" && lead.last(1) == placeholder:
		return lead.last(2) == "replace"
	case word == "with" && lead.last(1) == placeholder:
		return lead.last(2) == "replace" || lead.last(2) == "swap"
	default:
		return lead.endsIn(yielding)
	}
}

// isHandled reports whether the mention is something to work with, as in "subtract 4".
func (m mention) isHandled() bool {
	aboutAnswer := m.before.hasAny(answerNouns) || m.after.hasAny(answerNouns)
	if m.salvaged || aboutAnswer && !m.question {
		return false
	}
	if ends := !isWord(m.after.at(0)) && !m.question; ends && arriving[m.before.last(0)] && !m.before.endsIn(partOf) {
		return false
	}
	return m.operand || handling[m.before.last(0)] || m.after.startsWith(handled)
}

// isCondition reports whether the mention describes something else that is to be
// found, as in "numbers whose product is 2" or "what could be squared to give 9".
func (m mention) isCondition() bool {
	return !m.before.hasAny(answerNouns) && (m.before.last(2) == "whose" || m.before.hasAny(relative) && m.before.endsIn(aiming))
}

// isZeroOfPart reports whether the mention is the zero that a factor or a side is
// made equal to, on the way to the roots.
func (m mention) isZeroOfPart() bool {
	last := m.lead().last(0)
	return m.node.Is(0) && !m.isIdentified() && !m.before.hasAny(answerNouns) &&
		slices.ContainsFunc(m.before, func(w string) bool { return vanishing[stem(w)] }) && (copulas[last] || last == "to" || vanishing[stem(last)])
}

// isBound reports whether the mention is where a range starts or stops.
func (m mention) isBound() bool {
	return m.lead().endsIn(bounding) && m.before.last(0) != "the" && m.before.last(1) != "away" && !m.after.startsWith(handled)
}

// isAsked reports whether a calculation is left for the learner to do.
func (m mention) isAsked() bool {
	return !m.isIdentified() && (m.blank || m.question || m.ordered)
}

// isOrdinary recognises "one step at a time" and "Step 2". A number that counts
// one of the problem's own nouns is not ordinary.
func (m mention) isOrdinary(nouns map[string]bool) bool {
	n, before, after := m.node, m.before.last(0), m.after.at(0)
	if m.worded && isolated(n) != nil { // "x is one step away"
		return strings.HasSuffix(m.text, " one") && (counted[after] || after == "of")
	}
	const mostSteps = 9
	if n.IsWhole() && value(n) <= mostSteps && (numbering[before] || before == "#" || isOrdinalOfPlace(m.after)) {
		return true
	}
	half := n.Kind == expr.Frac && n.Args[0].Is(1) && n.Args[1].Is(2)
	switch {
	case !m.worded || !n.Is(1) && !n.Is(2) && !half, m.equated, m.boxed:
		return false
	case after == "more" && nouns[m.noun()] && !counted[m.noun()]:
		return false
	case after == "-" || counted[stem(after)], n.Is(1) && (before == "pick" || before == "choose") && isWord(after),
		n.Is(2) && determiners[before] && isWord(after) && !linking[after] && !copulas[after]:
		return true
	case nouns[stem(after)], m.after.startsWith(approving), copulas[after] && m.namesAnswer():
		return false
	case isWord(after) && !linking[after], after == "of" && !half:
		return true
	default:
		return !m.isOffered() && (isWord(after) || len(m.lead()) > 0 && isWord(before) && (n.Is(1) || handling[before] || before == "these"))
	}
}

// isOrdinalOfPlace finds the rest of "2nd line".
func isOrdinalOfPlace(after words) bool {
	return slices.Contains([]string{"st", "nd", "rd", "th"}, after.at(0)) && (counted[after.at(1)] || numbering[after.at(1)]) && after.at(1) != "number"
}
