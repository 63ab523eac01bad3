package geometry

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	putInLengths  = wording.Rule("put-in-the-measures")
	workBackward  = wording.Rule("work-backward")
	takeRoot      = wording.Rule("undo-the-power")
	doubleRadius  = wording.Rule("double-the-radius")
	rootForgotten = wording.Rule("root-forgotten")
)

// isolated undoes what an equation does to a letter, or to a power of it, and
// gives that part and its value. It fails if the letter appears twice.
func isolated(equation *expr.Node, letter string) (part, value *expr.Node, ok bool) {
	holds := func(n *expr.Node) bool { return slices.Contains(n.Letters(), letter) }
	part, value = equation.Args[0], equation.Args[1]
	if holds(value) {
		part, value = value, part
	}
	for !holds(value) && part.Kind != expr.Var && (part.Kind != expr.Pow || part.Args[0].Kind != expr.Var) {
		if len(part.Args) != 2 {
			return nil, nil, false
		}
		inner, other := part.Args[0], part.Args[1]
		if holds(other) && (part.Kind == expr.Add || part.Kind == expr.Mul) {
			inner, other = other, inner
		}
		undo, known := map[expr.Kind]expr.Kind{expr.Add: expr.Sub, expr.Mul: expr.Div, expr.Frac: expr.Mul}[part.Kind]
		if !known {
			return nil, nil, false
		}
		part, value = inner.Bare(), expr.New(undo, value, other)
	}
	return part, value, !holds(value)
}

// solvedFor is the positive value of the letter.
func solvedFor(equation *expr.Node, letter string) (*expr.Node, bool) {
	part, value, ok := isolated(equation, letter)
	if ok && part.Kind == expr.Pow {
		value = expr.New(expr.Root, value, part.Args[1])
	}
	return value, ok
}

// missing is the search for a letter that a formula does not give directly.
type missing struct {
	// part is the letter or its power, which is worth value. The letter is worth answer.
	part, value, answer *expr.Node
	letter              string
	pi                  func(*expr.Node) *expr.Node
}

// backward puts the numbers in, finds the letter or its power, and takes any root.
func (w *working) backward() ([]task.Stage, bool) {
	filled := spelledOut(w.withPi(w.equations[0].Substitute(w.given)))
	part, value, ok := isolated(filled, w.unknown)
	if !ok {
		return nil, false
	}
	if sign, sure := algebra.Sign(value); !sure || sign <= 0 {
		return nil, false
	}
	if expr.Equal(filled.Args[1], part) {
		filled = expr.Relate(part, expr.Eq, value)
	}
	answer, _ := solvedFor(filled, w.unknown)
	m := missing{part, value, tidied(answer), w.unknown, w.withPi}
	substitute := task.Ask(step.Change(putInLengths, w.equations[0], filled), nil)
	substitute.Relate, substitute.AnyLetters = m.relate, true
	stages := []task.Stage{substitute, {Start: filled, Next: m.next, Finished: m.finished, Relate: m.relate, Letter: m.letter, AnyLetters: true}}
	found := expr.Relate(expr.Letter(m.letter), expr.Eq, m.answer)
	if part.Kind == expr.Pow {
		s := step.Change(takeRoot, expr.Relate(part, expr.Eq, tidied(value)), found)
		s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(rootForgotten, tidied(value))} }
		stages = append(stages, rootStage(s))
	}
	if w.figure.wanted == "diameter" && m.letter == "r" {
		diameter := expr.Relate(expr.Letter("d"), expr.Eq, tidied(expr.New(expr.Mul, expr.Int(2), m.answer)))
		stages = append(stages, task.AskNumber(step.Change(doubleRadius, found, diameter)))
	}
	return stages, true
}

func tidied(n *expr.Node) *expr.Node {
	if v, err := algebra.Value(n); err == nil {
		return step.WriterFor(n)(v)
	}
	return normal.Simplify(n, algebra.Positive)
}

// rootStage takes a surd as it stands, since the problem did not ask for it to be simplified.
func rootStage(s step.Step) task.Stage {
	if s.Result.Args[1].IsNumeral() {
		return task.AskNumber(s)
	}
	return task.AskValue(s)
}

func (m missing) isolates(line *expr.Node) bool {
	return expr.Equal(line.Args[0], m.part) && !line.Args[1].HasKind(expr.Var)
}

func (m missing) finished(line *expr.Node) bool {
	return m.isolates(line) && simplify.Finished(line.Args[1], algebra.Positive)
}

func (m missing) next(line *expr.Node) (step.Step, bool) {
	if m.isolates(line) {
		s, ok := simplify.Next(line.Args[1], algebra.Positive)
		if !ok {
			return s, false
		}
		return s.Inside(line, line.Args[1]), true
	}
	part, value, ok := isolated(line, m.letter)
	if !ok || !expr.Equal(part, m.part) {
		value = m.value
	}
	s := step.Change(workBackward, line, expr.Relate(m.part, expr.Eq, value))
	if s.C = m.part; !expr.Equal(line.Args[1], m.part) {
		s.Effort = step.MoveEffort
	}
	return s, true
}

// relate takes any equation that the answer makes true, in whatever letter, and
// any calculation of the part that is being found.
func (m missing) relate(_, claim *expr.Node) task.Standing {
	claim = withoutDegrees(m.pi(claim))
	if letters := claim.Letters(); len(letters) == 1 {
		claim = claim.Substitute(map[string]*expr.Node{letters[0]: expr.Letter(m.letter)})
	}
	last := claim
	if claim.IsEquation() {
		last = claim.Args[len(claim.Args)-1]
	}
	holds := algebra.Holds(claim.Substitute(map[string]*expr.Node{m.letter: m.answer}))
	switch {
	case len(claim.Letters()) > 1:
		return task.Standing{Fit: task.Unclear, Note: "Put the numbers that you know in place of their letters."}
	case (holds == algebra.Yes && (m.isolates(claim) || !claim.HasKind(expr.Var)) || claim == last) && algebra.Same(last, m.value) == algebra.Yes:
		return task.Standing{Fit: task.Follows, Line: expr.Relate(m.part, expr.Eq, last)}
	case claim == last && !claim.HasKind(expr.Var) && m.value.Has(func(n *expr.Node) bool { return len(n.Args) > 0 && algebra.Same(n, claim) == algebra.Yes }):
		return task.Standing{Fit: task.Aside}
	case holds != algebra.Yes:
		return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return algebra.Same(faulty, last) == algebra.Yes }}
	case !claim.IsEquation() || len(claim.Args) > 2:
		return task.Standing{Fit: task.Aside}
	}
	part, value, ok := isolated(claim, m.letter)
	switch {
	case !claim.HasKind(expr.Var) || !ok || !expr.Equal(part, m.part):
		return task.Standing{Fit: task.Aside}
	case expr.Equal(claim.Args[1], part):
		return task.Standing{Fit: task.Follows, Line: expr.Relate(part, expr.Eq, value)}
	default:
		return task.Standing{Fit: task.Follows, Line: claim}
	}
}

func withoutDegrees(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind == expr.Degrees {
			return m.Args[0]
		}
		return nil
	})
}
