package polynomials

import (
	"errors"
	"slices"
	"strconv"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Letters lists the variables of p in alphabetical order.
func Letters(p algebra.Poly) []string {
	var letters []string
	for _, m := range p {
		for _, power := range m.Powers {
			letters = append(letters, power.Letter)
		}
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// Exponent is the power to which a term has the letter, and 0 if it lacks it.
func Exponent(m algebra.Monomial, letter string) int {
	for _, p := range m.Powers {
		if p.Letter == letter {
			return p.Exponent
		}
	}
	return 0
}

// DegreeIn is the highest power of the letter in p.
func DegreeIn(p algebra.Poly, letter string) int {
	degree := 0
	for _, m := range p {
		degree = max(degree, Exponent(m, letter))
	}
	return degree
}

// highestDegree bounds whatever keeps a place for every power of a letter.
const highestDegree = 256

// collect gives what multiplies each power of the letter, lowest first.
func collect(p algebra.Poly, letter string) []algebra.Poly {
	coefficients := make([]algebra.Poly, DegreeIn(p, letter)+1)
	for _, m := range p {
		i := Exponent(m, letter)
		m.Powers = slices.DeleteFunc(slices.Clone(m.Powers), func(p algebra.Power) bool { return p.Letter == letter })
		coefficients[i] = append(coefficients[i], m)
	}
	return coefficients
}

// raised multiplies p by a power of the letter.
func raised(p algebra.Poly, letter string, exponent int) algebra.Poly {
	if exponent == 0 {
		return p
	}
	power := one()
	power[0].Powers = []algebra.Power{{Letter: letter, Exponent: exponent}}
	return Times(p, power)
}

// Coefficients reads n as a polynomial in one letter and gives what multiplies
// each power, lowest first. They may hold other letters, roots or anything
// else. Only rational arithmetic is done on them, so √2·√2 is not made 2.
func Coefficients(n *expr.Node, letter string) ([]*expr.Node, bool) {
	s := standIns{letter: letter, parts: map[string]*expr.Node{}, names: map[string]string{}}
	p, err := algebra.Expand(n.Rewrite(s.hide))
	if err != nil || DegreeIn(p, letter) > highestDegree {
		return nil, false
	}
	var coefficients []*expr.Node
	for _, c := range collect(p, letter) {
		coefficients = append(coefficients, c.Node(expr.Fraction).Substitute(s.parts))
	}
	return coefficients, true
}

// standIns gives a letter to each part that is free of one letter and is no polynomial.
type standIns struct {
	letter string
	parts  map[string]*expr.Node // by stand-in
	names  map[string]string     // by the part as printed
}

func (s standIns) hide(n *expr.Node) *expr.Node {
	switch n.Kind {
	case expr.Num, expr.Var, expr.Neg, expr.Add, expr.Sub, expr.Mul:
		return nil
	case expr.Div, expr.Frac:
		if s.opaque(n.Args[1]) {
			return expr.Beside(n.Args[0].Rewrite(s.hide), s.name(expr.New(expr.Frac, expr.Int(1), n.Args[1])))
		}
		return nil
	case expr.Pow:
		if n.Args[1].IsWhole() {
			return nil
		}
	case expr.Relation, expr.Tuple, expr.Words, expr.List, expr.PlusMinus:
		return n
	}
	if s.opaque(n) {
		return s.name(n)
	}
	return n
}

func (s standIns) opaque(n *expr.Node) bool {
	if slices.Contains(n.Letters(), s.letter) {
		return false
	}
	_, err := algebra.Value(n)
	return errors.Is(err, algebra.ErrBeyond)
}

func (s standIns) name(part *expr.Node) *expr.Node {
	part = part.Bare()
	printed := part.String()
	if s.names[printed] == "" {
		name := "#" + strconv.Itoa(len(s.names))
		s.names[printed], s.parts[name] = name, part
	}
	return expr.Letter(s.names[printed])
}
