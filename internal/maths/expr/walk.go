package expr

import (
	"iter"
	"slices"
)

// All yields n and everything inside it, outermost first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		n.Has(func(m *Node) bool { return !yield(m) })
	}
}

// Has reports whether n or anything inside it passes the test.
func (n *Node) Has(test func(*Node) bool) bool {
	if test(n) {
		return true
	}
	for _, arg := range n.Args {
		if arg.Has(test) {
			return true
		}
	}
	return false
}

// HasKind reports whether n or anything inside it is of the kind.
func (n *Node) HasKind(kind Kind) bool {
	return n.Has(func(m *Node) bool { return m.Kind == kind })
}

// Letters lists the variables in n in alphabetical order.
func (n *Node) Letters() []string {
	var names []string
	for m := range n.All() {
		if m.Kind == Var && !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Size counts the nodes in n.
func (n *Node) Size() int {
	size := 1
	for _, arg := range n.Args {
		size += arg.Size()
	}
	return size
}

// Rewrite returns n with each outermost part for which change gives a node
// replaced by that node. Parts that do not change are shared.
func (n *Node) Rewrite(change func(*Node) *Node) *Node {
	if m := change(n); m != nil {
		return m
	}
	var args []*Node
	for i, arg := range n.Args {
		m := arg.Rewrite(change)
		if m == arg {
			continue
		}
		if args == nil {
			args = slices.Clone(n.Args)
		}
		args[i] = m
	}
	if args == nil {
		return n
	}
	return n.With(args...)
}

// Replace returns n with the first place that holds the very node old holding
// with instead.
func (n *Node) Replace(old, with *Node) *Node {
	done := false
	return n.Rewrite(func(m *Node) *Node {
		if done || m != old {
			return nil
		}
		done = true
		return with
	})
}

// Substitute puts values in place of letters.
func (n *Node) Substitute(values map[string]*Node) *Node {
	return n.Rewrite(func(m *Node) *Node {
		if m.Kind != Var {
			return nil
		}
		return values[m.Name]
	})
}

// AsLetters reads the constants e and i as variables, where they are among the letters.
func (n *Node) AsLetters(letters ...string) *Node {
	return n.Rewrite(func(m *Node) *Node {
		if m.Kind != Const || !slices.Contains(letters, m.Name) {
			return nil
		}
		return Letter(m.Name)
	})
}

// Equal reports whether a and b are written the same way, apart from spare
// brackets, trailing zeros and the choice of multiplication sign.
func Equal(a, b *Node) bool {
	if a.Kind != b.Kind {
		return false
	}
	if a.Kind == Num {
		return a.Val.Cmp(b.Val) == 0
	}
	return a.Name == b.Name && slices.Equal(a.Signs, b.Signs) && slices.EqualFunc(a.Args, b.Args, Equal)
}
