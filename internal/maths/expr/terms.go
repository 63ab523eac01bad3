package expr

// Term is one of the things that a sum adds or takes away.
type Term struct {
	Minus bool
	Node  *Node
}

// Terms splits a sum at its top-level signs. Anything else is one term. A sum
// inside brackets stays whole.
func (n *Node) Terms() []Term {
	if !n.IsSum() {
		return []Term{{Node: n}}
	}
	left := []Term{{Node: n.Args[0]}}
	if !n.Args[0].Bracketed {
		left = n.Args[0].Terms()
	}
	return append(left, Term{Minus: n.Kind == Sub, Node: n.Args[1]})
}

// Signed returns the term with the sign in front of it attached.
func (t Term) Signed() *Node {
	if t.Minus {
		return Negate(t.Node)
	}
	return t.Node
}

// TermOf moves a leading minus sign out of n, so that a sum shows "- 3" and not "+ (-3)".
func TermOf(n *Node) Term {
	if rest, ok := n.WithoutMinus(); ok {
		return Term{Minus: true, Node: rest}
	}
	return Term{Node: n}
}

// Sum joins terms. No terms make 0.
func Sum(terms []Term) *Node {
	if len(terms) == 0 {
		return Int(0)
	}
	sum := terms[0].Signed()
	if sum.IsSum() && len(terms) > 1 {
		sum = bracket(sum)
	}
	for _, t := range terms[1:] {
		kind := Add
		if t.Minus {
			kind = Sub
		}
		sum = New(kind, sum, t.Node)
	}
	return sum
}

// Factors splits a product, however it is written. Anything else is one factor.
func (n *Node) Factors() []*Node {
	if n.Kind != Mul {
		return []*Node{n}
	}
	return append(n.Args[0].Factors(), n.Args[1].Factors()...)
}

// Negate puts a minus sign in front of n. The sign of a product belongs to its
// first factor, so -2x is (-2)x.
func Negate(n *Node) *Node {
	if n.Kind == Mul && !n.Bracketed {
		return n.With(Negate(n.Args[0]), n.Args[1])
	}
	return New(Neg, n)
}

// WithoutMinus undoes Negate, if n starts with a minus sign.
func (n *Node) WithoutMinus() (*Node, bool) {
	if n.Kind == Neg {
		return n.Args[0], true
	}
	if n.Kind == Mul {
		if first, ok := n.Args[0].WithoutMinus(); ok {
			return n.Bare().With(first, n.Args[1]), true
		}
	}
	return n, false
}

func bracket(n *Node) *Node {
	m := *n
	m.Bracketed = true
	return &m
}
