package expr

// arena makes the nodes of one reading in a few allocations rather than two each.
type arena struct {
	nodes []Node
	args  []*Node
	batch int // how many to make room for at a time
}

// newArena sizes its batches for a text of that many bytes.
func newArena(bytes int) arena {
	return arena{batch: min(bytes/2+1, 12)}
}

func (a *arena) node(kind Kind) *Node {
	if len(a.nodes) == 0 {
		a.nodes = make([]Node, a.batch)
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
		a.args = make([]*Node, a.batch+args+2)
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
