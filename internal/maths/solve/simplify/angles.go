package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	toRadians     = wording.Rule("to-radians")
	toDegrees     = wording.Rule("to-degrees")
	findReference = wording.Rule("find-reference-angle")

	wrongWayRound = wording.Rule("conversion-upside-down")
	toTheVertical = wording.Rule("angle-to-the-vertical")
)

// angleMeasure converts between degrees and radians, and finds reference angles.
func angleMeasure(r *task.Request) *task.Task {
	subject := expressionIn(r, "radian", "degree", "reference-angle")
	if subject == nil || subject.HasKind(expr.Var) || !r.Mentions("radian", "degree", "reference-angle") {
		return nil
	}
	if subject.IsNumeral() && r.Mentions("degree") && (r.Wants("reference-angle") || asksFor(r, "radian")) {
		subject = angle{}.of(productOf(subject).coefficient())
	}
	a, ok := angleOf(subject)
	switch {
	case r.Wants("reference-angle") && ok:
		s := step.Change(findReference, subject, a.of(a.reference()))
		s.Slips = slipOf(toTheVertical, a.of(new(big.Rat).Sub(big.NewRat(90, 1), a.reference())))
		return &task.Task{Kind: task.Find, Skill: "exact-trigonometric-values", Stages: []task.Stage{inDegreesToo(task.AskValue(s), s.Result)}}
	case asksFor(r, "radian") && ok && !a.inRadians:
		return rewriting("radians", inRadians(subject, a))
	case asksFor(r, "degree") && !subject.HasKind(expr.Degrees) && (subject.HasKind(expr.Const) || r.Mentions("radian") || subject.Has(isInverseTrigonometric)):
		return inDegrees(subject)
	default:
		return nil
	}
}

// asksFor reports whether a unit is the one to end in, which is the last one named if both are forms.
func asksFor(r *task.Request, unit string) bool {
	named := slices.Concat(r.Wanted, r.Methods, r.Forms)
	named = slices.DeleteFunc(named, func(term string) bool { return term != "radian" && term != "degree" })
	return len(named) > 0 && named[len(named)-1] == unit
}

// inDegreesToo lets a learner leave the degree sign off the answer.
func inDegreesToo(stage task.Stage, answer *expr.Node) task.Stage {
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if answer.Kind == expr.Degrees && claim.IsNumeral() {
			claim = expr.New(expr.Degrees, claim)
		}
		return relate(line, claim)
	}
	return stage
}

func inRadians(subject *expr.Node, a angle) task.Stage {
	number, halfTurn := expr.Decimal(a.degrees), expr.Int(180)
	return startingWith(Stage(subject, nil, algebra.AnyReal), func(line *expr.Node) (step.Step, bool) {
		s := step.Change(toRadians, line, expr.New(expr.Mul, number, expr.New(expr.Frac, expr.Pi, halfTurn)))
		s.Slips = slipOf(wrongWayRound, expr.New(expr.Mul, number, expr.New(expr.Frac, halfTurn, expr.Pi)))
		s.Accepts = isWorth(s.Result.Args[1])
		return s, line.HasKind(expr.Degrees)
	})
}

// inDegrees works with the number of degrees, so that the sign may be written or not.
func inDegrees(subject *expr.Node) *task.Task {
	halfTurn := expr.Int(180)
	radians := Stage(subject, nil, algebra.AnyReal)
	exact := radians.End()
	if exact == nil || exact.Kind == expr.Words {
		return nil
	}
	number := expr.New(expr.Mul, exact, expr.New(expr.Frac, halfTurn, expr.Pi))
	s := step.Change(toDegrees, exact, number)
	s.Slips = slipOf(wrongWayRound, expr.New(expr.Mul, exact, expr.New(expr.Frac, expr.Pi, halfTurn)))
	s.Accepts = isWorth(number.Args[1])
	bare := func(n *expr.Node) *expr.Node {
		return n.Rewrite(func(m *expr.Node) *expr.Node {
			if m.Kind == expr.Degrees {
				return m.Args[0]
			}
			return nil
		})
	}
	stage := task.Stage{Start: exact}
	stage.Same = func(claim *expr.Node) algebra.Truth {
		if expr.Equal(claim, exact) {
			return algebra.Yes
		}
		return algebra.Same(bare(claim), number)
	}
	stage.Finished = func(line *expr.Node) bool { return !expr.Equal(line, exact) && Finished(bare(line), algebra.AnyReal) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if expr.Equal(line, exact) {
			return s, true
		}
		next, ok := Next(bare(line), algebra.AnyReal)
		return then(next, withDegreeSign), ok
	}
	return rewriting("radians", radians, stage)
}

func isWorth(want *expr.Node) func(*expr.Node) bool {
	return func(n *expr.Node) bool { return algebra.Same(n, want) == algebra.Yes }
}

// withDegreesTaken reads sin 30 as sin 30°, where nothing speaks of a unit and every angle is a multiple of 15.
func withDegreesTaken(r *task.Request, subject *expr.Node) *expr.Node {
	isOtherAngle := func(n *expr.Node) bool {
		if !isTrigonometric(n) {
			return false
		}
		v, plain := n.Args[0].Signed()
		return !plain || !new(big.Rat).Quo(v, big.NewRat(15, 1)).IsInt()
	}
	if r.Mentions("radian") || subject.Has(isOtherAngle) {
		return subject
	}
	return withDegreeSigns(subject)
}

func sayingDegrees(stage task.Stage) task.Stage {
	next := stage.Next
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		s, ok := next(line)
		if expr.Equal(line, stage.Start) {
			s.Preface = "No unit is given, so take angles to be in degrees."
		}
		return s, ok
	}
	return stage
}

func withDegreeSigns(line *expr.Node) *expr.Node {
	return line.Rewrite(func(n *expr.Node) *expr.Node {
		if !isTrigonometric(n) || !n.Args[0].IsNumeral() || n.Args[0].Is(0) {
			return nil
		}
		return n.With(angle{}.of(productOf(n.Args[0]).coefficient()))
	})
}

// countingDegrees reads a learner's cos 30 as cos 30°, for a problem that is set in degrees.
func countingDegrees(stage task.Stage) task.Stage {
	if !stage.Start.HasKind(expr.Degrees) || withDegreeSigns(stage.Start) != stage.Start {
		return stage
	}
	next, finished := stage.Next, stage.Finished
	stage.Meaning = withDegreeSigns
	stage.Next = func(line *expr.Node) (step.Step, bool) { return next(withDegreeSigns(line)) }
	stage.Finished = func(line *expr.Node) bool { return finished(withDegreeSigns(line)) }
	return stage
}

func withDegreeSign(n *expr.Node) *expr.Node {
	switch {
	case !Finished(n, algebra.AnyReal):
		return n
	case n.IsNumeral():
		return angle{}.of(productOf(n).coefficient())
	default:
		return expr.New(expr.Degrees, n)
	}
}
