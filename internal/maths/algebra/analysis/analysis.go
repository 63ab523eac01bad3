// Package analysis knows the derivatives, limits and antiderivatives of school
// functions, exactly. Each comes a Move at a time, named for the rule that a
// teacher would name, so that the same code gives the result and the working.
// Nothing is guessed from numbers: where it is not sure, it says so.
package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// largest is the size past which an expression is not worked on.
const largest = 1500

// Move is one use of a rule.
type Move struct {
	// Rule is the rule's name, as "product-rule".
	Rule string
	// Result may hold derivatives, limits or integrals that are still to be found.
	Result *expr.Node
	// U and V are the parts that the rule speaks of, if it has any.
	U, V *expr.Node
}

// Formula reads a formula from the engine's own source, and puts the parts in
// place of u, v, w and z.
func Formula(text string, parts ...*expr.Node) *expr.Node {
	n, err := expr.Parse("$"+text+"$", expr.DefaultLimits)
	if err != nil {
		panic("analysis: " + text + ": " + err.Error())
	}
	values := map[string]*expr.Node{}
	for i, part := range parts {
		values["uvwz"[i:i+1]] = part.Bare()
	}
	return n.Substitute(values)
}

// At puts a value in place of a letter.
func At(n *expr.Node, letter string, value *expr.Node) *expr.Node {
	return n.Substitute(map[string]*expr.Node{letter: value.Bare()})
}

// Mentions reports whether n holds the letter.
func Mentions(n *expr.Node, letter string) bool {
	return n.Has(func(m *expr.Node) bool { return m.Kind == expr.Var && m.Name == letter })
}

// Neat is n tidied, and multiplied out where that makes it shorter.
func Neat(n *expr.Node) *expr.Node {
	tidy := normal.Tidy(n)
	forms := []*expr.Node{tidy, simplest(n)}
	if tidy.Kind == expr.Frac {
		forms = append(forms, normal.Tidy(tidy.With(simplest(tidy.Args[0]), tidy.Args[1])))
	}
	return slices.MinFunc(forms, func(a, b *expr.Node) int { return a.Size() - b.Size() })
}

func simplest(n *expr.Node) *expr.Node { return normal.Simplify(n, algebra.AnyReal) }

func isZero(n *expr.Node) bool {
	sign, sure := algebra.Sign(n)
	return sure && sign == 0 || !sure && simplest(n).Is(0)
}

func isQuotient(n *expr.Node) bool { return n.Kind == expr.Frac || n.Kind == expr.Div }

func isCall(n *expr.Node, names ...string) bool {
	return n.Kind == expr.Call && slices.Contains(names, n.Name)
}

// asPower sees a root, e^u written as exp(u), or anything else, as a base and an exponent.
func asPower(n *expr.Node) (base, exponent *expr.Node) {
	switch {
	case n.Kind == expr.Pow:
		return n.Args[0].Bare(), n.Args[1].Bare()
	case n.Kind == expr.Root:
		return n.Args[0].Bare(), expr.New(expr.Frac, expr.Int(1), n.Args[1])
	case isCall(n, "exp"):
		return expr.E, n.Args[0].Bare()
	default:
		return n, expr.Int(1)
	}
}

// fraction is a product or a quotient, taken apart into its factors.
type fraction struct{ top, bottom []*expr.Node }

func factorsOf(n *expr.Node) fraction {
	switch {
	case n.Kind == expr.Neg:
		f := factorsOf(n.Args[0])
		return fraction{slices.Concat([]*expr.Node{expr.Int(-1)}, f.top), f.bottom}
	case n.Kind == expr.Mul:
		a, b := factorsOf(n.Args[0]), factorsOf(n.Args[1])
		return fraction{slices.Concat(a.top, b.top), slices.Concat(a.bottom, b.bottom)}
	case isQuotient(n):
		a, b := factorsOf(n.Args[0]), factorsOf(n.Args[1])
		return fraction{slices.Concat(a.top, b.bottom), slices.Concat(a.bottom, b.top)}
	case n.Is(1):
		return fraction{}
	default:
		return fraction{top: []*expr.Node{n.Bare()}}
	}
}

// split sorts the factors into those that pass a test and the rest.
func (f fraction) split(test func(*expr.Node) bool) (passed, rest fraction) {
	fails := func(n *expr.Node) bool { return !test(n) }
	return fraction{slices.DeleteFunc(slices.Clone(f.top), fails), slices.DeleteFunc(slices.Clone(f.bottom), fails)},
		fraction{slices.DeleteFunc(slices.Clone(f.top), test), slices.DeleteFunc(slices.Clone(f.bottom), test)}
}

func (f fraction) all() []*expr.Node { return slices.Concat(f.top, f.bottom) }

func (f fraction) node() *expr.Node {
	if len(f.bottom) == 0 {
		return product(f.top...)
	}
	return expr.New(expr.Frac, product(f.top...), product(f.bottom...))
}

// product multiplies factors, and writes no 1 or -1 among them.
func product(factors ...*expr.Node) *expr.Node {
	var all *expr.Node
	negative := false
	for _, factor := range factors {
		size, minus := factor.WithoutMinus()
		switch negative = negative != minus; {
		case size.Is(1):
		case all == nil:
			all = size
		default:
			all = expr.Beside(all, size)
		}
	}
	if all == nil {
		all = expr.Int(1)
	}
	if negative {
		return expr.Negate(all)
	}
	return all
}

// termwise applies something linear to each term of a sum.
func termwise(sum *expr.Node, apply func(*expr.Node) *expr.Node) *expr.Node {
	terms := sum.Terms()
	for i := range terms {
		terms[i].Node = apply(terms[i].Node.Bare())
	}
	return expr.Sum(terms)
}
