package expr

func (p *parser) primary() *Node {
	if n := p.compound(); n != nil {
		return n
	}
	before := p.ts.at(p.i - 1)
	switch t := p.next(); {
	case t.kind == tokNumber:
		return t.node
	case t.kind == tokSymbol:
		return p.letter(t)
	case t.kind == tokOpen:
		return p.nested(func() *Node { return p.bracketed(t.text) })
	case t.kind == tokBar:
		return p.nested(p.bars)
	case t.kind == tokFunction:
		return p.nested(func() *Node { return p.function(t.text) })
	case before.kind == tokOpen && t.kind == tokEnd:
		return p.fail(Malformed, "A bracket is still open.")
	case before.kind == tokEnd:
		return p.fail(Malformed, "Something is missing before “%.20s”.", t.text)
	default:
		return p.fail(Malformed, "Something is missing after “%.20s”.", before.text)
	}
}

// compound reads what starts like a number, a letter or a group but is more, if that is next.
func (p *parser) compound() *Node {
	switch t, next := p.peek(), p.ts.at(p.i+1); {
	case t.kind == tokNumber && (next.kind == tokNumber || next.kind == tokFunction):
		n, end := mixedAt(p.ts, p.i)
		p.i = end
		return n
	case t.kind == tokSymbol && next.is(tokOperator, "∘"):
		return p.composition(false)
	case t.kind == tokSymbol, t.kind == tokFunction:
		return p.leibniz()
	default:
		return p.counting()
	}
}

// enclosed reads a primary whose brackets belong to what it is part of.
func (p *parser) enclosed() *Node {
	// A group's node is new, so it is nobody else's yet.
	fresh := p.peek().kind == tokOpen
	n := p.primary()
	if fresh && n.Bracketed {
		n.Bracketed = false
	}
	return n.Bare()
}

func (p *parser) bars() *Node {
	inBars := p.inBars
	p.inBars = true
	n := p.sum()
	p.inBars = inBars
	if !p.take(tokBar, "|") {
		return p.fail(Malformed, "An absolute value is missing its closing bar.")
	}
	if n.Kind == Matrix {
		return New(Determinant, n.Bare())
	}
	return New(Abs, n.Bare())
}

// fracArgument takes one digit at a time from \frac12, as LaTeX does.
func (p *parser) fracArgument() *Node {
	t := p.peek()
	if t.kind != tokNumber {
		return p.enclosed()
	}
	if digits := t.node.Name; t.node.IsWhole() && len(digits) == 2 && p.ts.at(p.i-1).kind == tokFunction {
		p.ts[p.i].node = numeral(digits[1:], "")
		return numeral(digits[:1], "")
	}
	return p.next().node
}

func isMixed(ts tokens, i int) bool {
	n, _ := mixedAt(ts, i)
	return n != nil
}

// mixedAt reads 1 1/4, 1¼ or 1\frac{1}{4} at ts[i], and says where it ends.
func mixedAt(ts tokens, i int) (*Node, int) {
	whole := func(j int) bool { return ts.at(j).kind == tokNumber && ts[j].node.IsWhole() }
	if !whole(i) {
		return nil, i
	}
	var top, bottom *Node
	var end int
	switch next := ts.at(i + 1); {
	case next.kind == tokNumber && next.node.Kind == Frac && !next.worded:
		top, bottom, end = next.node.Args[0], next.node.Args[1], i+2
	case whole(i+1) && ts.at(i+2).is(tokOperator, "/") && whole(i+3):
		top, bottom, end = next.node, ts[i+3].node, i+4
	case next.is(tokFunction, "frac") && whole(i+3) && whole(i+6) && ts[i+2].kind == tokOpen && ts[i+4].kind == tokClose && ts[i+5].kind == tokOpen && ts.at(i+7).kind == tokClose:
		top, bottom, end = ts[i+3].node, ts[i+6].node, i+8
		// Books write 3\frac{5}{2} for a product.
		if top.Val.Cmp(bottom.Val) >= 0 {
			return nil, i
		}
	default:
		return nil, i
	}
	return New(Mixed, ts[i].node, top, bottom), end
}
