package expr

// parser reads one run of tokens by recursive descent:
//
//	relation = [ letter "∈" ] side { sign side }
//	side     = sum { ":" sum } | sum { "∪" sum }
//	sum      = product { ("+" | "-" | "±") product }
//	product  = signed { ("×" | "÷" | "of" | " / ") signed }
//	signed   = ("-" | "+" | "±") signed | beside
//	beside   = power { "/" power | power }
//	power    = primary { "%" | "²" | "!" | "°" } [ "^" exponent ]
//
// A slash with no space around it binds tightly, so 3/4 ÷ 1/2 divides two fractions.
type parser struct {
	ts        tokens
	i         int
	limits    Limits
	depth     int
	inBars    bool      // a "|" would close an absolute value
	functions letterSet // letters that a bracket applies rather than multiplies
	numbered  bool      // a digit after a letter is a subscript
	nodes     *arena
	err       *Error
}

func (s *scanner) parse(ts tokens) (*Node, *Error) {
	limits, defined := s.limits, s.defined
	p := parser{ts: ts, limits: limits, nodes: &s.nodes, numbered: s.numbered, functions: functionLetters(ts, defined)}
	for i := range ts {
		switch t := &ts[i]; {
		case t.kind == tokUnfamiliar:
			return nil, errorf(Unfamiliar, "I don't know the symbol “%.20s”.", t.text)
		case t.end-t.start > limits.Digits && t.node != nil && t.node.Has(func(n *Node) bool { return len(n.Name) > limits.Digits }):
			return nil, errorf(OverLimit, "That number is too big: a value can have up to %d digits.", limits.Digits)
		}
	}
	n := p.relation()
	if p.peek().kind != tokEnd {
		p.unexpected()
	}
	if p.err == nil && misplaces(n) {
		p.fail(Malformed, "A set or an answer in words can't be part of a calculation.")
	}
	if p.err != nil {
		return nil, p.err
	}
	return n.Bare(), nil
}

func (p *parser) peek() *token { return p.ts.at(p.i) }

func (p *parser) next() *token {
	p.i++
	return p.ts.at(p.i - 1)
}

func (p *parser) take(kind tokenKind, text string) bool {
	found := p.peek().is(kind, text)
	if found {
		p.i++
	}
	return found
}

// fail keeps the first error and skips to the end, which unwinds every loop.
// Its result only stands in for the missing node.
func (p *parser) fail(cause Cause, format string, args ...any) *Node {
	if p.err == nil {
		p.err = errorf(cause, format, args...)
	}
	p.i = len(p.ts)
	return Int(0)
}

// unexpected fails on the next token.
func (p *parser) unexpected() {
	if t := p.peek(); t.kind == tokClose {
		p.fail(Malformed, "A bracket closes that was never opened.")
	} else {
		p.fail(Malformed, "I didn't expect “%.20s” there.", t.text)
	}
}

// nested reads one level deeper.
func (p *parser) nested(read func() *Node) *Node {
	if p.depth >= p.limits.Depth {
		return p.fail(OverLimit, "That is nested too deeply: brackets can go up to %d deep.", p.limits.Depth)
	}
	p.depth++
	n := read()
	p.depth--
	return n
}

// sumUpTo reads a sum that must end at ts[stop], and carries on from ts[resume].
func (p *parser) sumUpTo(stop, resume int) *Node {
	all := p.ts
	p.ts = all[:stop]
	n := p.sum()
	if p.peek().kind != tokEnd {
		p.unexpected()
	}
	if p.ts, p.i = all, resume; p.err != nil {
		p.i = len(all)
	}
	return n
}
