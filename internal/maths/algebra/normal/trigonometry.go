package normal

import (
	"math/big"
	"strings"

	"meno/internal/maths/expr"
)

// Angles with exact values are counted in twelfths of π, which is 15°.
const (
	rightAngle = 6
	halfTurn   = 12
)

var oneDegree = atom(opaque, &expr.Node{Kind: expr.Degrees, Args: []*expr.Node{expr.Int(1)}}, nil)

// degrees reads an angle as a multiple of 1°, so that 180° - 30° is 150°.
func (p *pass) degrees(n *expr.Node) sum {
	if v, ok := p.read(n.Args[0]).rational(); ok {
		return p.product(number(v), oneDegree.sum())
	}
	return atom(opaque, n, nil).sum()
}

// trigonometric gives the exact value of one of the six functions or their inverses, if it has one.
func (p *pass) trigonometric(n *expr.Node) (sum, bool) {
	name, inverse := strings.CutPrefix(n.Name, "arc")
	top, _ := ratio(name, number(one), number(one))
	switch {
	case top == nil:
		return nil, false
	case n.HasKind(expr.Var) && (inverse || !strings.HasPrefix(n.Args[0].Name, "arc")):
		return nil, false
	case inverse:
		return p.angleWith(name, p.read(n.Args[0]))
	}
	sine, cosine, ok := p.onUnitCircle(p.read(n.Args[0]))
	if !ok {
		return nil, false
	}
	return p.quotient(ratio(name, sine, cosine)), true
}

// ratio gives a function as a quotient of the sine, the cosine and 1. Other names give 0/0.
func ratio(name string, sine, cosine sum) (top, bottom sum) {
	switch name {
	case "sin":
		return sine, number(one)
	case "cos":
		return cosine, number(one)
	case "tan":
		return sine, cosine
	case "cot":
		return cosine, sine
	case "sec":
		return number(one), cosine
	case "csc":
		return number(one), sine
	default:
		return nil, nil
	}
}

func (p *pass) quotient(top, bottom sum) sum {
	return p.opened(p.product(top, p.power(bottom, minusOne)))
}

// onUnitCircle gives the sine and cosine of a multiple of 15°, or of an angle given by an inverse function.
func (p *pass) onUnitCircle(angle sum) (sine, cosine sum, ok bool) {
	if k, ok := twelfths(angle); ok {
		return p.sine(k), p.sine(k + rightAngle), true
	}
	f, ok := angle.lone()
	if !ok || !f.exponent.is(one) || f.node.Kind != expr.Call {
		return nil, nil, false
	}
	x := p.read(f.node.Args[0])
	square := p.distribute(x, x)
	switch rest := total(number(one), square.scaled(minusOne)); {
	case f.node.Name == "arctan":
		cosine = p.power(total(number(one), square), big.NewRat(-1, 2))
		return p.product(x, cosine), cosine, true
	case signOf(p.write(rest)) < 0:
		return nil, nil, false
	case f.node.Name == "arcsin":
		return x, p.power(rest, half), true
	default:
		return p.power(rest, half), x, f.node.Name == "arccos"
	}
}

func twelfths(angle sum) (int64, bool) {
	k := new(big.Rat)
	for _, t := range angle {
		f, ok := sum{{one, t.factors}}.lone()
		switch {
		case ok && f.exponent.is(one) && f.class == pi:
			k.Add(k, new(big.Rat).Mul(t.coefficient, big.NewRat(halfTurn, 1)))
		case ok && f.exponent.is(one) && f.key == oneDegree.key:
			k.Add(k, new(big.Rat).Mul(t.coefficient, big.NewRat(halfTurn, 180)))
		default:
			return 0, false
		}
	}
	return new(big.Int).Mod(k.Num(), big.NewInt(2*halfTurn)).Int64(), k.IsInt()
}

// sine gives the sine of k twelfths of π, for k from minus a whole turn upwards.
func (p *pass) sine(k int64) sum {
	k = (k + 2*halfTurn) % (2 * halfTurn)
	surd := func(radicand, over int64) sum {
		return p.power(number(big.NewRat(radicand, 1)), half).scaled(big.NewRat(1, over))
	}
	switch {
	case k >= halfTurn:
		return p.sine(k - halfTurn).scaled(minusOne)
	case k > rightAngle:
		return p.sine(halfTurn - k)
	case k == 1:
		return total(surd(6, 4), surd(2, -4))
	case k == 5:
		return total(surd(6, 4), surd(2, 4))
	default: // √0/2, √1/2, √2/2, √3/2, √4/2
		return surd(map[int64]int64{0: 0, 2: 1, 3: 2, 4: 3, 6: 4}[k], 2)
	}
}

// angleWith finds the principal angle at which a function has the value.
// Books differ on the angles of negative secants, cosecants and cotangents.
func (p *pass) angleWith(name string, value sum) (sum, bool) {
	first, last := int64(0), int64(rightAngle)
	switch name {
	case "sin", "tan":
		first = -rightAngle
	case "cos":
		last = halfTurn
	}
	for k := first; k <= last && value.isSurd(); k++ {
		top, bottom := ratio(name, p.sine(k), p.sine(k+rightAngle))
		if len(bottom) > 0 && p.distribute(value, bottom).key() == top.key() {
			return p.product(number(big.NewRat(k, halfTurn)), constant(expr.Pi).sum()), true
		}
	}
	return nil, false
}
