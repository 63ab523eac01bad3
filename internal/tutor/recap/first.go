package recap

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
)

var inverses = map[string]string{"+": "-", "-": "+", "×": "÷", "÷": "×"}

// whichMove asks what was done to both sides. Any move is allowed, so it names
// the line to reach. Two operations with two numbers leave no odd one out.
func (w *writer) whichMove(s spot) (quiz.Draft, bool) {
	if s.Move == nil || s.Before.Kind != expr.Relation || s.leadsOn(*s.Move) != algebra.Yes {
		return quiz.Draft{}, false
	}
	draft := quiz.Draft{
		Prompt: "Which move turns " + written(s.Before) + " into " + written(s.After) + "?",
		Right:  instruction(*s.Move), Why: s.Method(),
	}
	own, other := *s.Move, step.Move{Operation: s.Move.Operation, Operand: w.otherOperand(s)}
	if other.Operand == nil {
		other = step.Move{Operation: map[string]string{"+": "×", "-": "÷", "×": "+", "÷": "-"}[own.Operation], Operand: own.Operand}
	}
	for _, m := range []step.Move{{Operation: inverses[own.Operation], Operand: own.Operand}, other, {Operation: inverses[other.Operation], Operand: other.Operand}} {
		if s.leadsOn(m) == algebra.No {
			moved, _ := m.Step(step.OwnMove, s.Before)
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: instruction(m), Remark: "That move would give " + written(moved.Result) + "."})
		}
	}
	return draft, true
}

func instruction(m step.Move) string { return step.Step{Rule: step.OwnMove, Move: &m}.Action() }

// leadsOn reports whether a move gives the very sides that the step does.
func (s spot) leadsOn(m step.Move) algebra.Truth {
	moved, ok := m.Step(step.OwnMove, s.Before)
	if !ok || s.After.Kind != expr.Relation {
		return algebra.Unknown
	}
	if left := algebra.Same(moved.Result.Args[0], s.After.Args[0]); left != algebra.Yes {
		return left
	}
	return algebra.Same(moved.Result.Args[1], s.After.Args[1])
}

// otherOperand is another term or number of the line, which a learner might reach for.
func (w *writer) otherOperand(s spot) *expr.Node {
	var others []*expr.Node
	for n := range s.Before.All() {
		like := n.Kind == expr.Num && !n.Is(0) && !n.Is(1)
		if s.Move.Operand.HasKind(expr.Var) {
			like = n.Kind == expr.Mul && n.Args[0].Kind == expr.Num && n.HasKind(expr.Var)
		}
		if like && algebra.Same(expr.New(expr.Abs, n), expr.New(expr.Abs, s.Move.Operand)) == algebra.No {
			others = append(others, n.Bare())
		}
	}
	if len(others) == 0 || !s.Move.Operand.HasKind(expr.Var) && s.Move.Operand.Kind != expr.Num {
		return nil
	}
	return others[w.random.IntN(len(others))]
}

// whichFirst asks about the order of operations. Its distractors are neighbours that do not belong together.
func (w *writer) whichFirst(s spot) (quiz.Draft, bool) {
	if !s.Choice || s.Before.HasKind(expr.Var) {
		return quiz.Draft{}, false
	}
	draft := quiz.Draft{Prompt: s.Question(), Right: written(step.SpelledOut(s.Focus)), Why: s.Method()}
	for n := range s.Before.All() {
		if !slices.Contains([]expr.Kind{expr.Add, expr.Sub, expr.Mul, expr.Div}, n.Kind) {
			continue
		}
		pair := expr.New(n.Kind, edge(n.Args[0], 1), edge(n.Args[1], 0))
		if isArithmetic(pair) && s.judge(pair) == solve.Wrong {
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: written(pair)})
		}
	}
	if len(draft.Wrong) == 1 {
		draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: "Either one"})
	}
	return draft, true
}

// edge is the number at the left (0) or the right (1) end of a calculation.
func edge(n *expr.Node, side int) *expr.Node {
	for slices.Contains([]expr.Kind{expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Pow}, n.Kind) && (n.Kind != expr.Pow || side == 0) {
		n = n.Args[side]
	}
	return n
}

// whichNumber asks for the number that a step starts by finding, such as a common denominator.
func (w *writer) whichNumber(s spot) (quiz.Draft, bool) {
	if s.Accepts == nil || s.Skill() != w.skill || !slices.Contains([]string{"common-denominator", "lowest-terms", "reduce-ratio", "improper-as-mixed"}, s.Name()) {
		return quiz.Draft{}, false
	}
	key := s.leastAccepted()
	prompt, ok := s.setting(s.Question())
	if key == nil || !ok {
		return quiz.Draft{}, false
	}
	draft := quiz.Draft{Prompt: prompt, Right: written(key), Why: s.Method()}
	for _, wrong := range w.fillUp(key, nil, func(n *expr.Node) bool {
		return n.Val.Cmp(big.NewRat(1, 1)) > 0 && !s.Accepts(n) && s.judge(n) == solve.Wrong
	}) {
		draft.Wrong = append(draft.Wrong, wrong.Distractor)
	}
	return draft, true
}

func (s spot) leastAccepted() *expr.Node {
	const largest = 144
	for i := int64(2); i <= largest; i++ {
		if n := expr.Int(i); s.Accepts(n) {
			return n
		}
	}
	return nil
}
