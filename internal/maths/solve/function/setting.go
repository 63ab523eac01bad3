package function

import (
	"slices"

	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// Definition is a function that a problem gives a formula for, or one piece of such a function.
type Definition struct {
	// Head is the f(x) or the y that the formula is given for.
	Head         *expr.Node
	Name, Letter string
	Body         *expr.Node
	// Where is the condition on the letter, if there is one.
	Where *expr.Node
}

// At is the formula with an input put in.
func (d *Definition) At(input *expr.Node) *expr.Node { return analysis.At(d.Body, d.Letter, input) }

// Of writes the function at an input, with marks such as ' after its name.
func (d *Definition) Of(marks string, input *expr.Node) *expr.Node {
	return apply(d.Name+marks, input)
}

// Equation is the definition as it is written.
func (d *Definition) Equation() *expr.Node {
	if d.Head == nil {
		return d.Body
	}
	return expr.Relate(d.Head, expr.Eq, d.Body)
}

func apply(name string, input *expr.Node) *expr.Node {
	return &expr.Node{Kind: expr.Apply, Name: name, Args: []*expr.Node{input.Bare()}}
}

// Setting is a request whose maths has been sorted by the part that it plays.
type Setting struct {
	*task.Request
	Functions []*Definition
	// Values are equations such as x = 3, and Facts all other statements, such as f(6) = 2.
	Values, Facts []*expr.Node
	// Pairs are points and intervals, and Rest is the expressions.
	Pairs, Rest []*expr.Node
}

// Read sorts a request's maths.
func Read(r *task.Request) *Setting {
	s := &Setting{Request: r}
	var nodes []*expr.Node
	for _, n := range r.Nodes() {
		if !slices.ContainsFunc(r.Maths, func(o task.Operand) bool { return o.Node == n && isWordy(o) }) {
			nodes = append(nodes, n.Items()...)
		}
	}
	var last *Definition
	for _, n := range nodes {
		d := definition(n, nodes)
		switch {
		case d != nil && (s.Named(d.Name) == nil || s.Named(d.Name).Where != nil):
			s.Functions, last = append(s.Functions, d), d
		case n.Kind == expr.Relation && !n.IsEquation() && last != nil && last.Where == nil && !n.HasKind(expr.Apply) && slices.Equal(n.Letters(), []string{last.Letter}):
			last.Where = n
		case n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Args[1].Kind == expr.Apply: // m = f'(a)
			s.Rest = append(s.Rest, n.Args[1])
		case n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && !analysis.Mentions(n.Args[1], n.Args[0].Name):
			s.Values = append(s.Values, n)
		case n.Kind == expr.Relation:
			s.Facts = append(s.Facts, n)
		case n.Kind == expr.Tuple && len(n.Args) == 2:
			s.Pairs = append(s.Pairs, n)
		default:
			s.Rest = append(s.Rest, n)
		}
	}
	// Mentioning f(x) asks for nothing.
	s.Rest = slices.DeleteFunc(s.Rest, func(n *expr.Node) bool {
		return slices.ContainsFunc(s.Functions, func(d *Definition) bool { return expr.Equal(d.Head, n) })
	})
	return s
}

// isWordy finds the numbers of "part 1" and "one-sided", and the F(x) of "the antiderivative F(x)", which only name things.
func isWordy(o task.Operand) bool {
	follows := func(words ...string) bool {
		return len(o.Before) > 0 && slices.Contains(words, o.Before[len(o.Before)-1])
	}
	if n := o.Node; n.Kind == expr.Mul && n.Args[0].Kind == expr.Var && n.Args[1].Kind == expr.Var && n.Args[1].Bracketed {
		return follows("antiderivative", "line", "approximation", "linearization")
	}
	return o.Node.IsWhole() && (follows("part") || len(o.After) > 0 && o.After[0] == "sided")
}

// definition reads "f(x) = …" or "y = …". Among the others, "f(x) = 3" is one only if f has no better.
func definition(n *expr.Node, others []*expr.Node) *Definition {
	if !n.IsEquation() || len(n.Args) != 2 {
		return nil
	}
	head, body := n.Args[0], n.Args[1].Bare()
	d := &Definition{Head: head, Name: head.Name, Letter: letterOf(body), Body: body}
	switch {
	case body.Has(func(m *expr.Node) bool { return m.Name == head.Name && m.Kind != expr.Num }):
		return nil
	case head.Kind == expr.Var && d.Letter != "" && !body.HasKind(expr.Apply) && d.Letter != "h":
		return d
	case head.Kind != expr.Apply || len(head.Args) != 1 || head.Args[0].Kind != expr.Var:
		return nil
	}
	d.Letter = head.Args[0].Name
	isBetter := func(m *expr.Node) bool {
		return m != n && m.IsEquation() && expr.Equal(m.Args[0], head) && m.Args[1].HasKind(expr.Var) && !m.Args[1].HasKind(expr.Apply)
	}
	isCondition := func(m *expr.Node) bool { return m.Kind == expr.Relation && !m.IsEquation() }
	if (!body.HasKind(expr.Var) || body.HasKind(expr.Apply)) && slices.ContainsFunc(others, isBetter) && !slices.ContainsFunc(others, isCondition) {
		return nil
	}
	return d
}

// letterOf is the letter that an expression is surely a function of, or empty.
func letterOf(n *expr.Node) string {
	switch letters := n.Letters(); {
	case len(letters) == 1:
		return letters[0]
	case slices.Contains(letters, "x"):
		return "x"
	default:
		return ""
	}
}

// Named finds a function's definition, or its first piece.
func (s *Setting) Named(name string) *Definition {
	if i := slices.IndexFunc(s.Functions, func(d *Definition) bool { return d.Name == name }); i >= 0 {
		return s.Functions[i]
	}
	return nil
}

// Given holds the values of letters.
func (s *Setting) Given() map[string]*expr.Node {
	given := map[string]*expr.Node{}
	for _, v := range s.Values {
		given[v.Args[0].Name] = v.Args[1]
	}
	return given
}

// IsSpent reports whether all of the maths other than definitions has been taken.
// A task that left some out would not be the one that was set.
func (s *Setting) IsSpent() bool {
	return len(s.Values)+len(s.Facts)+len(s.Pairs)+len(s.Rest) == 0
}

// TakeFunction takes the one function that the problem is about, which may be a bare expression.
func (s *Setting) TakeFunction() *Definition {
	if len(s.Functions) == 1 {
		return s.Functions[0]
	}
	i := slices.IndexFunc(s.Rest, func(n *expr.Node) bool { return letterOf(n) != "" && !n.HasKind(expr.Apply) })
	if len(s.Functions) > 0 || i < 0 {
		return nil
	}
	d := &Definition{Name: "f", Letter: letterOf(s.Rest[i]), Body: s.Rest[i].Bare()}
	s.Functions, s.Rest = []*Definition{d}, slices.Delete(s.Rest, i, i+1)
	return d
}

// TakeInterval takes the ends of "on [1, 3]", "from 1 to 3" or "between x = 1 and x = 3". They are nil if there are none.
func (s *Setting) TakeInterval() (from, to *expr.Node) {
	switch {
	case len(s.Pairs) == 1:
		from, to, s.Pairs = s.Pairs[0].Args[0], s.Pairs[0].Args[1], nil
	case len(s.Values) == 2:
		from, to, s.Values = s.Values[0].Args[1], s.Values[1].Args[1], nil
	case len(s.Rest) == 2 && !s.Rest[0].HasKind(expr.Var) && !s.Rest[1].HasKind(expr.Apply):
		from, to, s.Rest = s.Rest[0], s.Rest[1], nil
	case len(s.Facts) == 1 && isChain(s.Facts[0]):
		from, to, s.Facts = s.Facts[0].Args[0], s.Facts[0].Args[2], nil
	case len(s.Functions) == 1 && s.Functions[0].Where != nil && isChain(s.Functions[0].Where):
		d := s.Functions[0]
		from, to, d.Where = d.Where.Args[0], d.Where.Args[2], nil
	}
	return from, to
}

func isChain(n *expr.Node) bool {
	return len(n.Args) == 3 && n.Args[1].Kind == expr.Var && !slices.ContainsFunc(n.Signs, func(sign expr.Sign) bool { return sign != expr.Lt && sign != expr.Le })
}

// IsSpentBesideValues is IsSpent, but lets facts such as f(6) = 2 stand, to be looked up if they are needed.
func (s *Setting) IsSpentBesideValues() bool {
	return len(s.Values)+len(s.Pairs)+len(s.Rest) == 0 && !slices.ContainsFunc(s.Facts, func(n *expr.Node) bool { return !isValueFact(n) })
}
