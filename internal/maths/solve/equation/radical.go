package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	takeSquareRoots = wording.Rule("take-square-roots")
	takeRoots       = wording.Rule("take-roots")
	neverNegative   = wording.Rule("never-negative")
	squareSides     = wording.Rule("square-both-sides")
	raiseSides      = wording.Rule("raise-both-sides")
	reciprocalPower = wording.Rule("raise-to-the-reciprocal")

	halvedNotRooted = wording.Rule("halved-for-a-square-root")
	termByTerm      = wording.Rule("squared-term-by-term")
	oneSideRaised   = wording.Rule("one-side-raised")
	timesForPower   = wording.Rule("multiplied-for-a-power")
	samePowerAgain  = wording.Rule("power-not-inverted")
)

// exponentOf gives the rational power that a Pow or a Root raises its first argument to.
func exponentOf(n *expr.Node) (*big.Rat, bool) {
	const widest = 7 // bits, which is far beyond school work
	if n.Kind != expr.Pow && n.Kind != expr.Root {
		return nil, false
	}
	v, err := algebra.Value(n.Args[1])
	if err != nil || v.Sign() == 0 || v.Num().BitLen() > widest || v.Denom().BitLen() > widest {
		return nil, false
	}
	if n.Kind == expr.Root {
		return new(big.Rat).Inv(v), true
	}
	return v, true
}

// indexOf is the power that clears a core's root: 2 for √x, 3 for x^(2/3), and 1 if it has none.
func indexOf(core *expr.Node) int {
	index := big.NewInt(1)
	for _, f := range core.Factors() {
		if exponent, ok := exponentOf(f); ok && hasLetter(f) {
			index = algebra.LCM(index, exponent.Denom())
		}
	}
	return int(index.Int64())
}

func rootOf(radicand *expr.Node, index int) *expr.Node {
	return expr.New(expr.Root, radicand.Bare(), expr.Int(int64(index)))
}

// undoPower solves "base^exponent = constant" for the base.
func (p *problem) undoPower(line *expr.Node) (step.Step, bool) {
	power, value := line.Args[0], line.Args[1]
	exponent, ok := exponentOf(power)
	if !ok || hasLetter(value) {
		return step.Step{}, false
	}
	if s, ok := p.tidyAny(line); ok {
		return s, true
	}
	base, top := power.Args[0].Bare(), int(exponent.Num().Int64())
	even := top%2 == 0
	if isNegative(value) && (even && p.Numbers != Complex || exponent.Denom().Bit(0) == 0) || value.Is(0) && top < 0 {
		return step.Change(neverNegative, line, expr.NoSolution), true
	}
	if top == 1 {
		return p.raiseSides(line)
	}
	rule, undone := reciprocalPower, expr.New(expr.Pow, value, expr.Fraction(new(big.Rat).Inv(exponent)))
	faulty := slips(samePowerAgain, equals(base, expr.New(expr.Pow, value, expr.Fraction(exponent))))
	if exponent.IsInt() && top > 0 {
		rule, undone = takeRoots, p.worked(rootOf(value, top))
		divided := expr.New(expr.Frac, value, expr.Int(int64(top)))
		faulty = slips(halvedNotRooted, equals(base, expr.New(expr.PlusMinus, divided)))
	}
	if exponent.Cmp(big.NewRat(2, 1)) == 0 {
		rule = takeSquareRoots
	}
	if even && !value.Is(0) {
		undone = expr.New(expr.PlusMinus, undone)
	}
	s := step.Change(rule, line, equals(base, undone))
	s.Effort, s.Slips = step.MoveEffort, faulty
	return s, true
}

