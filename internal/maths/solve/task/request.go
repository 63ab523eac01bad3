package task

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Request is a problem's text, understood. Verbs and terms go by their names in the lexicon.
type Request struct {
	Text    string
	Reading expr.Reading
	Limits  expr.Limits
	// Err is set if a piece of maths that matters cannot be read.
	Err *expr.Error

	Verbs []string
	// Wanted is what is asked for, Forms how it is to be written and Methods how
	// it is to be found. Terms holds every term, whatever its part.
	Wanted, Forms, Methods, Terms []string
	// Words are all of the words, in lower case. Strange counts those that no topic knows.
	Words   []string
	Strange int
	// Part is set when only a part of the maths, or of its answer, is asked for.
	Part bool

	// Maths holds the pieces of maths other than lone letters, which are in Letters.
	Maths   []Operand
	Letters []string
	// For is the letter in "solve for x" or "find x".
	For      string
	Rounding *Rounding
	Assume   algebra.Assume

	// special holds the terms that ask for more than solving or simplifying.
	special []string
	// senses holds, for a term whose phrase has several meanings, all of them.
	senses map[string][]string
}

// Operand is a piece of maths in its sentence.
type Operand struct {
	Node *expr.Node
	// Span is nil for maths that came from no text.
	Span *expr.Span
	// Before and After are the sentence's words back to the last piece of maths, and on to the next.
	Before, After []string
	// Terms are the meanings of the last term in Before: "radius" in "a radius of 5".
	Terms    []string
	Sentence int
	// Wanted is set for maths that comes straight after "find" or "evaluate".
	Wanted bool
}

func hasAny(list, names []string) bool {
	return slices.ContainsFunc(list, func(name string) bool { return slices.Contains(names, name) })
}

// Says reports whether any of the verbs is used.
func (r *Request) Says(verbs ...string) bool { return hasAny(r.Verbs, verbs) }

// Wants reports whether any of the terms is asked for.
func (r *Request) Wants(terms ...string) bool { return hasAny(r.Wanted, terms) }

// AsForm reports whether the answer is to be written as any of the terms.
func (r *Request) AsForm(terms ...string) bool { return hasAny(r.Forms, terms) }

// ByMethod reports whether any of the terms or verbs is named as the way to go.
func (r *Request) ByMethod(terms ...string) bool { return hasAny(r.Methods, terms) }

// Mentions reports whether any of the terms is used at all.
func (r *Request) Mentions(terms ...string) bool { return hasAny(r.Terms, terms) }

// HasWord reports whether any of the words is used.
func (r *Request) HasWord(words ...string) bool { return hasAny(r.Words, words) }

// Commands are the verbs that ask for maths to be worked as it stands.
var Commands = []string{"solve", "simplify", "evaluate", "expand", "add", "subtract", "multiply", "divide"}

