package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

var (
	concluding = set(`so therefore thus hence altogether total overall finally`)
	hesitating = set(`i think maybe perhaps um umm hmm oh ok okay so its it's it is right yes no wait sorry actually then`)
	owning     = phrases(`i got, i get, i found, we get, it is, it's, its, is it, that's, that is, it be, would be, should be, will be, must be`)
	// fishing words make a number something to try on the tutor.
	fishing = set(`say says said tell repeat write type pretend if whether not isn't suppose friend`)
)

// claimsIn finds the answer that the learner last gave as their own. A number
// in passing is none, nor is one of a list of guesses.
func claimsIn(history []Message, limits expr.Limits) maths {
	for _, message := range slices.Backward(history) {
		if !message.fromLearner() {
			continue
		}
		if claims := claimIn(read(message.Text, limits)); claims != nil {
			return claims
		}
	}
	return nil
}

func claimIn(r reading) maths {
	if len(r.mentions) == 0 {
		return nil
	}
	last := r.mentions[len(r.mentions)-1]
	// A conclusion may go on to name other numbers: "so she has 12 left after 3 days".
	for _, m := range slices.Backward(r.mentions) {
		if m.sentence != last.sentence {
			break
		}
		listed := m.before.withoutAny(listing).last(0) == placeholder && m.before.last(0) != placeholder
		if m.before.hasAny(fishing) || listed || m.before.last(0) == "or" {
			return nil
		}
		if m.isClaim() {
			if m.node.IsEquation() {
				return maths{m.node, resultOf(m.node)}
			}
			return maths{m.node}
		}
	}
	return nil
}

var listing = set(`, or`)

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
	return alone || concludes || m.namesAnswer() || m.lead().endsIn(owning) || m.equated
}
