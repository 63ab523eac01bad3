package equation

import (
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	findAngles = wording.Rule("find-the-angles")

	wrongRatio    = wording.Rule("angles-of-the-other-ratio")
	wrongQuadrant = wording.Rule("angles-in-wrong-quadrants")
)

func hasRatio(n *expr.Node) bool {
	return n.Has(func(m *expr.Node) bool { return solution.IsTrigonometric(m) && hasLetter(m) })
}

// onInterval reads a trigonometric equation and the interval that it is to be solved on.
func onInterval(r *task.Request) (equation, window *expr.Node) {
	nodes := r.Nodes()
	if len(nodes) == 1 && nodes[0].Kind == expr.List {
		nodes = nodes[0].Args
	}
	for i := 0; len(nodes) == 2 && i < 2; i++ {
		if nodes[i].IsEquation() && hasRatio(nodes[i]) && isInequality(nodes[1-i]) {
			return nodes[i], nodes[1-i]
		}
	}
	return nil, nil
}

// solutions is solution.Of, kept to the problem's interval wherever a line would have endless roots.
func (p *problem) solutions(line *expr.Node) (solution.Set, error) {
	if p.Window == nil || !hasRatio(line) {
		return solution.Of(line, p.letter)
	}
	var all solution.Set
	window, err := solution.Of(p.Window, p.letter)
	for _, item := range bothCases(line).Items() {
		var own solution.Set
		switch {
		case err != nil:
		case hasRatio(item):
			own, err = solution.On(window, item, p.letter)
		default:
			own, err = solution.Of(item, p.letter)
		}
		all = all.Union(own)
	}
	return all, err
}

func (p *problem) inDegrees() bool { return p.Window != nil && p.Window.HasKind(expr.Degrees) }

// findAngles goes from a ratio that stands alone to every angle of the interval that has it.
func (p *problem) findAngles(line *expr.Node) (step.Step, bool) {
	faced := facing(line, solution.IsTrigonometric)
	if faced == nil || hasLetter(faced.Args[1]) {
		return step.Step{}, false
	}
	set, err := p.solutions(line)
	angles := set.Inequalities(p.letter)
	if p.inDegrees() {
		angles = angles.Rewrite(func(n *expr.Node) *expr.Node {
			if hasLetter(n) || n.Kind == expr.Words {
				return nil
			}
			return expr.New(expr.Degrees, simplest(expr.New(expr.Frac, expr.Beside(expr.Int(180), n), expr.Pi)))
		})
	}
	s := step.Change(findAngles, faced, angles)
	ratio, value := faced.Args[0], faced.Args[1]
	s.Effort, s.Slips = step.MoveEffort, slips(wrongQuadrant, equals(ratio, negated(value)))
	if other, ok := map[string]string{"sin": "cos", "cos": "sin"}[ratio.Name]; ok {
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(wrongQuadrant, equals(ratio, negated(value))), step.Slipped(wrongRatio, equals(expr.Function(other, ratio.Args...), value))}
		}
	}
	return s, err == nil
}
