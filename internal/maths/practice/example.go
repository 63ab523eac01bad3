// Package practice is the graph of skills, and makes new problems: for a skill
// and a level, another like a learner's own, an easier one, and worked examples.
package practice

import (
	"iter"
	"math/rand/v2"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
)

// Example is another problem, worked far enough to show one kind of step.
type Example struct {
	Problem *solve.Problem
	Steps   []step.Step
}

// mostSteps can be taken in at a glance.
const mostSteps = 6

// Examples yields examples of the step that is next from a position, the closest
// first: the learner's own line with other numbers, then problems of its skills.
func Examples(p *solve.Problem, at solve.Position, random *rand.Rand) iter.Seq[Example] {
	return func(yield func(Example) bool) {
		next := p.Next(solve.Position{Line: at.Line, Stage: at.Stage})
		var spare []Example
		offer := func(like *solve.Problem, neat bool) bool {
			example, ok := exampleOf(like, next.Name())
			if ok && !neat {
				spare = append(spare, example)
			}
			return !ok || !neat || yield(example)
		}
		for like := range redrawn(p, shapeOf(p, at, next), random) {
			if !offer(like, like.Steps()[0].Name() == next.Name() && load(like) <= load(p) && !sharesAFraction(p, like)) {
				return
			}
		}
		for _, skill := range slices.Compact([]*Skill{skillOf(p), Find(next.Skill())}) {
			for like := range unlike(p, skill, Levels, random) {
				if !offer(like, true) {
					return
				}
			}
		}
		for like := range unlike(p, Find(next.Skill()), Levels[:1], random) {
			spare = append(spare, Example{like, like.Steps()[:min(len(like.Steps()), mostSteps)]})
		}
		for _, example := range spare {
			if !yield(example) {
				return
			}
		}
	}
}

// exampleOf works a problem to its end if that is near, and otherwise as far as the rule.
func exampleOf(p *solve.Problem, rule string) (Example, bool) {
	steps := p.Steps()
	i := slices.Index(rules(p), rule)
	if len(steps) > mostSteps {
		steps = steps[:i+1]
	}
	return Example{p, steps}, i >= 0 && isShort(steps)
}

// shapeOf is the line, or only the part in question when the whole would make a long example.
func shapeOf(p *solve.Problem, at solve.Position, next step.Step) *expr.Node {
	switch steps, _ := p.StepsFrom(at); {
	case at.Stage > 0, at.Line.Kind == expr.Relation && !at.Line.HasKind(expr.Var):
		return p.Start
	case !isShort(steps):
		return next.Focus.Bare()
	default:
		return at.Line
	}
}

func isShort(steps []step.Step) bool {
	const largestLine = 40
	return len(steps) <= mostSteps && !slices.ContainsFunc(steps, func(s step.Step) bool { return s.After.Size() > largestLine })
}

// sharesAFraction finds an example so close to the problem that the two could be mixed up.
func sharesAFraction(p, other *solve.Problem) bool {
	return p.Start.Has(func(own *expr.Node) bool {
		return own.Kind == expr.Frac && other.Start.Has(func(n *expr.Node) bool { return expr.Equal(own, n) })
	})
}
