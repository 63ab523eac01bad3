package recap

import (
	"slices"
	"strings"
	"unicode/utf8"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
)

// wrongResult is a distractor that is a piece of maths.
type wrongResult struct {
	quiz.Distractor
	node *expr.Node
}

// wrongResults gives what faulty rules make of a step, and fills up with near misses.
func (w *writer) wrongResults(s spot) []wrongResult {
	const mostSlips = 2
	wrong := w.slips(s)
	w.random.Shuffle(len(wrong), func(i, j int) { wrong[i], wrong[j] = wrong[j], wrong[i] })
	hasMinus := func(n *expr.Node) bool { return n.HasKind(expr.Neg) || n.HasKind(expr.Sub) || n.HasKind(expr.Call) }
	return w.fillUp(s.Result, wrong[:min(len(wrong), mostSlips)], func(miss *expr.Node) bool {
		// Nobody is tempted by a negative area.
		return (!miss.HasKind(expr.Neg) || hasMinus(s.Before) || hasMinus(s.After)) && s.refutes(miss)
	})
}

// fillUp adds near misses. Each comes from the option before it where it can, because
// if all came from the key, the key would be the one that is most like the others.
func (w *writer) fillUp(key *expr.Node, wrong []wrongResult, isWrong func(*expr.Node) bool) []wrongResult {
	const tries = 24
	for try := 0; try < tries && len(wrong) < quiz.MostOptions-1; try++ {
		from := key
		if len(wrong) > 0 && w.random.IntN(3) > 0 {
			from = wrong[len(wrong)-1].node
		}
		misses := nearMisses(from)
		// A wrong sign or order says more about a learner's method than a wrong digit does.
		if try < tries/4 && from.Kind != expr.Num {
			misses = slices.DeleteFunc(misses, func(miss *expr.Node) bool { return digits(miss) != digits(from) })
		}
		if len(misses) == 0 {
			continue
		}
		if miss := misses[w.random.IntN(len(misses))]; resembles(key, miss) && isNew(miss, key, wrong) && isWrong(miss) {
			wrong = append(wrong, wrongResult{quiz.Distractor{Text: written(miss)}, miss})
		}
	}
	return wrong
}

func digits(n *expr.Node) string {
	all := slices.DeleteFunc([]rune(n.String()), func(r rune) bool { return r < '0' || r > '9' })
	slices.Sort(all)
	return string(all)
}

// slips lists the results of a step's faulty rules that could pass for the right one.
func (w *writer) slips(s spot) []wrongResult {
	if s.Slips == nil {
		return nil
	}
	const mostRead = 12
	var wrong []wrongResult
	slips := s.Slips()
	for _, slip := range slips[:min(len(slips), mostRead)] {
		// A slip of the whole problem is carried by each of its steps, and belongs to the last.
		elsewhere := slip.Whole && (s.Focus != s.Before || slip.Result.Kind != expr.Relation && s.index < len(s.problem.Steps())-1)
		if elsewhere || algebra.Fits(slip.Result, w.limits.Digits) != nil {
			continue
		}
		if result := asTidyAs(s.Result, slip.Result); resembles(s.Result, result) && isNew(result, s.Result, wrong) && s.refutes(result) {
			mistake := s.Mistake(slip.Mistake)
			wrong = append(wrong, wrongResult{quiz.Distractor{Text: written(result), Remark: mistake.Remark, Mistake: mistake.Name}, result})
		}
	}
	return wrong
}

func isNew(n, key *expr.Node, wrong []wrongResult) bool {
	return !expr.Equal(n, key) && !slices.ContainsFunc(wrong, func(old wrongResult) bool { return expr.Equal(n, old.node) }) &&
		!quiz.SameMaths(n, key) && !slices.ContainsFunc(wrong, func(old wrongResult) bool { return quiz.SameMaths(n, old.node) })
}

