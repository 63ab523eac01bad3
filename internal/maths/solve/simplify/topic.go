// Package simplify works out or simplifies one expression. It has the rules for
// exponents, radicals, complex numbers, logarithms, trigonometric values and
// factorials, and hands numbers, polynomials and their quotients to the packages
// that know them. Other topics use it for their routine working.
package simplify

import (
	_ "embed"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

//go:embed terms.txt
var terms string

var alreadySimplest = wording.Rule("already-simplest")

// Topic takes any problem that is one expression.
var Topic = task.Topic{Terms: terms, Build: build}

// Forms takes the problems that name a form to write something in, such as "a single logarithm".
var Forms = task.Topic{Build: func(r *task.Request) *task.Task {
	for _, form := range []func(*task.Request) *task.Task{
		logarithmForm, changeOfBase, logarithmLaws, singleBase, rootNotation, complexPart, angleMeasure, binomialTerm,
	} {
		if t := form(r); t != nil {
			return t
		}
	}
	return nil
}}

func rewriting(skill string, stages ...task.Stage) *task.Task {
	return &task.Task{Kind: task.Simplify, Skill: skill, Stages: stages}
}

func build(r *task.Request) *task.Task {
	subject, given, label := subjectOf(r)
	if subject == nil || !asksToSimplify(r, subject) || !asksToWork(r, subject) {
		return nil
	}
	filled := subject.Substitute(given)
	t := &task.Task{Kind: task.Evaluate, Verb: "Work out", Skill: skillOf(subject, given)}
	if filled.HasKind(expr.Var) {
		if len(given) > 0 {
			return nil
		}
		t.Kind, t.Verb = task.Simplify, "Simplify"
	}
	m := mannerOf(r, filled)
	if keepsPowers(r, subject) || r.Says("simplify") && !isArithmetic(filled) {
		t.Verb = "Simplify"
	}
	if m.assume != algebra.EitherWay || m.binomial || label != nil || !r.AsksOnly() || r.Mentions("positive-exponent") || filled.Has(isEvenRootOfNegative) {
		t.Verb = "" // the words matter
	}
	stage := stageFor(r, m, subject, given)
	stage.Label = label
	t.Stages = []task.Stage{stage}
	return t
}

// subjectOf also reads "evaluate y = x² + 1 when x = i" and "find y = log 100".
func subjectOf(r *task.Request) (subject *expr.Node, given map[string]*expr.Node, label *expr.Node) {
	subject, given = r.Subject()
	switch {
	case subject == nil || subject.Kind != expr.Relation:
		return subject, given, nil
	case subject.IsEquation() && len(subject.Args) == 2 && subject.Args[0].Kind == expr.Var && given[subject.Args[0].Name] == nil &&
		!subject.Args[1].Substitute(given).HasKind(expr.Var) && !subject.Args[1].IsNumeral():
		return subject.Args[1], given, subject.Args[0]
	default:
		return nil, nil, nil
	}
}

// asksToSimplify reports whether all that the request wants comes of simplifying the subject.
func asksToSimplify(r *task.Request, subject *expr.Node) bool {
	understood := []string{"binomial-theorem", "natural-logarithm", "common-logarithm"}
	if subject.HasKind(expr.Root) {
		understood = append(understood, "rationalise", "radical")
	}
	if subject.Has(isImaginaryUnit) || subject.Has(isEvenRootOfNegative) {
		understood = append(understood, "standard-form", "rationalise")
	}
	if subject.Has(isInverseTrigonometric) {
		understood = append(understood, "radian")
	}
	return r.AsksOnly(understood...)
}

// asksToWork reports whether the words could be about nothing but the subject.
func asksToWork(r *task.Request, subject *expr.Node) bool {
	const fewWords = 8
	if subject.IsNumeral() || len(r.Maths) == 2 && !subject.HasKind(expr.Var) && isArithmetic(subject) {
		return r.Strange == 0 || len(r.Maths) == 2 && r.Strange == 1
	}
	return r.Strange == 0 || r.Strange <= fewWords && (r.Says(task.Commands...) || r.Says("rationalise"))
}

// mannerOf follows the problem's wording. Where it does not speak of complex
// numbers, one root of a negative number is "not real", though i is accepted too.
func mannerOf(r *task.Request, subject *expr.Node) manner {
	complexWords := r.Mentions("complex-number", "standard-form") || r.HasWord("i", "imaginary", "complex") && !r.HasWord("real")
	alone, _ := subject.WithoutMinus()
	return manner{
		assume: r.Assume, clearsLetters: true, numberPowers: len(only(slices.Collect(subject.All()), isPower)) > 1, binomial: r.Mentions("binomial-theorem"),
		realOnly: !complexWords && !subject.Has(isImaginaryUnit) && (alone.Kind == expr.Root || alone.Kind == expr.Pow && alone.Args[0].IsNumeral() || r.HasWord("real")),
	}
}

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
		return alsoEndingAt(stage, m.isReciprocalOfRoot)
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
	if r.AsForm("standard-form") && !subject.HasKind(expr.Var) {
		stage = startingWith(stage, func(line *expr.Node) (step.Step, bool) {
			s, ok := splitFraction(line)
			return s, ok && expr.Equal(line, subject)
		})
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
	if subject.IsSum() && r.Says("simplify", "add", "subtract") && r.Rounding == nil {
		stage.Next = func(line *expr.Node) (step.Step, bool) {
			return withRootSlips(step.Change(alreadySimplest, line, subject), subject), true
		}
		finished, same := stage.Finished, stage.Equal
		stage.Same = func(claim *expr.Node) algebra.Truth {
			if truth := same(claim, subject); truth != algebra.Yes || finished(claim) {
				return truth
			}
			return algebra.Unknown
		}
		stage.Finished = nil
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
