package expr

// binding is how tightly a node holds together when printed; a node needs
// brackets in a place that asks for more.
type binding uint8

const (
	bindsLoosely binding = iota
	bindsSum
	bindsProduct
	bindsBeside
	bindsPower
	bindsAtom
)

func (p *printer) binding(n *Node) binding {
	switch n.Kind {
	case Relation, Ratio, Limit, Series:
		return bindsLoosely
	case List:
		if n.Name == Braces {
			return bindsAtom
		}
		return bindsLoosely
	case Add, Sub, PlusMinus, Integral:
		return bindsSum
	case Derivative:
		if n.Style == Implicit {
			return bindsPower
		}
		if n.Args[0].Kind != Var || !isShort(n.Args[0]) {
			return bindsSum
		}
		fallthrough
	case Frac:
		if p.latex {
			return bindsPower
		}
		return bindsBeside
	case Div:
		return bindsProduct
	case Mul:
		if n.Style == Implicit && !p.misleads(n.Args[0], n.Args[1]) {
			return bindsBeside
		}
		return bindsProduct
	case Neg, Mixed:
		return bindsBeside
	case Pow, Percent, Root, Call, Factorial, Degrees, Bounded, Determinant:
		return bindsPower
	default:
		return bindsAtom
	}
}

// needsBrackets reports whether b needs them as the second factor of a product with no sign.
func (p *printer) needsBrackets(b *Node) bool {
	base := b
	if b.Kind == Pow || b.Kind == Factorial || b.Kind == Degrees {
		base = b.Args[0]
	}
	startsWithDigit := base.Kind == Num || b.Kind == Percent || b.Kind == Frac
	return startsWithDigit || p.loose(b, bindsPower)
}

// misleads reports whether a beside b would look like a function, as h(a + b) does.
func (p *printer) misleads(a, b *Node) bool {
	for a.Kind == Neg || a.Kind == Mul {
		a = a.Args[len(a.Args)-1]
	}
	if a.Kind == Pow && a.Args[1].Kind == Neg && a.Args[1].Args[0].Is(1) {
		a = a.Args[0]
	}
	if (a.Kind != Var || !usualFunctions.has(a.Name)) && (a.Kind != Derivative || a.Style != Implicit) {
		return a.Kind == Dots || b.Kind == Dots
	}
	raised := b.Kind == Pow || b.Kind == Factorial || b.Kind == Degrees
	return b.Kind == Mul || b.Kind == Tuple || b.Kind == Dots || p.needsBrackets(b) || raised && p.binding(b.Args[0]) < bindsAtom
}

// loose reports whether n needs brackets after an operator that binds at the level.
func (p *printer) loose(n *Node, level binding) bool {
	return p.binding(n) < level || startsWithMinus(n)
}

// chosen reports whether the writer's own brackets around n are worth keeping.
func chosen(n *Node) bool {
	return n.Bracketed && len(n.Args) > 0 && n.Kind != Frac && n.Kind != Pow && n.Kind != Call
}

func startsWithMinus(n *Node) bool {
	switch n.Kind {
	case Neg:
		return true
	case PlusMinus:
		return len(n.Args) == 1 || startsWithMinus(n.Args[0])
	case Add, Sub, Mul, Div:
		first := n.Args[0]
		// The brackets of (-1/2)x are typed after the minus sign.
		moved := n.Style == Implicit && first.Kind == Neg && isStacked(first.Args[0])
		return moved || !chosen(first) && startsWithMinus(first)
	default:
		return false
	}
}

// isStacked reports whether n is typed with a slash.
func isStacked(n *Node) bool {
	return n.Kind == Frac || n.Kind == Mixed || n.Kind == Derivative
}