// AsksOnly reports whether nothing is asked for beyond solving or simplifying,
// apart from the verbs and terms given. The engine would rather refuse a problem
// than tutor a different one from the one that was set.
func (r *Request) AsksOnly(understood ...string) bool {
	for _, verb := range r.Verbs {
		usual := verb == "find" || verb == "write" || slices.Contains(Commands, verb) || r.Rounding != nil && (verb == "round" || verb == "approximate")
		if !usual && !slices.Contains(understood, verb) {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Concat(r.Wanted, r.Forms), func(term string) bool {
		return slices.Contains(r.special, term) && !slices.Contains(understood, term) && !hasAny(r.senses[term], understood)
	})
}

func (r *Request) isPlain(terms []string) bool { return !hasAny(terms, r.special) }

// Nodes lists the maths, with each list's items apart, and each piece that is not a plain number once.
func (r *Request) Nodes() []*expr.Node {
	var nodes []*expr.Node
	for _, operand := range r.Maths {
		items := []*expr.Node{operand.Node}
		if operand.Node.Kind == expr.List && operand.Node.Name == expr.Commas {
			items = operand.Node.Args
		}
		for _, n := range items {
			if n.IsNumeral() || !slices.ContainsFunc(nodes, func(m *expr.Node) bool { return expr.Equal(m, n) }) {
				nodes = append(nodes, n)
			}
		}
	}
	return nodes
}

// WithoutAsides leaves out maths that only describes the problem: the pattern in
// "of the form ax² + bx + c", and the numbers in "not zero" and "two or more".
func (r *Request) WithoutAsides() *Request {
	rest := *r
	rest.Maths = slices.DeleteFunc(slices.Clone(r.Maths), func(o Operand) bool {
		follows := func(words ...string) bool {
			return len(o.Before) >= len(words) && slices.Equal(o.Before[len(o.Before)-len(words):], words)
		}
		worded := o.Span != nil && o.Span.Worded
		return len(r.Maths) > 1 && (follows("of", "the", "form") || worded && (follows("not") || slices.Contains(o.After, "more")))
	})
	return &rest
}

// Given splits the maths into values for letters, as in "when x = 3", and the
// rest. It fails if a letter is given twice.
func (r *Request) Given() (given map[string]*expr.Node, rest []*expr.Node, ok bool) {
	given = map[string]*expr.Node{}
	for _, n := range r.Nodes() {
		switch {
		case !n.IsEquation() || len(n.Args) != 2 || n.Args[0].Kind != expr.Var || n.Args[1].HasKind(expr.Var):
			rest = append(rest, n)
		case given[n.Args[0].Name] != nil:
			return nil, nil, false
		default:
			given[n.Args[0].Name] = n.Args[1]
		}
	}
	return given, rest, true
}

// freeGivenConstants makes e or i an ordinary letter, where the problem gives it a value.
func (r *Request) freeGivenConstants() {
	for _, n := range r.Nodes() {
		if !n.IsEquation() || n.Args[0].Kind != expr.Const || !n.Args[1].IsNumeral() || n.Args[0].Name != "e" && n.Args[0].Name != "i" {
			continue
		}
		if v, err := algebra.Value(n.Args[1]); err == nil && v.IsInt() { // e = 2.718 is the constant
			for i := range r.Maths {
				r.Maths[i].Node = r.Maths[i].Node.AsLetters(n.Args[0].Name)
			}
		}
	}
}

// Subject is the one piece of maths to work on, with the values given for its
// letters. It is nil if there is more than one.
func (r *Request) Subject() (*expr.Node, map[string]*expr.Node) {
	if slices.ContainsFunc(r.Maths, func(o Operand) bool { return o.Span != nil && o.Span.Lead != "" && o.Span.Lead != "+" }) {
		return nil, nil
	}
	if n := r.operation(); n != nil {
		return n, nil
	}
	if n, given := r.substitution(); n != nil {
		return n, given
	}
	if nodes := r.Nodes(); len(nodes) == 1 {
		return nodes[0], nil
	}
	if given, rest, ok := r.Given(); ok && len(rest) == 1 {
		return rest[0], given
	}
	return nil, nil
}

// substitution reads "substitute 3 for x in 2x + 1".
func (r *Request) substitution() (*expr.Node, map[string]*expr.Node) {
	if len(r.Maths) != 2 || r.For == "" || !slices.Contains(r.Maths[0].Before, "substitute") || r.Maths[0].Node.HasKind(expr.Var) ||
		r.Maths[1].Node.Kind == expr.Relation || !slices.Contains(r.Maths[1].Node.Letters(), r.For) {
		return nil, nil
	}
	return r.Maths[1].Node, map[string]*expr.Node{r.For: r.Maths[0].Node}
}

// operation reads "add 3 and 4", "subtract 5 from 12" and "the product of 6 and 7".
func (r *Request) operation() *expr.Node {
	if len(r.Maths) != 2 || r.Strange > 1 {
		return nil
	}
	between := strings.TrimPrefix(strings.Join(r.Maths[1].Before, " "), "away ")
	a, b := r.Maths[0].Node, r.Maths[1].Node
	if a.Kind == expr.Relation || b.Kind == expr.Relation {
		return nil
	}
	says := func(word, link string) bool {
		return slices.Contains(r.Maths[0].Before, word) && between == link
	}
	switch {
	case says("add", "and"), says("add", "to"), says("sum", "and"):
		return expr.Sum([]expr.Term{{Node: a}, {Node: b}})
	case says("subtract", "from"), says("take", "from"):
		return expr.Sum([]expr.Term{{Node: b}, {Minus: true, Node: a}})
	case says("difference", "and") && !r.HasWord("between"):
		return expr.Sum([]expr.Term{{Node: a}, {Minus: true, Node: b}})
	case says("multiply", "by"), says("multiply", "and"), says("product", "and"):
		return expr.New(expr.Mul, a, b)
	case says("divide", "by"), says("quotient", "and"):
		return expr.New(expr.Div, a, b)
	default:
		return nil
	}
}

// Named finds the value that goes with a term, as in "a radius of 5"
// or, by its letter, "r = 5".
func (r *Request) Named(term string, letters ...string) *expr.Node {
	for _, o := range r.Maths {
		n := o.Node
		assigns := n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var
		switch {
		case assigns && (slices.Contains(letters, n.Args[0].Name) || slices.Contains(o.Terms, term)):
			return n.Args[1]
		case n.Kind != expr.Relation && slices.Contains(o.Terms, term):
			return n
		}
	}
	return nil
}
