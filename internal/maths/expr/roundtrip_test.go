package expr_test

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func TestPrintingThenReadingIsTheIdentity(t *testing.T) {
	seen := map[expr.Kind]bool{}
	mathstest.Check(t, func(t *rapid.T) {
		for range 4 {
			n := drawer{t}.statement()
			for part := range n.All() {
				seen[part.Kind] = true
			}
			if printed, back, err := roundTrip(n); printed != "" {
				t.Fatalf("%s came back as %v, %v", printed, back, err)
			}
		}
	})
	for kind := expr.Num; kind <= expr.Dots; kind++ {
		if !seen[kind] {
			t.Errorf("no node of kind %d was drawn", kind)
		}
	}
}

// roundTrip returns the spelling of n that does not read back as n, if there is one.
func roundTrip(n *expr.Node) (string, *expr.Node, error) {
	roomy := expr.Limits{Chars: 1 << 20, Depth: 1 << 10, Digits: expr.DefaultLimits.Digits}
	for _, printed := range []string{n.String(), n.LaTeX()} {
		if back, err := expr.Parse(printed, roomy); err != nil || !expr.Equal(back, n) {
			return printed, back, err
		}
	}
	return "", nil, nil
}

// drawer draws maths of every kind.
type drawer struct{ t *rapid.T }

type shape = func() *expr.Node

func pick[T any](d drawer, choices ...T) T {
	return choices[rapid.Uint().Draw(d.t, "choice")%uint(len(choices))]
}

func (d drawer) number(low, high int64) *expr.Node {
	return expr.Int(rapid.Int64Range(low, high).Draw(d.t, "number"))
}

func (d drawer) some(least int, item shape) []*expr.Node {
	items := make([]*expr.Node, least+pick(d, 0, 1, 2))
	for i := range items {
		items[i] = item()
	}
	return items
}

func (d drawer) statement() *expr.Node {
	value := func() *expr.Node { return d.expression(pick(d, 1, 2, 3)) }
	relation := func() *expr.Node {
		n := expr.New(expr.Relation, d.some(2, value)...)
		for range n.Args[1:] {
			n.Signs = append(n.Signs, pick(d, expr.Eq, expr.Ne, expr.Lt, expr.Le, expr.Gt, expr.Ge))
		}
		return n
	}
	interval := func() *expr.Node {
		return &expr.Node{Kind: expr.Tuple, Name: pick(d, "()", "[]", "(]", "[)"), Args: []*expr.Node{value(), value()}}
	}
	braces := func() *expr.Node { return expr.Join(expr.Braces, d.some(1, value)...) }
	both := func() *expr.Node { return expr.Join(expr.And, relation(), relation()) }
	return pick(d, value, value, value, relation, interval, braces,
		func() *expr.Node { return expr.Point(d.some(2, value)...) },
		func() *expr.Node { return expr.Join(expr.Union, d.some(2, pick(d, interval, braces))...) },
		func() *expr.Node {
			return expr.Join(pick(d, expr.Commas, expr.And, expr.Or), d.some(2, pick(d, value, relation, interval))...)
		},
		func() *expr.Node { return expr.Join(expr.Or, both(), pick(d, both, relation)()) },
		func() *expr.Node { return expr.Join(expr.Commas, value(), value(), expr.New(expr.Dots)) },
		func() *expr.Node {
			return expr.New(expr.Add, expr.New(expr.Add, value(), expr.New(expr.Dots)), value())
		},
		func() *expr.Node { return expr.New(expr.Ratio, d.some(2, value)...) },
		func() *expr.Node { return d.matrix(1) },
		func() *expr.Node {
			return pick(d, expr.NoSolution, expr.AllReals, expr.Infinitely, expr.Undefined, expr.NotReal, expr.Prime, expr.Even, expr.Neither)
		},
	)()
}

func (d drawer) matrix(depth int) *expr.Node {
	part := func() *expr.Node { return d.expression(depth) }
	return expr.New(expr.Matrix, d.some(2, func() *expr.Node { return expr.Join(expr.Commas, part(), part()) })...)
}

