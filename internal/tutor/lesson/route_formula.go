package lesson

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// offersFormula reports whether a message tries to name a formula, in letters or in words, rather than get on without one.
func offersFormula(intent wish, calculations, values []*expr.Node) bool {
	if len(calculations) > 0 {
		return len(calculations[0].Letters()) > 1 || calculations[0].HasKind(expr.Var) && !calculations[0].IsEquation()
	}
	return intent == chats && !slices.ContainsFunc(values, func(n *expr.Node) bool { return !n.Is(2) && n.IsWhole() })
}

// nameFormula asks the engine first, and a model only about what the engine cannot recognise.
func (l *Lesson) nameFormula(text string, claims []*expr.Node) Move {
	move := Move{Verdict: solve.Valid}
	if !slices.ContainsFunc(claims, func(n *expr.Node) bool { return l.key.StatesFormula(n, l.limits) }) {
		opinion, ok := l.ask(Query{Steps: []key.Step{{Question: l.routeQuestion(), Result: l.key.Formula}}, Said: text})
		switch move.Judged = ok; {
		case !ok:
			l.Route.PastFormula = true
			return asking(Move{Verdict: solve.Unknown}, "I can't check that as a formula, so let's try it with the numbers.", l.routeQuestion())
		case opinion.Finding == Aside:
			return asking(Move{Verdict: solve.Talk}, "I didn't find a formula in that.", l.routeQuestion())
		case opinion.Finding != Sound:
			move.Verdict, l.Streak = solve.Wrong, 0
			return l.stuckOnRoute(move, "That isn't the formula I have in mind.")
		}
	}
	l.Route.PastFormula, l.Ladder, move.Progress = true, Ladder{}, true
	l.Streak++
	return asking(move, "Yes, that's the formula.", l.routeQuestion())
}
