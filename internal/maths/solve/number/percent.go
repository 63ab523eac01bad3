package number

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	partOverWhole  = wording.Rule("part-over-whole")
	sizeOfChange   = wording.Rule("size-of-change")
	changeOverOld  = wording.Rule("change-over-original")
	onePercent     = wording.Rule("value-of-one-percent")
	wholeFromOne   = wording.Rule("whole-from-one-percent")
	applyChange    = wording.Rule("apply-percent-change")
	wrongBase      = wording.Rule("percent-of-wrong-base")
	percentAsUnits = wording.Rule("percent-as-amount")
	wrongDirection = wording.Rule("changed-the-wrong-way")
)

func percent(_ *task.Request, g task.Gist) *task.Task {
	nodes := g.Nodes()
	v := valuesOf(nodes...)
	if len(v) != 2 || v[0].Sign() <= 0 || v[1].Sign() <= 0 {
		return nil
	}
	asked := g.Without("find", "write", "what", "is")
	switch down := g.Has("decrease", "simplify", "off"); {
	case g.Is("what|find percent of # is #"):
		return percentOf(nodes[1], nodes[0])
	case g.Is("what percent is # of|out-of #", "# is what percent of #"), asked.Is("# as percent of #", "# out-of # as|to? percent", "percent of? # out-of #"):
		return percentOf(nodes[0], nodes[1])
	case g.Is("what fraction of # is #"):
		return fractionOf(nodes[1], nodes[0])
	case g.Is("what fraction is # of #", "# is what fraction of #"), asked.Is("# as fraction of #", "# out-of # as fraction simplify?"):
		return fractionOf(nodes[0], nodes[1])
	case g.Is("# is % of what", "if? # is % of what|find is?"):
		return wholeFrom(nodes[0], nodes[1])
	case g.Is("% of what is #", "if? % of is # what|find is?", "find|what is? if % of is #"):
		return wholeFrom(nodes[1], nodes[0])
	case asked.Is("increase|decrease|simplify # by %", "# increase|decrease by? %"):
		return changed(nodes[0], nodes[1], down)
	case asked.Is("take? % off|more #", "% increase|decrease on|of|from #"):
		return changed(nodes[1], nodes[0], down)
	case asked.Is("add % to|onto #"):
		return changed(nodes[1], nodes[0], false)
	case asked.Is("change|rise|fall from|between? # to|and #", "from? # to # change|rise|fall") && (g.Has("to") || g.Has("rise", "fall")):
		if order := v[1].Cmp(v[0]); order > 0 && !g.Has("fall") || order < 0 && !g.Has("rise") {
			return percentChange(nodes[0], nodes[1], g.Has("change"))
		}
	}
	return nil
}

// asPercent writes 1/8 as 12.5%, and 1/3 as 33 1/3%.
func asPercent(v *big.Rat) *expr.Node {
	if v.Sign() < 0 {
		return expr.Negate(asPercent(new(big.Rat).Neg(v)))
	}
	hundredths := times(v, whole(100))
	if _, ends := hundredths.FloatPrec(); ends {
		return expr.New(expr.Percent, expr.Decimal(hundredths))
	}
	return expr.New(expr.Percent, asMixed(hundredths))
}

// percentSlips names a faulty share, whether or not it comes with its sign.
func percentSlips(mistake *step.Rule, share *big.Rat) []step.Slip {
	return []step.Slip{step.Slipped(mistake, expr.Decimal(share)), step.Slipped(mistake, expr.Decimal(times(share, whole(100))))}
}

func percentOf(part, all *expr.Node) *task.Task {
	v := valuesOf(part, all)
	fraction := expr.New(expr.Frac, part, all)
	return task.Staged("percent-of-a-whole", percentSlips(wrongBase, over(v[1], v[0])),
		task.AskValue(step.Change(partOverWhole, listOf(part, all), fraction)), toPercent.stage(fraction))
}

func fractionOf(part, all *expr.Node) *task.Task {
	fraction := expr.New(expr.Frac, part, all)
	return task.Staged("percent-of-a-whole", []step.Slip{step.Slipped(wrongBase, expr.New(expr.Frac, all, part))},
		task.AskValue(step.Change(partOverWhole, listOf(part, all), fraction)), toFraction.stage(fraction))
}

