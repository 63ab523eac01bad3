package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	changeBase    = wording.Rule("change-the-base")
	toExponential = wording.Rule("to-exponential-form")
	toLogarithmic = wording.Rule("to-logarithmic-form")

	exponentSwapped = wording.Rule("exponent-and-result-swapped")
)

func logarithmTo(base, argument *expr.Node) *expr.Node {
	switch {
	case expr.Equal(base, expr.E):
		return expr.Function("ln", argument.Bare())
	case base.Is(10):
		return expr.Function("log", argument.Bare())
	default:
		return expr.Function("log", argument.Bare(), base.Bare())
	}
}

// logarithmLaws expands one logarithm or condenses several.
func logarithmLaws(r *task.Request) *task.Task {
	subject := expressionIn(r, "condense", "single-logarithm", "natural-logarithm", "common-logarithm")
	if subject == nil || !subject.Has(normal.IsLogarithm) || r.Rounding != nil {
		return nil
	}
	splits := r.AsForm("sum", "difference", "product") || r.Says("expand")
	several := len(without(slices.Collect(subject.All()), func(n *expr.Node) bool { return !normal.IsLogarithm(n) })) > 1
	switch {
	case r.Says("condense") || r.Mentions("single-logarithm"):
		return rewriting("logarithm-laws", condensing(subject))
	case splits:
		return rewriting("logarithm-laws", expanding(subject))
	case several && r.Says("simplify") && normal.Tidy(subject).Has(normal.IsLogarithm):
		if stage := condensing(subject); stage.End() != nil {
			return rewriting("logarithm-laws", stage)
		}
	}
	return nil
}

// changeOfBase writes a logarithm as a quotient of others. If the problem names no base, any that a calculator has will do.
func changeOfBase(r *task.Request) *task.Task {
	nodes := r.Nodes()
	i := slices.IndexFunc(nodes, normal.IsLogarithm)
	if i < 0 || len(nodes) > 2 || !r.AsksOnly("change-of-base", "natural-logarithm", "common-logarithm", "approximate") {
		return nil
	}
	subject, bases := nodes[i], []*expr.Node{expr.E, expr.Int(10)}
	switch {
	case len(nodes) == 2 && (!r.HasWord("base") || !nodes[1-i].IsNumeral() && nodes[1-i].Kind != expr.Const):
		return nil
	case len(nodes) == 2:
		bases = []*expr.Node{nodes[1-i]}
	case r.HasWord("natural") && !r.HasWord("common") || r.HasWord("e") && r.HasWord("base"):
		bases = bases[:1]
	case r.HasWord("common") && !r.HasWord("natural"):
		bases = bases[1:]
	}
	isNew := func(n *expr.Node) bool {
		return slices.ContainsFunc(bases, func(b *expr.Node) bool { return expr.Equal(b, normal.BaseOf(n)) })
	}
	calculated := r.Rounding != nil && !normal.Tidy(subject).IsNumeral()
	if isNew(subject) || hasNoLogarithm(subject) || !calculated && !r.Mentions("change-of-base") && !r.AsForm("natural-logarithm", "common-logarithm") {
		return nil
	}
	return rewriting("change-of-base", byRules(subject, algebra.Positive, anywhere(func(n *expr.Node) (step.Step, bool) {
		if !normal.IsLogarithm(n) || isNew(n) {
			return none()
		}
		top, bottom := logarithmTo(bases[0], n.Args[0]), logarithmTo(bases[0], normal.BaseOf(n))
		s := step.Change(changeBase, n, expr.New(expr.Frac, top, bottom))
		s.Slips = func() []step.Slip {
			return []step.Slip{
				step.Slipped(baseSwapped, expr.New(expr.Frac, bottom, top)),
				step.Slipped(logsDivided, logarithmTo(bases[0], expr.New(expr.Frac, n.Args[0], normal.BaseOf(n)))),
			}
		}
		return s, true
	})))
}

// fact is base^exponent = result, which can be said with a power or with a logarithm.
type fact struct {
	base, exponent, result *expr.Node
}

func (f fact) said(logarithmic bool) *expr.Node {
	if logarithmic {
		return expr.Relate(logarithmTo(f.base, f.result), expr.Eq, f.exponent.Bare())
	}
	return expr.Relate(expr.New(expr.Pow, f.base, f.exponent), expr.Eq, f.result.Bare())
}

// factsIn lists the ways to read an equation as a fact said in that form.
func factsIn(n *expr.Node, logarithmic bool) []fact {
	if !n.IsEquation() || len(n.Args) != 2 {
		return nil
	}
	var facts []fact
	for i, side := range n.Args {
		switch other := n.Args[1-i]; {
		case logarithmic && normal.IsLogarithm(side):
			facts = append(facts, fact{normal.BaseOf(side), other, side.Args[0]})
		case !logarithmic && side.Kind == expr.Pow:
			facts = append(facts, fact{side.Args[0], side.Args[1], other})
		case !logarithmic && side.Kind == expr.Root:
			facts = append(facts, fact{side.Args[0], worked(expr.Div, expr.Int(1), side.Args[1]), other})
		}
	}
	return facts
}

func (f fact) is(g fact) bool {
	same := func(a, b *expr.Node) bool { return algebra.Same(a, b) == algebra.Yes }
	return same(f.base, g.base) && same(f.exponent, g.exponent) && same(f.result, g.result)
}

// logarithmForm says an equation in the other of the two forms.
func logarithmForm(r *task.Request) *task.Task {
	subject, _ := r.Subject()
	if subject == nil || r.Says("solve") || r.For != "" || !r.AsForm("exponential-form", "logarithmic-form") || !r.AsksOnly("exponential-form", "logarithmic-form") {
		return nil
	}
	logarithmic := !subject.Has(normal.IsLogarithm)
	facts := factsIn(subject, !logarithmic)
	if len(facts) == 0 || logarithmic && !r.AsForm("logarithmic-form") || !logarithmic && !r.AsForm("exponential-form") {
		return nil
	}
	f, rule := facts[0], toExponential
	if logarithmic {
		rule = toLogarithmic
	}
	s := step.Change(rule, subject, f.said(logarithmic))
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(exponentSwapped, fact{f.base, f.result, f.exponent}.said(logarithmic)),
			step.Slipped(baseSwapped, fact{f.result, f.exponent, f.base}.said(logarithmic)),
			step.Slipped(exponentSwapped, fact{f.exponent, f.base, f.result}.said(logarithmic)),
		}
	}
	stage := task.Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		switch claimed := factsIn(claim, logarithmic); {
		case slices.ContainsFunc(claimed, f.is):
			return task.Standing{Fit: task.Follows, Line: s.Result}
		case len(claimed) == 0 || algebra.Holds(claim) == algebra.Yes && !claim.HasKind(expr.Var):
			return task.Standing{Fit: task.Unclear, Note: "Write an equation in the other form, with the same base, exponent and result."}
		default:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool {
				return slices.ContainsFunc(factsIn(faulty, logarithmic), claimed[0].is)
			}}
		}
	}
	return rewriting("logarithms", stage)
}
