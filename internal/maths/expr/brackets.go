package expr

import "slices"

// bracketed reads what follows an opening bracket.
func (p *parser) bracketed(open string) *Node {
	inBars := p.inBars
	p.inBars = false
	var n *Node
	switch {
	case open == matrixBracket:
		n = p.matrix()
	case isBrace(open) && p.take(tokClose, "}"):
		n = NoSolution
	case isBrace(open) && p.takeSetBuilder():
		n = p.condition()
	case open == "(" && p.isComposition():
		n = p.composition(true)
	default:
		n = p.group(open)
	}
	p.inBars = inBars
	if open == "[" && p.peek().kind == tokScript && n.Kind != Tuple && n.Kind != Matrix {
		low, high := p.bounds()
		return New(Bounded, n.Bare(), low, high)
	}
	return n
}

// items reads relations, and the commas or words between them.
func (p *parser) items() (items []*Node, joints []string) {
	items = append(items, p.relation())
	for p.peek().kind == tokComma {
		joints = append(joints, p.next().text)
		items = append(items, p.relation())
	}
	return items, joints
}

func (p *parser) close() string {
	t := p.next()
	if t.kind != tokClose {
		p.fail(Malformed, "A bracket is still open.")
	}
	return t.text
}

// takeSetBuilder passes over the "x |" of {x | x > 3}, which is read as its condition.
func (p *parser) takeSetBuilder() bool {
	bar := p.i + 1
	if p.ts.at(bar).is(tokOperator, "∈") {
		if set := p.ts.at(bar + 1); set.node != AllReals && set.text != "R" {
			return false
		}
		bar += 2
	}
	found := (p.ts.at(bar).text == "|" || p.ts.at(bar).text == ":") && isSetBuilder(p.ts, bar)
	if found {
		p.i = bar + 1
	}
	return found
}

// condition reads the rest of {x | x < 1 or x > 3}.
func (p *parser) condition() *Node {
	items, joints := p.items()
	if p.close(); slices.Contains(joints, ":") || slices.Contains(joints, ";") {
		return p.fail(Malformed, "Join the conditions of a set with “and” or “or”.")
	}
	return joinAll(items, joints)
}

// group reads brackets, a tuple or a set. LaTeX's braces group unseen.
func (p *parser) group(open string) *Node {
	start := p.i - 1
	first := p.relation()
	var items []*Node // if there are several
	if p.peek().kind == tokComma {
		p.i++
		rest, _ := p.items()
		items = append([]*Node{first}, rest...)
	}
	closing := p.close()
	switch {
	case p.err != nil:
		return first
	case isBrace(open) != (closing == "}"), closing == matrixBracket, (open == "⌊") != (closing == "⌋"), (open == "⌈") != (closing == "⌉"):
	case isBrace(open) && (items != nil || p.standsAlone(start) && first.Kind != Relation):
		return Join(Braces, several(first, items)...)
	case first.Kind == Relation && items == nil && (start > 0 || p.peek().kind != tokEnd || open == "⌊" || open == "⌈"):
		return p.fail(Malformed, "A sign such as “=” can't go inside brackets.")
	case open == "⌊" && items == nil:
		return Function("floor", first.Bare())
	case open == "⌈" && items == nil:
		return Function("ceil", first.Bare())
	case open == "⌊", open == "⌈":
	case open == "[" && p.ts[start+1].text == "[" && p.ts[p.i-2].text == "]" && (items != nil || first.Kind == Tuple):
		return p.typedMatrix(several(first, items))
	case items != nil:
		return &Node{Kind: Tuple, Name: open + closing, Args: items}
	case open == "{" && first.Kind != Mul && !first.IsSum():
		return first
	case (open == "(") == (closing == ")"):
		return p.bracket(first)
	}
	return p.fail(Malformed, "The brackets “%s” and “%s” don't match.", open, closing)
}

func several(first *Node, items []*Node) []*Node {
	if items == nil {
		return []*Node{first}
	}
	return items
}

// bracket marks n, which this parser made unless it is an answer in words.
func (p *parser) bracket(n *Node) *Node {
	if n.Kind != Words {
		n.Bracketed = true
	}
	return n
}

// standsAlone reports whether the braces just read, from ts[start], are a set of one thing.
func (p *parser) standsAlone(start int) bool {
	before, after := p.ts.at(start-1), p.peek()
	apart := func(t *token) bool { return t.kind == tokEnd || t.text == Union || t.text == "∈" }
	unseen := p.ts[start].edge && p.ts[start].text == "{" && after.kind == tokEnd
	return !unseen && (apart(before) && apart(after) || before.text == Union && after.kind == tokComma || before.kind == tokSign && after.text == Union)
}

// typedMatrix makes a matrix of the rows of [[1, 2], [3, 4]].
func (p *parser) typedMatrix(items []*Node) *Node {
	rows := make([]*Node, len(items))
	for i, item := range items {
		rows[i] = &Node{Kind: List, Name: Commas, Args: []*Node{item.Bare()}}
		if item.Kind == Tuple {
			rows[i].Args = item.Args
		}
	}
	return p.rectangle(rows)
}

func (p *parser) matrix() *Node {
	items, joints := p.items()
	if p.close() != matrixBracket {
		return p.fail(Malformed, "A matrix is still open.")
	}
	var rows []*Node
	from := 0
	for i := range items {
		if items[i] = items[i].Bare(); i == len(joints) || joints[i] == ";" {
			rows, from = append(rows, &Node{Kind: List, Name: Commas, Args: items[from : i+1 : i+1]}), i+1
		}
	}
	return p.rectangle(rows)
}

func (p *parser) rectangle(rows []*Node) *Node {
	if slices.ContainsFunc(rows, func(row *Node) bool { return len(row.Args) != len(rows[0].Args) }) {
		return p.fail(Malformed, "The rows of a matrix must be the same length.")
	}
	if len(rows)*len(rows[0].Args) == 1 {
		return p.fail(Malformed, "A matrix needs more than one entry.")
	}
	return New(Matrix, rows...)
}

// misplaces reports whether something that says what is true, rather than
// being a value, stands inside n where only a value can.
func misplaces(n *Node) bool {
	joins := n.Kind == List && (n.Name == Commas || n.Name == And || n.Name == Or)
	for _, arg := range n.Args {
		fits := true
		switch {
		case arg.Kind == Words:
			fits = n.Kind == Relation || n.Kind == List && n.Name == Union
		case arg.Kind == Relation:
			fits = joins || n.Kind == Tuple || n.Kind == List && n.Name == Braces
		case arg.Kind == List && arg.Name != Braces && arg.Name != Union:
			fits = n.Kind == Matrix && !arg.HasKind(Relation) || joins && n.Name != arg.Name && arg.Name != Or
		}
		if !fits || misplaces(arg) {
			return true
		}
	}
	return false
}
