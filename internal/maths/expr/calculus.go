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
		if letters := integrand.Letters(); len(letters) == 1 {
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
	all := p.ts
	p.ts = all[:d]
	integrand = p.sum()
	if p.i < d {
		p.unexpected()
	}
	if p.ts, p.i = all, d+2; p.err != nil {
		p.i = len(all)
	}
	return integrand, letter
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

// limit reads what follows "lim": _{x → 2^+}, (x → 2) or x → 2, and the expression.
func (p *parser) limit() *Node {
	p.take(tokScript, "_")
	end := -1
	if p.peek().kind == tokOpen {
		end = p.ts.closing(p.i)
		p.i++
	}
	letter := p.variable()
	if letter == nil || !p.take(tokOperator, "→") {
		return p.fail(Malformed, "A limit needs to say where its letter goes, as in x → 2.")
	}
	if end < 0 {
		end = p.i + 1
		for p.ts.at(end).kind != tokEnd && !p.ts[end].spaced && (p.ts[end].kind != tokOpen || p.ts[end-1].joins()) {
			end++
		}
	}
	bracketed := p.ts.at(end).kind == tokClose
	target, side := p.target(min(end, len(p.ts)))
	if bracketed {
		p.close()
	}
	return &Node{Kind: Limit, Name: side, Args: []*Node{p.body(), letter, target}}
}

// target reads what a letter tends to, up to ts[end], and the side that it comes from.
func (p *parser) target(end int) (target *Node, side string) {
	stop, sign := end, end-1
	if p.ts.at(sign).kind == tokClose && p.ts.at(sign-2).kind == tokOpen {
		sign--
	}
	if t := p.ts.at(sign); sign > p.i && (t.text == "+" || t.text == "-") {
		side, stop = t.text, sign-(end-1-sign)
		if p.ts.at(stop-1).text == "^" {
			stop--
		}
	}
	all := p.ts
	p.ts = all[:max(stop, 0)]
	target = p.sum().Bare()
	if p.i < stop {
		p.unexpected()
	}
	if p.ts, p.i = all, end; p.err != nil {
		p.i = len(all)
	}
	return target, side
}

// body reads what a limit or a Σ acts on: all of a sum, short of the next limit or Σ.
func (p *parser) body() *Node {
	all, depth := p.ts, 0
	for i := p.i + 1; i < len(all) && depth >= 0; i++ {
		depth += all[i-1].nesting()
		if next := all.at(i + 1); depth == 0 && all[i].kind == tokOperator && (next.is(tokFunction, "lim") || next.is(tokFunction, "sum")) {
			p.ts = all[:i]
			break
		}
	}
	n, shortened := p.sum().Bare(), len(p.ts) < len(all) && p.ts.at(0) == all.at(0)
	if shortened {
		p.ts = all
	}
	if p.err != nil {
		p.i = len(p.ts)
	}
	return n
}

// series reads what follows Σ: _{k=1}^{n}, and the term.
func (p *parser) series() *Node {
	last := p.raised()
	var letter *Node
	if p.take(tokScript, "_") && p.next().kind == tokOpen {
		letter = p.variable()
	}
	if letter == nil || !p.take(tokSign, "=") {
		return p.fail(Malformed, "A sum needs its first and last values, as in Σ_(k=1)^5.")
	}
	first := p.sum().Bare()
	if p.close(); last == nil {
		last = p.raised()
	}
	if last == nil {
		return p.fail(Malformed, "One of the two bounds is missing.")
	}
	return New(Series, p.body().AsLetters(letter.Name), letter, first, last)
}
