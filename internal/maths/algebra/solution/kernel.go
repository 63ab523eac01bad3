package solution

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// kernels names the parts of an expression that are no polynomial, such as |x|,
// √(x + 1), 2^x or π, so that the whole can be handled as one in those names.
type kernels struct {
	letter  string
	meaning map[string]*expr.Node
	names   map[string]string // by how the part is written
	indices map[string]int    // the least common index of the roots of each radicand
	err     error
}

// abstract writes f as one fraction in the letter and its kernels, and gives the top.
func abstract(f *expr.Node, letter string) (*kernels, algebra.Poly, error) {
	k := &kernels{letter: letter, meaning: map[string]*expr.Node{}, names: map[string]string{}, indices: map[string]int{}}
	for n := range f.All() {
		if exponent, ok := rationalExponent(n); ok && !exponent.IsInt() && mentions(n, letter) {
			radicand := n.Args[0].Bare().String()
			k.indices[radicand] = k.small(algebra.LCM(exponent.Denom(), big.NewInt(int64(max(1, k.indices[radicand])))))
		}
	}
	named := f.Rewrite(k.replace)
	if k.err != nil {
		return nil, nil, k.err
	}
	top, _, err := polynomials.Quotient(named)
	if err == nil && top.Degree() > highestDegree {
		err = algebra.ErrTooBig
	}
	return k, top, err
}

func (k *kernels) small(i *big.Int) int {
	n, ok := small(i)
	if !ok {
		k.err = algebra.ErrTooBig
	}
	return n
}

func (k *kernels) replace(n *expr.Node) *expr.Node {
	exponent, isPower := rationalExponent(n)
	switch {
	case !mentions(n, k.letter):
		if c := recognise(n); c.rational != nil {
			return c.node
		}
		return k.name(n)
	case isPower && !exponent.IsInt():
		index := k.indices[n.Args[0].Bare().String()]
		steps := new(big.Rat).Mul(exponent, big.NewRat(int64(index), 1))
		return power(k.name(root(n.Args[0].Bare(), index)), k.small(steps.Num()))
	case isPower:
		return power(n.Args[0].Rewrite(k.replace), k.small(exponent.Num()))
	case n.Kind == expr.Call && n.Name == "exp":
		return k.name(expr.New(expr.Pow, expr.E, n.Args[0]))
	case normal.IsLogarithm(n) && mentions(normal.BaseOf(n), k.letter):
		return over(ln(n.Args[0]), ln(normal.BaseOf(n))).Rewrite(k.replace)
	case n.Kind == expr.Pow, n.Kind == expr.Abs, n.Kind == expr.Call:
		return k.name(n)
	default:
		return nil
	}
}

func (k *kernels) name(n *expr.Node) *expr.Node {
	written := n.Bare().String()
	if k.names[written] == "" {
		k.names[written] = "#" + strconv.Itoa(len(k.meaning))
		k.meaning[k.names[written]] = n
	}
	return expr.Letter(k.names[written])
}

// in lists the kernels of p that hold the letter. The largest is first, since
// it may hold the others.
func (k *kernels) in(p algebra.Poly) []string {
	var names []string
	for name, n := range k.meaning {
		if mentions(n, k.letter) && polynomials.DegreeIn(p, name) > 0 {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(k.meaning[b].Size(), k.meaning[a].Size()), cmp.Compare(a, b))
	})
	return names
}

// coefficients reads p as a polynomial in one name, lowest power first.
func (k *kernels) coefficients(p algebra.Poly, name string) []*expr.Node {
	parts := make([]algebra.Poly, polynomials.DegreeIn(p, name)+1)
	for _, m := range p {
		i := polynomials.Exponent(m, name)
		m.Powers = slices.DeleteFunc(slices.Clone(m.Powers), func(q algebra.Power) bool { return q.Letter == name })
		parts[i] = append(parts[i], m)
	}
	coefficients := make([]*expr.Node, len(parts))
	for i, part := range parts {
		coefficients[i] = part.Node(expr.Fraction).Substitute(k.meaning)
	}
	return coefficients
}

// term is a constant times a product of kernels that hold the letter.
type term struct {
	constant *expr.Node
	powers   []algebra.Power
}

// terms joins the monomials of p that differ only by constants.
func (k *kernels) terms(p algebra.Poly) []term {
	var terms []term
	for _, m := range p {
		t := term{constant: expr.Fraction(m.Coefficient)}
		for _, q := range m.Powers {
			if n := k.meaning[q.Letter]; mentions(n, k.letter) {
				t.powers = append(t.powers, q)
			} else {
				t.constant = times(t.constant, power(n, q.Exponent))
			}
		}
		if i := slices.IndexFunc(terms, func(u term) bool { return slices.Equal(u.powers, t.powers) }); i >= 0 {
			terms[i].constant = plus(terms[i].constant, t.constant)
		} else {
			terms = append(terms, t)
		}
	}
	return slices.DeleteFunc(terms, func(t term) bool { return recognise(t.constant).isZero() })
}

// rationalExponent gives the power to which a Pow or a Root raises its first argument.
func rationalExponent(n *expr.Node) (*big.Rat, bool) {
	if n.Kind != expr.Pow && n.Kind != expr.Root {
		return nil, false
	}
	v, err := algebra.Value(n.Args[1])
	if err != nil || n.Kind == expr.Pow {
		return v, err == nil
	}
	if !v.IsInt() || v.Sign() <= 0 {
		return nil, false
	}
	return new(big.Rat).Inv(v), true
}
