package number

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	makeScientific = wording.Rule("write-in-scientific-notation")
	makeOrdinary   = wording.Rule("write-as-ordinary-number")
	joinScientific = wording.Rule("combine-in-scientific-notation")
	tensMisjoined  = wording.Rule("powers-of-ten-misjoined")
)

// mostPlaces is as far as a point is moved.
const mostPlaces = 100

// scientific reads "standard form" as Britain does, unless the number is already in that form.
func scientific(r *task.Request, g task.Gist) *task.Task {
	rest := withoutCaption(g).Without("find", "write", "what", "is", "of", "simplify", "multiply", "share", "add", "subtract", "and", "from", "as", "to")
	if !rest.Is("scientific|standard|ordinary|decimal|#*") || len(rest.Nodes()) != 1 {
		return nil
	}
	n := rest.Nodes()[0]
	v, err := algebra.Value(n)
	if err != nil || v.Sign() == 0 || max(magnitude(v), -magnitude(v)) > mostPlaces {
		return nil
	}
	_, ends := v.FloatPrec()
	named, ordinary := g.Has("scientific", "standard"), g.Has("ordinary", "decimal")
	stage := task.Stage{Start: n, Next: nextScientific, Finished: isScientific}
	switch {
	case !ends:
		return nil
	case isScientific(n) && (ordinary || g.Has("standard")), ordinary && !named && n.Has(isPowerOfTen):
		stage.Next, stage.Finished = nextOrdinary, isOrdinary
	case named && (!ordinary || isOrdinary(n)):
	case !named && isScientificWork(n):
		stage.Finished = func(line *expr.Node) bool { return isScientific(line) || isOrdinary(line) }
	default:
		return nil
	}
	if r.Rounding != nil {
		return nil
	}
	return task.Staged("scientific-notation", nil, stage)
}

// withoutCaption drops the words of "Width of a cell: 0.00002", when the instruction came before them.
func withoutCaption(g task.Gist) task.Gist {
	from := slices.IndexFunc(g, func(p task.Piece) bool { return p.Word == "scientific" }) + 1
	to := slices.IndexFunc(g, func(p task.Piece) bool { return p.Node != nil })
	if from == 0 || to <= from || g[from].Mark != "." || g[to].Mark != "." || !g[to].Node.IsNumeral() || g.Has("twice", "double", "square", "percent") {
		return g
	}
	return slices.Concat(g[:from], g[to:to+1], slices.DeleteFunc(slices.Clone(g[to+1:]), isMetres))
}

func isMetres(p task.Piece) bool { return letterOf(p) == "m" }

func isOrdinary(n *expr.Node) bool {
	_, ok := n.Signed()
	return ok
}

func isPowerOfTen(n *expr.Node) bool {
	if n.Kind != expr.Pow || !n.Args[0].Is(10) {
		return false
	}
	exponent, ok := n.Args[1].Signed()
	return ok && exponent.IsInt() && new(big.Rat).Abs(exponent).Cmp(whole(2*mostPlaces)) <= 0
}

// apart splits 32 × 10^4 into 32 and 4.
func apart(n *expr.Node) (front *big.Rat, exponent int, ok bool) {
	if n.Kind == expr.Neg {
		if front, exponent, ok = apart(n.Args[0]); ok {
			return new(big.Rat).Neg(front), exponent, true
		}
	}
	if n.Kind != expr.Mul || !isPowerOfTen(n.Args[1]) {
		return nil, 0, false
	}
	power, _ := n.Args[1].Args[1].Signed()
	front, ok = n.Args[0].Signed()
	return front, int(power.Num().Int64()), ok
}

func isScientific(n *expr.Node) bool {
	front, _, ok := apart(n)
	return ok && front.Sign() != 0 && magnitude(front) == 0
}

func isScientificWork(n *expr.Node) bool {
	if n.Kind != expr.Mul && n.Kind != expr.Div && n.Kind != expr.Frac {
		return false
	}
	return !slices.ContainsFunc(n.Args, func(side *expr.Node) bool {
		_, _, ok := apart(side)
		return !ok
	})
}

func withPower(front *big.Rat, exponent int) *expr.Node {
	return expr.New(expr.Mul, expr.Decimal(front), expr.New(expr.Pow, expr.Int(10), expr.Int(int64(exponent))))
}

func nextScientific(line *expr.Node) (step.Step, bool) {
	if isScientificWork(line) {
		return combined(line), true
	}
	v, err := algebra.Value(line)
	if err != nil || v.Sign() == 0 {
		return step.Step{}, false
	}
	if !line.IsNumeral() && !line.Has(isPowerOfTen) {
		return simplify.Next(line, algebra.EitherWay)
	}
	exponent := magnitude(v)
	front := times(v, tenTo(-exponent))
	s := step.Change(makeScientific, line, withPower(front, exponent))
	s.Accepts = hasValue(front)
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(pointWrongWay, withPower(front, -exponent)),
			step.Slipped(pointWrongFar, withPower(front, exponent+1)), step.Slipped(pointWrongFar, withPower(front, exponent-1)),
		}
	}
	return s, true
}

func combined(line *expr.Node) step.Step {
	a, m, _ := apart(line.Args[0])
	b, n, _ := apart(line.Args[1])
	front, exponent, faulty, verb := times(a, b), m+n, m*n, "multiply"
	if line.Kind != expr.Mul {
		front, exponent, faulty, verb = over(a, b), m-n, m+n, "divide"
	}
	s := step.Change(joinScientific, line, withPower(front, exponent))
	s.A, s.B, s.Accepts, s.Words = expr.Decimal(a), expr.Decimal(b), hasValue(front), map[string]string{"verb": verb}
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(tensMisjoined, withPower(front, faulty))} }
	return s
}

func nextOrdinary(line *expr.Node) (step.Step, bool) {
	if isScientificWork(line) {
		return combined(line), true
	}
	v, err := algebra.Value(line)
	if err != nil || !line.Has(isPowerOfTen) && !line.IsNumeral() {
		return simplify.Next(line, algebra.EitherWay)
	}
	s := step.Change(makeOrdinary, line, expr.Decimal(v))
	if _, exponent, ok := apart(line); ok {
		s.Slips = pointSlips(v, exponent, expr.Decimal)
	}
	return s, true
}
