package normal

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// class is a kind of base. A product is written in this order.
type class uint8

const (
	numeral   class = iota // a prime under a root, or any number under a letter exponent
	pi                     // π
	letter                 // x
	euler                  // e
	bracket                // a sum or a product that stays whole
	opaque                 // a function's value, or anything else
	imaginary              // i
)

// base is something that a power is taken of. Bases are the same if their keys are.
type base struct {
	class class
	key   string
	place int // of a bracket among those met, so that a product keeps their order
	node  *expr.Node
	inner sum // the value of a numeral or a bracket, or what an absolute value holds
}

type factor struct {
	base
	exponent sum
}

// term is a coefficient other than 0, times powers of different bases in order.
type term struct {
	coefficient *big.Rat
	factors     []factor
}

// sum is terms of which no two are alike. Zero has none.
type sum []term

var (
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
	half     = big.NewRat(1, 2)
)

func number(v *big.Rat) sum {
	if v.Sign() == 0 {
		return nil
	}
	return sum{{coefficient: v}}
}

func atom(c class, n *expr.Node, inner sum) base {
	return base{class: c, key: n.String(), node: n.Bare(), inner: inner}
}

func (b base) to(exponent sum) sum {
	if len(exponent) == 0 {
		return number(one)
	}
	return sum{{one, []factor{{b, exponent}}}}
}

func (b base) sum() sum {
	return b.to(number(one))
}

func (b base) compare(o base) int {
	return cmp.Or(cmp.Compare(b.class, o.class), cmp.Compare(b.place, o.place), cmp.Compare(b.key, o.key))
}

// rational returns the sum's value if it is a plain number.
func (s sum) rational() (*big.Rat, bool) {
	if len(s) == 0 {
		return new(big.Rat), true
	}
	return s[0].coefficient, len(s) == 1 && len(s[0].factors) == 0
}

func (s sum) is(v *big.Rat) bool {
	r, ok := s.rational()
	return ok && r.Cmp(v) == 0
}

// lone returns the sum's factor if it has nothing else.
func (s sum) lone() (factor, bool) {
	if len(s) != 1 || len(s[0].factors) != 1 || s[0].coefficient.Cmp(one) != 0 {
		return factor{}, false
	}
	return s[0].factors[0], true
}

// key is the same for like terms and for no others.
func (t term) key() string {
	var key strings.Builder
	for _, f := range t.factors {
		key.WriteString("{" + f.key + "}^{" + f.exponent.key() + "}")
	}
	return key.String()
}

func (s sum) key() string {
	keys := make([]string, len(s))
	for i, t := range s {
		keys[i] = t.coefficient.RatString() + t.key()
	}
	slices.Sort(keys)
	return strings.Join(keys, "+")
}

// total joins like terms, each where it first stood.
func total(sums ...sum) sum {
	var s sum
	places := map[string]int{}
	for _, t := range slices.Concat(sums...) {
		key := t.key()
		if i, ok := places[key]; ok {
			s[i].coefficient = new(big.Rat).Add(s[i].coefficient, t.coefficient)
			continue
		}
		places[key] = len(s)
		s = append(s, t)
	}
	return slices.DeleteFunc(s, func(t term) bool { return t.coefficient.Sign() == 0 })
}

// scaled multiplies every coefficient by a number other than 0.
func (s sum) scaled(by *big.Rat) sum {
	scaled := make(sum, len(s))
	for i, t := range s {
		scaled[i] = term{new(big.Rat).Mul(t.coefficient, by), t.factors}
	}
	return scaled
}

func (t term) has(test func(factor) bool) bool {
	return slices.ContainsFunc(t.factors, test)
}

func (s sum) has(test func(factor) bool) bool {
	return slices.ContainsFunc(s, func(t term) bool { return t.has(test) })
}

// split parts a term into the factors that pass the test and all the rest.
func (t term) split(test func(factor) bool) (passed []factor, rest term) {
	rest.coefficient = t.coefficient
	for _, f := range t.factors {
		if test(f) {
			passed = append(passed, f)
		} else {
			rest.factors = append(rest.factors, f)
		}
	}
	return passed, rest
}

func (f factor) varies() bool {
	return f.node.HasKind(expr.Var) || f.exponent.has(factor.varies)
}

func (f factor) isImaginary() bool {
	return f.node.Has(func(n *expr.Node) bool { return n.Kind == expr.Const && n.Name == expr.I.Name })
}

// below reports whether the factor is written in the denominator.
func (f factor) below() bool {
	e, ok := f.exponent.rational()
	return ok && e.Sign() < 0
}

// content is the positive number that leaves whole coefficients with no common factor.
func (s sum) content() *big.Rat {
	top, bottom := new(big.Int), big.NewInt(1)
	for _, t := range s {
		top.GCD(nil, nil, top, t.coefficient.Num())
		common := new(big.Int).GCD(nil, nil, bottom, t.coefficient.Denom())
		bottom.Mul(bottom.Quo(bottom, common), t.coefficient.Denom())
	}
	return new(big.Rat).SetFrac(top, bottom)
}
