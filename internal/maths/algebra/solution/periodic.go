package solution

import (
	"math"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// On solves a trigonometric equation, which would otherwise have endless roots,
// on a bounded set. Each function must be of a linear angle.
func On(window Set, equation *expr.Node, letter string) (Set, error) {
	if !equation.IsEquation() || len(equation.Args) != 2 || window.below || window.before(len(window.cuts)) || window.IsEmpty() {
		return Set{}, algebra.ErrBeyond
	}
	left, right := equation.Args[0], equation.Args[1]
	conditions, err := conditionsOf(minus(left, right).Rewrite(inSinesAndCosines), letter)
	if err != nil {
		return Set{}, err
	}
	s := newSearch(letter)
	s.window = window.Ends()
	if s.zeros(minus(left, right)); s.flat {
		return Set{}, algebra.ErrBeyond
	}
	s.found = s.found.Intersect(window)
	return s.sift(append(conditions, condition{left, expr.Eq, right}))
}

// IsTrigonometric reports whether n is a call of one of the six ratios.
func IsTrigonometric(n *expr.Node) bool {
	return n.Kind == expr.Call && (n.Name == "sin" || n.Name == "cos" || inSinesAndCosines(n) != nil)
}

func inSinesAndCosines(n *expr.Node) *expr.Node {
	if n.Kind != expr.Call {
		return nil
	}
	sin, cos := expr.Function("sin", n.Args[0]), expr.Function("cos", n.Args[0])
	switch n.Name {
	case "tan":
		return over(sin, cos)
	case "cot":
		return over(cos, sin)
	case "sec":
		return over(expr.Int(1), cos)
	case "csc":
		return over(expr.Int(1), sin)
	default:
		return nil
	}
}

// invertRatio gathers the points in the window at which a trigonometric ratio has a value.
func (s *search) invertRatio(ratio, value *expr.Node) {
	const mostTurns = 12
	angle := ratio.Args[0]
	first, ok := algebra.Float(at(angle, s.letter, s.window[0]))
	last, ok2 := algebra.Float(at(angle, s.letter, s.window[len(s.window)-1]))
	low, high := math.Floor(min(first, last)/(2*math.Pi)), math.Ceil(max(first, last)/(2*math.Pi))
	if !ok || !ok2 || high-low > mostTurns || !s.isLinear(angle) {
		s.fail(algebra.ErrBeyond)
		return
	}
	for _, principal := range s.principalAngles(ratio.Name, value) {
		for turn := low - 1; turn <= high; turn++ {
			s.zeros(minus(angle, plus(principal, times(expr.Int(int64(2*turn)), expr.Pi))))
		}
	}
}

func (s *search) isLinear(n *expr.Node) bool {
	c, ok := polynomials.Coefficients(n, s.letter)
	return ok && len(c) == 2
}

// principalAngles gives the angles of one turn at which a ratio has a value.
func (s *search) principalAngles(name string, value *expr.Node) []*expr.Node {
	if reciprocal, ok := map[string]string{"sec": "cos", "csc": "sin", "cot": "tan"}[name]; ok {
		if value.Is(0) { // only a cotangent can be, and that is where the cosine is
			return s.principalAngles("cos", value)
		}
		return s.principalAngles(reciprocal, recognise(over(expr.Int(1), value)).node)
	}
	if name != "tan" && s.isPositive(minus(power(value, 2), expr.Int(1))) {
		return nil
	}
	angle := recognise(expr.Function("arc"+name, value)).node
	return []*expr.Node{angle, map[string]*expr.Node{"sin": minus(expr.Pi, angle), "cos": negative(angle), "tan": plus(expr.Pi, angle)}[name]}
}
