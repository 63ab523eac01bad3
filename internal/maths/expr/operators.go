package expr

import "slices"

func (p *parser) relation() *Node {
	if p.peek().kind == tokSymbol && p.ts.at(p.i+1).is(tokOperator, "∈") {
		p.i += 2 // the set says it all
		if p.take(tokSymbol, "R") {
			return AllReals
		}
	}
	first := p.side()
	if p.peek().kind != tokSign {
		return first
	}
	sign := Sign(p.next().text)
	n := p.nodes.two(Relation, first.Bare(), p.side().Bare())
	n.Signs = []Sign{sign}
	for p.peek().kind == tokSign {
		n.Signs = append(n.Signs, Sign(p.next().text))
		n.Args = append(n.Args, p.side().Bare())
	}
	return n
}

func (p *parser) side() *Node {
	first := p.sum()
	joint := p.peek()
	if joint.kind == tokBar && p.ts.at(p.i+1).kind == tokScript {
		p.i++
		low, high := p.bounds()
		return New(Bounded, first.Bare(), low, high)
	}
	if joint.kind != tokOperator || joint.text != ":" && joint.text != Union {
		return first
	}
	parts := []*Node{first.Bare()}
	for p.take(tokOperator, joint.text) {
		parts = append(parts, p.sum().Bare())
	}
	if joint.text == Union {
		return Join(Union, parts...)
	}
	return New(Ratio, parts...)
}

func (p *parser) sum() *Node {
	n := p.product()
	for {
		switch {
		case p.take(tokOperator, "+"):
			n = p.nodes.two(Add, n, p.product())
		case p.take(tokOperator, "-"):
			n = p.nodes.two(Sub, n, p.product())
		case p.take(tokOperator, "±"):
			n = New(PlusMinus, n, p.product())
		default:
			return n
		}
	}
}

func (p *parser) product() *Node {
	n := p.signed()
	for {
		switch {
		case p.take(tokOperator, "×"):
			n = p.nodes.two(Mul, n, p.signed())
		case p.take(tokOperator, "of"):
			n = &Node{Kind: Mul, Style: Of, Args: []*Node{n, p.signed()}}
		case p.take(tokOperator, "÷"):
			n = p.nodes.two(Div, n, p.divisor())
		case p.take(tokOperator, "/"):
			n = p.nodes.two(Frac, n, p.divisor())
		default:
			return n
		}
	}
}

// divisor refuses 8 ÷ 2(2 + 2), on which books and calculators disagree.
func (p *parser) divisor() *Node {
	n := p.signed()
	if n.Kind == Mul && !n.Bracketed && n.Args[1].Bracketed && !n.Args[0].HasKind(Var) {
		return p.fail(Malformed, "That division can be read two ways. Put brackets around what you divide by.")
	}
	return n
}

func (p *parser) signed() *Node {
	switch {
	case p.peek().kind != tokOperator:
		return p.beside()
	case p.take(tokOperator, "-"):
		return p.negate(p.nested(p.signed))
	case p.take(tokOperator, "+"):
		return p.nested(p.signed)
	case p.take(tokOperator, "±"):
		return New(PlusMinus, p.nested(p.signed))
	default:
		return p.beside()
	}
}

// negate is Negate for a node that this parser has just made.
func (p *parser) negate(n *Node) *Node {
	if n.Kind == Mul && !n.Bracketed {
		n.Args[0] = p.negate(n.Args[0])
		return n
	}
	return p.nodes.one(Neg, n)
}

