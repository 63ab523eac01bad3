package calculus

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var tidyResult = wording.Rule("tidy-the-result")

// tidying is the step that is left when a rule has been applied but its numbers
// have not been worked out, as in 2x¹ + 3x⁰. No particular form is asked for.
func tidying(line *expr.Node) (step.Step, bool) {
	if isRough(line) {
		for _, tidy := range []*expr.Node{analysis.Neat(line), normal.Simplify(line, algebra.AnyReal)} {
			if !isRough(tidy) {
				return step.Change(tidyResult, line, tidy), true
			}
		}
	}
	return step.Step{}, false
}

func isTidy(line *expr.Node) bool {
	_, rough := tidying(line)
	return !rough
}

func isRough(line *expr.Node) bool { return line.Has(isUnworked) || hasLikeTerms(line) }

// isUnworked finds a calculation with plain numbers, and a 0 or a 1 that does nothing.
func isUnworked(n *expr.Node) bool {
	switch n.Kind {
	case expr.Add, expr.Sub:
		return n.Args[0].Is(0) || n.Args[1].Is(0) || n.Args[0].IsNumeral() && n.Args[1].IsNumeral()
	case expr.Pow:
		return n.Args[1].Is(0) || n.Args[1].Is(1) || n.Args[0].IsNumeral() && n.Args[1].IsWhole()
	case expr.Mul:
		numbers := numberFactors(n)
		return len(numbers) > 1 || len(numbers) == 1 && (numbers[0].Is(0) || numbers[0].Is(1))
	case expr.Frac, expr.Div:
		return n.Args[1].Is(1) || sharesANumber(numberFactors(n.Args[0]), numberFactors(n.Args[1]))
	default:
		return false
	}
}

func numberFactors(n *expr.Node) []*expr.Node {
	switch {
	case n.Kind == expr.Neg:
		return numberFactors(n.Args[0])
	case n.Kind == expr.Mul:
		return slices.Concat(numberFactors(n.Args[0]), numberFactors(n.Args[1]))
	case n.IsNumeral():
		return []*expr.Node{n}
	default:
		return nil
	}
}

func sharesANumber(top, bottom []*expr.Node) bool {
	return len(top) == 1 && len(bottom) == 1 && top[0].IsWhole() && bottom[0].IsWhole() &&
		new(big.Int).GCD(nil, nil, top[0].Val.Num(), bottom[0].Val.Num()).BitLen() > 1
}

// hasLikeTerms looks only at the line's own terms, so the top of a quotient may stay as the rule gave it.
func hasLikeTerms(line *expr.Node) bool {
	var seen []algebra.Monomial
	for _, t := range line.Terms() {
		p, err := algebra.Expand(t.Node)
		if err != nil || len(p) != 1 {
			continue
		}
		if slices.ContainsFunc(seen, p[0].Like) {
			return true
		}
		seen = append(seen, p[0])
	}
	return false
}
