package coordinate

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var sumUp = wording.Rule("state-the-findings")

// finding is the working for one thing that is asked for. A nil one is beyond the topic.
type finding struct {
	stages []task.Stage
	answer []fact
}

// fact is one item of an answer, followed by other ways of giving it: (4, 0), then x = 4.
type fact []*expr.Node

// slip is a mistake with what it gives.
type slip = step.Slip

func equals(left, right *expr.Node) *expr.Node { return expr.Relate(left, expr.Eq, right) }

func named(letter string, value *expr.Node) *expr.Node { return equals(expr.Letter(letter), value) }

// letters gives values to a formula's letters.
type letters = map[string]*expr.Node

// exactly works out a formula.
func exactly(formula string, values letters) *expr.Node {
	return normal.Simplify(task.Maths(formula).Substitute(values), algebra.EitherWay)
}

func isZero(n *expr.Node) bool { return algebra.Same(n, expr.Int(0)) == algebra.Yes }

func same(a, b *expr.Node) bool { return solution.Equivalent(a, b, algebra.EitherWay) == algebra.Yes }

func listed(facts []fact) *expr.Node {
	var items []*expr.Node
	for _, f := range facts {
		items = append(items, f[0])
	}
	return expr.Join(expr.Commas, items...)
}

// worked is a finding that ends where its stage does.
func worked(stage task.Stage) *finding {
	end := stage.End()
	if end == nil {
		return nil
	}
	return &finding{[]task.Stage{stage}, []fact{{end}}}
}

// value is the answer of a finding that has just one.
func (f *finding) value() *expr.Node { return f.answer[0][0] }

// after puts other working first.
func (f *finding) after(earlier ...*finding) *finding {
	if f == nil || slices.Contains(earlier, nil) {
		return nil
	}
	var stages []task.Stage
	for _, e := range earlier {
		stages = append(stages, e.stages...)
	}
	return &finding{append(stages, f.stages...), f.answer}
}

// readOff asks one question about a subject, which the facts answer in any order.
func readOff(rule *step.Rule, subject *expr.Node, facts []fact, slips ...slip) *finding {
	s := step.Change(rule, subject, listed(facts))
	s.Slips = func() []slip { return slips }
	stage := task.Ask(s, nil)
	stage.AnyLetters = true // for names such as m and b
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		if standing := relateFacts(facts, claim, rule == sumUp); standing.Fit != task.Differs || claim.Kind != expr.Relation || !expr.Equal(claim, subject) {
			return standing
		}
		return task.Standing{Fit: task.Aside}
	}
	return &finding{[]task.Stage{stage}, facts}
}

// relateFacts matches each item of a claim to a fact. Where the facts are of
// different sorts, a bare number only stands for a point if it comes in its turn.
func relateFacts(facts []fact, claim *expr.Node, mixed bool) task.Standing {
	if len(facts) == 1 && claim.Kind == expr.List && same(facts[0][0], claim) {
		return task.Standing{Fit: task.Follows, Line: listed(facts)}
	}
	var found []fact
	left := slices.Clone(facts)
	for place, item := range itemsOf(claim) {
		states := func(f fact) bool { return slices.ContainsFunc(f, func(way *expr.Node) bool { return same(way, item) }) }
		switch i := slices.IndexFunc(left, states); {
		case i < 0 && slices.ContainsFunc(found, states):
		case i < 0:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return same(faulty, claim) || same(faulty, item) }}
		case isUnworked(item):
			return task.Standing{Fit: task.Aside}
		case mixed && item.IsNumeral() && left[i][0].Kind == expr.Tuple && (place >= len(facts) || !states(facts[place])):
			return task.Standing{Fit: task.Unclear, Note: "Write that as a point, so that I can tell which you mean."}
		default:
			found, left = append(found, left[i]), slices.Delete(left, i, i+1)
		}
	}
	if len(left) > 0 {
		return task.Standing{Fit: task.Part, Line: listed(found), Note: "What else does the problem ask for?"}
	}
	return task.Standing{Fit: task.Follows, Line: listed(facts)}
}

// itemsOf lists what a claim gives, with ± written out.
func itemsOf(claim *expr.Node) []*expr.Node {
	var items []*expr.Node
	for _, item := range claim.Items() {
		if short, linked := system.Ends(item); linked {
			item = short
		}
		items = append(items, solution.Cases(item)...)
	}
	return items
}

// isUnworked finds a calculation where a number is wanted.
func isUnworked(n *expr.Node) bool {
	if n.Kind == expr.Relation || n.Kind == expr.Tuple {
		return slices.ContainsFunc(n.Args, isUnworked)
	}
	_, err := algebra.Value(n)
	return err == nil && !simplify.Finished(n, algebra.EitherWay)
}

// together works several findings in turn, and then asks for all of them.
func together(subject *expr.Node, findings ...*finding) *finding {
	if len(findings) == 1 || slices.Contains(findings, nil) {
		return findings[0].after(findings[1:]...)
	}
	var facts []fact
	for _, f := range findings {
		for _, item := range f.answer {
			// The origin is listed once, and a missing intercept not at all.
			repeated := item[0].Kind == expr.Tuple && slices.ContainsFunc(facts, func(old fact) bool { return expr.Equal(old[0], item[0]) })
			if !repeated && item[0] != expr.NoSolution {
				facts = append(facts, item)
			}
		}
	}
	if len(facts) == 0 {
		return findings[0]
	}
	all := readOff(sumUp, subject, facts).after(findings...)
	all.stages = withoutRepeats(all.stages)
	return all
}

// withoutRepeats drops working that an earlier finding has done already.
func withoutRepeats(stages []task.Stage) []task.Stage {
	var kept []task.Stage
	var firsts []step.Step
	for _, stage := range stages {
		first, ok := stage.Next(stage.Start)
		if ok && slices.ContainsFunc(firsts, func(old step.Step) bool { return old.Rule == first.Rule && expr.Equal(old.Result, first.Result) }) {
			continue
		}
		kept, firsts = append(kept, stage), append(firsts, first)
	}
	return kept
}
