package coordinate

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// formula is one that a learner is asked to recall before they use it.
type formula struct {
	rule *step.Rule
	// ways are its usual spellings. The working uses the first.
	ways   []string
	faults []fault
}

// fault is a formula as it is misremembered.
type fault struct {
	mistake *step.Rule
	formula string
}

// step puts values into the formula, leaving out the name on its left if it is to be an expression.
func (f formula) step(subject *expr.Node, values letters, asExpression bool) step.Step {
	filled := task.Maths(f.ways[0])
	if asExpression {
		filled = filled.Args[1]
	}
	s := step.Change(f.rule, subject, filled.Substitute(values))
	s.Slips = func() []slip {
		var slips []slip
		for _, fault := range f.faults {
			slips = append(slips, step.Slipped(fault.mistake, task.Maths(fault.formula).Substitute(values)))
		}
		return slips
	}
	return s
}

func (f formula) leadInto(first step.Step, then task.Stage) task.Stage {
	var ways []*expr.Node
	for _, way := range f.ways {
		ways = append(ways, task.Maths(way))
	}
	return task.ByFormula(first, then, ways...)
}

// calculate asks for the formula, then for the numbers to be put in, and works it out.
func (f formula) calculate(subject *expr.Node, values letters) *finding {
	first := f.step(subject, values, true)
	then := calculation(first.Result, task.Maths(f.ways[0]).Args[0])
	then.Meaning = func(n *expr.Node) *expr.Node { return n.Substitute(values) }
	return worked(f.leadInto(first, then))
}

// calculation works out a number, in a stage that may start from something else.
func calculation(start, label *expr.Node) task.Stage {
	stage := simplify.Stage(start, nil, algebra.EitherWay)
	stage.Label = label
	stage.Same = func(claim *expr.Node) algebra.Truth {
		if claim.Kind == expr.Words || claim.HasKind(expr.Var) && claim.Kind != expr.Relation {
			return algebra.No
		}
		return algebra.Same(claim, start)
	}
	return stage
}
