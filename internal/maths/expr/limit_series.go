package expr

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
	return p.sumUpTo(stop, end).Bare(), side
}

// body reads what a limit or a Σ acts on: all of a sum, short of the next limit or Σ.
func (p *parser) body() *Node {
	depth := 0
	for i := p.i + 1; i < len(p.ts) && depth >= 0 && p.ts[i].kind != tokSign && p.ts[i].kind != tokComma; i++ {
		depth += p.ts[i-1].nesting()
		next := p.ts.at(i + 1)
		if depth == 0 && p.ts[i].kind == tokOperator && p.ts[i].text != ":" && (next.is(tokFunction, "lim") || next.is(tokFunction, "sum")) {
			return p.sumUpTo(i, i).Bare()
		}
	}
	return p.sum().Bare()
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
