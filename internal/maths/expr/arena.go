package expr

// arena makes the nodes of one reading in a few allocations rather than two each.
type arena struct {
	nodes []Node
	args  []*Node
	batch int // how many nodes to make room for next
}

// newArena guesses from a text's first bytes how many nodes it needs: about two
// for each number or lone letter, as each is joined to the rest by another.
func newArena(text string) arena {
	const sample = 160
	text = text[:min(len(text), sample)]
	leaves, run := 0, 0
	for i := range len(text) {
		c := text[i]
		switch {
		case isASCIILetter(rune(c)):
			run++
			continue
		case c >= '0' && c <= '9' && (i == 0 || text[i-1] < '0' || text[i-1] > '9'):
			leaves++
		}
		if run == 1 {
			leaves++
		}
		run = 0
	}
	if run == 1 {
		leaves++
	}
	return arena{batch: max(1, 2*leaves)}
}

func (a *arena) node(kind Kind) *Node {
	if len(a.nodes) == 0 {
		a.nodes, a.batch = make([]Node, a.batch), max(a.batch/2, 4)
	}
	n := &a.nodes[0]
	n.Kind, a.nodes = kind, a.nodes[1:]
	return n
}

func (a *arena) one(kind Kind, arg *Node) *Node {
	n := a.withRoom(kind, 1)
	n.Args[0] = arg
	return n
}

func (a *arena) two(kind Kind, left, right *Node) *Node {
	n := a.withRoom(kind, 2)
	n.Args[0], n.Args[1] = left, right
	return n
}

func (a *arena) beside(left, right *Node) *Node {
	n := a.two(Mul, left, right)
	n.Style = Implicit
	return n
}

func (a *arena) withRoom(kind Kind, args int) *Node {
	if len(a.args) < args {
		a.args = make([]*Node, 2*a.batch+args)
	}
	n := a.node(kind)
	n.Args, a.args = a.args[:args:args], a.args[args:]
	return n
}

// symbol is the node of a letter, a constant, or a sign that is an answer.
func (a *arena) symbol(text string) *Node {
	kind := Var
	switch text {
	case "∅":
		return NoSolution
	case "ℝ":
		return AllReals
	case "pi", "e", "i", "inf":
		kind = Const
	}
	n := a.node(kind)
	n.Name = text
	return n
}
