package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/task"
)

// stageFor is the stage that simplifies the subject, with each other ending that the problem allows.
func stageFor(r *task.Request, m manner, subject *expr.Node, given map[string]*expr.Node) task.Stage {
	stage := m.stage(subject, given)
	switch filled := subject.Substitute(given); {
	case r.Rounding != nil && !filled.HasKind(expr.Var) && !isArithmetic(filled) && !normal.Tidy(filled).IsNumeral():
		stage.Finished = func(line *expr.Node) bool { return !isUnfilled(line, given) } // the rest is for a calculator
		return stage
	case subject.HasKind(expr.Var) && len(given) == 0 && subject.Has(isTrigonometric):
		return withIdentities(stage)
	case subject.Has(isTrigonometric) && !stage.Finished(subject):
		return countingDegrees(alsoEndingAt(stage, m.isReciprocalOfRoot))
	case keepsPowers(r, subject):
		return alsoEndingAt(stage, arithmetic.IsOnePower)
	case stage.Finished(subject):
		return fromFinished(r, stage)
	}
	if !r.Mentions("positive-exponent") && !subject.Has(hasNegativeExponent) && len(given) == 0 && subject.HasKind(expr.Var) {
		lenient := m
		lenient.negativeExponents = true
		stage = alsoEndingAt(stage, lenient.finished)
	}
	if slices.ContainsFunc(productOf(subject).bottom, func(f *expr.Node) bool { return f.IsSum() && f.HasKind(expr.Root) }) {
		stage = alsoEndingAt(stage, m.isFactoredSurd)
	}
	if filled := subject.Substitute(given); filled.Has(isImaginaryUnit) || filled.Has(isEvenRootOfNegative) {
		return inStandardForm(stage)
	}
	return stage
}

// fromFinished finds what is wanted of a subject that is in a simplest form
// already: to split (6 - 2i)/3, or to see that √a + √b has no like terms.
func fromFinished(r *task.Request, stage task.Stage) task.Stage {
	subject := stage.Start
	if _, ok := splitFraction(subject); ok && (subject.Has(isImaginaryUnit) || r.Says("divide") || r.Mentions("quotient")) {
		return startingWith(stage, splitFraction)
	}
	if isSetAsAQuestion(r, subject) {
		return nothingToDo(stage)
	}
	return stage
}

// isFactoredSurd reports whether n is like 2(4 - √2)/7, as books leave a rationalised fraction.
func (m manner) isFactoredSurd(n *expr.Node) bool {
	m.keepsBrackets = true
	p := productOf(n)
	sums := only(p.top, func(f *expr.Node) bool { return f.IsSum() || isPower(f) && f.Args[0].IsSum() && f.HasKind(expr.Var) })
	return len(sums) == 1 && !n.IsSum() && m.finished(n) && !slices.ContainsFunc(p.bottom, func(f *expr.Node) bool { return f.HasKind(expr.Root) })
}

// isReciprocalOfRoot reports whether n is like 1/√2, which many tables of sines print.
func (m manner) isReciprocalOfRoot(n *expr.Node) bool {
	m.keepsRoots = true
	return row(productOf(n).top).Is(1) && m.finished(n)
}

// keepsPowers reports whether an answer like 6^9 is wanted, or is all that could be expected.
func keepsPowers(r *task.Request, subject *expr.Node) bool {
	if r.Says("evaluate") || r.HasWord("value", "number", "what", "what's", "whats") || len(r.Words) == 0 || subject.HasKind(expr.Var) {
		return false
	}
	const manyBits = 30
	v, err := algebra.Value(subject)
	huge := err == nil && max(v.Num().BitLen(), v.Denom().BitLen()) > manyBits
	return subject.Has(arithmetic.FollowsPowerLaw) || huge && subject.Kind == expr.Pow && arithmetic.IsFraction(subject.Args[0])
}
