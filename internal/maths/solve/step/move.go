package step

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	sameOperation         = wording.Rule("operation-not-reversed")
	oneSideOnly           = wording.Rule("one-side-only")
	notTurned             = wording.Rule("inequality-not-turned")
	turnedWrongly         = wording.Rule("inequality-turned-wrongly")
	subtractedCoefficient = wording.Rule("coefficient-subtracted")
	upsideDown            = wording.Rule("divided-upside-down")
	termMissed            = wording.Rule("term-not-multiplied")
)

// OwnMove words a move that the learner chose.
var OwnMove = wording.Rule("own-move")

// MoveEffort outweighs tidying, so that writing a move out in full is progress.
const MoveEffort = 100

// Move is something done to both sides.
type Move struct {
	Operation string // + - × ÷
	Operand   *expr.Node
}

var (
	operationKinds = map[string]expr.Kind{"+": expr.Add, "-": expr.Sub, "×": expr.Mul, "÷": expr.Div}
	inverses       = map[string]string{"+": "-", "-": "+", "×": "÷", "÷": "×"}
)

func (m Move) instruction() string {
	operand := Dollars(m.Operand)
	return map[string]string{
		"+": "Add " + operand + " to both sides",
		"-": "Subtract " + operand + " from both sides",
		"×": "Multiply both sides by " + operand,
		"÷": "Divide both sides by " + operand,
	}[m.Operation]
}

func (m Move) scales() bool { return m.Operation == "×" || m.Operation == "÷" }

func (m Move) on(side *expr.Node) *expr.Node {
	return expr.New(operationKinds[m.Operation], side, m.Operand)
}

// Same reports whether two moves have one effect, as "subtract 5" and "add -5" do.
func (m Move) Same(other *Move) bool {
	side := expr.Letter("side")
	return other != nil && algebra.Same(m.on(side), other.on(side)) == algebra.Yes
}

// Step does the move to a relation and simplifies each side. It fails if the
// Move could change the solutions.
func (m Move) Step(rule *Rule, line *expr.Node) (Step, bool) {
	if _, known := operationKinds[m.Operation]; !known || line.Kind != expr.Relation {
		return Step{}, false
	}
	sign := line.Signs[0]
	if m.scales() {
		by, err := algebra.Value(m.Operand)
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
		sides[i] = p.Node(WriterFor(line))
	}
	s := Change(rule, line, expr.Relate(sides[0], sign, sides[1]))
	s.Move, s.Effort = &m, MoveEffort
	s.Slips = func() []Slip { return m.slips(line, sign) }
	return s, true
}

func (m Move) slips(line *expr.Node, sign expr.Sign) []Slip {
	var slips []Slip
	if sign != line.Signs[0] {
		slips = append(slips, Slipped(notTurned, expr.Relate(m.on(line.Args[0]), line.Signs[0], m.on(line.Args[1]))))
	} else if sign != expr.Eq {
		slips = append(slips, Slipped(turnedWrongly, expr.Relate(m.on(line.Args[0]), sign.Turned(), m.on(line.Args[1]))))
	}
	// Each remaining slip does the move on one side and something else on the other.
	for i, side := range line.Args {
		add := func(name *Rule, other *expr.Node) {
			sides := []*expr.Node{m.on(side), other}
			if i == 1 {
				slices.Reverse(sides)
			}
			slips = append(slips, Slipped(name, expr.Relate(sides[0], sign, sides[1])))
		}
		other := line.Args[1-i]
		if side.HasKind(expr.Var) {
			add(oneSideOnly, other)
			add(sameOperation, Move{inverses[m.Operation], m.Operand}.on(other))
		}
		if m.Operation == "÷" && side.HasKind(expr.Var) {
			add(subtractedCoefficient, expr.New(expr.Sub, other, m.Operand))
			add(upsideDown, expr.New(expr.Div, m.Operand, other))
		}
		if terms := other.Terms(); m.scales() && len(terms) > 1 {
			for j := range terms {
				missed := slices.Clone(terms)
				missed[j].Node = Move{inverses[m.Operation], m.Operand}.on(terms[j].Node)
				add(termMissed, m.on(expr.Sum(missed)))
			}
		}
	}
	return slips
}

// Undoing is the move that takes a term away from a side.
func Undoing(m algebra.Monomial, write func(*big.Rat) *expr.Node) Move {
	if m.Coefficient.Sign() < 0 {
		return Move{"+", m.Scaled(big.NewRat(-1, 1)).Node(write)}
	}
	return Move{"-", m.Node(write)}
}
