package expr

import "strings"

// letterSet is a set of the letters A to z.
type letterSet uint64

// usualFunctions are the letters that name a function without being defined.
const usualFunctions letterSet = 1<<('f'-'A') | 1<<('g'-'A') | 1<<('h'-'A')

func setOf(letter string) letterSet {
	if len(letter) != 1 || !isASCIILetter(rune(letter[0])) {
		return 0
	}
	return 1 << (letter[0] - 'A')
}

func (s letterSet) has(letter string) bool { return s&setOf(letter) != 0 }

// definedFunctions finds the s of "s(t) = …".
func definedFunctions(ts tokens) letterSet {
	var defined letterSet
	for i := 0; i+4 < len(ts); i++ {
		if ts[i].kind != tokSymbol || ts[i].node.Kind != Var || !ts.at(i-1).isProse() && !ts[i].edge && ts[i-1].kind != tokSign {
			continue
		}
		open, after := i+1, i+4
		if ts[open].is(tokOpen, "{") {
			open, after = i+2, i+6
		}
		if letter := ts.at(open + 1); ts[open].text == "(" && letter.kind == tokSymbol && letter.text != ts[i].text &&
			ts.at(open+2).text == ")" && ts.at(after).is(tokSign, "=") {
			defined |= setOf(ts[i].text)
		}
	}
	return defined
}

// functionLetters are those that may name a function and never stand bare in ts.
func functionLetters(ts tokens, defined letterSet) letterSet {
	functions := usualFunctions | defined
	for i := range ts {
		if t := &ts[i]; t.kind == tokSymbol && functions.has(t.text) {
			_, end := dashes(ts, i+1)
			composed := ts.at(i+1).text == "∘" || ts.at(i-1).text == "∘" || ts.at(i-1).text == "(" && ts.at(i+1).joins() && ts.at(i+3).text == ")" && opensArguments(ts, i+4)
			if !opensArguments(ts, end) && !composed && ts.at(i-1).text != "d" {
				functions &^= setOf(t.text)
			}
		}
	}
	return functions
}

// opensArguments reports whether ts[i] is "(", or the "{(" of f{\left(x\right)}.
func opensArguments(ts tokens, i int) bool {
	if ts.at(i).is(tokOpen, "{") {
		return ts.at(i+1).is(tokOpen, "(") && ts.closing(i+1)+1 == ts.closing(i)
	}
	return ts.at(i).is(tokOpen, "(")
}

// dashes reads the ', ” or ^-1 after a function's name at ts[i], and says where it ends.
func dashes(ts tokens, i int) (string, int) {
	if t := ts.at(i); t.is(tokPostfix, "^") && t.node.Kind == Neg && t.node.Args[0].Is(1) {
		return "^-1", i + 1
	}
	if ts.at(i).is(tokOperator, "^") {
		depth := 0
		for ts.at(i+1+depth).kind == tokOpen {
			depth++
		}
		if minus := i + 1 + depth; ts.at(minus).text == "-" && ts.at(minus+1).text == "1" && (depth == 0 || ts.closing(i+1) == minus+1+depth) {
			return "^-1", minus + 2 + depth
		}
	}
	count := 0
	for ; ts.at(i).kind == tokPostfix && ts[i].text[0] == '\''; i++ {
		count += len(ts[i].text)
	}
	return strings.Repeat("'", count), i
}

// letter reads what belongs to the letter t: a subscript, dashes, or arguments.
func (p *parser) letter(t *token) *Node {
	next := p.peek()
	switch {
	case t.node.Kind != Var, next.kind == tokSymbol, next.kind == tokSign, next.kind == tokOperator && next.text != "^":
		return t.node
	case next.kind == tokNumber && p.isSubscript(t):
		return subscripted(t.node, p.next().node)
	}
	if p.take(tokScript, "_") {
		return subscripted(t.node, p.nested(p.script))
	}
	marks, end := dashes(p.ts, p.i)
	dashed := marks != "" && marks[0] == '\''
	switch {
	case (dashed || p.functions.has(t.text)) && opensArguments(p.ts, end):
		p.i = end
		return p.applied(t.text + marks)
	case dashed:
		p.i = end
		n := derivative(t.node, Letter("x"), Int(int64(len(marks))))
		n.Style = Implicit
		return n
	default:
		return t.node
	}
}

