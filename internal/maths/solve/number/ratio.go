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
	clearRatio    = wording.Rule("make-ratio-whole")
	reduceRatio   = wording.Rule("reduce-ratio")
	simplestRatio = wording.Rule("ratio-already-simplest")
	countParts    = wording.Rule("count-parts")
	onePart       = wording.Rule("value-of-a-part")
	eachShare     = wording.Rule("find-the-shares")
	findScale     = wording.Rule("find-the-scale")
	applyScale    = wording.Rule("apply-the-scale")
	crossRatios   = wording.Rule("ratios-as-equation")
	ratioTurned   = wording.Rule("ratio-turned-round")
	dividedByPart = wording.Rule("divided-by-one-part")
	addedToRatio  = wording.Rule("ratio-by-adding")
)

func ratio(r *task.Request, g task.Gist) *task.Task {
	rest, nodes := g.Without("find", "write", "what", "is", "of", "as", "for", "if", "missing", "term"), g.Nodes()
	switch {
	case withoutSharers(rest).Is("share # to|by? ratio? :", "# share to|by? ratio? :"):
		return share(nodes[0], nodes[1])
	case withoutSharers(rest).Is("share # to? ratio # to #"):
		return share(nodes[0], expr.New(expr.Ratio, nodes[1:]...))
	case rest.Is("simplify|ratio* : to? simplify|ratio*"):
		return simplifyRatio(nodes[0])
	case rest.Is("simplify? ratio # to # simplify?", "simplify? # to # ratio simplify?"):
		return simplifyRatio(expr.New(expr.Ratio, nodes...))
	case rest.Without("ratio").Is("~ ~?") && len(r.Maths) == 1 && len(r.Letters) <= 1:
		return missingTerm(r.Maths[0].Node)
	default:
		return nil
	}
}

// withoutSharers drops the names in "share 60 sweets between Tom and Ann in the ratio 2:3".
func withoutSharers(g task.Gist) task.Gist {
	end := slices.IndexFunc(g, func(p task.Piece) bool { return p.Word == "ratio" })
	if end < 2 || len(g[2:end].Nodes()) > 0 {
		return g
	}
	names := g[2:end]
	if len(names) > 0 && !names[:1].Is("between|among") {
		names = names[1:]
	}
	if len(names) > 0 && (!names[:1].Is("between|among") || len(names) < 4 || len(names) > 5 || names.Word(len(names)-2) != "and") {
		return g
	}
	return slices.Concat(g[:2], g[end:])
}

// partsOf gives nil for anything but a ratio of positive numbers.
func partsOf(n *expr.Node) []*big.Rat {
	parts := valuesOf(n.Args...)
	if n.Kind != expr.Ratio || slices.ContainsFunc(parts, func(v *big.Rat) bool { return v.Sign() <= 0 }) {
		return nil
	}
	return parts
}

func scaled(parts []*big.Rat, by *big.Rat) []*expr.Node {
	var nodes []*expr.Node
	for _, part := range parts {
		nodes = append(nodes, expr.Decimal(times(part, by)))
	}
	return nodes
}

func inProportion(a, b []*big.Rat) bool {
	return len(a) > 0 && slices.EqualFunc(a, b, func(x, y *big.Rat) bool { return times(x, b[0]).Cmp(times(y, a[0])) == 0 })
}

var withColons = task.Respelling(`(\d) to (\d)`, "${1}:${2}", `(:\d+) to (\d)`, "${1}:${2}")

func simplifyRatio(start *expr.Node) *task.Task {
	parts := partsOf(start)
	if parts == nil {
		return nil
	}
	turned := slices.Clone(parts)
	slices.Reverse(turned)
	stage := task.Stage{Start: start, Next: nextRatio, Finished: func(line *expr.Node) bool {
		_, more := nextRatio(line)
		return !more
	}}
	if stage.Finished(start) {
		stage = task.Ask(step.Change(simplestRatio, start, start), nil)
	}
	stage.Respell = withColons
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		if claim.IsEquation() && inProportion(partsOf(claim.Args[0]), parts) {
			claim = claim.Args[len(claim.Args)-1]
		}
		switch own := partsOf(claim); {
		case inProportion(own, parts) && (stage.Finished != nil || expr.Equal(claim, start)):
			return task.Standing{Fit: task.Follows, Line: claim}
		case inProportion(own, parts), len(parts) == 2 && claim.Kind == expr.Frac && hasValue(over(parts[0], parts[1]))(claim):
			return task.Standing{Fit: task.Aside}
		case inProportion(own, turned):
			return task.Standing{Fit: task.Differs, Mistake: ratioTurned}
		case claim.Kind == expr.List:
			return task.Standing{Fit: task.Unclear, Note: "Write a ratio with a colon between its parts."}
		default:
			return task.Standing{Fit: task.Differs}
		}
	}
	return task.Staged("simplifying-ratios", nil, stage)
}

func nextRatio(line *expr.Node) (step.Step, bool) {
	parts := partsOf(line)
	top, bottom := new(big.Int), big.NewInt(1)
	for _, part := range parts {
		top, bottom = top.GCD(nil, nil, top, part.Num()), algebra.LCM(bottom, part.Denom())
	}
	switch {
	case slices.ContainsFunc(line.Args, func(n *expr.Node) bool { return !n.IsWhole() }):
		s := step.Change(clearRatio, line, expr.New(expr.Ratio, scaled(parts, new(big.Rat).SetInt(bottom))...))
		s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Sign() > 0 && over(v, new(big.Rat).SetInt(bottom)).IsInt() })
		return s, true
	case top.BitLen() > 1:
		s := step.Change(reduceRatio, line, expr.New(expr.Ratio, scaled(parts, new(big.Rat).SetFrac(big.NewInt(1), top))...))
		s.Accepts = step.Numbers(func(v *big.Rat) bool {
			return v.IsInt() && v.Cmp(whole(1)) > 0 && over(new(big.Rat).SetInt(top), v).IsInt()
		})
		return s, true
	default:
		return step.Step{}, false
	}
}

func share(amount, by *expr.Node) *task.Task {
	parts, values := partsOf(by), valuesOf(amount)
	if parts == nil || values == nil || values[0].Sign() <= 0 {
		return nil
	}
	count := total(parts)
	one := over(values[0], count)
	var each []*expr.Node
	var slips []step.Slip
	for _, part := range parts {
		each = append(each, expr.Decimal(over(values[0], part)))
		slips = append(slips, step.Slipped(dividedByPart, each[len(each)-1]))
	}
	divide := step.Change(onePart, amount, expr.Decimal(one))
	divide.A = expr.Decimal(count)
	shares := step.Change(eachShare, by, listOf(scaled(parts, one)...))
	shares.C = expr.Decimal(one)
	slips = append(slips, step.Slipped(dividedByPart, listOf(each...)))
	return task.Staged("sharing-in-a-ratio", slips,
		task.AskNumber(step.Change(countParts, by, expr.Decimal(count))), task.AskNumber(divide), task.AskList(shares, false))
}
