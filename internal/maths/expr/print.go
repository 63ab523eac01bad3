package expr

import "strings"

// String prints n as it would be typed. Parse reads it back unchanged.
func (n *Node) String() string {
	p := printer{}
	p.node(n)
	return p.String()
}

// LaTeX prints n for typesetting. Parse reads it back unchanged.
func (n *Node) LaTeX() string {
	p := printer{latex: true}
	p.node(n)
	return p.String()
}

// LaTeX prints the sign for typesetting.
func (s Sign) LaTeX() string {
	switch s {
	case Ne:
		return `\ne`
	case Le:
		return `\le`
	case Ge:
		return `\ge`
	default:
		return string(s)
	}
}

type printer struct {
	strings.Builder
	latex bool
}

// put writes the plain or the LaTeX spelling.
func (p *printer) put(plain, latex string) {
	if p.latex {
		plain = latex
	}
	p.WriteString(plain)
}

func (p *printer) node(n *Node) {
	switch n.Kind {
	case Num:
		p.put(n.Name, strings.Replace(n.Name, "...", `\ldots `, 1))
	case Var:
		p.letter(n.Name)
	case Const:
		p.constant(n.Name)
	case Words:
		p.put(n.Name, `\text{`+n.Name+`}`)
	case Mixed:
		p.mixed(n.Args[0], n.Args[1], n.Args[2])
	case Percent:
		p.operand(n.Args[0], n.Args[0].Kind != Mixed && p.binding(n.Args[0]) < bindsAtom)
		p.put("%", `\%`)
	case Neg:
		p.WriteByte('-')
		p.operand(n.Args[0], n.Args[0].Kind == Mul || p.loose(n.Args[0], bindsBeside))
	case Add, Sub, Mul, Div:
		p.binary(n)
	case Frac:
		p.fraction(n.Args[0], n.Args[1])
	case Pow:
		p.power(n.Args[0], n.Args[1])
	case Call:
		p.call(n, nil)
	case Root, Abs:
		p.function(n)
	case Relation:
		p.relation(n)
	case Tuple:
		p.list(n.Name[:1], n.Args, n.Name[1:])
	default:
		p.notation(n)
	}
}

func (p *printer) constant(name string) {
	switch name {
	case "inf":
		p.put("∞", `\infty `)
	case "pi":
		p.put("π", `\pi `)
	default:
		p.letter(name)
	}
}

func (p *printer) binary(n *Node) {
	a, b := n.Args[0], n.Args[1]
	if n.Kind == Mul && n.Style == Implicit && !p.misleads(a, b) {
		p.beside(a, b)
		return
	}
	level := min(p.binding(n), bindsProduct)
	p.operand(a, p.binding(a) < level || chosen(a))
	switch {
	case n.Kind == Add:
		p.WriteString(" + ")
	case n.Kind == Sub:
		p.WriteString(" - ")
	case n.Kind == PlusMinus:
		p.put(" ± ", ` \pm `)
	case n.Kind == Div:
		p.put(" ÷ ", ` \div `)
	case n.Style == Of && takesOf(a):
		p.put(" of ", `\text{ of }`)
	default:
		p.put(" × ", ` \times `)
	}
	// a ÷ b(c) is read two ways, so a product after ÷ is always bracketed.
	closed := level == bindsSum && (b.Kind == Integral || b.Kind == Derivative)
	p.operand(b, p.loose(b, level+1) && !closed || chosen(b) || n.Kind == Div && b.Kind == Mul)
}

func (p *printer) beside(a, b *Node) {
	// Typed, 1/2x could be taken for 1/(2x).
	first, negative := a.WithoutMinus()
	if !p.latex && isStacked(first) {
		if negative {
			p.WriteByte('-')
		}
		p.operand(first, true)
	} else {
		p.operand(a, p.binding(a) < bindsBeside || chosen(a))
	}
	p.operand(b, p.needsBrackets(b))
}

func takesOf(n *Node) bool {
	return n.Kind == Percent || n.Kind == Mixed || n.Kind == Frac && n.Args[1].Kind == Num
}

func (p *printer) operand(n *Node, bracketed bool) {
	if bracketed {
		p.list("(", []*Node{n}, ")")
		return
	}
	p.node(n)
}

func (p *printer) list(open string, items []*Node, closing string) {
	tall := false
	for _, item := range items {
		tall = tall || item.HasKind(Frac) || item.HasKind(Mixed)
	}
	if p.latex && (tall || open == "|") {
		open, closing = `\left`+open, `\right`+closing
	}
	p.WriteString(open)
	for i, item := range items {
		if i > 0 {
			p.WriteString(", ")
		}
		p.node(item)
	}
	p.WriteString(closing)
}

func (p *printer) braces(n *Node) {
	p.WriteByte('{')
	p.node(n)
	p.WriteByte('}')
}

func (p *printer) mixed(whole, top, bottom *Node) {
	p.node(whole)
	if p.latex && top.Kind == Num && bottom.Kind == Num && top.Val.Cmp(bottom.Val) >= 0 {
		// Stacked, 3 5/2 would be read as a product.
		p.WriteString(`\ ` + top.Name + "/" + bottom.Name)
		return
	}
	p.put(" ", "")
	p.fraction(top, bottom)
}

func (p *printer) fraction(top, bottom *Node) {
	if p.latex {
		p.WriteString(`\frac`)
		p.braces(top)
		p.braces(bottom)
		return
	}
	p.operand(top, top.Kind == Frac || top.Kind == Derivative || top.Kind == Mixed || p.loose(top, bindsBeside))
	p.WriteByte('/')
	p.operand(bottom, p.loose(bottom, bindsPower))
}

func (p *printer) power(base, exponent *Node) {
	if base.Kind == Call && inverses[base.Name] != "" && exponent.IsWhole() {
		p.call(base, exponent)
		return
	}
	p.operand(base, p.binding(base) < bindsAtom)
	p.WriteByte('^')
	if p.latex {
		p.braces(exponent)
		return
	}
	p.operand(exponent, !isShort(exponent))
}

func (p *printer) function(n *Node) {
	switch {
	case n.Kind == Abs && !p.latex && n.Args[0].HasKind(Abs):
		p.WriteString("abs")
		p.operand(n.Args[0], true)
	case n.Kind == Abs:
		p.list("|", n.Args, "|")
	case !p.latex && n.Args[1].Is(2):
		p.WriteString("√")
		p.operand(n.Args[0], true)
	default:
		p.WriteString(`\sqrt`)
		if !n.Args[1].Is(2) {
			p.index(n.Args[1])
		}
		p.braces(n.Args[0])
	}
}

// index prints that of a root. LaTeX would end it at the first "]" outside braces.
func (p *printer) index(n *Node) {
	p.WriteByte('[')
	if p.latex && !isShort(n) {
		p.braces(n)
	} else {
		p.node(n)
	}
	p.WriteByte(']')
}

func (p *printer) relation(n *Node) {
	p.node(n.Args[0])
	for i, sign := range n.Signs {
		p.put(" "+string(sign)+" ", " "+sign.LaTeX()+" ")
		p.node(n.Args[i+1])
	}
}
