package solve

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	unhelpfulMove     = wording.Rule("move-does-not-undo")
	scaledByTheLetter = wording.Rule("scaled-by-the-letter")
)

// judgePart gives credit to something that is not the whole next line but does
// answer the question that was asked: the part to do first, its value, a common
// denominator, or one side after a move.
func (p *Problem) judgePart(at Position, claim *expr.Node) (Judgement, bool) {
	next, stage := p.Next(at), &p.stages[at.Stage]
	if next.Move != nil && !isStatement(claim) {
		return p.judgeAboutMove(at, next, claim)
	}
	if part := partLike(at.Line, claim); part != nil && next.Choice {
		if _, ready := arithmetic.Calculation(part); ready && (!part.IsNumeral() || writtenAlike(part, next.Focus)) {
			at.Plan = Plan{Part: part.String()}
			return chosen(at), true
		}
	}
	if !next.Choice && next.Accepts != nil && next.Accepts(claim) {
		at.Plan.Named = true
		return chosen(at), true
	}
	if isStatement(claim) || stage.Finished == nil {
		return Judgement{}, false
	}
	if !isStatement(next.Focus) && stage.Equal(claim, next.Focus) == algebra.Yes {
		if writtenAlike(claim, next.Focus) {
			at.Plan.Named = true
			return chosen(at), true
		}
		return p.arrive(at, next.Put(claim), Line), true
	}
	return p.judgeRewrittenPart(at, next, claim)
}

func isStatement(n *expr.Node) bool {
	return n.Kind == expr.Relation || n.Kind == expr.List || n.Kind == expr.Tuple || n.Kind == expr.Words
}

// judgeRewrittenPart takes 2/4 for the 1/2 of a sum, or 3x + 6 for any 3(x + 2) in the line.
func (p *Problem) judgeRewrittenPart(at Position, next step.Step, claim *expr.Node) (Judgement, bool) {
	stage := &p.stages[at.Stage]
	for part := range at.Line.All() {
		operand := next.ByOperand && (part == next.A || part == next.B)
		inQuestion := claim.HasKind(expr.Var) || operand || !part.IsNumeral() && !next.Choice && stage.Relate != nil
		if inQuestion && part != at.Line && len(part.Args) > 0 && !isStatement(part) && !expr.Equal(part, claim) && stage.Equal(part, claim) == algebra.Yes {
			// 3x(2x) for 6x² + 3x has lost a term, though it is also the first term rewritten.
			if claim.HasKind(expr.Var) && next.Explain(func(faulty *expr.Node) bool { return expr.Equal(faulty, claim) }) != nil {
				break
			}
			j := p.arrive(at, at.Line.Replace(part, claim), Line)
			j.At.Plan.Named = operand && p.Next(j.At).ByOperand
			return j, true
		}
	}
	if p.isIngredient(at, next, claim) {
		return Judgement{Verdict: Valid, Form: Calculation, At: at}, true
	}
	if stage.Relate == nil || !claim.HasKind(expr.Var) || isStatement(next.Focus) {
		return Judgement{}, false
	}
	mistake := next.Explain(func(faulty *expr.Node) bool { return stage.Equal(faulty, claim) == algebra.Yes })
	return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: mistake}, true
}

// isIngredient finds one of the like terms, or one of the products, in a step on a polynomial.
// What a faulty rule gives is no ingredient, even where it is also a term.
func (p *Problem) isIngredient(at Position, next step.Step, claim *expr.Node) bool {
	same := func(n *expr.Node) bool { return p.stages[at.Stage].Equal(n, claim) == algebra.Yes }
	if !next.Focus.HasKind(expr.Var) || isStatement(next.Focus) || next.Explain(same) != nil {
		return false
	}
	return slices.ContainsFunc(slices.Concat(next.Focus.Terms(), next.Result.Terms()), func(t expr.Term) bool { return same(t.Signed()) })
}

func (p *Problem) judgeAboutMove(at Position, next step.Step, claim *expr.Node) (Judgement, bool) {
	if next.Accepts != nil && next.Accepts(claim) {
		return p.judgeMove(at, step.Move{Operation: "×", Operand: claim}), true
	}
	// "-5" can be short for "subtract 5".
	if size, negative := claim.WithoutMinus(); negative {
		if m := (step.Move{Operation: "-", Operand: size}); m.Same(next.Move) || size.HasKind(expr.Var) {
			return p.judgeMove(at, m), true
		}
	}
	isSide := slices.ContainsFunc(next.After.Args, func(side *expr.Node) bool { return algebra.Same(side, claim) == algebra.Yes })
	return Judgement{Verdict: Valid, Form: Calculation, At: at}, isSide && p.After(next).Stage == at.Stage
}

func chosen(at Position) Judgement {
	return Judgement{Verdict: Valid, Form: Choice, At: at}
}

// judgeMove marks what a learner says they would do to both sides. Any move
// that leaves less to do becomes the plan.
func (p *Problem) judgeMove(at Position, m step.Move) Judgement {
	on := func(line *expr.Node) Position { return Position{Line: line, Stage: at.Stage} }
	planned := at
	planned.Plan = Plan{Operation: m.Operation, Operand: m.Operand.String(), Named: true}
	engine := p.Next(on(at.Line))
	if m.Same(engine.Move) {
		return chosen(planned)
	}
	own, sound := m.Step(step.OwnMove, at.Line)
	if !sound {
		if v, err := algebra.Value(m.Operand); err == nil && v.Sign() == 0 {
			return Judgement{Verdict: Wrong, Form: Choice, At: at, Mistake: engine.Mistake(dividedByZero)}
		}
		if (m.Operation == "÷" || m.Operation == "×") && engine.Letter != "" && slices.Contains(m.Operand.Letters(), engine.Letter) {
			return Judgement{Verdict: Valid, Form: Detour, At: at, Mistake: engine.Mistake(scaledByTheLetter)}
		}
		return unsure(at)
	}
	// The move's step multiplies out as well, so that must not count in its favour.
	before := at.Line
	if unmoved, ok := (step.Move{Operation: "+", Operand: expr.Int(0)}).Step(step.OwnMove, at.Line); ok {
		before = unmoved.Result
	}
	if _, workable := p.StepsFrom(on(own.Result)); workable && (p.Effort(on(own.Result))+step.MoveEffort/2 < p.Effort(on(before)) || undoesFactor(at.Line, m)) {
		return chosen(planned)
	}
	return Judgement{Verdict: Valid, Form: Detour, At: at, Mistake: own.On(at.Line, engine.Letter).Mistake(unhelpfulMove)}
}

// undoesFactor finds dividing 3(x + 2) by 3.
func undoesFactor(line *expr.Node, m step.Move) bool {
	for _, side := range line.Args {
		if side.Kind == expr.Mul && m.Same(&step.Move{Operation: "÷", Operand: side.Args[0]}) {
			return true
		}
	}
	return false
}