func (d drawer) letter() *expr.Node {
	return expr.Letter(pick(d, "x", "x", "y", "a", "n", "p", "s", "t", "l", "C", "θ", "α", "x_1", "a_12", "a_n"))
}

func (d drawer) leaf() *expr.Node {
	return pick(d, d.letter, d.letter,
		func() *expr.Node { return d.number(0, 12) },
		func() *expr.Node { return d.number(-999, 9999) },
		func() *expr.Node { return pick(d, expr.Pi, expr.E, expr.I, expr.Infinity) },
		func() *expr.Node { return expr.Decimal(big.NewRat(pick[int64](d, 5, 125, 1500, 12345), 1000)) },
		func() *expr.Node { return expr.New(expr.Mixed, d.number(1, 5), d.number(1, 2), d.number(3, 8)) },
	)()
}

func (d drawer) expression(depth int) *expr.Node {
	if depth == 0 {
		return d.leaf()
	}
	part := func() *expr.Node { return d.expression(pick(d, depth-1, depth-1, 0)) }
	return pick(d,
		func() *expr.Node { return expr.Beside(part(), part()) },
		func() *expr.Node { return expr.Beside(part(), part()) },
		func() *expr.Node { return expr.New(pick(d, expr.Add, expr.Sub, expr.PlusMinus), part(), part()) },
		func() *expr.Node { return expr.New(pick(d, expr.Mul, expr.Div, expr.Frac), part(), part()) },
		func() *expr.Node { return expr.New(pick(d, expr.Pow, expr.Frac, expr.Root), part(), part()) },
		func() *expr.Node { return expr.New(expr.Root, part(), d.number(2, 4)) },
		func() *expr.Node { return expr.Negate(part()) },
		func() *expr.Node {
			return expr.New(pick(d, expr.Abs, expr.Percent, expr.Factorial, expr.Degrees, expr.PlusMinus), part())
		},
		func() *expr.Node { return d.function(part) },
		func() *expr.Node { return d.calculus(part) },
	)()
}

func (d drawer) function(part shape) *expr.Node {
	return pick(d,
		func() *expr.Node {
			return expr.Function(pick(d, "sin", "cos", "arctan", "arcsec", "sech", "arsinh", "ln", "log", "exp", "floor", "ceil"), part())
		},
		func() *expr.Node {
			return expr.Function(pick(d, "log", "gcd", "lcm", "binom", "perm", "min", "max"), part(), part())
		},
		func() *expr.Node {
			return &expr.Node{Kind: expr.Apply, Name: pick(d, "f", "g", "f'", "g''", "f^-1", "f∘g"), Args: []*expr.Node{part()}}
		},
		func() *expr.Node {
			return expr.New(expr.Index, expr.Letter("a"), expr.New(expr.Sub, expr.Letter("n"), d.number(1, 3)))
		},
		func() *expr.Node { return expr.New(expr.Determinant, d.matrix(0)) },
	)()
}

func (d drawer) calculus(part shape) *expr.Node {
	x := expr.Letter(pick(d, "x", "t", "θ"))
	return pick(d,
		func() *expr.Node { return expr.New(expr.Derivative, part(), x) },
		func() *expr.Node { return expr.New(expr.Derivative, part(), x, d.number(2, 4)) },
		func() *expr.Node { return expr.New(expr.Integral, part(), x) },
		func() *expr.Node { return expr.New(expr.Integral, part(), x, d.leaf(), part()) },
		func() *expr.Node { return expr.New(expr.Bounded, part(), d.leaf(), part()) },
		func() *expr.Node {
			return &expr.Node{Kind: expr.Limit, Name: pick(d, "", "+", "-"), Args: []*expr.Node{part(), x, d.leaf()}}
		},
		func() *expr.Node { return expr.New(expr.Series, part(), expr.Letter("k"), d.number(0, 3), part()) },
	)()
}
