package simplify

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// expressionIn is the one expression of a request that asks for nothing but the things understood.
func expressionIn(r *task.Request, understood ...string) *expr.Node {
	const fewWords = 8
	subject, given := withoutWordsAsNumbers(r).Subject()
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
	m := manner{assume: r.Assume}
	rules := []rule{anywhere(m.afresh((*search).lawOfExponents))}
	if r.Mentions("positive-exponent") {
		rules = append(rules, m.afresh((*search).negativeExponent))
	}
	stage := byRules(subject, r.Assume, rules...)
	next, settled := stage.Next, stage.Finished
	stage.Next = func(line *expr.Node) (step.Step, bool) { return firstOf(line, next, m.next) }
	stage.Finished = func(line *expr.Node) bool {
		factors := without(productOf(line).factors(), func(f *expr.Node) bool { return f.Is(1) })
		return len(factors) <= 1 && settled(line) || len(factors) > 1 && m.finished(line)
	}
	return rewriting("exponent-laws", stage)
}

// lawOfExponents joins powers and simplifies exponents, but never opens a base.
func (c *search) lawOfExponents(n *expr.Node) (step.Step, bool) {
	switch n.Kind {
	case expr.Pow:
		if s, ok := firstOf(n, plainExponent, c.powerOfPower); ok {
			return s, true
		}
		s, ok := c.visit(n.Args[1])
		return then(s, func(m *expr.Node) *expr.Node { return n.With(n.Args[0], m) }), ok
	case expr.Mul, expr.Div, expr.Frac:
		if s, ok := oneBase(n); ok {
			return s, true
		}
		return joinPair(n, func(a, b *expr.Node, _ bool) bool { return sameBase(a, b) })
	default:
		return none()
	}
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
