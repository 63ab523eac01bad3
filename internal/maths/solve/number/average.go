package number

import (
	"math/big"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	addTheData    = wording.Rule("total-the-data")
	shareTheTotal = wording.Rule("share-the-total")
	sortTheData   = wording.Rule("order-the-data")
	pickMiddle    = wording.Rule("pick-the-middle")
	betweenMiddle = wording.Rule("between-the-middles")
	pickMode      = wording.Rule("pick-the-mode")
	pickEnds      = wording.Rule("pick-the-ends")
	subtractEnds  = wording.Rule("subtract-the-ends")
	notSorted     = wording.Rule("median-of-unsorted-list")
	otherAverage  = wording.Rule("another-average")
	miscounted    = wording.Rule("data-miscounted")
	countForMode  = wording.Rule("count-for-mode")
	endsUnsorted  = wording.Rule("range-of-unsorted-list")
)

// data is a list of numbers, as it was given and in order.
type data struct {
	list           *expr.Node
	values, sorted []*big.Rat
	write          func(*big.Rat) *expr.Node
}

func average(r *task.Request, g task.Gist) *task.Task {
	const mostValues = 30
	rest := g.Without("find", "write", "what", "is", "of", "for", "and", "as", "round", "to")
	if !rest.Is("mean|median|mode|range ~ ~*", "~ ~* mean|median|mode|range") || g.Has("to") && r.Rounding == nil {
		return nil
	}
	nodes := rest.List(r)
	d := data{values: valuesOf(nodes...), write: expr.Decimal}
	if len(d.values) < 2 || len(d.values) > mostValues {
		return nil
	}
	if d.list = listOf(nodes...); d.list.HasKind(expr.Percent) {
		return nil
	}
	if d.list.HasKind(expr.Frac) {
		d.write = expr.Fraction
	}
	d.sorted = slices.SortedFunc(slices.Values(d.values), (*big.Rat).Cmp)
	switch {
	case g.Has("mean"):
		return d.mean()
	case g.Has("median"):
		return d.median()
	case g.Has("mode"):
		return d.mode()
	default:
		return d.spread()
	}
}

func total(values []*big.Rat) *big.Rat {
	sum := new(big.Rat)
	for _, v := range values {
		sum.Add(sum, v)
	}
	return sum
}

func meanOf(values []*big.Rat) *big.Rat { return over(total(values), whole(len(values))) }

func middleOf(values []*big.Rat) []*big.Rat { return values[(len(values)-1)/2 : len(values)/2+1] }

func (d data) written(values ...*big.Rat) *expr.Node {
	var nodes []*expr.Node
	for _, v := range values {
		nodes = append(nodes, d.write(v))
	}
	return listOf(nodes...)
}

func (d data) mean() *task.Task {
	sum, count := total(d.values), len(d.values)
	slips := []step.Slip{
		step.Slipped(otherAverage, d.write(meanOf(middleOf(d.sorted)))),
		step.Slipped(miscounted, d.write(over(sum, whole(count-1)))), step.Slipped(miscounted, d.write(over(sum, whole(count+1)))),
	}
	divide := step.Change(shareTheTotal, d.write(sum), d.write(meanOf(d.values)))
	divide.Accepts = hasValue(whole(count))
	return task.Staged("mean", slips, task.AskNumber(step.Change(addTheData, d.list, d.write(sum))), task.AskNumber(divide))
}

func (d data) median() *task.Task {
	middle, inOrder := middleOf(d.sorted), d.written(d.sorted...)
	slips := []step.Slip{step.Slipped(notSorted, d.write(meanOf(middleOf(d.values)))), step.Slipped(otherAverage, d.write(meanOf(d.values)))}
	s := step.Change(pickMiddle, inOrder, d.write(meanOf(middle)))
	isMiddle := func(claim *expr.Node) bool {
		return len(task.Listed(claim)) == 2 && task.IsAmong(task.Listed(claim), d.written(middle...).Items())
	}
	if len(middle) == 2 {
		s.Rule = betweenMiddle
	}
	if expr.Equal(inOrder, d.list) {
		return task.Staged("median-mode-range", slips, task.AskNumber(s, isMiddle))
	}
	sorting := task.AskList(step.Change(sortTheData, d.list, inOrder), true)
	relate := sorting.Relate
	sorting.Relate = func(line, claim *expr.Node) task.Standing {
		backward := task.Listed(claim)
		slices.Reverse(backward)
		if standing := relate(line, listOf(backward...)); standing.Fit == task.Follows {
			return standing
		}
		return relate(line, claim)
	}
	return task.Staged("median-mode-range", slips, sorting, task.AskNumber(s, isMiddle))
}

// mode leaves alone a list whose values are all as common as one another, since books differ on it.
func (d data) mode() *task.Task {
	var modes []*big.Rat
	most := 0
	for i, from := 0, 0; i < len(d.sorted); i++ {
		if d.sorted[i].Cmp(d.sorted[from]) != 0 {
			from = i
		}
		if count := i - from + 1; count > most {
			modes, most = []*big.Rat{d.sorted[i]}, count
		} else if count == most {
			modes = append(modes, d.sorted[i])
		}
	}
	if len(modes) > 1 && len(modes)*most == len(d.sorted) {
		return nil
	}
	slips := []step.Slip{
		step.Slipped(countForMode, expr.Int(int64(most))),
		step.Slipped(otherAverage, d.write(meanOf(middleOf(d.sorted)))), step.Slipped(otherAverage, d.write(meanOf(d.values))),
	}
	return task.Staged("median-mode-range", slips, task.AskList(step.Change(pickMode, d.list, d.written(modes...)), false))
}

func (d data) spread() *task.Task {
	last := len(d.sorted) - 1
	ends := d.written(d.sorted[last], d.sorted[0])
	slips := []step.Slip{step.Slipped(endsUnsorted, d.write(new(big.Rat).Abs(minus(d.values[last], d.values[0]))))}
	subtract := task.AskNumber(step.Change(subtractEnds, ends, d.write(minus(d.sorted[last], d.sorted[0]))))
	if len(d.sorted) == 2 || d.sorted[0].Cmp(d.sorted[last]) == 0 {
		return task.Staged("median-mode-range", slips, subtract)
	}
	return task.Staged("median-mode-range", slips, task.AskList(step.Change(pickEnds, d.list, ends), false), subtract)
}
