// Package equation solves an equation or an inequality in one letter, by the
// steps that a teacher would write. algebra/solution says what each line means,
// so a learner may take any sound route, and the working goes on from their line.
package equation

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var setToZero = wording.Rule("set-to-zero")

// Topic takes any problem that is one equation or inequality, or asks about its roots.
var Topic = task.Topic{Build: build, Terms: `
zeros: zero | root | zeroes
discriminant: discriminant
how-many-solutions: number of solution | number of real solution | number of root | number of real root | many solution | many real solution
how-many-solutions: many root | many real root | number and type of solution | nature of the root | nature of the solution
quadratic-formula: quadratic formula
completing: completing the square | complete the square
square-root-property: square root property | square root method | extracting square root | taking square root
zero-product: zero product | zero factor
inequality-notation: inequality notation | set builder notation | set builder | set notation
quadratic cubic compound proportion exponential logarithmic logarithm involving analytically algebraically extraneous check
imaginary true necessary unknown method appropriate substitution double cross
`}

// asked is what a problem of this topic may ask for beyond solving.
var asked = []string{"interval", "inequality-notation", "zeros", "quadratic-formula", "completing", "square-root-property", "zero-product", "radical", "fraction", "decimal"}

func build(r *task.Request) *task.Task {
	subject := subjectOf(r)
	if subject == nil {
		return nil
	}
	if subject.Kind == expr.Relation && !hasLetter(subject) {
		subject = subject.AsLetters("e", "i")
	}
	var stages []task.Stage
	if function := functionIn(r, subject); function != nil {
		if subject = equals(function, expr.Int(0)); !r.Wants("discriminant", "how-many-solutions") {
			stages = append(stages, task.Ask(step.Change(setToZero, function, subject), func(claim *expr.Node) algebra.Truth {
				return solution.Equivalent(subject, claim, algebra.AnyReal)
			}))
		}
	}
	letter, ok := letterOf(r, subject)
	switch {
	case !ok:
		return nil
	case r.Mentions("discriminant", "how-many-solutions"):
		return discriminantTask(r, subject, letter)
	}
	manner := mannerOf(r)
	stage, ok := StageIn(manner, subject, letter)
	if !ok || !asksToSolve(r) {
		return nil
	}
	t := &task.Task{Kind: task.Solve, Skill: skillOf(subject, stage), Stages: append(stages, stage)}
	if manner.Notation == Intervals && !r.Says("solve") && r.Says("write") {
		t.Skill = "interval-notation"
	}
	if combined := combinedRoots(r, &stage); combined != nil {
		t.Kind, t.Stages = task.Find, append(t.Stages, simplify.Stage(combined, nil, algebra.AnyReal))
	} else if wantsCombined(r) {
		return nil
	} else if manner == (Manner{}) && len(stages) == 0 {
		t.Verb = "Solve"
	}
	return t
}

// subjectOf gives the one statement in a problem, which may be a compound inequality or an interval to rewrite.
func subjectOf(r *task.Request) *expr.Node {
	if equation, _ := onInterval(r); equation != nil {
		return equation
	}
	if len(r.Maths) == 2 && r.Maths[0].Node.Is(0) && r.Maths[0].Span.Worded { // "the zero product property"
		return r.Maths[1].Node
	}
	if len(r.Maths) == 2 && isPattern(r.Maths[1]) {
		return r.Maths[0].Node
	}
	if subject, given := r.Subject(); subject != nil && len(given) == 0 {
		return subject
	}
	if len(r.Maths) != 2 || !isInequality(r.Maths[0].Node) || !isInequality(r.Maths[1].Node) {
		return nil
	}
	for _, how := range []string{expr.And, expr.Or} {
		if slices.Equal(r.Maths[1].Before, []string{how}) {
			return expr.Join(how, r.Maths[0].Node, r.Maths[1].Node)
		}
	}
	return nil
}

