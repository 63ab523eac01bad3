package guard

import (
	"math"
	"slices"
	"strings"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/task"
)

// key recognises the answer. It comes from the engine, from the lesson's own
// key, or failing both from the problem, against which candidates are tried.
type key struct {
	engine *solve.Problem // nil for a problem beyond it
	// answers are the numbers and expressions to keep back, an inequality's boundary among them.
	answers []*expr.Node
	sizes   []float64
	// subject is the expression to be worked on, if the problem is about one.
	subject *expr.Node
	// equations have the answers for their roots, where those are not known.
	equations []*expr.Node
	unknowns  []string

	// letters are those of the engine's answer.
	letters []string
	// curve is an answer that is an equation in several letters, such as a line's.
	curve *expr.Node
	// brackets and pairs are the pieces of a factorisation.
	brackets []*expr.Node
	pairs    [][2]float64

	intercepts bool // the zero of such a point is no secret
	inequality bool
	factoring  bool
	special    *expr.Node // an answer of the kind expr.Words
	words      []string   // an answer with no maths in it
	spelt      []string   // the answers in letters
}

func newKey(l Lesson, problem reading, limits expr.Limits) key {
	k := key{intercepts: slices.ContainsFunc(problem.prose, func(word string) bool { return strings.Contains(word, "intercept") })}
	given := read(l.Answer, limits)
	for _, m := range given.mentions {
		k.add(m.node)
	}
	if len(k.answers) == 0 && k.special == nil {
		k.words = keyWords(expr.Scan(given.text, limits).Prose())
	} else if first := given.prose.at(0); opensWithVerdict(given.prose, problem.prose) {
		k.words = words{first}
	}
	if k.engine = l.Worked; k.engine == nil {
		k.engine, _ = solve.Read(l.Problem, limits) // nil if it is refused
	}
	if k.engine == nil {
		k.study(problem)
	} else {
		k.learn(k.engine)
	}
	k.spelt = k.spellings()
	return k
}

// learn takes the answer from the engine.
func (k *key) learn(p *solve.Problem) {
	answer := p.Answer()
	if p.Task != task.Solve {
		k.subject = p.Start
	} else if p.Unknown != "" {
		k.unknowns = append(k.unknowns, p.Unknown)
		k.inequality = p.Start.Has(func(n *expr.Node) bool { return n.Kind == expr.Relation && !n.IsEquation() })
	}
	k.letters = answer.Letters()
	if answer.IsEquation() && len(k.letters) > 1 {
		k.curve = answer
	}
	if p.Task == task.Factor && slices.ContainsFunc(p.Maths(), func(n *expr.Node) bool { return expr.Equal(n, answer) }) {
		k.special = expr.Prime
		return
	}
	k.add(answer)
	if p.Task == task.Factor {
		k.addFactors(answer)
	}
	if last := p.Steps()[len(p.Steps())-1]; last.Stage > 0 && last.Name() == "round-the-answer" {
		k.add(last.Before) // the exact value leaves nothing to find
	}
}

// add keeps back each part of an answer: every root, coordinate, entry and end.
func (k *key) add(n *expr.Node) {
	switch n.Kind {
	case expr.Words:
		k.special = n
	case expr.Var:
		if k.engine != nil && n == k.engine.Answer() {
			k.answers = append(k.answers, n)
		}
	case expr.Apply, expr.Derivative, expr.Index, expr.Dots: // names for the answer
	case expr.Relation:
		k.addRelation(n)
	case expr.Tuple, expr.List, expr.Ratio, expr.Matrix:
		k.inequality = k.inequality || n.Kind == expr.Tuple && n.Name != "()" // an interval
		onAxis := k.intercepts && n.Kind == expr.Tuple && slices.ContainsFunc(n.Args, func(c *expr.Node) bool { return !c.Is(0) })
		for _, part := range n.Args {
			if !onAxis || !part.Is(0) {
				k.add(part)
			}
		}
	default:
		for _, one := range solution.Cases(n) {
			k.addValue(one)
		}
	}
}

func (k *key) addRelation(n *expr.Node) {
	k.inequality = k.inequality || !n.IsEquation()
	for _, side := range n.Args {
		if side.Kind == expr.Var && !slices.Contains(k.unknowns, side.Name) {
			k.unknowns = append(k.unknowns, side.Name)
		}
		// The 6 of 2x + 3y = 6 says little alone.
		if n != k.curve || hasLetters(side) {
			k.add(side)
		}
	}
}

func (k *key) addValue(n *expr.Node) {
	if size, _ := n.WithoutMinus(); expr.Equal(size, expr.Infinity) && (k.engine == nil || n != k.engine.Answer()) {
		return
	}
	k.answers, k.sizes = append(k.answers, n), append(k.sizes, math.Abs(value(n)))
	switch last := len(n.Args) - 1; {
	// The 55 of 55% and the 5 of 7^5 are all that there is to find.
	case n.Kind == expr.Percent, n.Kind == expr.Degrees, n.Kind == expr.Pow && isConstant(n):
		k.sizes = append(k.sizes, math.Abs(value(n.Args[last])))
	// So is an antiderivative without its constant.
	case n.Kind == expr.Add && n.Args[last].Kind == expr.Var && n.Args[last].Name == "C":
		k.answers = append(k.answers, n.Args[0])
	}
}

// study takes what it can from a problem that the engine cannot work.
func (k *key) study(problem reading) {
	var expressions []*expr.Node
	for _, m := range problem.mentions {
		switch n := m.node; {
		case n.Kind == expr.Var, n.Kind == expr.Words:
		case n.Kind != expr.Relation:
			expressions = append(expressions, n)
		case isolated(n) == nil:
			k.unknowns, k.inequality = append(k.unknowns, n.Letters()...), k.inequality || !n.IsEquation()
			for i := range n.Signs {
				k.addEquation(n.Args[i], n.Args[i+1])
			}
		}
	}
	if len(expressions) != 1 || len(k.unknowns) > 0 {
		return
	}
	k.subject = expressions[0]
	k.factoring = hasLetters(k.subject) && strings.Contains(strings.ToLower(problem.text), "factor")
	switch {
	case k.factoring:
		k.addEquation(k.subject, expr.Int(0))
	case len(k.answers) == 0 && len(k.words) == 0 && k.special == nil && !k.subject.IsNumeral():
		k.sizes = append(k.sizes, math.Abs(value(k.subject)))
	}
}

func (k *key) addEquation(left, right *expr.Node) {
	const most = 8 // every number in a reply is tried in each
	n := expr.New(expr.Sub, left, right)
	if len(n.Letters()) == 1 && !alike(left, right) && len(k.equations) < most {
		k.equations = append(k.equations, n)
	}
}
