package expr

// inverses names the inverse of each function that may be written with ^-1.
// Those with none of their own in the engine map to themselves.
var inverses = map[string]string{
	"sin": "arcsin", "cos": "arccos", "tan": "arctan", "sec": "arcsec", "csc": "arccsc", "cot": "arccot",
	"sinh": "arsinh", "cosh": "arcosh", "tanh": "artanh", "sech": "sech", "csch": "csch", "coth": "coth",
}

// function reads what follows the name of a known function.
func (p *parser) function(name string) *Node {
	switch name {
	case "frac":
		top := p.fracArgument()
		return p.nodes.two(Frac, top, p.fracArgument())
	case "sqrt":
		index := p.nodes.node(Num)
		index.Name, index.Val = "2", wholeValue(2)
		if p.peek().is(tokOpen, "[") && p.ts.at(p.ts.closing(p.i)+1).startsOperand() {
			if index = p.enclosed(); index.Kind == Tuple || index.Kind == Matrix {
				return p.fail(Malformed, "A root has one index, such as the 3 of a cube root.")
			}
		}
		return p.nodes.two(Root, p.radicand(), index)
	case "cbrt":
		return New(Root, p.radicand(), Int(3))
	case "qdrt":
		return New(Root, p.radicand(), Int(4))
	case "abs":
		return New(Abs, p.primary().Bare())
	case "det":
		return p.determinant()
	case "int":
		return p.integral()
	case "lim":
		return p.limit()
	case "sum":
		return p.series()
	case "gcd", "lcm", "min", "max", "binom", "perm":
		return p.several(name)
	default:
		return p.call(name)
	}
}

func (p *parser) radicand() *Node {
	if p.take(tokOperator, "-") {
		return New(Neg, p.primary())
	}
	return p.enclosed()
}

func (p *parser) determinant() *Node {
	n := p.primary().Bare()
	if n.Kind == Var {
		return &Node{Kind: Apply, Name: "det", Args: []*Node{n}}
	}
	if n.Kind != Matrix {
		return p.fail(Unfamiliar, "I can only read the determinant of a matrix that is written out.")
	}
	return New(Determinant, n)
}

// several reads a function of two or more numbers.
func (p *parser) several(name string) *Node {
	if name == "binom" && p.peek().is(tokOpen, "{") {
		top := p.fracArgument()
		return Function(name, top, p.fracArgument())
	}
	n := p.primary()
	if n.Kind != Tuple && n.Kind != List || len(n.Args) < 2 || len(n.Args) > 2 && (name == "binom" || name == "perm") {
		return p.fail(Malformed, "Write “%s” with its numbers in brackets, as in %[1]s(6, 4).", name)
	}
	return Function(name, n.Args...)
}

// call reads a function of one thing, with its base and its power if it has them.
func (p *parser) call(name string) *Node {
	var base *Node
	power := p.raised()
	if name == "log" {
		base = p.base()
	}
	if power == nil {
		power = p.raised()
	}
	if power != nil && power.Kind == Neg && power.Args[0].Is(1) {
		if inverse := inverses[name]; inverse == "" || inverse == name {
			return p.fail(Unfamiliar, "I don't know the inverse of “%s”.", name)
		}
		name, power = inverses[name], nil
	}
	n := p.nodes.one(Call, p.argument().Bare())
	n.Name = name
	if argument := n.Args[0]; argument.Kind == Tuple && name == "log" && base == nil && len(argument.Args) == 2 {
		n.Args = argument.Args
	} else if base != nil {
		n.Args = append(n.Args, base)
	}
	if power != nil {
		return New(Pow, n, power)
	}
	return n
}

// raised reads the 2 of sin^2 x, if it is there.
func (p *parser) raised() *Node {
	switch {
	case p.peek().is(tokPostfix, "^"):
		return p.next().node
	case p.take(tokOperator, "^"):
		return p.script()
	default:
		return nil
	}
}

// script reads a subscript or a bound: one number, letter or bracket, and maybe a minus sign.
func (p *parser) script() *Node {
	switch t := p.peek(); {
	case p.take(tokOperator, "-"):
		return New(Neg, p.nested(p.script))
	case t.kind == tokNumber, t.kind == tokSymbol:
		return p.next().node
	default:
		return p.primary().Bare()
	}
}

// base reads the 2 of log_2 8, log2(8), log2 8 or log{2}(8), if it is there.
func (p *parser) base() *Node {
	t, after := p.peek(), p.ts.at(p.i+1)
	switch {
	case p.take(tokScript, "_"),
		t.kind == tokNumber && !t.spaced && (after.kind == tokOpen || after.spaced && (after.kind == tokNumber || after.kind == tokSymbol && !t.latex)),
		t.is(tokOpen, "{") && after.text != "(" && p.ts.at(p.ts.closing(p.i)+1).kind == tokOpen:
		return p.script()
	default:
		return nil
	}
}

// argument reads what a function acts on. With no brackets, that is the
// numbers and letters up to the next function or space: sin 2x cos x.
func (p *parser) argument() *Node {
	if t := p.peek(); t.kind == tokOpen || t.kind == tokBar {
		return p.enclosed()
	}
	if p.take(tokOperator, "-") {
		return Negate(p.nested(p.argument))
	}
	n := p.power()
	for t := p.peek(); t.kind == tokSymbol && (!t.spaced || p.ts.at(p.i-1).text == "pi" || n.IsNumeral()); t = p.peek() {
		n = Beside(n, p.power())
	}
	// Nobody divides the sine of π: sin π/3 is the sine of a third of it.
	if t := p.peek(); t.is(tokOperator, "/") && !t.spaced && p.ts.at(p.i-1).text == "pi" && p.ts.at(p.i+1).kind == tokNumber {
		p.i++
		n = New(Frac, n, p.next().node)
	}
	return n
}

// counting reads 5C2, 5P2, C(5, 2) or {}_5C_2, if one is next.
func (p *parser) counting() *Node {
	at := func(k int) *token { return p.ts.at(p.i + k) }
	switch t := p.peek(); {
	case t.kind == tokNumber && countingName(at(1)) != "" && at(2).kind == tokNumber && t.node.IsWhole() && at(2).node.IsWhole():
		n := Function(countingName(at(1)), t.node, at(2).node)
		p.i += 3
		return n
	case t.kind == tokScript, t.is(tokOpen, "{") && at(1).kind == tokClose && at(2).kind == tokScript:
		for p.next().kind != tokScript {
			continue
		}
		from := p.nested(p.script)
		name := countingName(p.next())
		if name == "" || !p.take(tokScript, "_") {
			return p.fail(Malformed, "Something is missing before “_”.")
		}
		return Function(name, from, p.nested(p.script))
	default:
		return nil
	}
}

func countingName(t *token) string {
	switch t.text {
	case "C", "choose":
		return "binom"
	case "P":
		return "perm"
	default:
		return ""
	}
}
