package simplify

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// expressionIn is the one expression of a request that asks for nothing but the things understood.
func expressionIn(r *task.Request, understood ...string) *expr.Node {
	const fewWords = 8
	subject, given := r.Subject()
	if subject == nil || len(given) > 0 || subject.Kind == expr.Relation || r.Strange > fewWords || !r.AsksOnly(understood...) {
		return nil
	}
	return subject
}

// singleBase uses the laws of exponents, and leaves the base and the power as they are.
func singleBase(r *task.Request) *task.Task {
	subject := expressionIn(r, "single-base")
	if subject == nil || !r.Mentions("single-base") {
		return nil
	}
	c := &search{manner: manner{assume: r.Assume}}
	isTerm := func(n *expr.Node) bool { return n.Kind == expr.Mul || n.Kind == expr.Div || n.Kind == expr.Frac }
	law := anywhere(func(n *expr.Node) (step.Step, bool) {
		switch {
		case n.Kind == expr.Pow:
			return firstOf(n, plainExponent, c.powerOfPower, c.exponentOnly)
		case isTerm(n):
			return firstOf(n, oneBase, func(n *expr.Node) (step.Step, bool) {
				return joinPair(n, func(a, b *expr.Node, _ bool) bool { return sameBase(a, b) })
			})
		default:
			return none()
		}
	})
	positive := func(line *expr.Node) (step.Step, bool) {
		s, ok := c.negativeExponent(line)
		return s, ok && r.Mentions("positive-exponent")
	}
	stage := byRules(subject, r.Assume, law, positive)
	settled := stage.Finished
	stage.Finished = func(line *expr.Node) bool {
		p := productOf(line)
		return len(without(p.factors(), func(f *expr.Node) bool { return f.Is(1) })) <= 1 && settled(line) || isTerm(line) && c.finished(line)
	}
	next := stage.Next
	stage.Next = func(line *expr.Node) (step.Step, bool) { return firstOf(line, next, c.next) }
	return rewriting("exponent-laws", stage)
}

func (c *search) exponentOnly(n *expr.Node) (step.Step, bool) {
	s, ok := c.visit(n.Args[1])
	return then(s, func(m *expr.Node) *expr.Node { return n.With(n.Args[0], m) }), ok
}

// rootNotation goes between root signs and rational exponents.
func rootNotation(r *task.Request) *task.Task {
	subject := expressionIn(r, "radical", "rational-exponent", "exponential-form")
	if subject == nil {
		return nil
	}
	m := manner{assume: r.Assume, negativeExponents: true}
	_, hasExponent := anywhere(exponentAsRadical)(subject)
	switch {
	case r.Mentions("rational-exponent", "exponential-form") && subject.HasKind(expr.Root) && !r.AsForm("radical"):
		stage := byRules(subject, r.Assume, anywhere(radicalAsExponent))
		if _, single := radicalAsExponent(row(productOf(subject).rest().factors())); !single {
			stage = startingWith(m.stage(subject, nil), anywhere(radicalAsExponent))
		}
		return rewriting("rational-exponents", stage)
	case r.Mentions("radical") && hasExponent && r.Says("simplify") && isArithmetic(subject):
		return rewriting("rational-exponents", Stage(subject, nil, r.Assume))
	case r.Mentions("radical") && hasExponent:
		return rewriting("rational-exponents", byRules(subject, r.Assume, anywhere(exponentAsRadical)))
	default:
		return nil
	}
}
