package simplify

import (
	"math/big"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	coterminal     = wording.Rule("coterminal-angle")
	referenceAngle = wording.Rule("reference-angle")
	reciprocalTrig = wording.Rule("reciprocal-function")
	specialAngle   = wording.Rule("special-angle")
	axisAngle      = wording.Rule("angle-on-an-axis")
	angleSum       = wording.Rule("sum-of-special-angles")
	inverseTrig    = wording.Rule("inverse-trigonometric-value")
	fromTriangle   = wording.Rule("ratio-from-a-triangle")

	cofunctionUsed = wording.Rule("cofunction-taken")
	quadrantSign   = wording.Rule("sign-of-the-quadrant")
	notPrincipal   = wording.Rule("angle-outside-the-range")
)

// relatives gives each function's cofunction and reciprocal, and the quadrant after the first where it is positive.
var relatives = map[string]struct {
	cofunction, reciprocal string
	positiveIn             int64
}{
	"sin": {"cos", "csc", 2}, "cos": {"sin", "sec", 4}, "tan": {"cot", "cot", 3},
	"csc": {"sec", "sin", 2}, "sec": {"csc", "cos", 4}, "cot": {"tan", "tan", 3},
}

func isTrigonometric(n *expr.Node) bool {
	_, ok := relatives[n.Name]
	return ok && n.Kind == expr.Call
}

func isReciprocal(n *expr.Node) bool {
	return n.Kind == expr.Call && (n.Name == "sec" || n.Name == "csc" || n.Name == "cot")
}

// angle is a rational number of degrees, which remembers its unit.
type angle struct {
	degrees   *big.Rat
	inRadians bool
}

func angleOf(n *expr.Node) (angle, bool) {
	if size, negative := n.WithoutMinus(); size.Kind == expr.Degrees {
		v, err := algebra.Value(size.Args[0])
		if err == nil && negative {
			v = new(big.Rat).Neg(v)
		}
		return angle{v, false}, err == nil
	}
	v, err := algebra.Value(worked(expr.Div, expr.New(expr.Mul, n, expr.Int(180)), expr.Pi))
	return angle{v, true}, err == nil
}

// of writes another angle in the same unit.
func (a angle) of(degrees *big.Rat) *expr.Node {
	if a.inRadians {
		return productOf(expr.Pi).withCoefficient(new(big.Rat).Quo(degrees, big.NewRat(180, 1))).node()
	}
	n := expr.New(expr.Degrees, expr.Decimal(new(big.Rat).Abs(degrees)))
	if degrees.Sign() < 0 {
		return expr.Negate(n)
	}
	return n
}

// withinATurn is the same direction, from 0° up to 360°.
func (a angle) withinATurn() *big.Rat {
	turn := new(big.Int).Mul(big.NewInt(360), a.degrees.Denom())
	return new(big.Rat).SetFrac(new(big.Int).Mod(a.degrees.Num(), turn), a.degrees.Denom())
}

// reference is the acute angle to the x-axis.
func (a angle) reference() *big.Rat {
	v := a.withinATurn()
	for _, fold := range []int64{360, 180} {
		if v.Cmp(big.NewRat(fold/2, 1)) > 0 {
			v.Sub(big.NewRat(fold, 1), v)
		}
	}
	return v
}

func trigonometric(n *expr.Node) (step.Step, bool) {
	name, inverse := strings.CutPrefix(n.Name, "arc")
	if _, ok := relatives[name]; !ok {
		return none()
	}
	if inverse {
		return inverseValue(n, name)
	}
	a, ok := angleOf(n.Args[0])
	if !ok || !a.degrees.IsInt() || a.withinATurn().Num().Int64()%15 != 0 {
		value := normal.Tidy(n)
		return step.Change(fromTriangle, n, value), n.Args[0].Kind == expr.Call && !value.Has(isTrigonometric)
	}
	s := exactValue(n, a)
	if s.Slips == nil {
		s.Slips = func() []step.Slip {
			return []step.Slip{
				step.Slipped(quadrantSign, expr.Negate(n)),
				step.Slipped(cofunctionUsed, expr.Function(relatives[name].cofunction, n.Args[0])),
			}
		}
	}
	return s, true
}