// nextInRadicals gets one root on its own, and then raises both sides to clear it.
func (p *problem) nextInRadicals(line *expr.Node) (step.Step, bool) {
	cores := p.cores(line)
	roots := slices.DeleteFunc(slices.Clone(cores), func(core *expr.Node) bool { return indexOf(core) == 1 })
	for _, side := range line.Args {
		if slices.ContainsFunc(p.terms(side), isShutRadical) && len(cores) > 1 {
			s := step.Change(openBrackets, side, simplest(side))
			if side.Kind == expr.Pow {
				s.Slips = slips(termByTerm, eachTermRaised(p.terms(side.Args[0]), 2))
			}
			return s.Inside(line, side), !expr.Equal(side, s.Result)
		}
	}
	if len(roots) == 0 || len(cores) == 1 {
		return step.Step{}, false
	}
	alone := facing(line, func(side *expr.Node) bool {
		terms := p.terms(side)
		return len(terms) == 1 && terms[0].core != nil && indexOf(terms[0].core) > 1
	})
	if alone != nil && !slices.ContainsFunc(p.terms(alone.Args[1]), holding(p.terms(alone.Args[0])[0].core)) {
		return p.raiseSides(line)
	}
	s, ok := p.clearBeside(line, slices.MaxFunc(roots, func(a, b *expr.Node) int { return a.Size() - b.Size() }))
	if ok {
		own := s.Slips
		s.Slips = func() []step.Slip {
			wrong := equals(eachTermRaised(p.terms(line.Args[0]), 2), eachTermRaised(p.terms(line.Args[1]), 2))
			return append(own(), step.Slipped(termByTerm, wrong))
		}
	}
	return s, ok
}

// isShutRadical finds a term such as (√x + 1)² or 2(√x - 3), whose root is inside brackets.
func isShutRadical(t term) bool {
	return t.core != nil && indexOf(t.core) == 1 && t.core.Has(func(n *expr.Node) bool { return indexOf(n) > 1 })
}

// raiseSides raises both sides to the power that clears a root standing alone.
func (p *problem) raiseSides(line *expr.Node) (step.Step, bool) {
	index := big.NewInt(1)
	for _, side := range line.Args {
		if terms := p.terms(side); len(terms) == 1 && terms[0].core != nil {
			index = algebra.LCM(index, big.NewInt(int64(indexOf(terms[0].core))))
		}
	}
	n := int(index.Int64())
	sides := make([]*expr.Node, 2)
	for i, side := range line.Args {
		if sides[i] = arithmetic.Raised(side, expr.Int(int64(n))); len(p.terms(side)) < 2 {
			sides[i] = eachTermRaised(p.terms(side), n)
		}
	}
	rule := raiseSides
	if n == 2 {
		rule = squareSides
	}
	s := step.Change(rule, line, line.With(sides...))
	s.Effort = 2 * step.MoveEffort
	s.Slips = func() (all []step.Slip) {
		for i, side := range line.Args {
			all = append(all,
				step.Slipped(termByTerm, equals(sides[1-i], eachTermRaised(p.terms(side), n))),
				step.Slipped(oneSideRaised, equals(sides[1-i], side)),
				step.Slipped(timesForPower, equals(sides[1-i], expr.Beside(expr.Int(int64(n)), side))))
		}
		return all
	}
	return s, n > 1
}

// eachTermRaised is right for one term, and a mistake for more.
func eachTermRaised(terms []term, n int) *expr.Node {
	all := make([]term, len(terms))
	for i, t := range terms {
		all[i].k = simplest(arithmetic.Raised(t.k, expr.Int(int64(n))))
		if v, err := algebra.Value(all[i].k); err == nil {
			all[i].k = step.WriterFor(t.k)(v)
		}
		if t.core == nil {
			continue
		}
		factors := t.core.Factors()
		for j, f := range factors {
			factors[j] = arithmetic.Raised(f, expr.Int(int64(n)))
			if exponent, ok := exponentOf(f); ok {
				if whole := new(big.Rat).Mul(exponent, big.NewRat(int64(n), 1)); whole.IsInt() {
					factors[j] = arithmetic.Raised(f.Args[0].Bare(), expr.Int(whole.Num().Int64()))
				}
			}
		}
		all[i].core = productOf(factors)
	}
	return sum(all)
}
