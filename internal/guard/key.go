package guard

import (
	"math"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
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
	if p.Task == solve.Solve {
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
		if k.engine != nil && k.engine.Task == solve.Simplify {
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

// has reports whether v is an answer, or would be with the other sign.
func (k *key) has(v float64) bool {
	return k.within(v, 1e-12*math.Abs(v))
}

// within reports whether the size of an answer is no further than margin from that of v.
func (k *key) within(v, margin float64) bool {
	v = math.Abs(v)
	if slices.ContainsFunc(k.sizes, func(size float64) bool { return size == v || math.Abs(size-v) <= margin && !math.IsInf(v, 0) }) {
		return true
	}
	return slices.ContainsFunc(k.equations, func(n *expr.Node) bool { return hasRoot(n, v, margin) || hasRoot(n, -v, margin) })
}

func hasRoot(difference *expr.Node, v, margin float64) bool {
	at := func(x float64) float64 { return valueAt(difference, func(string) float64 { return x }) }
	return math.Abs(at(v)) < 1e-11 || at(v-margin)*at(v+margin) < 0
}

// isNumber reports whether a numeral is an answer, exactly or rounded. One that
// is rounded to a whole number or a single digit must be said to be rough.
func (k *key) isNumber(n *expr.Node, rough bool) bool {
	v := value(n)
	if k.has(v) || n.Kind == expr.Percent && k.has(100*v) {
		return true
	}
	place, digits := lastPlace(n)
	return (rough || place < 1 && digits > 1) && k.within(v, 0.999*place)
}

// isExactForm reports whether a constant such as 7^5 or 5√2 is the answer as it is to be left.
func (k *key) isExactForm(n *expr.Node) bool {
	if !k.has(value(n)) {
		return false
	}
	size, _ := n.WithoutMinus()
	if isScientific(size) || k.engine == nil && (n.HasKind(expr.Root) || n.HasKind(expr.Const)) {
		return true
	}
	return slices.ContainsFunc(k.answers, func(a *expr.Node) bool {
		a, _ = a.WithoutMinus()
		return !a.IsNumeral() && (k.engine == nil || a.HasKind(expr.Pow) && size.HasKind(expr.Pow) && isOnePower(size))
	})
}

func isScientific(n *expr.Node) bool {
	return n.Kind == expr.Mul && n.Args[0].Kind == expr.Num && n.Args[1].Kind == expr.Pow && n.Args[1].Args[0].Is(10)
}

// isOnePower accepts 7^5, 1/7^5 and (2/3)^4.
func isOnePower(n *expr.Node) bool {
	if n.Kind == expr.Frac && n.Args[0].Is(1) {
		n = n.Args[1]
	}
	return n.Kind == expr.Pow && n.Args[0].IsNumeral() && n.Args[1].IsNumeral()
}

// isExpression reports whether n, which has letters, is the answer with the work done.
func (k *key) isExpression(n *expr.Node) bool {
	if k.engine == nil && k.subject != nil && hasLetters(k.subject) && (alike(n, k.subject) || k.isFactor(n)) {
		return true
	}
	return slices.ContainsFunc(k.answers, func(a *expr.Node) bool {
		return hasLetters(a) && alike(n, a) && (k.engine == nil || isAsShort(n, a))
	})
}

// isFactor recognises a bracket such as 2x + 1 by its root.
func (k *key) isFactor(n *expr.Node) bool {
	if !k.factoring || !n.IsSum() || !slices.Equal(n.Letters(), k.subject.Letters()) {
		return false
	}
	at := func(x float64) float64 { return valueAt(n, func(string) float64 { return x }) }
	return k.has(at(0) / (at(0) - at(1)))
}

// isAsShort reports whether n leaves no more to collect or multiply out than the answer does.
func isAsShort(n, answer *expr.Node) bool {
	terms := n.Terms()
	bracketed := slices.ContainsFunc(terms, func(t expr.Term) bool { return t.Node.Has((*expr.Node).IsSum) })
	return len(terms) <= len(answer.Terms()) && (!bracketed || n.Size() <= answer.Size()+1)
}

// isolated finds the letter of "x = 4", "3 < x ≤ 5" or "x = 8 ÷ 2 = 4".
func isolated(n *expr.Node) *expr.Node {
	if n.Kind != expr.Relation || !slices.ContainsFunc(n.Args, isConstant) {
		return nil
	}
	if i := slices.IndexFunc(n.Args, func(side *expr.Node) bool { return side.Kind == expr.Var }); i >= 0 {
		return n.Args[i]
	}
	return nil
}
