package solve

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	pickSolutions  = wording.Rule("pick-the-solutions")
	pickExtraneous = wording.Rule("pick-the-extraneous")
	countSolutions = wording.Rule("count-those-asked-for")
	pickCoordinate = wording.Rule("pick-the-coordinate")
	otherAxis      = wording.Rule("other-coordinate")
)

// qualified works a request to its whole answer, and then picks out the part that
// is asked for. It refuses where it cannot, since the whole answer is to another question.
func qualified(r *task.Request) (*Problem, error) {
	plain, q := lexicon().Unqualified(r)
	p, err := whole(r)
	if err == nil && p.accountsFor(q) {
		q = task.Qualifier{Axis: q.Axis}
	}
	if q.Picks() {
		p, err = whole(plain)
	}
	var condition *expr.Node
	if rest, where := plain.WithoutCondition(); err != nil && rest != nil {
		if all, failed := whole(rest); failed == nil && all.Task == task.Solve && all.solvedLetter() == where.Letters()[0] {
			p, err, condition = all, nil, where
		}
	}
	switch {
	case err != nil:
		return nil, err
	case q.Stray && p.Task == task.Solve && !isOneValue(p.Answer()),
		(q.Picks() || condition != nil) && !p.pick(q, condition),
		q.Axis != "" && !p.pickAxis(q.Axis):
		return nil, errBeyond
	default:
		return p, nil
	}
}

// accountsFor finds "where n is a positive integer", which only describes a letter,
// and "the maximum value" of a function, which its topic has found.
func (p *Problem) accountsFor(q task.Qualifier) bool {
	if p.Task == task.Solve {
		return q.Letter != "" && p.Unknown != "" && p.Unknown != q.Letter
	}
	return q.Letter != "" || len(q.Sorts) == 0 && p.request.Mentions("maximum", "minimum")
}

func isOneValue(answer *expr.Node) bool {
	_, values, ok := solution.Values(answer)
	return ok && len(values) == 1 || answer.Kind == expr.Tuple
}

// pick adds the stages that choose among the solutions.
func (p *Problem) pick(q task.Qualifier, condition *expr.Node) bool {
	r := p.request
	// The "possible" rational roots are candidates, and the "largest value of 2x" is not a solution.
	if p.Task != task.Solve || r.Rounding != nil || r.Wants("sum", "product", "difference") || q.Count && q.End != 0 ||
		r.HasWord("possible", "descartes") && q.End == 0 || len(p.Answer().Letters()) > 1 {
		return false
	}
	letter := p.solvedLetter()
	set, err := solution.Of(p.Answer(), letter)
	if err != nil {
		return false
	}
	all, rule := set, pickSolutions
	if slices.Contains(q.Sorts, "extraneous") {
		set, rule = p.lastCandidates(letter).Without(set), pickExtraneous
		if set.IsEmpty() {
			return false // another route might have brought one in
		}
	}
	set, ok := narrowed(set, q, condition, letter)
	if !ok {
		return false
	}
	p.verb = ""
	want := set.Inequalities(letter)
	switch values, finite := set.Points(); {
	case q.Count:
		p.Task = task.Find
		return finite && p.add(task.AskNumber(step.Change(countSolutions, p.Answer(), expr.Int(int64(len(values)))))) != nil
	case set.Equal(all) == algebra.Yes:
		return true
	default:
		return p.add(pickingStage(step.Change(rule, p.Answer(), want))) != nil
	}
}

// lastCandidates are the values that the working had before it checked them.
func (p *Problem) lastCandidates(letter string) solution.Set {
	set, err := solution.Of(p.steps[len(p.steps)-1].Before, letter)
	if _, finite := set.Points(); err != nil || !finite {
		return solution.Only()
	}
	return set
}

// solvedLetter is the letter of the last stage, since a first one may only set the equation up.
func (p *Problem) solvedLetter() string { return p.stages[len(p.stages)-1].Letter }

func pickingStage(s step.Step) task.Stage {
	stage := task.Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		_, wanted, _ := solution.Values(s.Result)
		_, given, _ := solution.Values(claim)
		switch truth := equivalent(s.Result, claim); {
		case truth == algebra.Yes:
			return task.Standing{Fit: task.Follows, Line: s.Result}
		case equivalent(s.Focus, claim) == algebra.Yes:
			return task.Standing{Fit: task.Aside}
		case task.IsAmong(given, wanted):
			return task.Standing{Fit: task.Part, Note: "What is the rest?"}
		case truth == algebra.No:
			return task.Standing{Fit: task.Differs}
		default:
			return task.Standing{}
		}
	}
	return stage
}

// pickAxis adds a stage that reads one coordinate off a point, unless the topic has done so.
func (p *Problem) pickAxis(axis string) bool {
	point := pointOf(p.Answer())
	if point.Kind != expr.Tuple || len(point.Args) != 2 {
		return !point.HasKind(expr.Tuple) && !point.HasKind(expr.Var)
	}
	i := slices.Index([]string{"x", "y"}, axis)
	s := step.Change(pickCoordinate, p.Answer(), point.Args[i])
	s.Words = map[string]string{"axis": axis}
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(otherAxis, point.Args[1-i])} }
	stage := task.AskValue(s)
	stage.AnyLetters = true
	p.Task, p.verb = task.Find, ""
	return p.add(stage) != nil
}

// pointOf reads "M = (1, 2)" and "x = 1, y = 2" as the point.
func pointOf(answer *expr.Node) *expr.Node {
	gives := func(i int, letter string) bool {
		return answer.Args[i].IsEquation() && expr.Equal(answer.Args[i].Args[0], expr.Letter(letter))
	}
	switch {
	case answer.IsEquation():
		return answer.Args[len(answer.Args)-1]
	case answer.Kind == expr.List && len(answer.Args) == 2 && gives(0, "x") && gives(1, "y"):
		return expr.Point(answer.Args[0].Args[1], answer.Args[1].Args[1])
	default:
		return answer
	}
}
