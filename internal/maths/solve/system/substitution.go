package system

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
)

var (
	isolateLetter   = wording.Rule("isolate-a-letter")
	substituteInto  = wording.Rule("substitute-into-other")
	substituteBack  = wording.Rule("substitute-back")
	testValues      = wording.Rule("test-values-found")
	lettersCancel   = wording.Rule("letters-cancel")
	countSolutions  = wording.Rule("count-solutions")
	bracketsDropped = wording.Rule("substituted-without-brackets")
	wrongLetter     = wording.Rule("substituted-for-wrong-letter")
	signKept        = wording.Rule("term-moved-with-its-sign")
)

// efforts outweigh the solving of an equation in one letter, so that reaching one is progress by any route.
var efforts = map[*step.Rule]int{
	lineUp: 500, matchCoefficients: 500, isolateLetter: 500, substituteBack: 500, substituteInto: 500, testValues: 500,
	addEquations: 1500, subtractEquations: 1500, combineMultiples: 1500,
}

// next follows whichever method the learner's line points to.
func (l *linear) next(line *expr.Node) (step.Step, bool) {
	s, ok := l.choose(l.progressAt(line))
	if !ok {
		return s, false
	}
	s.Effort = max(s.Effort, efforts[s.Rule]*len(s.Result.Items()))
	put := s.Put
	s.Put = func(n *expr.Node) *expr.Node { return l.with(line, put(n)) }
	return s, true
}

func (l *linear) choose(p progress) (step.Step, bool) {
	if single := p.single(); single != nil {
		return l.solveSingle(single)
	}
	pool := l.pool(p)
	if i := slices.IndexFunc(pool, p.contradicts); i >= 0 {
		s := step.Change(testValues, pool[i], pool[i].Substitute(p.values))
		if s.A = (progress{values: p.values}).node(); len(pool[i].Letters()) == 0 {
			return l.solveSingle(pool[i])
		}
		return s, true
	}
	var ready *expr.Node
	for _, e := range pool {
		if unknowns := p.unknowns(e); len(unknowns) == 1 && (ready == nil || e.Size() <= ready.Size()) {
			ready = e
		}
	}
	switch {
	case ready != nil && len(ready.Letters()) == 1:
		return l.solveSingle(ready)
	case ready != nil:
		return backSubstitution(ready, pool, p), true
	case !l.isPair():
		return l.elimination(pool, p)
	}
	for i, e := range pool {
		if _, value := subjectOf(e); value != nil && (l.method != "elimination" || slices.Contains(p.working, e)) {
			return substitution(e, pool[max(0, 1-i)]), true
		}
	}
	if l.method == "substitution" {
		return isolation(pool)
	}
	return l.elimination(pool, p)
}

func (l *linear) solveSingle(single *expr.Node) (step.Step, bool) {
	p, _ := Difference(single)
	switch letters := single.Letters(); {
	case len(letters) == 0:
		return step.Change(countSolutions, single, l.verdict), l.verdict != nil
	case p.Degree() < 1:
		return step.Change(lettersCancel, single, LinedUp(p)), true
	default:
		return solving(single, letters[0])
	}
}

// solving is the next step in an equation that has one letter.
func solving(line *expr.Node, letter string) (step.Step, bool) {
	stage, ok := equation.Stage(line, letter)
	if !ok {
		return step.Step{}, false
	}
	s, ok := stage.Next(line)
	return About(s, line, letter), ok
}

// isolation gets alone the letter for which that is easiest.
func isolation(equations []*expr.Node) (step.Step, bool) {
	var best step.Step
	for _, e := range equations {
		p, _ := Difference(e)
		for _, letter := range e.Letters() {
			value, ok := solvedFor(p, letter)
			if !ok {
				continue
			}
			write := func(v algebra.Poly) *expr.Node { return equals(expr.Letter(letter), v.Node(step.WriterFor(e))) }
			s := About(step.Change(isolateLetter, e, write(value)), e, letter)
			s.Slips = func() []step.Slip {
				constant := polynomials.Constant(value.Coefficient())
				return []step.Slip{step.Slipped(signKept, write(polynomials.Negated(value).Plus(constant).Plus(constant)))}
			}
			if best.Rule == nil || s.Result.Size() < best.Result.Size() {
				best = s
			}
		}
	}
	return best, best.Rule != nil
}

// solvedFor solves p = 0 for a letter that is in just one term, times a number.
func solvedFor(p algebra.Poly, letter string) (algebra.Poly, bool) {
	c := coefficient(p, letter)
	if c.Sign() == 0 {
		return nil, false
	}
	own := algebra.Poly{{Coefficient: big.NewRat(1, 1), Powers: []algebra.Power{{Letter: letter, Exponent: 1}}}}
	value := own.Plus(p.Scaled(new(big.Rat).Neg(new(big.Rat).Inv(c))))
	return value, !slices.Contains(polynomials.Letters(value), letter)
}

// substitution puts what one equation says of a letter into another.
func substitution(source, target *expr.Node) step.Step {
	letter, value := subjectOf(source)
	s := About(step.Change(substituteInto, target, target.Substitute(map[string]*expr.Node{letter: value})), target, letter)
	s.A = source
	s.Slips = func() []step.Slip {
		terms := value.Terms()
		loose := target.Rewrite(func(n *expr.Node) *expr.Node {
			if n.Kind == expr.Relation || !has(n, letter) {
				return nil
			}
			written := n.Terms()
			for i, t := range slices.Backward(written) {
				if has(t.Node, letter) {
					written[i].Node = t.Node.Substitute(map[string]*expr.Node{letter: terms[0].Signed()})
					written = slices.Insert(written, i+1, terms[1:]...)
				}
			}
			return expr.Sum(written)
		})
		return []step.Slip{step.Slipped(bracketsDropped, loose)}
	}
	return s
}

func backSubstitution(target *expr.Node, pool []*expr.Node, p progress) step.Step {
	unknown := p.unknowns(target)[0]
	s := About(step.Change(substituteBack, target, target.Substitute(p.values)), target, unknown)
	s.A = progress{values: p.values}.node()
	s.Slips = func() []step.Slip {
		var slips []step.Slip
		for _, known := range s.A.Items() {
			for _, e := range pool {
				slips = append(slips, step.Slipped(wrongLetter, e.Substitute(map[string]*expr.Node{unknown: known.Args[1]})))
			}
		}
		return slips
	}
	return s
}
