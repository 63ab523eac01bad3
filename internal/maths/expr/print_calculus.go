package expr

func (p *printer) calculus(n *Node) {
	switch n.Kind {
	case Derivative:
		p.derivative(n)
	case Integral:
		p.put("∫", `\int`)
		if len(n.Args) == 4 {
			p.script('_', n.Args[2])
			p.script('^', n.Args[3])
		}
		p.body(n.Args[0])
		p.put(" d", `\,d`)
		p.node(n.Args[1])
	case Bounded:
		p.put("[", `\left[`)
		p.node(n.Args[0])
		p.put("]", `\right]`)
		p.script('_', n.Args[1])
		p.script('^', n.Args[2])
	case Limit:
		p.put("lim_(", `\lim_{`)
		p.node(n.Args[1])
		p.put(" → ", ` \to `)
		p.operand(n.Args[2], n.Name != "" && n.Args[2].HasKind(Pow))
		if n.Name != "" {
			p.put(n.Name, "^"+n.Name)
		}
		p.put(")", "}")
		p.body(n.Args[0])
	case Series:
		p.put("Σ_(", `\sum_{`)
		p.separated(n.Args[1:3], " = ", "=")
		p.put(")", "}")
		p.script('^', n.Args[3])
		p.body(n.Args[0])
	default:
	}
}

// body prints what an integral, a limit or a Σ acts on.
func (p *printer) body(n *Node) {
	p.WriteByte(' ')
	p.operand(n, p.loose(n, bindsProduct))
}

func (p *printer) derivative(n *Node) {
	of := n.Args[0]
	if n.Style == Implicit && of.Kind == Var && n.Args[1].Name == "x" && (len(n.Args) == 2 || n.Args[2].Is(2) || n.Args[2].Is(3)) {
		p.node(of)
		p.WriteByte('\'')
		if len(n.Args) == 3 {
			p.WriteString("''"[:n.Args[2].Val.Num().Int64()-1])
		}
		return
	}
	order := func() {
		if len(n.Args) == 3 {
			p.script('^', n.Args[2])
		}
	}
	p.put("d", `\frac{d`)
	order()
	named := of.Kind == Var && isShort(of)
	if named {
		p.node(of)
	}
	p.put("/d", "}{d")
	p.node(n.Args[1])
	order()
	p.put("", "}")
	if !named {
		p.operand(of, true)
	}
}
