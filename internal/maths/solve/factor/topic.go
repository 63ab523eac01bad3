package factor

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var lookForFactors = wording.Rule("look-for-factors")

// Topic takes "Factor …", and the greatest common factor of anything with letters.
var Topic = task.Topic{Build: build, Terms: `
gcd: greatest common factor | highest common factor | greatest common divisor | gcf | hcf | gcd
common-factor: common factor | common monomial
factored-form: factored form | factorised form | factorized form | factorisation | factorization | product of factor | product of linear factor
grouping trial ac pattern
`}

func build(r *task.Request) *task.Task {
	const fewWords = 6
	r = r.WithoutAsides()
	understood := []string{"factor", "factored-form", "gcd", "common-factor", "square", "cube", "prime"}
	if !r.AsksOnly(understood...) || r.Strange > fewWords {
		return nil
	}
	if r.Wants("gcd", "common-factor") && (!r.Says("factor") || len(r.Nodes()) > 1) {
		return greatestCommonFactor(r.Nodes())
	}
	subject, given := r.Subject()
	asked := r.Says("factor") || r.Wants("factor", "factored-form") || r.AsForm("factored-form", "product")
	if subject == nil || len(given) > 0 || !asked {
		return nil
	}
	if subject.IsEquation() && len(subject.Args) == 2 && subject.Args[0].Kind == expr.Apply && !r.Says("solve") { // f(x) = …
		subject = subject.Args[1]
	}
	subject = subject.AsProducts().AsLetters("e", "i").Bare()
	if r.HasWord("real", "reals", "complex", "irrational", "linear") && !splits(subject) {
		return nil
	}
	return factoring(subject, r.Mentions("gcd", "common-factor") && !r.HasWord("completely", "fully"))
}

// splits reports whether every factor is linear, so that no wider kind of number would give more.
func splits(n *expr.Node) bool {
	p, err := algebra.Expand(n)
	if err != nil {
		return false
	}
	f, err := polynomials.Factor(p)
	return err == nil && !slices.ContainsFunc(f.Factors, func(prime polynomials.Prime) bool { return prime.Poly.Degree() > 1 })
}

func factoring(n *expr.Node, commonOnly bool) *task.Task {
	if _, ok := ProductOf(n); !ok || !n.Has(polynomial.IsSumOfLetters) {
		return nil
	}
	t := &task.Task{Kind: task.Factor, Verb: "Factor"}
	stage := Stage(n)
	terms, collected := polynomial.Collected(n)
	switch {
	case commonOnly && !hasNoCommonFactor(n):
		t.Verb, stage.Finished = "Factor out the greatest common factor of", hasNoCommonFactor
	case !collected || !Finished(n):
	case isNegative(terms[0]) && isNegative(terms[1]):
		stage.Finished = func(line *expr.Node) bool { return !line.IsSum() && Finished(line) }
		stage.Next = func(line *expr.Node) (step.Step, bool) {
			if terms, ok := polynomial.Collected(line); ok {
				return sum{node: line, terms: terms}.commonTerm()
			}
			return Next(line)
		}
	default:
		stage = primeStage(sum{node: n, terms: terms})
	}
	steps, _ := stage.Steps(n)
	t.Stages, t.Skill = []task.Stage{stage}, mainSkill(steps)
	return t
}

// Stage factors completely.
func Stage(start *expr.Node) task.Stage {
	return task.Stage{Start: start, Next: Next, Finished: Finished}
}

// mainSkill is that of the first step that does more than take out a common factor.
func mainSkill(steps []step.Step) string {
	for _, s := range steps {
		if skill := s.Skill(); strings.HasPrefix(skill, "factor") {
			return skill
		}
	}
	return takeOutCommon.Field("skill")
}

// hasNoCommonFactor reports whether n is a product with nothing more to take out of any bracket.
func hasNoCommonFactor(n *expr.Node) bool {
	p, ok := ProductOf(n)
	return ok && IsTidy(n) && !hasNeedlessFractions(p) && !slices.ContainsFunc(brackets(p), func(power Power) bool {
		terms, collected := polynomial.Collected(power.Base)
		return !collected || !isUnit(commonFactor(terms))
	})
}

// primeStage ends in the polynomial itself. Books give that or the word "prime", so both answer it.
func primeStage(s sum) task.Stage {
	next := step.Change(lookForFactors, s.node, s.node)
	next.Slips = func() []step.Slip { return s.sumOfSquaresSlips(s.terms, next.Put) }
	stage := task.Ask(next, func(claim *expr.Node) algebra.Truth {
		if claim.Kind != expr.Words {
			return algebra.Same(claim, s.node)
		}
		if expr.Equal(claim, expr.Prime) {
			return algebra.Yes
		}
		return algebra.No
	})
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		if standing.Fit == task.Follows && claim.Kind != expr.Words && !Finished(claim) {
			return task.Standing{Fit: task.Aside}
		}
		return standing
	}
	return stage
}
