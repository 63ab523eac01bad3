package recap

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
)

// A single calculation has no steps to ask about. Its method is how to break it up, and how to check it.

var operations = []expr.Kind{expr.Add, expr.Sub, expr.Mul, expr.Div}

func isOneCalculation(p *solve.Problem) bool {
	return len(p.Steps()) == 1 && isPlain(p.Steps()[0])
}

func isPlain(s step.Step) bool {
	return slices.Contains(operations, s.Focus.Kind) && s.Focus.Args[0].Kind == expr.Num && s.Focus.Args[1].Kind == expr.Num &&
		s.Result.Kind == expr.Num && !s.Result.Is(0)
}

func add(a, b *expr.Node) *expr.Node   { return expr.New(expr.Add, a, b) }
func take(a, b *expr.Node) *expr.Node  { return expr.New(expr.Sub, a, b) }
func times(a, b *expr.Node) *expr.Node { return expr.New(expr.Mul, a, b) }
func share(a, b *expr.Node) *expr.Node { return expr.New(expr.Div, a, b) }

// anotherWay asks how a calculation can be done in easier pieces.
func (w *writer) anotherWay(s spot) (quiz.Draft, bool) {
	if !isPlain(s.Step) {
		return quiz.Draft{}, false
	}
	a, b := s.Focus.Args[0], s.Focus.Args[1]
	split := b
	if s.Focus.Kind == expr.Div {
		split = s.Result
	} else if s.Focus.Kind == expr.Mul && a.Val.Cmp(b.Val) > 0 {
		a, b, split = b, a, a
	}
	big, small, ok := pieces(split)
	if !ok {
		return quiz.Draft{}, false
	}
	var ways []*expr.Node
	switch more := expr.Int(small + 1 + w.random.Int64N(2)); s.Focus.Kind {
	case expr.Add:
		x, y := expr.Int(big), expr.Int(small)
		ways = []*expr.Node{add(add(a, x), y), take(add(a, x), y), add(add(a, x), more), take(add(a, x), more)}
	case expr.Sub:
		x, y := expr.Int(big), expr.Int(small)
		ways = []*expr.Node{take(take(a, x), y), add(take(a, x), y), take(take(a, x), more), add(take(a, x), more)}
	case expr.Mul:
		x, y := times(a, expr.Int(big)), expr.Int(small)
		ways = []*expr.Node{add(x, times(a, y)), add(x, y), take(x, times(a, y)), add(x, times(b, y))}
	default:
		x, y := valueOf(times(b, expr.Int(big))), valueOf(times(b, expr.Int(small)))
		ways = []*expr.Node{add(share(x, b), share(y, b)), add(share(x, b), y), take(share(x, b), share(y, b)), add(share(x, b), times(y, b))}
	}
	draft := quiz.Draft{
		Prompt: "You can work out " + written(s.Focus) + " in easier pieces. Which way gives the same answer?", Right: written(ways[0]),
		Why: written(ways[0]) + " and " + written(s.Focus) + " both come to " + written(s.Result) + ". Breaking a number into pieces does not change the answer.",
	}
	for _, way := range ways[1:] {
		if value := valueOf(way); algebra.Same(way, s.Focus) == algebra.No && value.Kind == expr.Num {
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: written(way), Remark: "That way comes to " + written(value) + "."})
		}
	}
	return draft, algebra.Same(ways[0], s.Focus) == algebra.Yes
}

// pieces breaks a whole number at its biggest place, or else a little above its half.
func pieces(n *expr.Node) (big, small int64, ok bool) {
	const longest = 9
	if !n.IsWhole() || len(n.Name) > longest {
		return 0, 0, false
	}
	whole, place := n.Val.Num().Int64(), int64(1)
	for place*10 <= whole {
		place *= 10
	}
	if big = whole - whole%place; big == whole {
		big = (whole/place/2 + 1) * place
	}
	return big, whole - big, whole > big
}

// valueOf works out arithmetic that divides by no zero.
func valueOf(n *expr.Node) *expr.Node {
	value, err := algebra.Value(n)
	if err != nil {
		return n
	}
	return expr.Decimal(value)
}

// howToCheck asks which calculation undoes this one.
func (w *writer) howToCheck(s spot) (quiz.Draft, bool) {
	if !isPlain(s.Step) {
		return quiz.Draft{}, false
	}
	start, by := s.Focus.Args[0], s.Focus.Args[1]
	undoing := map[expr.Kind]expr.Kind{expr.Add: expr.Sub, expr.Sub: expr.Add, expr.Mul: expr.Div, expr.Div: expr.Mul}[s.Focus.Kind]
	key := expr.New(undoing, s.Result, by)
	draft := quiz.Draft{
		Prompt: "You can check " + step.Chain(s.Focus, s.Result) + " by working backwards. Which of these takes you back to " + written(start) + "?",
		Right:  written(key),
		Why: map[expr.Kind]string{
			expr.Add: "Taking away undoes adding", expr.Sub: "Adding undoes taking away", expr.Mul: "Dividing undoes multiplying", expr.Div: "Multiplying undoes dividing",
		}[s.Focus.Kind] + ", so " + step.Chain(key, start) + ".",
	}
	for _, operation := range operations {
		if other := expr.New(operation, s.Result, by); algebra.Same(other, start) == algebra.No {
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: written(other)})
		}
	}
	return draft, algebra.Same(key, start) == algebra.Yes
}
