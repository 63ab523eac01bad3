package solve

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// judgePart gives credit to something that is not the whole next line but does
// answer the question that was asked: the part to do first, its value, a common
// denominator, or one side after a move.
func (p *Problem) judgePart(at Position, claim *expr.Node) (Judgement, bool) {
	step := p.Next(at)
	if step.move != nil {
		return p.judgeAboutMove(at, step, claim)
	}
	if part := partLike(at.Line, claim); part != nil && step.choice {
		if _, ready := calculation(part); ready && (!part.IsNumeral() || writtenAlike(part, step.focus)) {
			at.Plan = Plan{Part: part.String()}
			return chosen(at), true
		}
	}
	if v, err := algebra.Value(claim); err == nil && claim.IsNumeral() && !step.choice && step.accepts != nil && step.accepts(v) {
		at.Plan.Named = true
		return chosen(at), true
	}
	if step.focus.Kind != expr.Relation && p.same(claim, step.focus) == algebra.Yes {
		if writtenAlike(claim, step.focus) {
			at.Plan.Named = true
			return chosen(at), true
		}
		return p.arrive(at, step.put(claim), Line), true
	}
	return p.judgeRewrittenPart(at, step, claim)
}

// judgeRewrittenPart takes 2/4 for the 1/2 of a sum, or 3x + 6 for any 3(x + 2) in the line.
func (p *Problem) judgeRewrittenPart(at Position, step Step, claim *expr.Node) (Judgement, bool) {
	for part := range at.Line.All() {
		operand := step.rule == commonDenominator && (part == step.a || part == step.b)
		inQuestion := claim.HasKind(expr.Var) || operand || !part.IsNumeral() && !step.choice && p.Task == Solve
		if inQuestion && part != at.Line && len(part.Args) > 0 && !expr.Equal(part, claim) && p.same(part, claim) == algebra.Yes {
			j := p.arrive(at, at.Line.Replace(part, claim), Line)
			j.At.Plan.Named = operand && p.Next(j.At).rule == commonDenominator
			return j, true
		}
	}
	if p.isIngredient(step, claim) {
		return Judgement{Verdict: Valid, Form: Calculation, At: at}, true
	}
	if p.Task != Solve || !claim.HasKind(expr.Var) || step.focus.Kind == expr.Relation {
		return Judgement{}, false
	}
	mistake := step.explain(func(faulty *expr.Node) bool { return p.same(faulty, claim) == algebra.Yes })
	return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: mistake}, true
}

// isIngredient finds one of the like terms, or one of the products, in a step on a polynomial.
func (p *Problem) isIngredient(step Step, claim *expr.Node) bool {
	if !step.focus.HasKind(expr.Var) || step.focus.Kind == expr.Relation {
		return false
	}
	terms := slices.Concat(step.focus.Terms(), step.result.Terms())
	return slices.ContainsFunc(terms, func(t expr.Term) bool { return p.same(t.Signed(), claim) == algebra.Yes })
}

func (p *Problem) judgeAboutMove(at Position, step Step, claim *expr.Node) (Judgement, bool) {
	if v, err := algebra.Value(claim); err == nil && step.accepts != nil && step.accepts(v) {
		return p.judgeMove(at, move{"×", claim}), true
	}
	// "-5" can be short for "subtract 5".
	if size, negative := claim.WithoutMinus(); negative {
		if m := (move{"-", size}); m.same(step.move) || size.HasKind(expr.Var) {
			return p.judgeMove(at, m), true
		}
	}
	isSide := slices.ContainsFunc(step.After.Args, func(side *expr.Node) bool { return algebra.Same(side, claim) == algebra.Yes })
	return Judgement{Verdict: Valid, Form: Calculation, At: at}, isSide && !p.Finished(step.After)
}

func chosen(at Position) Judgement {
	return Judgement{Verdict: Valid, Form: Choice, At: at}
}

// judgeMove marks what a learner says they would do to both sides. Any move
// that leaves less to do becomes the plan.
func (p *Problem) judgeMove(at Position, m move) Judgement {
	engine := p.Next(Position{Line: at.Line})
	own, sound := m.step(ownMove, at.Line)
	if !sound {
		if v, err := algebra.Value(m.operand); err == nil && v.Sign() == 0 {
			return Judgement{Verdict: Wrong, Form: Choice, At: at, Mistake: engine.mistake(dividedByZero)}
		}
		return unsure(at)
	}
	// The move's step multiplies out as well, so that must not count in its favour.
	unmoved, _ := move{"+", expr.Int(0)}.step(ownMove, at.Line)
	_, workable := p.StepsFrom(own.result)
	if m.same(engine.move) || workable && (p.Effort(own.result)+moveEffort/2 < p.Effort(unmoved.result) || undoesFactor(at.Line, m)) {
		at.Plan = Plan{Operation: m.operation, Operand: m.operand.String(), Named: true}
		return chosen(at)
	}
	own = own.on(at.Line, p.Unknown)
	return Judgement{Verdict: Valid, Form: Detour, At: at, Mistake: own.mistake(unhelpfulMove)}
}

// undoesFactor finds dividing 3(x + 2) by 3.
func undoesFactor(line *expr.Node, m move) bool {
	for _, side := range line.Args {
		if side.Kind == expr.Mul && m.same(&move{"÷", side.Args[0]}) {
			return true
		}
	}
	return false
}
