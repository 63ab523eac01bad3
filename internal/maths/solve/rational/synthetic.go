package rational

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	zeroOfDivisor    = wording.Rule("zero-of-divisor")
	bottomRow        = wording.Rule("synthetic-row")
	readRow          = wording.Rule("read-synthetic-row")
	remainderTheorem = wording.Rule("remainder-theorem")
	readRemainder    = wording.Rule("read-remainder")

	zeroSign     = wording.Rule("sign-of-divisor-kept")
	placeMissing = wording.Rule("missing-power-skipped")
)

// zero is the letter and its value at which a linear divisor vanishes.
func (d division) zero() (letter string, k *big.Rat, ok bool) {
	letters := d.start.Letters()
	if len(letters) != 1 || d.divisor.Degree() != 1 {
		return "", nil, false
	}
	k = new(big.Rat).Quo(d.divisor.Coefficient(), d.divisor[0].Coefficient)
	return letters[0], k.Neg(k), true
}

func (d division) zeroStage(letter string, k *big.Rat) task.Stage {
	s := step.Change(zeroOfDivisor, d.start, expr.Relate(expr.Letter(letter), expr.Eq, expr.Fraction(k)))
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(zeroSign, expr.Fraction(new(big.Rat).Neg(k)))} }
	stage := task.AskValue(s)
	stage.Letter = letter
	return stage
}

// synthetic is for a divisor such as x - 3. Any other gets long division.
func (d division) synthetic() []task.Stage {
	letter, k, ok := d.zero()
	coefficients, fits := polynomials.Coefficients(d.top, letter)
	if !ok || !fits || d.divisor[0].Coefficient.Cmp(one) != 0 {
		return []task.Stage{d.longStage()}
	}
	slices.Reverse(coefficients)
	want := row(coefficients, k)
	s := step.Change(bottomRow, d.top, want)
	s.A = expr.Fraction(k)
	s.Slips = func() []step.Slip {
		present := slices.DeleteFunc(slices.Clone(coefficients), func(c *expr.Node) bool { return c.Is(0) })
		return []step.Slip{step.Slipped(placeMissing, row(present, k)), step.Slipped(zeroSign, row(coefficients, new(big.Rat).Neg(k)))}
	}
	filled := task.Ask(s, func(claim *expr.Node) algebra.Truth {
		if slices.EqualFunc(claim.Items(), want.Items(), same) {
			return algebra.Yes
		}
		return algebra.No
	})
	read := task.Stage{Start: d.start, Finished: d.isDone, Next: func(line *expr.Node) (step.Step, bool) {
		s := d.outcome(line)
		s.Rule, s.A = readRow, want
		return s, true
	}}
	return []task.Stage{d.zeroStage(letter, k), filled, read}
}

// row is the bottom row of a synthetic division by x - k.
func row(coefficients []*expr.Node, k *big.Rat) *expr.Node {
	var sums []*expr.Node
	sum := new(big.Rat)
	for _, c := range coefficients {
		v, _ := algebra.Value(c) // the dividend has only the one letter
		sum = new(big.Rat).Add(v, new(big.Rat).Mul(sum, k))
		sums = append(sums, expr.Fraction(sum))
	}
	return expr.Join(expr.Commas, sums...)
}

// remainderStages use the remainder theorem, unless the divisor or the request calls for dividing.
func (d division) remainderStages(divide []task.Stage) []task.Stage {
	letter, k, ok := d.zero()
	if !ok || divide != nil {
		if divide == nil {
			divide = []task.Stage{d.longStage()}
		}
		s := step.Change(readRemainder, d.line(d.quotient, d.remainder), d.remainder.Node(expr.Fraction))
		return append(divide, task.AskValue(s))
	}
	given := map[string]*expr.Node{letter: expr.Fraction(k)}
	value := task.Stage{
		Start: d.top, Given: given, Letter: letter,
		Finished: func(line *expr.Node) bool { return !line.HasKind(expr.Var) && polynomial.Finished(line) },
		Next: func(line *expr.Node) (step.Step, bool) {
			if !line.HasKind(expr.Var) {
				return polynomial.Next(line)
			}
			s := step.Change(remainderTheorem, line, line.Substitute(given))
			s.A = given[letter]
			return s, true
		},
	}
	return []task.Stage{d.zeroStage(letter, k), value}
}
