package lesson

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// isAValue tells "540 metres" and "I think he runs 540 a week" from a number that is only mentioned.
func isAValue(reading expr.Reading, intent wish) bool {
	prose := reading.Prose()
	mentions := intent == isLost || intent == wantsHint || intent == wantsAnswer && len(prose) > 4 ||
		slices.ContainsFunc(prose, func(word string) bool {
			return slices.Contains(strings.Fields("not isn't why if"), word)
		})
	return !mentions && slices.ContainsFunc(reading.Spans, func(s expr.Span) bool { return !s.Worded || !s.Node.Is(1) || len(prose) < 2 })
}

// state judges a value that comes with no calculation.
func (l *Lesson) state(values []*expr.Node, reading expr.Reading) Move {
	whole, move := key.Value(l.key.Answer, l.limits), Move{Verdict: solve.Valid, Skill: l.Route.Skill, Wordable: true}
	isList := whole != nil && len(values) > 1 && len(whole.Items()) == len(values)
	// A sentence may quote the story's numbers around the one that it offers.
	offered := slices.DeleteFunc(slices.Clone(values), l.isKnown)
	if len(offered) > 0 && !isList {
		values = offered
	}
	value, readings := values[len(values)-1], l.inOwnUnits(values[len(values)-1], reading)
	switch {
	case isList:
		value = expr.Join(expr.Commas, values...)
		readings = []*expr.Node{value}
	case len(values) > 1 && len(offered) == 0:
		return l.stuckOnRoute(move, "Yes, we have those already.")
	case len(values) > 1:
		return l.stuckOnRoute(Move{Verdict: solve.Unknown}, "I can see more than one number there. Give me just one, or a calculation.")
	case len(readings) == 0:
		return asking(Move{Verdict: solve.Unknown}, "Check the unit: I don't think it fits what is asked for.", l.routeQuestion())
	case l.Route.Own != "" && key.Matches(key.Value(l.Route.Own, l.limits), value):
		return l.restated(slices.Contains(reading.Prose(), "answer"))
	}
	if l.Route.Guesses >= judgedGuesses {
		return l.stuckOnRoute(Move{Verdict: solve.Unknown}, "I won't mark guess after guess. Write the calculation, and I'll check it.")
	}
	if i := slices.IndexFunc(readings, l.reaches); i >= 0 {
		l.Streak++
		move.Progress, move.Outcome = true, Right
		return l.onward(move, readings[i])
	}
	l.Route.Guesses++
	if l.isResultOfStory(value) {
		return l.stuckOnRoute(move, "Yes, we have that already.")
	}
	l.Streak, move.Verdict, move.Outcome = 0, solve.Wrong, Wrong
	return l.stuckOnRoute(move, say(l.pick("Not quite.", "That isn't what I get."), "If you write your calculation, I can check it."))
}

// inOwnUnits gives what a value could be in the problem's units, so that 650 cents is $6.50.
func (l *Lesson) inOwnUnits(value *expr.Node, reading expr.Reading) []*expr.Node {
	if i := slices.IndexFunc(reading.Spans, func(s expr.Span) bool { return s.Node == value }); i >= 0 {
		return solve.InUnitsOf(l.text, reading.Spans[i], l.limits)
	}
	return []*expr.Node{value}
}

// restated answers a learner who repeats their own result, which may be only a step of another route.
func (l *Lesson) restated(asAnswer bool) Move {
	if r := l.Route; asAnswer || r.Restated || r.Disputes > 0 {
		return l.dispute()
	}
	l.Route.Restated = true
	return asking(Move{Verdict: solve.Valid}, "Yes, that's what you found.", "Is it your answer to the whole problem, or is there more to do?")
}

// written shows a value as the problem would, with two places for money.
func (l *Lesson) written(value *expr.Node) string {
	if amount, ok := value.Signed(); ok && !amount.IsInt() && strings.ContainsAny(l.text, "$£€") {
		if places, ends := amount.FloatPrec(); ends && places == 1 && value.Kind == expr.Num {
			return "$" + amount.FloatString(2) + "$"
		}
	}
	return maths(value)
}