// isSubscript reports whether the digit after the letter t is one, as in y2 - y1 or a5 = 12.
func (p *parser) isSubscript(t *token) bool {
	if p.peek().spaced || !p.peek().node.IsWhole() {
		return false
	}
	return p.numbered || p.i == 1 && strings.ContainsAny(t.text, "atuS") && (len(p.ts) == 2 || p.ts[2].is(tokSign, "=") && p.peek().text != "2")
}

// numbersLetters reports whether the text types subscripts on the line. Nobody
// writes a first power, so an x1 settles it for x2 as well.
func numbersLetters(ts tokens) bool {
	for i := 1; i < len(ts); i++ {
		if ts[i].is(tokNumber, "1") && !ts[i].spaced && ts[i-1].kind == tokSymbol {
			return true
		}
	}
	return false
}

func subscripted(letter, subscript *Node) *Node {
	subscript = subscript.AsLetters("i", "e")
	if subscript.IsWhole() && !strings.Contains(subscript.Name, ".") || subscript.Kind == Var && len(subscript.Name) == 1 {
		return Letter(letter.Name + "_" + subscript.Name)
	}
	return New(Index, letter, subscript)
}

func (p *parser) applied(name string) *Node {
	argument := p.primary()
	if argument.Kind == Tuple {
		return &Node{Kind: Apply, Name: name, Args: argument.Args}
	}
	return &Node{Kind: Apply, Name: name, Args: []*Node{argument.Bare()}}
}

// isComposition reports whether f∘g and a closing bracket come next.
func (p *parser) isComposition() bool {
	i := p.i + 1
	for p.ts.at(i).is(tokOperator, "∘") {
		i += 2
	}
	return i > p.i+1 && p.ts.at(i).kind == tokClose
}

// composition reads f∘g(x), or the rest of (f∘g)(x).
func (p *parser) composition(bracketed bool) *Node {
	var letters []string
	for {
		t := p.next()
		if t.kind != tokSymbol || t.node.Kind != Var {
			return p.fail(Malformed, "“∘” goes between the names of two functions.")
		}
		if letters = append(letters, t.text); !p.take(tokOperator, "∘") {
			break
		}
	}
	name := strings.Join(letters, "∘")
	if bracketed {
		p.close()
	}
	if t := p.peek(); t.kind == tokNumber || t.kind == tokSymbol {
		return &Node{Kind: Apply, Name: name, Args: []*Node{p.next().node}}
	}
	if !opensArguments(p.ts, p.i) {
		return &Node{Kind: Apply, Name: name, Args: []*Node{Letter("x")}}
	}
	return p.applied(name)
}

// AsProducts reads each f(x) in n as f times x, for when f is no function after all.
func (n *Node) AsProducts() *Node {
	return n.Rewrite(func(m *Node) *Node {
		switch {
		case m.mayBeProduct():
			product := Beside(Letter(m.Name), bracket(m.Args[0].AsProducts()))
			product.Bracketed = m.Bracketed
			return product
		case m.raisesProduct():
			product := m.Args[0].AsProducts()
			return product.With(product.Args[0], New(Pow, product.Args[1], m.Args[1].AsProducts()))
		case m.Kind == Mul && m.Style == Implicit && !m.Args[1].Bracketed && (m.Args[1].mayBeProduct() || m.Args[1].raisesProduct()):
			product := m.Args[1].AsProducts()
			return m.With(Beside(m.Args[0].AsProducts(), product.Args[0]), product.Args[1])
		default:
			return nil
		}
	})
}

func (n *Node) mayBeProduct() bool {
	return n.Kind == Apply && len(n.Name) == 1 && len(n.Args) == 1
}

// raisesProduct finds h(x)^2, where only the bracket would be squared.
func (n *Node) raisesProduct() bool {
	return n.Kind == Pow && n.Args[0].mayBeProduct() && !n.Args[0].Bracketed
}
