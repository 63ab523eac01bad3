package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	moveTerms      = wording.Rule("move-other-terms")
	clearDivisor   = wording.Rule("clear-the-divisor")
	divideFactors  = wording.Rule("divide-by-other-factors")
	undoPower      = wording.Rule("undo-power-or-root")
	tidyOtherSide  = wording.Rule("tidy-the-other-side")
	partlyScaled   = wording.Rule("part-of-a-side-scaled")
	factorTaken    = wording.Rule("factor-subtracted")
	notUndone      = wording.Rule("multiplied-instead-of-divided")
	dividedWrongly = wording.Rule("formula-upside-down")
)

// undo takes off the outermost thing that is done to a letter that appears once.
func (l *literal) undo(line, own, other *expr.Node) (step.Step, bool) {
	switch top, bottom := fractionOf(own); {
	case own.Kind == expr.Var:
		return step.Change(tidyOtherSide, line, equals(own, normal.Simplify(other, algebra.Positive))), true
	case own.IsSum():
		return l.withoutOtherTerms(line, own, other), true
	case len(bottom) > 0:
		by := product(bottom)
		s := moved(clearDivisor, line, equals(product(top), normal.Tidy(expr.New(expr.Mul, by, other))), step.Move{Operation: "×", Operand: by})
		s.Slips = func() []step.Slip { return partly(s.Result.Args[0], expr.Mul, other, by) }
		return s, true
	case len(top) > 1:
		return l.withoutOtherFactors(line, top, other), true
	case own.Kind == expr.Pow && own.Args[1].IsWhole():
		return step.Change(undoPower, line, equals(own.Args[0].Bare(), expr.New(expr.Root, other, own.Args[1]))), true
	case own.Kind == expr.Root && own.Args[1].IsWhole():
		return step.Change(undoPower, line, equals(own.Args[0].Bare(), normal.Tidy(expr.New(expr.Pow, other, own.Args[1])))), true
	default:
		return step.Step{}, false
	}
}

func moved(rule *step.Rule, line, result *expr.Node, move step.Move) step.Step {
	s := step.Change(rule, line, result)
	s.Move, s.A = &move, move.Operand
	return s
}

func (l *literal) split(terms []expr.Term) (with, without []expr.Term) {
	for _, t := range terms {
		if t.Node.Is(0) {
			continue
		}
		if has(t.Node, l.letter) {
			with = append(with, t)
		} else {
			without = append(without, t)
		}
	}
	return with, without
}

func opposites(terms []expr.Term) []expr.Term {
	var negated []expr.Term
	for _, t := range terms {
		size := expr.TermOf(t.Node)
		negated = append(negated, expr.Term{Minus: t.Minus == size.Minus, Node: size.Node})
	}
	return negated
}

func (l *literal) withoutOtherTerms(line, own, other *expr.Node) step.Step {
	with, without := l.split(own.Terms())
	_, kept := l.split(other.Terms())
	move := step.Move{Operation: "-", Operand: expr.Sum(without)}
	if size, negative := move.Operand.WithoutMinus(); negative {
		move = step.Move{Operation: "+", Operand: size}
	}
	s := moved(moveTerms, line, equals(expr.Sum(with), joined(expr.Sum(slices.Concat(kept, opposites(without))))), move)
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(signKept, equals(expr.Sum(with), expr.Sum(slices.Concat(kept, without))))}
	}
	return s
}

func (l *literal) withoutOtherFactors(line *expr.Node, factors []*expr.Node, other *expr.Node) step.Step {
	i := slices.IndexFunc(factors, func(n *expr.Node) bool { return has(n, l.letter) })
	own, by := factors[i].Bare(), normal.Tidy(product(slices.Delete(slices.Clone(factors), i, i+1)))
	s := moved(divideFactors, line, equals(own, quotient(other, by)), step.Move{Operation: "÷", Operand: by})
	s.Slips = func() []step.Slip {
		return append(partly(own, expr.Frac, other, by),
			step.Slipped(factorTaken, equals(own, expr.New(expr.Sub, other, by))),
			step.Slipped(notUndone, equals(own, expr.New(expr.Mul, other, by))),
			step.Slipped(dividedWrongly, equals(own, expr.New(expr.Frac, by, other))))
	}
	return s
}

// partly lists the slips of multiplying or dividing just one term of the other side.
func partly(own *expr.Node, operation expr.Kind, other, by *expr.Node) []step.Slip {
	var slips []step.Slip
	for i := range other.Terms() {
		terms := other.Terms()
		terms[i].Node = expr.New(operation, terms[i].Node, by)
		slips = append(slips, step.Slipped(partlyScaled, equals(own, expr.Sum(terms))))
	}
	return slips
}

// fractionOf lists what a term multiplies by and what it divides by.
func fractionOf(n *expr.Node) (top, bottom []*expr.Node) {
	switch n.Kind {
	case expr.Neg:
		top, bottom = fractionOf(n.Args[0])
		return append([]*expr.Node{expr.Int(-1)}, top...), bottom
	case expr.Mul:
		top, bottom = fractionOf(n.Args[0])
		moreTop, moreBottom := fractionOf(n.Args[1])
		return append(top, moreTop...), append(bottom, moreBottom...)
	case expr.Frac, expr.Div:
		top, bottom = fractionOf(n.Args[0])
		return top, append(bottom, n.Args[1].Bare())
	default:
		if n.Is(1) {
			return nil, nil
		}
		return []*expr.Node{n}, nil
	}
}

func product(factors []*expr.Node) *expr.Node {
	switch {
	case len(factors) == 0:
		return expr.Int(1)
	case len(factors) == 1:
		return factors[0].Bare()
	case expr.Equal(factors[0], expr.Int(-1)):
		return expr.Negate(product(factors[1:]))
	default:
		return expr.Beside(product(factors[:len(factors)-1]), factors[len(factors)-1])
	}
}

// joined collects like terms, if there are any.
func joined(sum *expr.Node) *expr.Node {
	if p, err := algebra.Expand(sum); err == nil && (len(p) < len(sum.Terms()) || len(p) == len(sum.Terms()) && slices.ContainsFunc(sum.Terms(), hasBrackets)) {
		return p.Node(step.WriterFor(sum))
	}
	return sum
}

func hasBrackets(t expr.Term) bool { return t.Node.Has((*expr.Node).IsSum) }

// quotient divides term by term where that leaves no fractions, and writes one fraction otherwise.
func quotient(top, bottom *expr.Node) *expr.Node {
	if p, err := algebra.Expand(expr.New(expr.Frac, top, bottom)); err == nil && polynomials.Equal(p, whole(p)) {
		return p.Node(expr.Fraction)
	}
	if _, negative := bottom.Terms()[0].Node.WithoutMinus(); negative {
		top, bottom = negated(top), negated(bottom)
	}
	if top.IsSum() && !top.HasKind(expr.Frac) {
		return expr.New(expr.Frac, top, bottom)
	}
	return normal.Tidy(expr.New(expr.Frac, top, bottom))
}

// negated changes the sign of each term, and starts with a positive one where turning the sum round allows.
func negated(sum *expr.Node) *expr.Node {
	terms := opposites(sum.Terms())
	if terms[0].Minus {
		slices.Reverse(terms)
	}
	return expr.Sum(terms)
}
