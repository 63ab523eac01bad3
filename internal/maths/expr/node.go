// Package expr reads and prints maths. It finds it in sentences, whether typed
// plainly, in Unicode, in LaTeX or in words, and keeps it as it was written:
// 2/4 stays 2/4, because a tutor judges form as well as value.
package expr

import "math/big"

// Kind says what a Node is.
type Kind uint8

// The kinds of node, with the Args that each holds.
const (
	Num         Kind = iota // a number that is not negative, in Val
	Var                     // a letter, in Name: "x", "θ", "x_1" or "a_n"
	Const                   // "pi", "e", "i" or "inf", in Name
	Mixed                   // whole, numerator, denominator
	Percent                 // x%
	Neg                     // -x
	Add                     // a + b
	Sub                     // a - b
	Mul                     // a × b, written in one Style
	Div                     // a ÷ b
	Frac                    // a over b
	Pow                     // base, exponent
	Root                    // radicand, index
	Abs                     // |x|
	Call                    // the known function Name: sin(x), log(x) or log(x, base), gcd(a, b, …), binom(n, k)
	Words                   // an answer in words, in Name
	Relation                // two or more sides, with Signs between them
	Tuple                   // a point or an interval, between the two brackets in Name, as "(]"
	PlusMinus               // ±a, or a ± b
	List                    // items joined as Name says: Commas, And, Or, Union or Braces
	Ratio                   // a : b, with two or more parts
	Factorial               // n!
	Degrees                 // x°
	Index                   // a letter, and a subscript that needs working out, as in a_{n-1}
	Apply                   // the problem's own function Name at its arguments: "f", "f'", "f^-1" or "f∘g"; also "det" of a letter
	Derivative              // expression, letter, and the order if above one; dy/dx has the expression y
	Integral                // integrand, letter, and maybe the lower and the upper bound
	Bounded                 // an antiderivative in square brackets, its lower and its upper bound
	Limit                   // expression, letter, what it tends to; Name is "+" or "-" from one side
	Series                  // term, letter, first value, last value
	Matrix                  // rows, each a List of Commas
	Determinant             // a Matrix
	Dots                    // the … of a list or a sum that goes on
)

// How the items of a List are joined.
const (
	Commas = ","
	And    = "and"
	Or     = "or"
	Union  = "∪"
	Braces = "{}"
)

// Style is how a product was written.
type Style uint8

// The styles of a product.
const (
	Times    Style = iota // 2 × 3
	Implicit              // 2x, and the y' that is dy/dx
	Of                    // 15% of 80
)

// Node is a piece of maths. Nodes are shared between lines, so they are never
// changed once made.
type Node struct {
	Kind  Kind
	Style Style
	// Bracketed records brackets that the writer chose to put around the node.
	Bracketed bool
	// Name is a letter, a function's name, a tuple's brackets, or a number's digits.
	Name  string
	Val   *big.Rat
	Args  []*Node
	Signs []Sign
}

// The answers that are given in words.
var (
	NoSolution = &Node{Kind: Words, Name: "no solution"}
	AllReals   = &Node{Kind: Words, Name: "all real numbers"}
	Infinitely = &Node{Kind: Words, Name: "infinitely many solutions"}
	Undefined  = &Node{Kind: Words, Name: "undefined"}
	NotReal    = &Node{Kind: Words, Name: "not a real number"}
	Prime      = &Node{Kind: Words, Name: "prime"}
	Even       = &Node{Kind: Words, Name: "even"}
	Odd        = &Node{Kind: Words, Name: "odd"}
	Neither    = &Node{Kind: Words, Name: "neither"}
	Upward     = &Node{Kind: Words, Name: "upward"}
	Downward   = &Node{Kind: Words, Name: "downward"}
	Fits       = &Node{Kind: Words, Name: "it fits"}
	DoesNotFit = &Node{Kind: Words, Name: "it does not fit"}
)

// The constants.
var (
	Pi       = &Node{Kind: Const, Name: "pi"}
	E        = &Node{Kind: Const, Name: "e"}
	I        = &Node{Kind: Const, Name: "i"}
	Infinity = &Node{Kind: Const, Name: "inf"}
)

// New makes a node of a kind that needs nothing but its arguments.
func New(kind Kind, args ...*Node) *Node {
	return &Node{Kind: kind, Args: args}
}

// Letter makes a variable.
func Letter(name string) *Node {
	return &Node{Kind: Var, Name: name}
}

// Beside makes a product written without a sign, as 2x or 3(x + 1).
func Beside(a, b *Node) *Node {
	return &Node{Kind: Mul, Style: Implicit, Args: []*Node{a, b}}
}

// Relate makes an equation or inequality of two sides.
func Relate(left *Node, sign Sign, right *Node) *Node {
	return &Node{Kind: Relation, Args: []*Node{left, right}, Signs: []Sign{sign}}
}

// Function makes a call of a known function, such as sin or log.
func Function(name string, args ...*Node) *Node {
	return &Node{Kind: Call, Name: name, Args: args}
}

// Point makes a tuple in round brackets.
func Point(coordinates ...*Node) *Node {
	return &Node{Kind: Tuple, Name: "()", Args: coordinates}
}

// Join makes a List. One item stands for itself, unless it is in Braces.
func Join(how string, items ...*Node) *Node {
	if len(items) == 1 && how != Braces {
		return items[0]
	}
	return &Node{Kind: List, Name: how, Args: items}
}

// Items are the parts of a List. Anything else is one item.
func (n *Node) Items() []*Node {
	if n.Kind == List {
		return n.Args
	}
	return []*Node{n}
}

// With returns a node like n that has other arguments.
func (n *Node) With(args ...*Node) *Node {
	m := *n
	m.Args = args
	return &m
}

// Bare returns n without the brackets that were written around it.
func (n *Node) Bare() *Node {
	if !n.Bracketed {
		return n
	}
	m := *n
	m.Bracketed = false
	return &m
}

// IsSum reports whether n is an addition or a subtraction.
func (n *Node) IsSum() bool {
	return n.Kind == Add || n.Kind == Sub
}

// Sign stands between two sides of a relation.
type Sign string

// The signs of a relation.
const (
	Eq Sign = "="
	Ne Sign = "≠"
	Lt Sign = "<"
	Le Sign = "≤"
	Gt Sign = ">"
	Ge Sign = "≥"
)

// Turned is the sign that holds when the sides change places.
func (s Sign) Turned() Sign {
	switch s {
	case Lt:
		return Gt
	case Le:
		return Ge
	case Gt:
		return Lt
	case Ge:
		return Le
	default:
		return s
	}
}

// Holds reports whether the sign is true of two values that compare as cmp (-1, 0 or 1).
func (s Sign) Holds(cmp int) bool {
	switch {
	case cmp < 0:
		return s == Lt || s == Le || s == Ne
	case cmp > 0:
		return s == Gt || s == Ge || s == Ne
	default:
		return s == Eq || s == Le || s == Ge
	}
}

// IsEquation reports whether n is a relation whose signs are all "=".
func (n *Node) IsEquation() bool {
	for _, s := range n.Signs {
		if s != Eq {
			return false
		}
	}
	return n.Kind == Relation
}
