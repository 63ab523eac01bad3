package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// term is a constant times a core, which holds the letter: 3 and √x for 3√x.
// A constant term has no core.
type term struct{ k, core *expr.Node }

func (p *problem) terms(side *expr.Node) []term {
	var all []term
	for _, t := range side.Bare().Terms() {
		if own := p.termOf(t.Node); t.Minus {
			all = append(all, term{negated(own.k), own.core})
		} else if !own.k.Is(0) {
			all = append(all, own)
		}
	}
	return all
}

func (p *problem) termOf(n *expr.Node) term {
	switch {
	case !hasLetter(n):
		return term{k: n.Bare()}
	case n.Kind == expr.Neg:
		t := p.termOf(n.Args[0])
		return term{negated(t.k), t.core}
	case n.Kind == expr.Mul:
		a, b := p.termOf(n.Args[0]), p.termOf(n.Args[1])
		t := term{p.product(a.k, b.k), a.core}
		if a.core == nil {
			t.core = b.core
		} else if b.core != nil {
			t.core = expr.Beside(a.core, b.core)
		}
		return t
	case isQuotient(n) && !hasLetter(n.Args[1]):
		t := p.termOf(n.Args[0])
		return term{p.quotient(t.k, n.Args[1].Bare()), t.core}
	default:
		return term{expr.Int(1), n.Bare()}
	}
}

func (t term) node() *expr.Node {
	size, minus := t.k.WithoutMinus()
	var n *expr.Node
	switch {
	case t.core == nil:
		return t.k
	case size.Is(1):
		n = t.core
	case size.HasKind(expr.Call) && !t.core.HasKind(expr.Call):
		n = expr.Beside(t.core, size)
	default:
		n = expr.Beside(size, t.core)
	}
	if minus {
		return expr.Negate(n)
	}
	return n
}

// sum writes terms as a side.
func sum(terms []term) *expr.Node {
	var written []expr.Term
	for _, t := range terms {
		n := t.node()
		switch {
		case t.k.Is(0):
		case n.IsSum():
			for _, inner := range n.Bare().Terms() {
				written = append(written, expr.TermOf(inner.Signed()))
			}
		default:
			written = append(written, expr.TermOf(n))
		}
	}
	return expr.Sum(written)
}

// added puts one more term with others, joining it to one that is like it.
func (p *problem) added(terms []term, t term) []term {
	terms = slices.Clone(terms)
	for i, old := range terms {
		if t.core == nil && old.core == nil && (isRational(t.k) && isRational(old.k) || old.k.Kind == expr.PlusMinus) ||
			t.core != nil && old.core != nil && expr.Equal(t.core, old.core) {
			terms[i].k = p.total(old.k, t.k)
			return slices.DeleteFunc(terms, func(t term) bool { return t.k.Is(0) })
		}
	}
	return append(terms, t)
}

// cores lists the different cores of a relation's terms.
func (p *problem) cores(line *expr.Node) []*expr.Node {
	var all []*expr.Node
	for _, side := range line.Args {
		for _, t := range p.terms(side) {
			if t.core != nil {
				all = append(all, t.core)
			}
		}
	}
	return distinct(all)
}

// onLeft gives the terms of a relation as if all were moved to its left.
func (p *problem) onLeft(line *expr.Node) []term {
	var all []term
	for _, t := range p.terms(line.Args[0]) {
		all = p.added(all, t)
	}
	for _, t := range p.terms(line.Args[1]) {
		all = p.added(all, term{negated(t.k), t.core})
	}
	return all
}

// worked gives a calculation's result if that is rational, and otherwise the calculation.
func (p *problem) worked(calculation *expr.Node) *expr.Node {
	if v, err := algebra.Value(calculation); err == nil {
		return p.write(v)
	}
	return calculation
}

func (p *problem) total(a, b *expr.Node) *expr.Node {
	switch {
	case a.Kind == expr.PlusMinus && len(a.Args) == 1:
		return a.With(b, a.Args[0])
	case a.Kind == expr.PlusMinus:
		return a.With(p.total(a.Args[0], b), a.Args[1])
	default:
		return p.worked(sum([]term{{k: a}, {k: b}}))
	}
}

func (p *problem) product(a, b *expr.Node) *expr.Node {
	if size, minus := a.WithoutMinus(); minus {
		return negated(p.product(size, b))
	}
	switch {
	case a.Is(1):
		return b
	case b.Is(1):
		return a
	case isRational(b) && !isRational(a):
		return p.product(b, a)
	default:
		return p.worked(expr.Beside(a, b))
	}
}

func (p *problem) quotient(a, b *expr.Node) *expr.Node {
	if size, minus := b.WithoutMinus(); minus {
		return p.quotient(negated(a), size)
	}
	if size, minus := a.WithoutMinus(); minus {
		return negated(p.quotient(size, b))
	}
	switch {
	case b.Is(1), a.Is(0):
		return a
	case expr.Equal(a, b):
		return expr.Int(1)
	case a.Kind == expr.PlusMinus && len(a.Args) == 1:
		return a.With(p.quotient(a.Args[0], b))
	default:
		return p.worked(expr.New(expr.Frac, a, b))
	}
}

// negated is the opposite of n, with no double minus.
func negated(n *expr.Node) *expr.Node {
	if size, minus := n.WithoutMinus(); minus {
		return size
	}
	switch {
	case n.Is(0), n.Kind == expr.PlusMinus && len(n.Args) == 1:
		return n
	case n.Kind == expr.PlusMinus:
		return n.With(negated(n.Args[0]), n.Args[1])
	case n.IsSum():
		var terms []expr.Term
		for _, t := range n.Bare().Terms() {
			terms = append(terms, expr.TermOf(negated(t.Signed())))
		}
		return expr.Sum(terms)
	default:
		return expr.Negate(n)
	}
}

func isRational(n *expr.Node) bool {
	_, err := algebra.Value(n)
	return err == nil
}

func isQuotient(n *expr.Node) bool { return n.Kind == expr.Frac || n.Kind == expr.Div }

func isNegative(n *expr.Node) bool {
	sign, sure := algebra.Sign(n)
	return sure && sign < 0
}

func simplest(n *expr.Node) *expr.Node {
	if hasLetter(n) {
		return normal.Simplify(n, algebra.AnyReal)
	}
	return solution.Simplest(n)
}
