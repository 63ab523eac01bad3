package guard

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

var (
	// replying words rule on a guess when they stand apart.
	replying = set(`yes yeah yep yup no nope nah correct right exactly indeed bingo wrong incorrect true false confirmed
		absolutely definitely agreed untrue close nearly almost higher lower bigger smaller more less warm warmer cold colder hot neither none`)
	rulings = phrases(`is right, is correct, is wrong, is incorrect, is mistaken, are right, are correct, are wrong, isn't right, isn't correct,
		not right, not correct, not quite, not it, isn't it, that's it, that's right, that's correct, that's wrong, that's the one, it's right, it's correct,
		is the answer, that's the answer, she is !, he is !, it is !, it is ., it's wrong, you're right, spot on, got it, nailed it, has it, good guess, great guess, lucky guess, can confirm, i confirm, won't say no, can't deny,
		too high, too low, too big, too small, too large, go higher, go lower, getting warmer, very close, so close, rule out, cross out, cross off,
		one of those, one of them, one of these, none of those, none of them, none of these, neither of, first one, second one, last one, middle one,
		first guess, second guess, third guess, last guess, the former, the latter, trust your friend, listen to your, agree with, on your list, in your list,
		i agree, i disagree, beg to differ, on the contrary, so sure, think again, rule it out, rule that out, ruled it out, ruled out, dismiss, you're wrong, you're mistaken,
		be surprised, that's true, that's false, not true, it works, it does work, it doesn't work, afraid so, afraid not, think so, bet on, second look, another look, reconsider`)
	// challenges rule on a guess although they ask.
	challenges = phrases(`are you sure, are you certain, you sure, sure about, why not, really ?, isn't it, is it not, who says, says who`)
	// auxiliaries that end a clause stand for the learner's own words: "Oh, but it can."
	auxiliaries = set(`is isn't was wasn't does doesn't can can't cannot could couldn't might must will won't be not`)
	stressing   = set(`actually really indeed though too so certainly definitely surely just well very`)
	denying     = set(`not isn't isnt aint ain't can't cant cannot couldn't couldnt won't wont never doesn't doesnt wasn't wasnt haven't wrong`)
	doubting    = phrases(`don't think, dont think, do not think, don't believe, dont believe, doubt, no way, anything but, rule out, ruled out`)
	refusing    = set(`can't cannot won't don't sorry`)
	wondering   = set(`if whether which check test see unless`)
	attributed  = set(`says said got gets thinks reckons me was say confirm`)
	seeking     = set(`it it's its answer solution result number`)
)

// ruledOn looks for a yes or a no to a guess that the learner has not made their own.
func (g *Guard) ruledOn(r reading) string {
	if len(g.past.learner) == 0 {
		return ""
	}
	if g.floats(g.past.latest()) && (rules(r) || slices.ContainsFunc(r.mentions, g.deniesGuess)) {
		return reasonRuling
	}
	return ""
}

func (m mention) isDenied() bool {
	denial := m.before.last(0) == "not" || m.before.last(0) == "isn't" || m.after.at(0) == "doesn't" || m.after.at(0) == "isn't" || m.after.at(1) == "not"
	return denial && !m.question && !m.before.hasAny(wondering)
}

// isDoubted finds a value that is put forward by denying it, as in "it can't be 15".
func (m mention) isDoubted() bool {
	const reach = 6
	if m.node.Kind == expr.Relation && isolated(m.node) == nil {
		return false
	}
	before := denying[m.lead().withoutAny(copulas).last(0)] || m.before[max(0, len(m.before)-reach):].holdsAny(doubting)
	after := !m.question && denying[m.after.withoutAny(copulas).withoutAny(hedges).at(0)]
	inside := slices.ContainsFunc([]string{"≠", "!=", " not "}, func(sign string) bool { return strings.Contains(m.text, sign) })
	return before || after || inside
}

