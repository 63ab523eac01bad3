package calculus

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
)

// highestOrder is the most times that anything is differentiated.
const highestOrder = 8

func isDashed(n *expr.Node) bool { return n.Kind == expr.Apply && strings.HasSuffix(n.Name, "'") }

// orderOf is how many times a derivative differentiates, or 0 if that is too many or not a number.
func orderOf(n *expr.Node) int {
	switch {
	case n.Kind == expr.Apply:
		return strings.Count(n.Name, "'")
	case len(n.Args) == 2:
		return 1
	}
	for order := range highestOrder + 1 {
		if n.Args[2].Is(int64(order)) {
			return order
		}
	}
	return 0
}

// motion is 1 if v(t) is asked of a position s(t), and 2 if a(t) is.
func (p problem) motion() int {
	if len(p.Functions) != 1 || len(p.Rest) != 1 || p.Functions[0].Name != "s" || p.Rest[0].Kind != expr.Mul || p.Rest[0].Args[0].Kind != expr.Var {
		return 0
	}
	return map[string]int{"v": 1, "a": 2}[p.Rest[0].Args[0].Name]
}

// orderInWords reads "the third derivative" or "the acceleration". It is 0 for a kind that is not known.
func (p problem) orderInWords() int {
	ordinals := []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}
	order := 1
	for i, word := range p.Words {
		switch {
		case word == "acceleration" && p.Wants("acceleration"):
			order = 2
		case i == 0 || !strings.HasPrefix(word, "derivative"):
		case slices.Contains(ordinals, p.Words[i-1]):
			order = 1 + slices.Index(ordinals, p.Words[i-1])
		case strings.HasSuffix(p.Words[i-1], "th") && p.Words[i-1] != "with", p.Words[i-1] == "partial":
			return 0
		}
	}
	return order
}

// chain makes y a function of x, where the problem gives y in terms of u, and u in terms of x.
func (p problem) chain() {
	for _, d := range p.Functions {
		if inner := p.Named(d.Letter); inner != nil {
			d.Body, d.Letter = d.At(inner.Body), inner.Letter
		}
	}
}

// asked is a derivative to find: of what, how many times, and where if anywhere.
type asked struct {
	of    *function.Definition
	order int
	at    *expr.Node
}

// takeAsked reads dy/dx, d/dx(…), f'(2) or the words that ask for a derivative.
func (p problem) takeAsked() asked {
	a := asked{order: p.orderInWords()}
	if order := p.motion(); order > 0 {
		a.order, a.at, p.Rest = order, p.Rest[0].Args[1].Bare(), nil
	}
	isAsking := func(n *expr.Node) bool { return isDashed(n) || n.Kind == expr.Derivative }
	var symbol *expr.Node
	for _, o := range p.Maths { // where several are asked for, the last is the question now
		if isAsking(o.Node) && (symbol == nil || o.Wanted || orderOf(o.Node) > orderOf(symbol)) {
			symbol = o.Node
		}
	}
	if i := slices.IndexFunc(p.Rest, isAsking); symbol == nil && i >= 0 {
		symbol = p.Rest[i]
	}
	p.Rest = slices.DeleteFunc(p.Rest, isAsking)
	switch {
	case symbol == nil:
		a.of = p.TakeFunction()
	case symbol.Kind == expr.Apply:
		a = asked{p.Named(strings.TrimRight(symbol.Name, "'")), orderOf(symbol), symbol.Args[0]}
	case symbol.Args[0].Kind == expr.Var && len(p.Functions) > 0:
		a = asked{of: p.Named(symbol.Args[0].Name), order: orderOf(symbol)}
		if len(p.Functions) == 1 {
			a.of = p.Functions[0]
		}
		if a.of != nil && symbol.Args[1].Name != "x" && symbol.Args[1].Name != a.of.Letter {
			a.of = nil
		}
	case symbol.Args[0].Kind != expr.Var || symbol.Args[0].Name == symbol.Args[1].Name:
		a = asked{of: &function.Definition{Name: "f", Letter: symbol.Args[1].Name, Body: symbol.Args[0]}, order: orderOf(symbol)}
	}
	if a.of != nil && (a.at == nil || a.at.Kind == expr.Var) {
		a.at = p.takeInput(a.of, a.at)
	}
	return a
}

// takeInput takes the 2 of "at x = 2", "where a = 2", "at 2" or "at the point (2, 5)", or gives nil.
func (p problem) takeInput(d *function.Definition, letter *expr.Node) (at *expr.Node) {
	isInput := func(name string) bool {
		return name == d.Letter || name == "a" && !analysis.Mentions(d.Body, "a") || letter != nil && name == letter.Name
	}
	switch {
	case len(p.Values) == 1 && isInput(p.Values[0].Args[0].Name):
		at, p.Values = p.Values[0].Args[1], nil
	case len(p.Pairs) == 1 && algebra.Same(d.At(p.Pairs[0].Args[0]), p.Pairs[0].Args[1]) == algebra.Yes:
		at, p.Pairs = p.Pairs[0].Args[0], nil
	case len(p.Rest) == 1 && !p.Rest[0].HasKind(expr.Var) && p.HasWord("at"):
		at, p.Rest = p.Rest[0], nil
	case letter != nil && letter.Name != d.Letter:
		at = letter
	}
	return at
}