// isPattern finds the a + b√c of "give the answer in the form a + b√c".
func isPattern(o task.Operand) bool {
	lastWords := o.Before[max(0, len(o.Before)-2):]
	return slices.Contains(lastWords, "form") && hasLetter(o.Node) && !isInequality(o.Node)
}

// functionIn gives the expression whose zeros are asked for, or nil.
func functionIn(r *task.Request, subject *expr.Node) *expr.Node {
	if !r.Mentions("zeros", "discriminant") && !wantsCombined(r) {
		return nil
	}
	if subject.IsEquation() && len(subject.Args) == 2 {
		name, function := subject.Args[0], subject.Args[1]
		if hasLetter(function) && (name.Kind == expr.Apply || name.Kind == expr.Var && !slices.Contains(function.Letters(), name.Name)) {
			return function
		}
	}
	if subject.Kind == expr.Relation || isCollection(subject) || !hasLetter(subject) || !r.Wants("zeros", "discriminant") && !wantsCombined(r) {
		return nil
	}
	return subject
}

func letterOf(r *task.Request, subject *expr.Node) (string, bool) {
	letters := subject.Letters()
	switch {
	case len(letters) == 0 && isInequality(subject) && !subject.HasKind(expr.Relation):
		return "x", mannerOf(r).Notation == Inequalities
	case len(letters) != 1, subject.Kind != expr.Relation && (subject.Kind != expr.List || !isInequality(subject)):
		return "", false
	default:
		return letters[0], r.For == "" || strings.EqualFold(r.For, letters[0])
	}
}

func asksToSolve(r *task.Request) bool {
	understood := asked
	if r.Says("solve") || r.Wants("zeros", "solution") { // "Solve, and graph the solution"
		understood = append(slices.Clone(asked), "factor", "graph", "translate", "exponential-form", "rational-exponent", "lcd", "rational-exponent", "standard-form")
	}
	if (r.Says("solve") || r.Wants("zeros", "solution", "value")) && r.HasWord("where", "which", "makes", "make") && r.HasWord("true") {
		understood = append(slices.Clone(understood), "prove")
	}
	return !r.Part && r.AsksOnly(understood...)
}

func mannerOf(r *task.Request) Manner {
	var m Manner
	_, m.Window = onInterval(r)
	switch {
	case r.Mentions("completing"):
		m.Method = CompletingTheSquare
	case r.Mentions("quadratic-formula"):
		m.Method = QuadraticFormula
	case r.Mentions("square-root-property"), r.ByMethod("square-root"):
		m.Method = SquareRoots
	case r.ByMethod("factor"), r.Says("factor"), r.Mentions("zero-product"):
		m.Method = Factoring
	}
	switch {
	case r.AsForm("inequality", "inequality-notation") && !r.AsForm("interval"), r.ByMethod("inequality", "inequality-notation"):
		m.Notation = Inequalities
	case m.Window == nil && (r.AsForm("interval") || r.Mentions("interval")):
		m.Notation = Intervals
	case r.Rounding != nil, wantsCombined(r):
		m.Notation = OneByOne
	}
	switch {
	case r.HasWord("complex", "imaginary"):
		m.Numbers = Complex
	case r.HasWord("real"):
		m.Numbers = Real
	}
	return m
}

func wantsCombined(r *task.Request) bool {
	return r.Wants("sum", "product") && r.Mentions("solution", "zeros")
}

// combinedRoots writes the sum or the product of the roots, if that is what is asked for.
func combinedRoots(r *task.Request, stage *task.Stage) *expr.Node {
	if !wantsCombined(r) || stage.End() == nil {
		return nil
	}
	_, roots, ok := solution.Values(stage.End())
	if !ok || len(roots) < 2 {
		return nil
	}
	kind, combined := expr.Add, roots[0]
	if r.Wants("product") {
		kind = expr.Mul
	}
	for _, root := range roots[1:] {
		combined = expr.New(kind, combined, root)
	}
	return combined
}
