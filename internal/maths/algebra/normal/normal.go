// Package normal rewrites an expression, in one go and exactly, in the form
// that a book prints. It reads the expression as a sum of products of powers,
// in which like things meet, and writes that sum out again.
package normal

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// Limits on the work that one expression may cost.
const (
	maxWork  = 20000 // products of two terms
	maxBits  = 34000 // of any number: a little over 10,000 digits
	maxPower = 64    // to which a sum is multiplied out
	maxIndex = 60    // of a root
)

// Simplify works numbers out, multiplies brackets out, joins like terms and
// powers, reduces radicals, rationalises denominators that are numbers, and
// gives exact logarithms and trigonometric values. Under a root, letters are
// taken as positive unless assume is AnyReal. It returns n itself if there is
// nothing to do, or if n is undefined or too big.
func Simplify(n *expr.Node, assume algebra.Assume) *expr.Node {
	return rewrite(n, rules{assume: assume, expand: true})
}

// Tidy drops 0s and 1s and joins numbers, powers and like terms. It multiplies
// no brackets out, keeps the order of terms, and assumes nothing of letters.
func Tidy(n *expr.Node) *expr.Node {
	return rewrite(n, rules{assume: algebra.AnyReal})
}

// rules are what the caller chose.
type rules struct {
	assume algebra.Assume
	expand bool
}

// pass is one rewriting. Once it has failed, its results mean nothing.
type pass struct {
	rules
	decimals  bool // the writer used decimals
	exponents bool // the writer used fractional exponents, and no roots
	brackets  []string
	work      int
	failed    bool
}

func rewrite(n *expr.Node, r rules) *expr.Node {
	var m *expr.Node
	switch {
	case n.Kind == expr.Relation, n.Kind == expr.Tuple, n.Kind == expr.List, n.Kind == expr.Matrix, n.Kind == expr.PlusMinus:
		args := make([]*expr.Node, len(n.Args))
		for i, arg := range n.Args {
			args[i] = rewrite(arg, r)
		}
		m = n.With(args...)
	case n.Has(noSingleValue):
		return n
	default:
		p := &pass{rules: r, decimals: n.Has(isDecimal), exponents: !n.HasKind(expr.Root) && n.Has(isFractionalPower)}
		if m = p.write(p.read(n)); p.failed {
			return n
		}
		if r.expand && m.Has(hasSumBelow) {
			m = inLowestTerms(m)
		}
	}
	if expr.Equal(m, n) {
		return n
	}
	return m
}

func hasSumBelow(n *expr.Node) bool {
	return n.Kind == expr.Frac && n.Args[1].Has((*expr.Node).IsSum)
}

// inLowestTerms cancels a quotient of polynomials, or makes one of a sum of
// them, if that is shorter.
func inLowestTerms(n *expr.Node) *expr.Node {
	top, bottom, err := polynomials.Quotient(n)
	if err != nil {
		return n
	}
	p := &pass{rules: rules{expand: true}}
	m := p.write(p.read(expr.New(expr.Frac, top.Node(expr.Fraction), bottom.Node(expr.Fraction))))
	if p.failed || m.Size() >= n.Size() {
		return n
	}
	return m
}

// noSingleValue reports whether n is something that does not cancel with itself.
func noSingleValue(n *expr.Node) bool {
	switch n.Kind {
	case expr.PlusMinus, expr.Dots, expr.Words, expr.Tuple, expr.Ratio:
		return true
	default:
		return n.Kind == expr.Const && n.Name == expr.Infinity.Name
	}
}

func isDecimal(n *expr.Node) bool {
	return n.IsDecimal() || n.Kind == expr.Percent
}

func (p *pass) fail() sum {
	p.failed = true
	return nil
}

// spend counts work, and reports whether the pass may go on.
func (p *pass) spend(work int) bool {
	p.work += work
	p.failed = p.failed || p.work > maxWork
	return !p.failed
}

func isFractionalPower(n *expr.Node) bool {
	return n.Kind == expr.Pow && n.Args[1].Has(func(m *expr.Node) bool { return m.Kind == expr.Frac || m.IsDecimal() })
}