// exactValue goes to an angle within one turn, then to the first quadrant, then to the value.
func exactValue(n *expr.Node, a angle) step.Step {
	degrees := a.withinATurn().Num().Int64()
	at := func(name string, degrees int64) *expr.Node { return expr.Function(name, a.of(big.NewRat(degrees, 1))) }
	switch value := normal.Tidy(n); {
	case a.degrees.Cmp(a.withinATurn()) != 0:
		return askingForAngle(step.Change(coterminal, n, at(n.Name, degrees)), a.of(a.withinATurn()))
	case degrees%90 == 0 && value.Has(isTrigonometric):
		return step.Change(axisAngle, n, expr.Undefined)
	case degrees%90 == 0:
		return step.Change(axisAngle, n, value)
	case degrees > 90:
		s := step.Change(referenceAngle, n, expr.Function(n.Name, a.of(a.reference())))
		if degrees/90+1 != relatives[n.Name].positiveIn {
			s.Result = expr.Negate(s.Result)
		}
		return askingForAngle(s, a.of(a.reference()))
	case isReciprocal(n):
		return step.Change(reciprocalTrig, n, expr.New(expr.Frac, expr.Int(1), at(relatives[n.Name].reciprocal, degrees)))
	case degrees%30 == 0 || degrees == 45:
		s := step.Change(specialAngle, n, value)
		s.Slips = slipOf(cofunctionUsed, expr.Function(relatives[n.Name].cofunction, n.Args[0]))
		return s
	default:
		return step.Change(angleSum, n, sumFormula(n.Name, degrees > 45, at))
	}
}

func askingForAngle(s step.Step, want *expr.Node) step.Step {
	s.Accepts = func(m *expr.Node) bool {
		return expr.Equal(normal.Tidy(m), want) || want.Kind == expr.Degrees && expr.Equal(m, want.Args[0])
	}
	return s
}

// sumFormula writes a function of 75° as one of 45° + 30°, and of 15° as one of 45° - 30°.
func sumFormula(name string, plus bool, at func(string, int64) *expr.Node) *expr.Node {
	same, other := expr.Sub, expr.Add
	if plus {
		same, other = other, same
	}
	both := func(f, g string) *expr.Node { return expr.Beside(at(f, 45), at(g, 30)) }
	switch name {
	case "sin":
		return expr.New(same, both("sin", "cos"), both("cos", "sin"))
	case "cos":
		return expr.New(other, both("cos", "cos"), both("sin", "sin"))
	default:
		return expr.New(expr.Frac, expr.New(same, at("tan", 45), at("tan", 30)), expr.New(other, expr.Int(1), both("tan", "tan")))
	}
}

func inverseValue(n *expr.Node, name string) (step.Step, bool) {
	if n.HasKind(expr.Var) {
		return none()
	}
	value := normal.Simplify(n, algebra.AnyReal)
	if value.HasKind(expr.Call) {
		return step.Change(inverseTrig, n, expr.Undefined), algebra.IsReal(n) == algebra.No
	}
	s := step.Change(inverseTrig, n, value)
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(cofunctionUsed, expr.Function("arc"+relatives[name].cofunction, n.Args[0])),
			step.Slipped(notPrincipal, expr.New(expr.Sub, expr.Pi, value)), step.Slipped(notPrincipal, expr.New(expr.Add, expr.Pi, value)),
			step.Slipped(notPrincipal, expr.New(expr.Add, expr.Beside(expr.Int(2), expr.Pi), value)), step.Slipped(notPrincipal, expr.New(expr.Neg, value)),
		}
	}
	return s, true
}