func (p *parser) beside() *Node {
	n := p.power()
	for {
		t, before := p.peek(), p.ts.at(p.i-1)
		switch {
		case t.is(tokOperator, "/") && (!t.spaced || !p.ts.at(p.i+1).spaced || t.worded):
			p.i++
			n = p.nodes.two(Frac, n.Bare(), p.denominator(n).Bare())
		case !t.startsOperand() || t.kind == tokBar && (p.inBars || p.ts.at(p.i+1).kind == tokScript):
			return n
		case t.kind == tokNumber && t.spaced && (t.latex || p.ts.at(p.i+1).kind == tokSymbol && !p.ts[p.i+1].spaced) && (before.kind == tokSymbol || p.ts.at(p.i-2).text == "^"):
			n = p.nodes.beside(n, p.power()) // a book's 4a^3 9a
		case t.kind == tokNumber && before.kind == tokSymbol:
			return p.fail(Malformed, "I can't tell what “%s%.20s” means. Use ^ for a power and × to multiply.", before.text, t.text)
		case t.kind == tokNumber && before.kind == tokNumber && p.ts.at(p.i-2).kind != tokScript:
			return p.fail(Malformed, "Two numbers stand side by side with no sign between them.")
		default:
			n = p.adjoin(n, p.power())
		}
	}
}

// adjoin multiplies a by b, unless b is a point that follows its name or another point.
func (p *parser) adjoin(a, b *Node) *Node {
	switch {
	case b.Kind != Tuple:
	case a.Kind == Var && a.Name[0] <= 'Z':
		return b
	case a.Kind == Tuple, a.Kind == List && a.Name == Commas:
		return Join(Commas, append(slices.Clip(a.Items()), b)...)
	}
	return p.nodes.beside(a, b)
}

// denominator reads 1/2x as half of x, but 6xy/2x as a fraction of two terms.
func (p *parser) denominator(numerator *Node) *Node {
	if p.take(tokOperator, "-") {
		return Negate(p.nested(func() *Node { return p.denominator(numerator) }))
	}
	n := p.power()
	for p.peek().kind == tokSymbol && !p.peek().spaced && !n.Bracketed && numerator.HasKind(Var) {
		n = p.nodes.beside(n, p.power())
	}
	return n
}

func (p *parser) power() *Node {
	unseen := p.peek().is(tokOpen, "{") && p.ts.at(p.i+1).kind != tokOpen
	n := p.primary()
	// LaTeX does not show the braces of {3(x - 4)}^2, so the power is on the last bracket alone.
	if unseen && n.Kind == Mul && len(n.Args) == 2 && p.ts.at(p.i-2).is(tokClose, ")") && p.take(tokOperator, "^") {
		return n.Bare().With(n.Args[0], p.nodes.two(Pow, n.Args[1], p.nested(p.exponent).Bare()))
	}
	const mostMarks = 4 // a longer run would nest with no bracket to count
	for marks := 0; p.peek().kind == tokPostfix; marks++ {
		if marks == mostMarks {
			return p.fail(Malformed, "There are too many signs in a row.")
		}
		switch t := p.next(); t.text {
		case "%":
			n = New(Percent, n)
		case "!":
			n = New(Factorial, n)
		case "°":
			n = New(Degrees, n)
		case "^":
			n = p.nodes.two(Pow, n, t.node)
		default:
			return p.fail(Unfamiliar, "I can only read a dash, as in y', after a letter.")
		}
	}
	if p.take(tokOperator, "^") {
		return p.nodes.two(Pow, n, p.nested(p.exponent).Bare())
	}
	return n
}

func (p *parser) exponent() *Node {
	if p.take(tokOperator, "-") {
		return New(Neg, p.nested(p.exponent))
	}
	// The 2 of x^2 1/2 does not start a mixed number.
	if p.peek().kind == tokNumber && !p.ts.at(p.i+1).is(tokOperator, "^") {
		return p.next().node
	}
	// The bracket of e^h(x + 1) is a factor.
	if t := p.peek(); t.kind == tokSymbol && p.ts.at(p.i+1).kind == tokOpen {
		return p.next().node
	}
	if p.peek().kind == tokOpen && p.ts.at(p.ts.closing(p.i)+1).text != "^" {
		return p.enclosed()
	}
	return p.power()
}
