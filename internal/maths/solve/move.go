package solve

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	ownMove = worded("own-move")

	sameOperation         = worded("operation-not-reversed")
	oneSideOnly           = worded("one-side-only")
	notTurned             = worded("inequality-not-turned")
	turnedWrongly         = worded("inequality-turned-wrongly")
	subtractedCoefficient = worded("coefficient-subtracted")
	upsideDown            = worded("divided-upside-down")
	termMissed            = worded("term-not-multiplied")
)

// moveEffort outweighs tidying, so that writing a move out in full is progress.
const moveEffort = 100

// move is something done to both sides.
type move struct {
	operation string // + - × ÷
	operand   *expr.Node
}

var (
	operationKinds = map[string]expr.Kind{"+": expr.Add, "-": expr.Sub, "×": expr.Mul, "÷": expr.Div}
	inverses       = map[string]string{"+": "-", "-": "+", "×": "÷", "÷": "×"}
)

func (m move) instruction() string {
	operand := dollars(m.operand)
	return map[string]string{
		"+": "Add " + operand + " to both sides",
		"-": "Subtract " + operand + " from both sides",
		"×": "Multiply both sides by " + operand,
		"÷": "Divide both sides by " + operand,
	}[m.operation]
}

func (m move) scales() bool { return m.operation == "×" || m.operation == "÷" }

func (m move) on(side *expr.Node) *expr.Node {
	return expr.New(operationKinds[m.operation], side, m.operand)
}

// same reports whether two moves have one effect, as "subtract 5" and "add -5" do.
func (m move) same(other *move) bool {
	side := expr.Letter("side")
	return other != nil && algebra.Same(m.on(side), other.on(side)) == algebra.Yes
}

// step does the move to a relation and simplifies each side. It fails if the
// move could change the solutions.
func (m move) step(rule *wording, line *expr.Node) (Step, bool) {
	if _, known := operationKinds[m.operation]; !known || line.Kind != expr.Relation {
		return Step{}, false
	}
	sign := line.Signs[0]
	if m.scales() {
		by, err := algebra.Value(m.operand)
		if err != nil || by.Sign() == 0 {
			return Step{}, false
		}
		if by.Sign() < 0 {
			sign = sign.Turned()
		}
	}
	var sides [2]*expr.Node
	for i, side := range line.Args {
		p, err := algebra.Expand(m.on(side))
		if err != nil {
			return Step{}, false
		}
		sides[i] = p.Node(writerFor(line))
	}
	s := change(rule, line, expr.Relate(sides[0], sign, sides[1]))
	s.move, s.effort = &m, moveEffort
	s.slips = func() []slip { return m.slips(line, sign) }
	return s, true
}

func (m move) slips(line *expr.Node, sign expr.Sign) []slip {
	var slips []slip
	if sign != line.Signs[0] {
		slips = append(slips, slip{notTurned, expr.Relate(m.on(line.Args[0]), line.Signs[0], m.on(line.Args[1]))})
	} else if sign != expr.Eq {
		slips = append(slips, slip{turnedWrongly, expr.Relate(m.on(line.Args[0]), sign.Turned(), m.on(line.Args[1]))})
	}
	// Each remaining slip does the move on one side and something else on the other.
	for i, side := range line.Args {
		add := func(name *wording, other *expr.Node) {
			sides := []*expr.Node{m.on(side), other}
			if i == 1 {
				slices.Reverse(sides)
			}
			slips = append(slips, slip{name, expr.Relate(sides[0], sign, sides[1])})
		}
		other := line.Args[1-i]
		if side.HasKind(expr.Var) {
			add(oneSideOnly, other)
			add(sameOperation, move{inverses[m.operation], m.operand}.on(other))
		}
		if m.operation == "÷" && side.HasKind(expr.Var) {
			add(subtractedCoefficient, expr.New(expr.Sub, other, m.operand))
			add(upsideDown, expr.New(expr.Div, m.operand, other))
		}
		if terms := other.Terms(); m.scales() && len(terms) > 1 {
			for j := range terms {
				missed := slices.Clone(terms)
				missed[j].Node = move{inverses[m.operation], m.operand}.on(terms[j].Node)
				add(termMissed, m.on(expr.Sum(missed)))
			}
		}
	}
	return slips
}

// undoing is the move that takes a term away from a side.
func undoing(m algebra.Monomial, write func(*big.Rat) *expr.Node) move {
	if m.Coefficient.Sign() < 0 {
		return move{"+", m.Scaled(big.NewRat(-1, 1)).Node(write)}
	}
	return move{"-", m.Node(write)}
}
