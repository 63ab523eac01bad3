package expr

import "slices"

func derivative(of, letter, order *Node) *Node {
	if order == nil || order.Is(1) {
		return New(Derivative, of, letter)
	}
	return New(Derivative, of, letter, order)
}

// leibniz reads dy/dx, d/dx(…) or \frac{d^2y}{dx^2}, if one is next.
func (p *parser) leibniz() *Node {
	if t := p.peek(); t.text != "d" && (t.text != "frac" || p.ts.at(p.i+2).text != "d") {
		return nil
	}
	start := p.i
	stacked := p.take(tokFunction, "frac") && p.take(tokOpen, "{")
	p.i++
	order := p.order()
	of := p.variable()
	var letter *Node
	if (stacked && p.take(tokClose, "}") && p.take(tokOpen, "{") || !stacked && p.take(tokOperator, "/")) && p.take(tokSymbol, "d") {
		letter = p.variable()
	}
	if order != nil && p.order() == nil || letter == nil || stacked && !p.take(tokClose, "}") {
		p.i = start
		return nil
	}
	if of == nil {
		of = p.nested(p.signed).Bare()
	}
	return derivative(of, letter, order)
}

// order reads the 2 of d^2, d² or d^{2}, if it is there.
func (p *parser) order() *Node {
	at := p.i + 1
	switch t := p.peek(); {
	case t.is(tokPostfix, "^"):
		return p.next().node
	case !t.is(tokOperator, "^"):
	case p.ts.at(at).kind == tokNumber:
		p.i += 2
		return p.ts[at].node
	case p.ts.at(at).kind == tokOpen && p.ts.at(at+1).kind == tokNumber && p.ts.at(at+2).kind == tokClose:
		p.i += 4
		return p.ts[at+1].node
	}
	return nil
}

// variable reads one letter, if it is there.
func (p *parser) variable() *Node {
	if t := p.peek(); t.kind != tokSymbol || t.node.Kind != Var && t.text != "i" {
		return nil
	}
	return Letter(p.next().text)
}

// bounds reads _a^b, in either order.
func (p *parser) bounds() (low, high *Node) {
	high = p.raised()
	if p.take(tokScript, "_") {
		low = p.script()
	}
	if high == nil {
		high = p.raised()
	}
	if low == nil || high == nil {
		missing := p.fail(Malformed, "One of the two bounds is missing.")
		return missing, missing
	}
	return low, high
}

func (p *parser) integral() *Node {
	var bounds []*Node
	if t := p.peek(); t.kind == tokScript || t.text == "^" {
		low, high := p.bounds()
		bounds = []*Node{low, high}
	}
	integrand, letter := p.integrand()
	return New(Integral, append([]*Node{integrand.Bare(), letter}, bounds...)...)
}

// integrand reads up to and over the dx, which may stand on top of a fraction or be left out.
func (p *parser) integrand() (integrand, letter *Node) {
	d, depth := p.differential()
	if d < 0 {
		integrand = p.sum()
		if letters := integrand.Letters(); len(letters) == 1 && isShort(Letter(letters[0])) {
			return integrand, Letter(letters[0])
		}
		return integrand, Letter("x")
	}
	letter = p.ts[d+1].node
	if d == p.i || p.ts[d-1].kind == tokOpen || depth > 0 || p.ts.at(d+2).is(tokOperator, "/") {
		var one tokens
		if !p.ts[d-1].endsOperand() || d == p.i {
			one = tokens{{kind: tokNumber, text: "1", node: Int(1)}}
		}
		p.ts = slices.Concat(p.ts[:d], one, p.ts[d+2:])
		return p.product(), letter
	}
	return p.sumUpTo(d, d+2), letter
}

// differential finds the d of this integral's dx, and how many brackets are around it.
func (p *parser) differential() (at, depth int) {
	inner := 0
	for i := p.i; i < len(p.ts) && depth >= 0 && (depth > 0 || p.ts[i].kind != tokSign); i++ {
		t, after := &p.ts[i], p.ts.at(i+1)
		depth += t.nesting()
		switch {
		case t.is(tokFunction, "int"):
			inner++
		case !t.is(tokSymbol, "d") || after.kind != tokSymbol || after.node.Kind != Var || isLeibniz(p.ts, i):
		case inner == 0:
			return i, depth
		default:
			inner--
		}
	}
	return -1, 0
}

// isLeibniz reports whether the d at ts[i] is part of dy/dx or d/dx.
func isLeibniz(ts tokens, i int) bool {
	below := ts.at(i-1).text == "/" || ts.at(i-1).text == "{" && ts.at(i-2).text == "}"
	return below || ts.at(i+2).text == "/" && ts.at(i+3).text == "d" || ts.at(i+2).text == "}" && ts.at(i+3).text == "{" && ts.at(i+4).text == "d"
}
