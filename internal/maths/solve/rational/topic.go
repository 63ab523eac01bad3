package rational

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Topic takes rational expressions that have a sum in them, and the division of polynomials.
var Topic = task.Topic{Build: build, Terms: `
lcd: least common denominator | lowest common denominator | lcd
lcm: least common multiple | lowest common multiple | lcm
remainder: remainder
remainder-theorem: remainder theorem
long-division: long division
synthetic-division: synthetic division | synthetically
partial-fractions: partial fraction | partial fraction decomposition | decomposition | decompose
multiple: multiple
unlike irreducible nonrepeating specify
`}

func build(r *task.Request) *task.Task {
	r = r.WithoutAsides()
	if r.Wants("lcd", "lcm") && r.AsksOnly("lcd", "lcm") && !r.Says("add", "subtract", "simplify", "solve") {
		return lowestCommon(r.Nodes(), r.Wants("lcd"))
	}
	const fewWords = 6
	n := subjectOf(r)
	if r.Part {
		return nil
	}
	if n != nil && isSumOfUnlikeFractions(n) && r.Strange <= fewWords && r.AsksOnly("fraction", "lcd") &&
		(r.Says("add", "subtract") || r.Wants("sum", "difference") || r.Mentions("fraction")) {
		return &task.Task{Kind: task.Simplify, Skill: skillOf(n), Verb: "Add", Stages: []task.Stage{intoOneFraction(n)}}
	}
	if n == nil || !Applies(n) || r.Strange > fewWords {
		return nil
	}
	if r.Mentions("partial-fractions") {
		d, ok := decompose(n)
		if !ok || isDecomposed(n) || !r.AsksOnly("partial-fractions", "factor", "fraction") {
			return nil
		}
		return &task.Task{Kind: task.Simplify, Skill: "partial-fractions", Verb: "Find the partial fractions of", Stages: d.stages()}
	}
	if !r.AsksOnly("remainder", "remainder-theorem", "long-division", "synthetic-division", "fraction", "lcd", "factor", "factored-form") || r.Strange > 1 && len(r.Verbs) == 0 {
		return nil
	}
	if d, ok := divisionOf(n); ok {
		if t := dividing(r, d); t != nil || r.Wants("remainder") {
			return t
		}
	}
	if !n.Has((*expr.Node).IsSum) || r.Wants("remainder") || (r.Says("factor") || r.Mentions("factored-form")) && !r.Says(task.Commands...) {
		return nil
	}
	t := &task.Task{Kind: task.Simplify, Skill: skillOf(n), Verb: "Simplify", Stages: []task.Stage{Stage(n)}}
	if r.Mentions("lcd") {
		t.Verb, t.Stages[0].Next = "Use the LCD to simplify", byLowestDenominator
	}
	return t
}

// isSumOfUnlikeFractions finds x/3 + 2/5, which is finished as a polynomial but not as a sum of fractions.
func isSumOfUnlikeFractions(n *expr.Node) bool {
	return n.IsSum() && n.HasKind(expr.Var) && polynomial.Finished(n) && !slices.ContainsFunc(n.Terms(), func(t expr.Term) bool {
		size, _ := t.Node.WithoutMinus()
		return size.Kind != expr.Frac
	})
}

func intoOneFraction(start *expr.Node) task.Stage {
	return task.Stage{
		Start:    start,
		Finished: func(line *expr.Node) bool { return !line.IsSum() && Finished(line) },
		Next: func(line *expr.Node) (step.Step, bool) {
			if line.IsSum() {
				return within(line)
			}
			return Next(line)
		},
	}
}

// subjectOf also reads "P is divided by D".
func subjectOf(r *task.Request) *expr.Node {
	if len(r.Maths) == 2 && slices.Contains(r.Maths[1].Before, "divided") && slices.Contains(r.Maths[1].Before, "by") {
		return expr.New(expr.Div, withoutName(r.Maths[0].Node), withoutName(r.Maths[1].Node)).AsProducts()
	}
	if n := wordedDivision(r); n != nil {
		return n
	}
	n, given := r.Subject()
	if n == nil || len(given) > 0 {
		return nil
	}
	return n.AsProducts()
}

// wordedDivision reads "x² - 1 divided by x + 1" as one sum over another, and
// not as a sum that has a division in its middle term.
func wordedDivision(r *task.Request) *expr.Node {
	if len(r.Maths) != 1 || r.Maths[0].Span == nil {
		return nil
	}
	span := r.Maths[0].Span
	before, after, found := strings.Cut(strings.ReplaceAll(r.Text[span.Start:span.End], "$", ""), "divided by")
	if !found {
		return nil
	}
	dividend, err1 := expr.Parse(before, r.Limits)
	divisor, err2 := expr.Parse(after, r.Limits)
	if err1 != nil || err2 != nil || !polynomial.Finished(dividend) || !polynomial.Finished(divisor) || !divisor.IsSum() && !r.Wants("quotient") {
		return nil
	}
	return expr.New(expr.Div, dividend, divisor)
}

// withoutName takes the polynomial out of "f(x) = …".
func withoutName(n *expr.Node) *expr.Node {
	if n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Apply {
		return n.Args[1]
	}
	return n
}

// Stage simplifies a rational expression.
func Stage(start *expr.Node) task.Stage {
	return task.Stage{Start: start, Next: Next, Finished: Finished}
}

func skillOf(n *expr.Node) string {
	size, _ := n.WithoutMinus()
	switch _, simple := fractionOf(size); {
	case simple:
		return cancelFactors.Field("skill")
	case size.IsSum():
		return overLowest.Field("skill")
	case size.Kind == expr.Frac:
		return clearComplex.Field("skill")
	default:
		return multiplyAcross.Field("skill")
	}
}

// dividing gives nil where cancelling is what the request means.
func dividing(r *task.Request, d division) *task.Task {
	var stages []task.Stage
	t := &task.Task{Kind: task.Simplify, Skill: divideLeads.Field("skill"), Verb: "Divide"}
	switch {
	case r.Mentions("synthetic-division"):
		stages, t.Verb, t.Skill = d.synthetic(), "Use synthetic division to divide", bottomRow.Field("skill")
	case r.Mentions("long-division"):
		stages = []task.Stage{d.longStage()}
	}
	signed := d.start.Kind == expr.Div && (!r.Says("simplify") || !d.cancels())
	asked := stages != nil || (r.Says("divide") || r.Wants("quotient") || r.HasWord("division") || signed) && !r.HasWord("rational")
	switch {
	case r.Wants("remainder") && !r.Wants("quotient") && !r.Says("divide") && len(d.quotient) > 0:
		return &task.Task{Kind: task.Find, Skill: remainderTheorem.Field("skill"), Verb: "Find the remainder of", Stages: d.remainderStages(stages)}
	case !asked:
		return nil
	case len(d.divisor) == 1 && len(expanded(d.top)) > 1:
		t.Skill, stages = splitTop.Field("skill"), []task.Stage{{Start: d.start, Next: d.termByTerm, Finished: isTermByTerm}}
	case len(d.divisor) == 1 || len(d.quotient) == 0 || !polynomial.Finished(d.top):
		return nil
	case stages == nil:
		stages = []task.Stage{d.longStage()}
	}
	t.Stages = stages
	return t
}
