package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/rational"
	"meno/internal/maths/solve/step"
)

var (
	inOneGo   = wording.Rule("simplify-further")
	knownCall = wording.Rule("function-value")
)

// Next is the next step in simplifying n. The square root of a negative number
// is imaginary, and a root with letters in it may stay in a denominator.
func Next(n *expr.Node, assume algebra.Assume) (step.Step, bool) {
	return manner{assume: assume}.next(n)
}

// Finished reports whether n is in one of its simplest forms.
func Finished(n *expr.Node, assume algebra.Assume) bool {
	return manner{assume: assume}.finished(n)
}

// manner is what a problem counts as simplified, where problems differ.
type manner struct {
	assume algebra.Assume
	// realOnly makes the square root of a negative number "not a real number".
	realOnly bool
	// thorough also rationalises 1/√x and turns e^-2 over, as exercises on those skills expect.
	thorough bool
	// negativeExponents lets x^-2 stand.
	negativeExponents bool
	// numberPowers lets 2^(5/3) stand.
	numberPowers bool
	// binomial uses the binomial theorem even for a square or a cube.
	binomial bool
	// keepsBrackets lets a product of sums stand, and keepsRoots a root in a denominator.
	keepsBrackets, keepsRoots bool
	// sealed, if set, finds the parts to leave as they are.
	sealed func(*expr.Node) bool
	// visits counts the parts looked at in one line, since rules look ahead into parts again.
	visits *int
}

// mostVisits is ten times what the longest school exercise needs.
const mostVisits = 1500

// search looks through one line for the first thing to do. A line is
// simplified when there is nothing, so each accepted form is one that no rule changes.
type search struct {
	manner
	// stuck is set on meeting something that is not simple, and that no rule can help.
	stuck bool
}

// rule gives a step whose Put stands for the whole of n, if it applies.
type rule func(n *expr.Node) (step.Step, bool)

func none() (step.Step, bool) { return step.Step{}, false }

func firstOf(n *expr.Node, rules ...rule) (step.Step, bool) {
	for _, r := range rules {
		if s, ok := r(n); ok {
			return s, true
		}
	}
	return none()
}

func (m manner) search() *search {
	if m.visits == nil {
		m.visits = new(int)
	}
	return &search{manner: m}
}

func (m manner) next(line *expr.Node) (step.Step, bool) {
	return m.search().line(line)
}

// afresh makes a rule of a search's method, with a new search for each line.
func (m manner) afresh(method func(*search, *expr.Node) (step.Step, bool)) rule {
	return func(n *expr.Node) (step.Step, bool) { return method(m.search(), n) }
}

func (m manner) finished(line *expr.Node) bool {
	if polynomial.Finished(line) {
		return true
	}
	c := m.search()
	_, more := c.line(line)
	return !more && !c.stuck
}

func (c *search) line(n *expr.Node) (step.Step, bool) {
	s, ok := firstOf(n, c.visit, c.leftOver)
	if *c.visits > mostVisits {
		c.stuck = true
		return none()
	}
	if ok && s.Result.Kind == expr.Words { // one part with no value leaves the line with none
		inner := s.Put
		s.Put = func(result *expr.Node) *expr.Node {
			if result.Kind == expr.Words {
				return result
			}
			return inner(result)
		}
	}
	s.Choice = s.Choice && isArithmetic(n)
	return withRootSlips(s, n), ok
}

// withSlips adds to a step's own slips.
func withSlips(s step.Step, more func() []step.Slip) step.Step {
	own := s.Slips
	s.Slips = func() []step.Slip {
		if own == nil {
			return more()
		}
		return append(own(), more()...)
	}
	return s
}

func withRootSlips(s step.Step, line *expr.Node) step.Step {
	return withSlips(s, func() []step.Slip { return append(rootsOfTerms(line), underOneRoot(line)...) })
}

func (c *search) visit(n *expr.Node) (step.Step, bool) {
	if len(n.Args) == 0 || c.sealed != nil && c.sealed(n) {
		return none()
	}
	switch *c.visits++; {
	case *c.visits > mostVisits:
		c.stuck = true
		return none()
	case isArithmetic(n):
		return c.handOver(n, arithmetic.IsTidy, arithmetic.Next)
	case isBinomialExpansion(n):
		return c.sum(n)
	case !c.keepsBrackets && isPolynomial(n) && n.Has((*expr.Node).IsSum) && !n.Has(c.wantsBinomialTheorem):
		return c.handOver(n, polynomial.Finished, polynomial.Next)
	case !c.keepsBrackets && isRationalExpression(n) && (!c.binomial || !n.Has(c.wantsBinomialTheorem)):
		return c.handOver(n, rational.Finished, rational.Next)
	}
	switch n.Kind {
	case expr.Add, expr.Sub:
		return c.sum(n)
	case expr.Neg, expr.Mul, expr.Div, expr.Frac:
		return c.term(n)
	case expr.Pow:
		return firstOf(n, c.power, c.negativeExponent)
	case expr.Root:
		return c.root(n)
	case expr.Abs:
		return firstOf(n, c.arguments, modulus, c.absoluteValue)
	case expr.Call:
		return firstOf(n, logarithmOfPower, c.arguments, c.logarithm, trigonometric, exactHyperbolic, counting, c.functionValue)
	case expr.Factorial:
		return firstOf(n, c.arguments, c.factorial)
	case expr.Degrees, expr.Percent, expr.PlusMinus, expr.Tuple, expr.List:
		return c.arguments(n)
	default:
		c.stuck = true
		return none()
	}
}

// handOver leaves n to another package.
func (c *search) handOver(n *expr.Node, finished func(*expr.Node) bool, next rule) (step.Step, bool) {
	if finished(n) {
		return none()
	}
	s, ok := next(n)
	c.stuck = c.stuck || !ok
	return s, ok
}

func (c *search) arguments(n *expr.Node) (step.Step, bool) {
	for i, arg := range n.Args {
		if s, ok := c.visit(arg); ok {
			return then(s, func(m *expr.Node) *expr.Node {
				return n.With(slices.Concat(n.Args[:i], []*expr.Node{m}, n.Args[i+1:])...)
			}), true
		}
	}
	return none()
}

// then widens a step by doing more to what it puts.
func then(s step.Step, outer func(*expr.Node) *expr.Node) step.Step {
	inner := s.Put
	s.Put = func(result *expr.Node) *expr.Node { return outer(inner(result)) }
	return s
}

// functionValue works out what has no steps of its own, such as floor(2.5) or cosh(0).
func (c *search) functionValue(n *expr.Node) (step.Step, bool) {
	if n.HasKind(expr.Var) {
		return none()
	}
	value := normal.Simplify(n, c.assume)
	return step.Change(knownCall, n, value), value.IsNumeral()
}

// leftOver keeps a line that only looks finished from passing, such as ln(8)/ln(2) or x/|x| - x/|x|.
func (c *search) leftOver(n *expr.Node) (step.Step, bool) {
	if c.stuck || n.IsNumeral() || len(n.Args) == 0 {
		return none()
	}
	simplest := normal.Simplify(n, c.assume)
	if !n.HasKind(expr.Var) && n.Kind != expr.Degrees {
		if v, err := algebra.Value(n); err == nil {
			simplest = expr.Fraction(v)
		}
	}
	return step.Change(inOneGo, n, simplest), simplest.IsNumeral() || len(simplest.Letters()) < len(n.Letters())
}
