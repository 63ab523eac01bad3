package expr

func (p *parser) primary() *Node {
	if n, end := mixedAt(p.ts, p.i); n != nil {
		p.i = end
		return n
	}
	before := p.ts.at(p.i - 1)
	switch t := p.next(); {
	case t.kind == tokNumber, t.kind == tokSymbol:
		return t.node
	case t.kind == tokOpen:
		return p.nested(func() *Node { return p.group(t.text) })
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

// group reads what follows an opening bracket. LaTeX's braces group unseen.
func (p *parser) group(open string) *Node {
	inBars := p.inBars
	p.inBars = false
	items := []*Node{p.relation()}
	for p.take(tokComma, ",") {
		items = append(items, p.relation())
	}
	p.inBars = inBars

	closing := p.next()
	brackets := open + closing.text
	switch {
	case closing.kind != tokClose:
		return p.fail(Malformed, "A bracket is still open.")
	case len(items) > 1 && (open == "{" || closing.text == "}"):
		return p.fail(Unfamiliar, "I can't read a set in curly brackets.")
	case len(items) > 1:
		return &Node{Kind: Tuple, Name: brackets, Args: items}
	case items[0].Kind == Relation && (p.depth > 1 || p.peek().kind != tokEnd || p.ts[0].kind != tokOpen):
		return p.fail(Malformed, "A sign such as “=” can't go inside brackets.")
	case brackets == "{}" && items[0].Kind != Mul && !items[0].IsSum():
		return items[0]
	case brackets == "()", brackets == "[]", brackets == "{}":
		return bracket(items[0])
	default:
		return p.fail(Malformed, "The brackets “%s” and “%s” don't match.", open, closing.text)
	}
}

func (p *parser) bars() *Node {
	inBars := p.inBars
	p.inBars = true
	n := p.sum()
	p.inBars = inBars
	if !p.take(tokBar, "|") {
		return p.fail(Malformed, "An absolute value is missing its closing bar.")
	}
	return New(Abs, n.Bare())
}

func (p *parser) function(name string) *Node {
	switch name {
	case "frac":
		top := p.fracArgument()
		return New(Frac, top, p.fracArgument())
	case "sqrt":
		index := Int(2)
		if p.peek().is(tokOpen, "[") {
			index = p.primary().Bare()
		}
		return New(Root, p.primary().Bare(), index)
	case "cbrt":
		return New(Root, p.primary().Bare(), Int(3))
	case "abs":
		return New(Abs, p.primary().Bare())
	}
	if p.peek().is(tokOperator, "^") || p.peek().kind == tokPostfix {
		return p.fail(Unfamiliar, "I can't read a power of “%s”.", name)
	}
	bracketed := p.peek().kind == tokOpen
	argument := p.primary()
	for !bracketed && p.peek().kind == tokSymbol && !p.peek().spaced {
		argument = Beside(argument, p.power())
	}
	return &Node{Kind: Call, Name: name, Args: []*Node{argument.Bare()}}
}

// fracArgument takes one digit at a time from \frac12, as LaTeX does.
func (p *parser) fracArgument() *Node {
	t := p.peek()
	if t.kind != tokNumber {
		return p.primary().Bare()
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
	case next.is(tokFunction, "frac") && whole(i+3) && whole(i+6) && ts[i+4].kind == tokClose && ts.at(i+7).kind == tokClose:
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
