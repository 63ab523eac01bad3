package recap

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/quiz"
)

// misreading is a way in which a learner sets a story up wrongly.
type misreading int

const (
	stepLeftOut misreading = iota
	operationMixedUp
	wrongWayRound
	anyOtherOperation
)

// mixedUpWith lists the operations that a learner takes each one for.
func mixedUpWith(operation expr.Kind) []expr.Kind {
	switch operation {
	case expr.Add:
		return []expr.Kind{expr.Sub, expr.Mul}
	case expr.Sub:
		return []expr.Kind{expr.Add}
	case expr.Mul:
		return []expr.Kind{expr.Add, expr.Div}
	default:
		return []expr.Kind{expr.Mul, expr.Sub}
	}
}

// setUp is a story's calculation with one misreading in it.
type setUp struct {
	node *expr.Node
	// rank is lower for one that is more tempting.
	rank int
}

// amongOperations offers a calculation among others that a learner might write, each with another value.
func (w *writer) amongOperations(right *expr.Node, draft quiz.Draft) (quiz.Draft, bool) {
	draft.Right = written(right)
	var wrong []wrongResult
	for _, other := range w.wrongSetUps(right) {
		if len(wrong) < quiz.MostOptions-1 && solution.Equivalent(right, other.node, algebra.EitherWay) == algebra.No && isNew(other.node, right, wrong) {
			wrong = append(wrong, wrongResult{node: other.node})
			draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: written(other.node)})
		}
	}
	ok := w.isFair(&draft)
	return draft, ok
}

// wrongSetUps puts one of each misreading first, and last those that are far-fetched or come to an awkward number.
func (w *writer) wrongSetUps(right *expr.Node) []setUp {
	const awkward, farFetched = 100, 200
	var all []setUp
	for how, nodes := range misread(right) {
		w.random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		seen := 0
		for _, n := range nodes {
			if algebra.Fits(n, w.limits.Digits) != nil || misreading(how) != wrongWayRound && n.Has(isNotPositive) && !right.Has(isNotPositive) {
				continue
			}
			switch {
			case misreading(how) == anyOtherOperation:
				all = append(all, setUp{n, farFetched})
			case isAwkward(n) && !isAwkward(right):
				all = append(all, setUp{n, awkward})
			default:
				all, seen = append(all, setUp{n, seen}), seen+1
			}
		}
	}
	slices.SortStableFunc(all, func(a, b setUp) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// misread lists what each misreading makes of a calculation, at each of its operations.
func misread(right *expr.Node) (by [anyOtherOperation + 1][]*expr.Node) {
	for place := range right.All() {
		own := place.Kind
		if own == expr.Frac && place == right {
			own = expr.Div
		}
		if !slices.Contains(operations, own) {
			continue
		}
		put := func(how misreading, n *expr.Node) { by[how] = append(by[how], right.Replace(place, n)) }
		a, b := place.Args[0], place.Args[1]
		for _, kept := range place.Args {
			// What is left must still be a calculation, on the same letters.
			if left := right.Replace(place, kept); !left.IsNumeral() && place.HasKind(expr.Var) == kept.HasKind(expr.Var) && (kept == a || !kept.IsNumeral() || own == expr.Mul) {
				put(stepLeftOut, kept)
			}
		}
		if own == expr.Sub || own == expr.Div {
			put(wrongWayRound, expr.New(own, b, a))
		}
		for _, operation := range operations {
			other := expr.New(operation, a, b)
			if operation == expr.Sub && isNotPositive(other) { // a child takes the smaller from the bigger
				other = take(b, a)
			}
			if slices.Contains(mixedUpWith(own), operation) {
				put(operationMixedUp, other)
			} else if operation != own {
				put(anyOtherOperation, other)
			}
		}
	}
	return by
}

func isNotPositive(n *expr.Node) bool {
	value, err := algebra.Value(n)
	return err == nil && value.Sign() <= 0
}

// isAwkward finds a calculation that does not come out in hundredths.
func isAwkward(n *expr.Node) bool {
	const hundredths = 100
	value, err := algebra.Value(n)
	return err == nil && !new(big.Rat).Mul(value, big.NewRat(hundredths, 1)).IsInt()
}
