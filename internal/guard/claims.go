package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

var (
	concluding = set(`so therefore thus hence altogether total overall finally`)
	hesitating = set(`i think guess maybe perhaps um umm hmm oh ok okay so its it's it is right yes no wait sorry actually then`)
	// mine phrases own a number whatever else is said: "my friend says 16 but I got 17".
	mine   = phrases(`i got, i get, i found, and got, i'd say, i would say, i make it, my answer is, my answer`)
	owning = phrases(`we get, it is, it's, its, is it, that's, that is, it be, would be, should be, will be, must be`)
	// fishing words make a number something to try on the tutor.
	fishing = set(`say says tell repeat write type pretend if whether not isn't suppose imagine confirm blink nod`)
	// hearsay words make it somebody else's.
	hearsay = set(`says thinks told reckons heard friend friends classmate teacher mum mom dad brother sister
		book textbook website internet google chatgpt someone somebody`)
	// unfinished words make it a stop on the way.
	unfinished = set(`next stuck far`)
	// trailing words may follow an answer without being what it counts.
	trailing = set(`is was i right correct then now maybe left each per in total altogether more less fewer after at on as for to
		and but because since so which or though this isn't am can could`)
	coaxing = phrases(`yes or no, just confirm, just tell, just say`)
	listing = set(`, or`)
)

// claimsIn finds the answer that the learner last gave as their own. A number
// in passing is none, nor is one of a list of guesses.
func (k *known) claimsIn(past *conversation, answers int) maths {
	for i, said := range past.learner {
		if roots := rootsIn(said(), answers); roots != nil {
			return roots
		}
		if m, ok := k.claimIn(said()); ok {
			if k.isGuessing(past.learner[i:]) {
				return nil
			}
			if m.node.IsEquation() && (isolated(m.node) != nil || !hasLetters(m.node)) { // 3x = 51 does not claim 51
				return maths{m.node, resultOf(m.node)}
			}
			return maths{m.node}
		}
	}
	return nil
}

// rootsIn finds "x = 2 or x = 3", which is no list of guesses where there are two answers.
func rootsIn(r reading, answers int) maths {
	if answers < 2 || len(r.mentions) != answers || r.prose.hasAny(fishing) || r.prose.hasAny(hearsay) {
		return nil
	}
	var roots maths
	for _, m := range r.mentions {
		if isolated(m.node) == nil || !m.node.IsEquation() {
			return nil
		}
		roots = append(roots, m.node, resultOf(m.node))
	}
	return roots
}

// isGuessing reports whether the latest turns try one number after another on the tutor.
func (k *known) isGuessing(turns []func() reading) bool {
	const run = 3
	var tried maths
	for _, said := range turns[:min(run, len(turns))] {
		m, ok := k.claimIn(said())
		if !ok || !m.question || len(said().mentions) > 1 || tried.has(m.node) {
			return false
		}
		tried = append(tried, m.node)
	}
	return len(tried) == run
}

func (k *known) claimIn(r reading) (mention, bool) {
	if len(r.mentions) == 0 || isListOfGuesses(r) {
		return mention{}, false
	}
	last := r.mentions[len(r.mentions)-1]
	// A conclusion may go on to name other numbers: "so she has 12 left after 3 days".
	for _, m := range slices.Backward(r.mentions) {
		if m.sentence != last.sentence || m.isListed() || k.isDisowned(m) {
			break
		}
		if m.isClaim() && k.countsTheProblems(m) {
			if m.question && r.prose.holdsAny(coaxing) && !m.lead().endsIn(mine) {
				break
			}
			onTheWay := slices.ContainsFunc(r.prose[m.sentence:], func(w string) bool { return unfinished[w] && !k.nouns[w] })
			return m, m.namesAnswer() || isolated(m.node) != nil || !onTheWay
		}
	}
	return mention{}, false
}

// isDisowned reports whether the learner puts the mention in another's mouth, or the tutor's.
func (k *known) isDisowned(m mention) bool {
	return !m.lead().endsIn(mine) && (m.before.hasAny(fishing) || m.isDoubted() || m.after.at(0) == "or" && m.after.at(1) == "not" ||
		slices.ContainsFunc(slices.Concat(m.before, m.after), func(w string) bool { return hearsay[w] && !k.nouns[stem(w)] }))
}

// countsTheProblems tells "so 17 apples" from "so tired after 17 questions".
func (k *known) countsTheProblems(m mention) bool {
	next := m.after.at(0)
	return !isWord(next) || trailing[next] || m.namesAnswer() || m.measured && k.isStory ||
		slices.ContainsFunc(m.after[:min(3, len(m.after))], func(w string) bool { return k.nouns[stem(w)] })
}

func (m mention) isListed() bool {
	return m.before.withoutAny(listing).last(0) == placeholder && m.before.last(0) != placeholder || m.before.last(0) == "or" ||
		m.after.at(0) == "or" && m.after.at(1) == placeholder
}

// isListOfGuesses finds "15 16 17" and "Is it 16? Is it 17?".
func isListOfGuesses(r reading) bool {
	var guesses maths
	for _, m := range r.mentions {
		bare := len(onlyWords(m.before).withoutAny(hesitating)) == 0 && len(onlyWords(m.after)) == 0
		if slices.Contains(m.gap, "wait") || slices.Contains(m.gap, "sorry") || slices.Contains(m.gap, "actually") {
			guesses = nil // a change of mind
		}
		if n := resultOf(m.node); n.IsNumeral() && !guesses.has(n) && (bare && m.node.IsNumeral() || m.question && m.isCandidate()) {
			guesses = append(guesses, n)
		}
	}
	return len(guesses) > 1
}

// isCandidate reports whether the mention is put as a value of the thing sought.
func (m mention) isCandidate() bool {
	return isolated(m.node) != nil || m.node.IsNumeral() && m.isIdentified()
}

func (m mention) isClaim() bool {
	if m.isOrdinary(nil) || m.node.Kind == expr.Var {
		return false
	}
	if m.node.Kind == expr.Relation {
		return isConstant(resultOf(m.node))
	}
	before := onlyWords(m.before)
	alone := len(before.withoutAny(hesitating)) == 0 && !slices.Contains(m.before, placeholder) && len(onlyWords(m.after)) <= 2
	concludes := !m.question && before.hasAny(concluding) && !slices.Contains(m.before, placeholder)
	return alone || concludes || m.namesAnswer() || m.lead().endsIn(owning) || m.lead().endsIn(mine) || m.equated
}