// asTidyAs works a slip out as far as the key has been, or its raw look would tell.
func asTidyAs(key, slip *expr.Node) *expr.Node {
	if key.Kind == slip.Kind && len(key.Args) == len(slip.Args) && slices.Contains([]expr.Kind{expr.Relation, expr.List, expr.Tuple}, key.Kind) {
		parts := make([]*expr.Node, len(key.Args))
		for i := range parts {
			parts[i] = asTidyAs(key.Args[i], slip.Args[i])
		}
		return slip.With(parts...)
	}
	write := step.WriterFor(key)
	if own, err := algebra.Expand(key); err == nil && own.Node(write).Size() == key.Size() && !key.Has(isArithmetic) && !slip.IsNumeral() {
		if expanded, err := algebra.Expand(slip); err == nil && len(own) == len(key.Terms()) {
			return expanded.Node(write)
		}
	}
	if key.Has(isArithmetic) {
		return slip
	}
	return slip.Rewrite(func(part *expr.Node) *expr.Node {
		if part.IsNumeral() {
			return part
		}
		if value, err := algebra.Value(part); err == nil && !part.HasKind(expr.Root) {
			return write(value)
		}
		return nil
	})
}

// isArithmetic finds a calculation on plain numbers that has yet to be done.
func isArithmetic(n *expr.Node) bool {
	return slices.Contains([]expr.Kind{expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Pow}, n.Kind) && n.Args[0].IsNumeral() && n.Args[1].IsNumeral()
}

// resembles reports whether a wrong result is the same sort of thing as the key, and about as long.
func resembles(key, wrong *expr.Node) bool {
	sort := func(n *expr.Node) expr.Kind {
		switch {
		case slices.Contains([]expr.Kind{expr.Relation, expr.List, expr.Tuple, expr.Matrix, expr.Words, expr.Percent, expr.Ratio}, n.Kind):
			return n.Kind
		case n.IsNumeral():
			return expr.Num
		default:
			return expr.Add
		}
	}
	for _, kind := range []expr.Kind{expr.Var, expr.Derivative, expr.Integral} {
		if key.HasKind(kind) != wrong.HasKind(kind) {
			return false
		}
	}
	if wrong.Has(isClumsy) && !key.Has(isClumsy) || key.IsNumeral() && wrong.HasKind(expr.Frac) && !key.HasKind(expr.Frac) {
		return false
	}
	return sort(key) == sort(wrong) && (key.Kind == expr.Words || key.Size() < 4 && wrong.Size() < 4 || areAsLong(key.String(), wrong.String()))
}

// isClumsy finds what no teacher would write, such as -(-x), x(1), 5 × x or x + 3 - 3.
func isClumsy(n *expr.Node) bool {
	switch n.Kind {
	case expr.Neg:
		_, negative := n.Args[0].WithoutMinus()
		return negative || n.Args[0].Is(0)
	case expr.Mul:
		return n.HasKind(expr.Var) && (n.Style == expr.Times || n.Args[0].Is(1) || n.Args[1].IsNumeral())
	case expr.Div:
		return n.HasKind(expr.Var)
	case expr.Add, expr.Sub:
		return oppositeKinds[n.Kind] == n.Args[0].Kind && expr.Equal(n.Args[0].Args[1], n.Args[1])
	default:
		return false
	}
}

func areAsLong(a, b string) bool {
	const slack = 4
	short, long := length(a), length(b)
	if short > long {
		short, long = long, short
	}
	return long <= short*3/2+slack
}

func length(text string) int { return utf8.RuneCountInString(strings.ReplaceAll(text, " ", "")) }

// isFair vets a draft. It wants three options, unless the answer is one of a pair of words, and a prompt and key that are new.
func (w *writer) isFair(draft *quiz.Draft) bool {
	vetted, err := draft.Vetted(w.limits)
	if err != nil || len(vetted.Wrong) < 2 && strings.Contains(vetted.Right, "$") {
		return false
	}
	*draft = vetted
	const chanceLength = 4 // two short keys may match by chance, but two long ones are one formula
	return !slices.ContainsFunc(w.questions, func(old quiz.Draft) bool {
		return old.Prompt == draft.Prompt || old.Right == draft.Right && length(old.Right) > chanceLength && !w.lastResort
	})
}
