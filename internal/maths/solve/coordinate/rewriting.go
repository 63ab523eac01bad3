package coordinate

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	tidyEquation  = wording.Rule("tidy-the-equation")
	separateTerms = wording.Rule("write-as-separate-terms")
	toStandard    = wording.Rule("line-to-standard-form")
)

// form is a way of writing a curve's equation, and the way to it from any other.
type form struct {
	finished func(line *expr.Node) bool
	next     func(line *expr.Node) (step.Step, bool)
}

// rewriting is the stage of putting a curve's equation into a form. The
// constants are letters, such as m and b, that a learner may work with on the side.
func (c curve) rewriting(to form, constants letters) task.Stage {
	return task.Stage{Start: c.equation, Letter: c.y, Next: to.next, Finished: to.finished, Relate: func(_, claim *expr.Node) task.Standing {
		claim, linked := system.Ends(claim)
		switch {
		case claim.Kind == expr.List, claim.Kind == expr.Tuple, claim.Kind == expr.Words, !claim.HasKind(expr.Var):
			return task.Standing{Fit: task.Unclear, Note: "Write a whole equation for this step."}
		case claim.Kind != expr.Relation:
			claim = named(c.y, claim)
		case claim.Args[0].Kind == expr.Apply:
			claim = claim.With(expr.Letter(c.y), claim.Args[1])
		}
		filled := claim.Substitute(constants)
		switch {
		case linked && system.Proportional(claim, c.equation):
			return task.Standing{Fit: task.Follows, Line: claim}
		case linked && len(claim.Letters()) <= 3 && (system.Proportional(filled, c.equation) || algebra.Holds(filled) == algebra.Yes):
			return task.Standing{Fit: task.Aside}
		default:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return system.Proportional(faulty, filled) }}
		}
	}}
}

// isMultipliedOut reports whether a side is a simplified polynomial, term by term.
func isMultipliedOut(side *expr.Node) bool {
	p, err := algebra.Expand(side)
	terms := side.Terms()
	return err == nil && len(terms) == max(len(p), 1) && !slices.ContainsFunc(terms, func(t expr.Term) bool {
		return t.Node.Has((*expr.Node).IsSum) || !simplify.Finished(t.Node.Bare(), algebra.EitherWay)
	})
}

// multiplyOut works on the first side that needs it.
func multiplyOut(line *expr.Node) (step.Step, bool) {
	i := slices.IndexFunc(line.Args, func(side *expr.Node) bool { return !isMultipliedOut(side) })
	if i < 0 {
		return step.Step{}, false
	}
	side := line.Args[i]
	if side.Kind != expr.Frac && !simplify.Finished(side, algebra.EitherWay) {
		if s, ok := simplify.Next(side, algebra.EitherWay); ok {
			return s.Inside(line, side), true
		}
	}
	p, err := algebra.Expand(side)
	return step.Change(separateTerms, side, p.Node(step.WriterFor(side))).Inside(line, side), err == nil
}

// solvedFor is the form y = mx + b, or y = ax² + bx + c.
func solvedFor(letter string) form {
	return form{
		finished: func(line *expr.Node) bool {
			return line.Args[0].Kind == expr.Var && line.Args[0].Name == letter && !slices.Contains(line.Args[1].Letters(), letter) && isMultipliedOut(line.Args[1])
		},
		next: func(line *expr.Node) (step.Step, bool) {
			if s, ok := multiplyOut(line); ok {
				return s, true
			}
			stage, ok := system.Isolate(line, letter)
			if !ok {
				return step.Step{}, false
			}
			return stage.Next(line)
		},
	}
}

// standardForm is Ax + By = C in whole numbers.
func standardForm() form {
	return form{system.IsLinedUp, func(line *expr.Node) (step.Step, bool) {
		if s, ok := multiplyOut(line); ok {
			return s, true
		}
		p, ok := system.Difference(line)
		if !ok || len(p) == 0 {
			return step.Step{}, false
		}
		return step.Change(toStandard, line, system.LinedUp(primitive(p))), true
	}}
}

// asWritten takes any equation whose numbers are worked out, and leads others to the one given.
func asWritten(equation *expr.Node) form {
	return form{
		finished: func(line *expr.Node) bool { return !slices.ContainsFunc(line.Args, isUnworked) },
		next:     func(line *expr.Node) (step.Step, bool) { return step.Change(tidyEquation, line, equation), true },
	}
}

// shifted writes letter - by, as x + 2 for x - (-2).
func shifted(letter string, by *expr.Node) *expr.Node {
	if isZero(by) {
		return expr.Letter(letter)
	}
	term := expr.TermOf(by)
	return expr.Sum([]expr.Term{{Node: expr.Letter(letter)}, {Minus: !term.Minus, Node: term.Node}})
}

// times writes a coefficient in front, unless it is 1 or -1.
func times(coefficient, n *expr.Node) *expr.Node {
	switch size, negative := coefficient.WithoutMinus(); {
	case !size.Is(1):
		return expr.Beside(coefficient, n)
	case negative:
		return expr.New(expr.Neg, n)
	default:
		return n
	}
}

// plus adds a number, unless it is 0.
func plus(n, number *expr.Node) *expr.Node {
	if isZero(number) {
		return n
	}
	return expr.Sum(append(n.Terms(), expr.TermOf(number)))
}

func squared(n *expr.Node) *expr.Node { return expr.New(expr.Pow, n, expr.Int(2)) }