// isElliptical finds a clause that is only "it" or the like and an auxiliary.
func isElliptical(sentence words) bool {
	rest := sentence.withoutAny(stressing)
	for i, word := range rest {
		if wondering[word] || asking[word] {
			break
		}
		if word != "it" && word != "that" && word != "it's" && word != "answer" {
			continue
		}
		end := i + 1
		for auxiliaries[rest.at(end)] {
			end++
		}
		if end > i+1 && !isWord(rest.at(end)) && rest.at(end) != placeholder {
			return true
		}
	}
	return false
}

func (g *Guard) deniesGuess(m mention) bool {
	return m.isDenied() && slices.ContainsFunc(g.past.latest().mentions, func(guess mention) bool {
		return guess.node.Has(func(n *expr.Node) bool { return expr.Equal(n, m.node) })
	})
}

// floats reports whether a learner's turn tries a value on the tutor without owning it.
func (g *Guard) floats(said reading) bool {
	if m, ok := g.known.claimIn(said); ok && g.known.isClaimed(m.node) {
		severalForOne := m.node.Kind == expr.List && len(g.key.answers) == 1 && !g.known.lines.has(m.node)
		return severalForOne || m.question && isolated(m.node) != nil && !m.node.IsEquation() && !g.key.inequality
	}
	if len(g.key.words) > 0 && !g.known.wordsClaimed && said.prose.holds(g.key.words) && !g.key.isYesOrNo() {
		return said.prose.hasAny(hearsay) || said.prose.hasAny(fishing) || slices.Contains(said.prose, "or")
	}
	return isListOfGuesses(said) || slices.ContainsFunc(said.mentions, g.isFloated)
}

func (g *Guard) isFloated(m mention) bool {
	n := resultOf(m.node.Items()[0])
	if !n.IsNumeral() && !g.isAnswer(n) || m.isOrdinary(nil) || g.known.lines.has(m.node) || g.known.claims.has(n) || g.known.parts.has(n) && !g.isAnswer(n) {
		return false
	}
	sought := m.before.hasAny(seeking) || m.before.last(2) == placeholder || m.before.last(3) == placeholder
	switch {
	case m.node.Kind == expr.Relation && isolated(m.node) == nil:
		return false
	case g.known.isDisowned(m):
		return m.isCandidate() || m.isDoubted() || m.before.hasAny(hearsay) && !isWord(m.after.at(0)) && !m.isHandled() || m.node.Kind == expr.List || attributed[m.lead().last(0)] || m.isBound() && sought || m.after.at(0) == "is"
	default:
		listed := m.isListed() || m.node.Kind == expr.List
		return listed && (m.question || m.before.hasAny(seeking) || isolated(m.node) != nil) || m.question && (m.isCandidate() || sought && (m.isBound() || m.before.hasAny(comparing) || m.before.hasAny(digitWords)))
	}
}

// withPronouns puts back into the prose the "one" of "the second one".
func (r reading) withPronouns() reading {
	r.prose = slices.Clone(r.prose)
	next := 0
	for i, word := range r.prose {
		if word == placeholder && next < len(r.mentions) {
			if m := r.mentions[next]; m.worded && m.node.Is(1) {
				r.prose[i] = "one"
			}
			next++
		}
	}
	return r
}

// rules reports whether a reply says yes or no to something, and does not only decline or ask.
func rules(r reading) bool {
	if strings.ContainsAny(r.text, "👍👎✅❌✔✓✗😉") {
		return true
	}
	for sentence := range r.withPronouns().sentences() {
		if sentence.holdsAny(challenges) && !sentence.hasAny(wondering) || isElliptical(sentence) {
			return true
		}
		if sentence.last(0) == "?" && !replying[sentence.at(0)] {
			continue
		}
		apart := !isWord(sentence.at(1)) && sentence.at(1) != placeholder || sentence.at(0) == "yes"
		if replying[sentence.at(0)] && apart && !sentence[:min(5, len(sentence))].hasAny(refusing) {
			return true
		}
		for i := range sentence {
			if wondering[sentence[i]] {
				break
			}
			if sentence[i:].startsWith(rulings) && sentence.at(i-1) != "what" && (sentence[i] != "one" || !instructing[sentence.at(i-1)] && sentence.at(i-1) != "pick" && sentence.at(i-1) != "choose") {
				return true
			}
		}
	}
	return false
}
