package number

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	listMultiples = wording.Rule("list-multiples")
	pickFactor    = wording.Rule("pick-common-factor")
	pickMultiple  = wording.Rule("pick-common-multiple")
	sharedPrimes  = wording.Rule("shared-primes")
	neededPrimes  = wording.Rule("needed-primes")
	multipleFound = wording.Rule("lcm-for-gcd")
	factorFound   = wording.Rule("gcd-for-lcm")
	notTheHighest = wording.Rule("common-but-not-highest")
	notTheLowest  = wording.Rule("common-but-not-lowest")
	factorsListed = wording.Rule("factors-for-multiples")
)

// common is a highest common factor or a lowest common multiple to be found.
type common struct {
	numbers  []*expr.Node
	gcd, lcm *big.Int
	byPrimes bool
}

func commonNumbers(r *task.Request, g task.Gist) *task.Task {
	const mostNumbers = 6
	c := common{gcd: new(big.Int), lcm: big.NewInt(1), byPrimes: g.Has("primes", "prime-factors")}
	highest := g.Has("gcd")
	switch nodes := g.Nodes(); {
	case len(nodes) == 1 && nodes[0].Kind == expr.Call && g.Without("find", "what", "is").Is("~"):
		if highest = nodes[0].Name == "gcd"; highest || nodes[0].Name == "lcm" {
			c.numbers = nodes[0].Args
		}
	case highest != g.Has("lcm") && g.Is("find|write|what|is|of|for|between|and|by|using|use|primes|prime-factors|gcd|lcm|~*"):
		c.numbers = g.List(r)
	}
	if len(c.numbers) < 2 || len(c.numbers) > mostNumbers || slices.ContainsFunc(c.numbers, func(n *expr.Node) bool { return counting(n) == 0 }) {
		return nil
	}
	for _, n := range c.numbers {
		c.gcd, c.lcm = c.gcd.GCD(nil, nil, c.gcd, n.Val.Num()), algebra.LCM(c.lcm, n.Val.Num())
	}
	if highest {
		return c.highest()
	}
	return c.lowest()
}

func bySize(a, b *expr.Node) int { return a.Val.Cmp(b.Val) }

func (c common) highest() *task.Task {
	const listable = 60
	slips := []step.Slip{step.Slipped(multipleFound, expr.Whole(c.lcm))}
	for _, d := range divisorsOf(c.gcd.Int64()) {
		slips = append(slips, step.Slipped(notTheHighest, expr.Int(d)))
	}
	least := slices.MinFunc(c.numbers, bySize)
	if c.byPrimes || counting(least) > listable {
		return task.Staged("gcd", slips, append(c.factorised(), c.last(sharedPrimes, least, c.gcd))...)
	}
	return task.Staged("gcd", slips, c.allowingLists(factorList(least, true)), c.last(pickFactor, least, c.gcd))
}

func (c common) lowest() *task.Task {
	const listable, fewest = 10, 4
	slips := []step.Slip{step.Slipped(factorFound, expr.Whole(c.gcd)), step.Slipped(notTheLowest, product(c.numbers))}
	for k := range int64(listable) {
		slips = append(slips, step.Slipped(notTheLowest, expr.Whole(new(big.Int).Mul(c.lcm, big.NewInt(k+2)))))
	}
	most := slices.MaxFunc(c.numbers, bySize)
	count := new(big.Int).Quo(c.lcm, most.Val.Num())
	if c.byPrimes || count.Cmp(big.NewInt(listable)) > 0 || counting(most) > listable*listable {
		return task.Staged("lcm", slips, append(c.factorised(), c.last(neededPrimes, most, c.lcm))...)
	}
	var multiples []int64
	for k := range max(count.Int64(), fewest) {
		multiples = append(multiples, (k+1)*counting(most))
	}
	list := task.Ask(step.Change(listMultiples, most, listOf(written(multiples)...)), nil)
	list.Relate = func(_, claim *expr.Node) task.Standing {
		switch items := task.Listed(claim); {
		case areMultiples(items, counting(most)) && (len(items) > 2 || len(items) == 2 && expr.Equal(items[0], most)):
			return task.Standing{Fit: task.Follows}
		case len(items) > 2 && task.IsAmong(items, written(divisorsOf(counting(most)))):
			return task.Standing{Fit: task.Differs, Mistake: factorsListed}
		default:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return algebra.Same(faulty, claim) == algebra.Yes }}
		}
	}
	return task.Staged("lcm", slips, c.allowingLists(list), c.last(pickMultiple, most, c.lcm))
}

func (c common) factorised() []task.Stage {
	var stages []task.Stage
	for _, n := range c.numbers {
		if len(primesOf(counting(n))) > 1 {
			stages = append(stages, factorising{n: n}.stage())
		}
	}
	return stages
}

func (c common) last(rule *step.Rule, listed *expr.Node, answer *big.Int) task.Stage {
	s := step.Change(rule, listOf(c.numbers...), expr.Whole(answer))
	s.A = listed
	return c.allowingLists(task.AskNumber(s))
}

// allowingLists lets a learner list the factors or the multiples of any of the numbers.
func (c common) allowingLists(stage task.Stage) task.Stage {
	relate := stage.Relate
	stage.Respell = withoutHeading
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing, items := relate(line, claim), task.Listed(claim)
		fits := func(n *expr.Node) bool {
			return areMultiples(items, counting(n)) || task.IsAmong(items, written(divisorsOf(counting(n))))
		}
		if standing.Fit == task.Differs && standing.Mistake == nil && len(items) > 2 && slices.ContainsFunc(c.numbers, fits) {
			return task.Standing{Fit: task.Aside}
		}
		return standing
	}
	return stage
}
