// Package simplify works out or simplifies one expression. It has the rules for
// exponents, radicals, complex numbers, logarithms, trigonometric values and
// factorials, and hands numbers, polynomials and their quotients to the packages
// that know them. Other topics use it for their routine working.
package simplify

import (
	_ "embed"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/task"
)

//go:embed terms.txt
var terms string

// Topic takes any problem that is one expression.
var Topic = task.Topic{Terms: terms, Build: build}

// Forms takes the problems that name a form to write something in, such as "a single logarithm".
var Forms = task.Topic{Build: func(r *task.Request) *task.Task {
	for _, form := range []func(*task.Request) *task.Task{
		logarithmForm, changeOfBase, logarithmLaws, singleBase, rootNotation, complexPart, angleMeasure, withExponentials, coefficient, binomialTerm, binomialExpansion,
		ofKnownSign,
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
	if subject == nil || !asksToSimplify(r, subject) || !asksToWork(r, subject) || asksForCoefficient(r) || saidNegative(r) != nil || wantsNegativeExponents(r) {
		return nil
	}
	written := subject
	subject = withDegreesTaken(r, subject)
	filled := subject.Substitute(given)
	t := &task.Task{Kind: task.Evaluate, Verb: "Work out", Skill: skillOf(subject, given)}
	if filled.HasKind(expr.Var) {
		if len(given) > 0 {
			return nil
		}
		t.Kind, t.Verb = task.Simplify, "Simplify"
	}
	m := mannerOf(r, filled)
	if keepsPowers(r, subject) || r.Says("simplify") || r.Wants("simplest") || m.finished(subject) {
		t.Verb = "Simplify"
	}
	if m.binomial {
		t.Verb = "Expand"
	}
	if m.assume != algebra.EitherWay || r.Mentions("binomial-theorem") || label != nil || !r.AsksOnly() || r.Mentions("positive-exponent") || filled.Has(isEvenRootOfNegative) {
		t.Verb = "" // the words matter
	}
	stage := stageFor(r, m, subject, given)
	stage.Label = label
	if !expr.Equal(subject, written) {
		t.Verb, stage = "", sayingDegrees(stage)
	}
	t.Stages = []task.Stage{stage}
	return t
}

// subjectOf also reads "evaluate y = x² + 1 when x = i" and "find y = log 100".
func subjectOf(r *task.Request) (subject *expr.Node, given map[string]*expr.Node, label *expr.Node) {
	subject, given = withoutWordsAsNumbers(r).Subject()
	switch {
	case subject != nil && subject.Kind == expr.Apply && r.Says("multiply"): // h(k + 3)
		return subject.AsProducts(), given, nil
	case subject != nil && subject.IsNumeral() && r.Wants("absolute-value"):
		return expr.New(expr.Abs, subject), given, nil
	case subject == nil || subject.Kind != expr.Relation:
		return subject, given, nil
	case subject.IsEquation() && len(subject.Args) == 2 && subject.Args[0].Kind == expr.Var && given[subject.Args[0].Name] == nil &&
		!subject.Args[1].Substitute(given).HasKind(expr.Var) && !subject.Args[1].IsNumeral():
		return subject.Args[1], given, subject.Args[0]
	default:
		return nil, nil, nil
	}
}

// withoutWordsAsNumbers drops the numbers of "the zero exponent rule" and "a coefficient of 1", which are part of the instruction.
func withoutWordsAsNumbers(r *task.Request) *task.Request {
	trimmed := *r
	trimmed.Maths = slices.DeleteFunc(slices.Clone(r.Maths), func(o task.Operand) bool {
		namesRule := o.Node.Is(0) && len(o.After) > 0 && (o.After[0] == "exponent" || o.After[0] == "power")
		return len(r.Maths) > 1 && (namesRule || o.Node.Is(1) && slices.Contains(o.Before, "coefficient"))
	})
	return &trimmed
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
	if subject.Has(polynomial.IsSumOfLetters) && !subject.HasKind(expr.Call) {
		understood = append(understood, "expanded-form")
	}
	if size, _ := subject.WithoutMinus(); size.Kind == expr.Root && (r.HasWord("cube") || !size.HasKind(expr.Var)) && !r.HasWord("of") {
		understood = append(understood, "zeros") // "Find the cube root"
	}
	if namesTheSquare(r, subject) {
		understood = append(understood, "square")
	}
	return !r.Part && !rootsOneTerm(r, subject) && r.AsksOnly(append(understood, usualForms(r, subject)...)...) && !r.Mentions("sequence") && !subject.HasKind(expr.Dots)
}

// namesTheSquare finds "Square the binomial" and "Find the square", said of what is already a square.
func namesTheSquare(r *task.Request, subject *expr.Node) bool {
	return subject.Kind == expr.Pow && subject.Args[1].Is(2) && r.HasWord("square") && r.HasWord("binomial", "binomials", "find") && !r.HasWord("of")
}

// rootsOneTerm finds "the square root of $x² + 9$", which was read with only its first term under the root.
func rootsOneTerm(r *task.Request, subject *expr.Node) bool {
	_, after, found := strings.Cut(r.Text, "root of $")
	inside, _, _ := strings.Cut(after, "$")
	if !found || !subject.IsSum() {
		return false
	}
	n, err := expr.Parse(inside, r.Limits)
	return err == nil && n.IsSum()
}

// usualForms are the forms that the simplified subject will be in anyway.
func usualForms(r *task.Request, subject *expr.Node) []string {
	var forms []string
	if !r.Says(task.Commands...) && !r.Mentions("simplest") && !r.Wants("sum", "difference", "product", "quotient") {
		return nil
	}
	if !subject.Has(func(n *expr.Node) bool { return n.Kind == expr.Percent || n.Kind == expr.Num && !n.IsWhole() }) {
		forms = append(forms, "fraction")
	}
	if r.HasWord("or") && r.AsForm("decimal") && r.AsForm("fraction", "value") {
		forms = append(forms, "fraction", "decimal")
	}
	if subject.HasKind(expr.Var) {
		forms = append(forms, "standard-form")
	}
	if subject.HasKind(expr.Var) && subject.HasKind(expr.Pow) && !subject.HasKind(expr.Root) && !subject.HasKind(expr.Call) {
		forms = append(forms, "exponential-form", "rational-exponent")
	}
	return forms
}

// asksToWork reports whether the words could be about nothing but the subject.
func asksToWork(r *task.Request, subject *expr.Node) bool {
	const fewWords = 8
	if subject.IsNumeral() || len(r.Maths) == 2 && !subject.HasKind(expr.Var) && isArithmetic(subject) {
		return r.Strange == 0 || len(r.Maths) == 2 && r.Strange == 1
	}
	return r.Strange == 0 || r.Strange <= fewWords && (r.Says(task.Commands...) || r.Says("rationalise") || namesTheSquare(r, subject))
}

// mannerOf follows the problem's wording. Where it does not speak of complex
// numbers, one root of a negative number is "not real", though i is accepted too.
func mannerOf(r *task.Request, subject *expr.Node) manner {
	complexWords := r.Mentions("complex-number", "standard-form") || r.HasWord("i", "imaginary", "complex") && !r.HasWord("real")
	alone, _ := subject.WithoutMinus()
	oneRoot := alone.Kind == expr.Root || alone.Kind == expr.Pow && alone.Args[0].IsNumeral()
	return manner{
		assume:       r.Assume,
		thorough:     true,
		realOnly:     !complexWords && !subject.Has(isImaginaryUnit) && (oneRoot || r.HasWord("real")),
		numberPowers: len(only(slices.Collect(subject.All()), isPower)) > 1,
		binomial:     r.Mentions("binomial-theorem") || r.Says("expand") && manner{}.wantsBinomialTheorem(subject),
	}
}

// wantsNegativeExponents finds "write it with negative exponents", the opposite of what simplifying does.
func wantsNegativeExponents(r *task.Request) bool {
	words := strings.Join(r.Words, " ")
	named := strings.Contains(words, "with negative exponent") || strings.Contains(words, "using negative exponent") || strings.Contains(words, "a negative exponent")
	return named && r.Says("write") && !r.Says("simplify") && !r.HasWord("positive", "without", "no", "not")
}
