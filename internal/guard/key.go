package guard

import (
	"math"
	"strings"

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

	inequality bool
	factoring  bool
	special    *expr.Node // expr.NoSolution or expr.AllReals
	words      []string   // an answer with no maths in it
}

func newKey(l Lesson, problem reading, limits expr.Limits) key {
	var k key
	given := read(l.Answer, limits)
	for _, m := range given.mentions {
		k.add(m.node)
	}
	if len(k.answers) == 0 && k.special == nil {
		k.words = onlyWords(expr.Scan(given.text, limits).Prose())
	}
	p, err := solve.Read(l.Problem, limits)
	if err != nil {
		k.study(problem)
		return k
	}
	k.engine = p
	k.add(p.Answer())
	if p.Task == task.Solve {
		k.unknowns, k.inequality = append(k.unknowns, p.Unknown), !p.Start.IsEquation()
	} else {
		k.subject = p.Start
	}
	return k
}

func (k *key) add(n *expr.Node) {
	switch n.Kind {
	case expr.Words:
		k.special = n
	case expr.Var:
		if k.engine != nil && k.engine.Task == task.Simplify {
			k.answers = append(k.answers, n)
		}
	case expr.Relation, expr.Tuple:
		k.inequality = k.inequality || n.Kind == expr.Relation && !n.IsEquation()
		for _, side := range n.Args {
			if side.Kind == expr.Var {
				k.unknowns = append(k.unknowns, side.Name)
			}
			k.add(side)
		}
	default:
		k.answers, k.sizes = append(k.answers, n), append(k.sizes, math.Abs(value(n)))
		// The 55 of 55% and the 5 of 7^5 are all that there is to find.
		if n.Kind == expr.Percent || n.Kind == expr.Pow && isConstant(n) {
			k.sizes = append(k.sizes, math.Abs(value(n.Args[len(n.Args)-1])))
		}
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
	case len(k.answers) == 0:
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