func wholeFrom(part, rate *expr.Node) *task.Task {
	v := valuesOf(part, rate)
	all := over(v[0], v[1])
	first := step.Change(onePercent, listOf(part, rate), expr.Decimal(over(all, whole(100))))
	second := step.Change(wholeFromOne, first.Result, expr.Decimal(all))
	onTheWay := func(claim *expr.Node) bool {
		if letters := claim.Letters(); len(letters) == 1 {
			return algebra.SameEquation(claim, expr.Relate(expr.Letter(letters[0]), expr.Eq, second.Result)) == algebra.Yes
		}
		return hasValue(v[1])(claim)
	}
	stages := []task.Stage{task.AskNumber(first, onTheWay), task.AskNumber(second, onTheWay)}
	for i := range stages {
		stages[i] = sharesOf(stages[i], all)
		stages[i].AnyLetters = true
	}
	return task.Staged("finding-the-whole", []step.Slip{step.Slipped(wrongBase, expr.Decimal(times(v[0], v[1])))}, stages...)
}

// sharesOf reads "10% = 8" as a share of the whole, as learners write it.
func sharesOf(stage task.Stage, all *big.Rat) task.Stage {
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if claim.IsEquation() && claim.Args[0].Kind == expr.Percent {
			last := claim.Args[len(claim.Args)-1]
			if algebra.Same(expr.New(expr.Mul, claim.Args[0], expr.Fraction(all)), last) == algebra.Yes {
				if standing := relate(line, last); standing.Fit == task.Follows {
					return standing
				}
				return task.Standing{Fit: task.Part, Line: last, Note: "How can you get from there to the whole amount?"}
			}
		}
		return relate(line, claim)
	}
	return stage
}

func changed(amount, rate *expr.Node, down bool) *task.Task {
	v := valuesOf(amount, rate)
	move, back, direction := plus, minus, "goes up"
	if down {
		move, back, direction = minus, plus, "goes down"
	}
	change := times(v[0], v[1])
	s := step.Change(applyChange, amount, expr.Decimal(move(v[0], change)))
	s.A, s.Words = expr.Decimal(change), map[string]string{"direction": direction}
	slips := []step.Slip{
		step.Slipped(wrongDirection, expr.Decimal(back(v[0], change))),
		step.Slipped(percentAsUnits, expr.Decimal(move(v[0], times(v[1], whole(100))))),
		step.Slipped(percentAsUnits, expr.Decimal(move(v[0], v[1]))),
	}
	of := &expr.Node{Kind: expr.Mul, Style: expr.Of, Args: []*expr.Node{rate, amount}}
	multiplier := hasValue(move(whole(1), v[1]))
	first := simplify.Stage(of, nil, algebra.EitherWay)
	next := first.Next
	first.Next = func(line *expr.Node) (step.Step, bool) {
		s, ok := next(line)
		if line == of && s.Accepts == nil {
			s.Accepts = multiplier
		}
		return s, ok
	}
	return task.Staged("percent-change", slips, first, task.AskNumber(s, multiplier))
}

// percentChange ends in the size of the change. A fall may be given with a minus sign.
func percentChange(old, now *expr.Node, signed bool) *task.Task {
	v := valuesOf(old, now)
	change := minus(v[1], v[0])
	size := new(big.Rat).Abs(change)
	fraction := expr.New(expr.Frac, expr.Decimal(size), old)
	first := task.AskNumber(step.Change(sizeOfChange, listOf(old, now), expr.Decimal(size)), hasValue(change))
	last := toPercent.stage(fraction)
	if change.Sign() < 0 && signed {
		relate := last.Relate
		last.Relate = func(line, claim *expr.Node) task.Standing {
			claim, _ = claim.WithoutMinus()
			if claim.Kind == expr.Percent {
				inner, _ := claim.Args[0].WithoutMinus()
				claim = claim.With(inner)
			}
			return relate(line, claim)
		}
	}
	return task.Staged("percent-change", percentSlips(wrongBase, over(size, v[1])),
		first, task.AskValue(step.Change(changeOverOld, expr.Decimal(size), fraction)), last)
}
