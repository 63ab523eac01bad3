package solve

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

func (l linear) judge(at Position, claim *expr.Node) Judgement {
	if i := slices.IndexFunc(claim.Args, func(n *expr.Node) bool { return n.Kind == expr.Words }); i >= 0 {
		claim = claim.Args[i] // "x = any number"
	}
	switch {
	case claim.Kind == expr.Relation && !claim.HasKind(expr.Var):
		return l.judgeNumbers(at, claim)
	case claim.Kind == expr.Relation && slices.Contains(claim.Signs, expr.Ne):
		return Judgement{Verdict: Unknown, At: at, Note: "I only mark what $" + l.Unknown + "$ is, not what it isn't."}
	case claim.Kind == expr.Relation, claim.Kind == expr.Tuple, claim.Kind == expr.Words:
		return l.judgeLine(at, claim)
	case claim.HasKind(expr.Var):
		return Judgement{Verdict: Unreadable, At: at, Note: "That is only one side. Write both sides, with the sign between them."}
	case !l.Start.IsEquation():
		return Judgement{Verdict: Wrong, Form: Guess, At: at, Mistake: l.Next(at).mistake(oneValueOnly)}
	default:
		return l.judgeLine(at, expr.Relate(expr.Letter(l.Unknown), expr.Eq, claim))
	}
}

var oneValueOnly = worded("one-value-for-an-inequality")

// judgeLine compares the claim's solutions with the problem's.
func (l linear) judgeLine(at Position, claim *expr.Node) Judgement {
	line, form := ends(claim), Line
	if claim.Kind != expr.Relation || len(claim.Args) == 2 && l.finished(line) {
		form = Guess
	}
	set, err := algebra.SetOf(claim, l.Unknown)
	switch {
	case err != nil:
		return l.judgeBeyond(at, claim)
	case set.Equal(l.solutions):
		return l.arrive(at, line, form)
	case claim.IsEquation() && set.Equal(algebra.Reals()):
		return l.calculated(at, line.Args[0], line.Args[1])
	default:
		return Judgement{Verdict: Wrong, Form: form, At: at, Mistake: l.explain(at, line, set)}
	}
}

// ends shortens "x = 8/2 = 4" to "x = 4".
func ends(claim *expr.Node) *expr.Node {
	if claim.Kind != expr.Relation {
		return claim
	}
	sign := expr.Eq
	for _, s := range claim.Signs {
		if s != expr.Eq {
			sign = s
		}
	}
	first, last := claim.Args[0], claim.Args[len(claim.Args)-1]
	if i := slices.IndexFunc(claim.Args, func(n *expr.Node) bool { return n.HasKind(expr.Var) }); i > 0 && !last.HasKind(expr.Var) {
		return expr.Relate(claim.Args[i], claim.Signs[i], claim.Args[i+1]) // "8 = 2x = 13 - 5", or "-∞ < x < 3"
	}
	return expr.Relate(first, sign, last)
}

// judgeBeyond marks a line that is not linear: it is wrong if it loses the solution.
func (l linear) judgeBeyond(at Position, claim *expr.Node) Judgement {
	if v, ok := l.solutions.Single(); ok && claim.Kind == expr.Relation {
		if algebra.Holds(claim.Substitute(map[string]*expr.Node{l.Unknown: expr.Fraction(v)})) == algebra.No {
			return Judgement{Verdict: Wrong, Form: Line, At: at}
		}
	}
	return unsure(at)
}

// judgeNumbers marks a side calculation, or the "1 = 0" that is left when the letter cancels.
func (l linear) judgeNumbers(at Position, claim *expr.Node) Judgement {
	holds := algebra.Holds(claim)
	cancelled := holds == algebra.No && len(l.solutions) == 0 || holds == algebra.Yes && l.solutions.Equal(algebra.Reals())
	switch line := ends(claim); {
	case cancelled && l.isLeftOver(at, claim):
		return l.arrive(at, claim, Line)
	case holds == algebra.Unknown:
		return unsure(at)
	case holds == algebra.Yes && claim.IsEquation():
		return l.calculated(at, line.Args[0], line.Args[1])
	case holds == algebra.Yes:
		return Judgement{Verdict: Valid, Form: Calculation, At: at}
	}
	mistake := wrongSum
	if isRunningEquals(claim, 0) {
		mistake = runningEquals
	}
	return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: l.Next(at).mistake(mistake)}
}

// isLeftOver tells what remains of the line from a side calculation that happens to be as true or as false.
func (l linear) isLeftOver(at Position, claim *expr.Node) bool {
	return len(claim.Args) == 2 && claim.Args[0].IsNumeral() && claim.Args[1].IsNumeral() || expr.Equal(claim, l.Next(at).After)
}

func (l linear) explain(at Position, line *expr.Node, set algebra.Set) *Mistake {
	step := l.Next(at)
	if v, ok := l.solutions.Single(); ok && line.Kind == expr.Relation && l.finished(line) && (isRounding(line.Args[0], v) || isRounding(line.Args[1], v)) {
		return step.mistake(roundedAnswer)
	}
	if line.IsEquation() && !l.Start.IsEquation() {
		return step.mistake(oneValueOnly)
	}
	return step.explain(func(faulty *expr.Node) bool {
		if faulty.Kind != expr.Relation {
			return false
		}
		faultySet, err := algebra.Solutions(faulty, l.Unknown)
		return err == nil && faultySet.Equal(set)
	})
}
