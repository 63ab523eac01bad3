package equation

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// relateOtherLetters reads a substitution, as u for e^x, and the a, b and c of a quadratic.
func (p *problem) relateOtherLetters(at, claim *expr.Node) task.Standing {
	others := slices.DeleteFunc(claim.Letters(), func(letter string) bool { return letter == p.letter })
	if strings.HasPrefix(others[0], p.letter+"_") { // the roots, numbered
		return p.relate(at, claim.Substitute(map[string]*expr.Node{others[0]: p.x()}))
	}
	if standing, ok := p.relateCoefficients(at, claim); ok {
		return standing
	}
	if core, _ := p.inForm(p.start); core != nil && len(others) == 1 {
		if claim.Kind == expr.List { // "u = 3, -2" gives both values to u
			if name, values, ok := solution.Values(claim); ok && name != nil {
				for i, value := range values {
					values[i] = equals(name, value)
				}
				claim = either(values...)
			}
		}
		claim = claim.Substitute(map[string]*expr.Node{others[0]: core})
		if claim.IsEquation() && algebra.SameIf(claim.Args[0], claim.Args[1], algebra.Positive) == algebra.Yes {
			return task.Standing{Fit: task.Aside}
		}
		return p.relate(at, claim)
	}
	if claim.HasKind(expr.PlusMinus) && len(others) > 1 {
		if isQuadraticFormula(claim) {
			return task.Standing{Note: "That is the formula. Now put this equation's numbers into it."}
		}
		return task.Standing{Fit: task.Differs}
	}
	return task.Standing{Fit: task.Unclear, Note: "This problem has no $" + expr.Letter(others[0]).LaTeX() + "$ in it."}
}

func (p *problem) relateCoefficients(at, claim *expr.Node) (task.Standing, bool) {
	if !at.IsEquation() || len(at.Args) != 2 || !claim.IsEquation() || claim.HasKind(expr.PlusMinus) || slices.Contains(claim.Letters(), p.letter) {
		return task.Standing{}, false
	}
	given, ok := p.coefficients(expr.New(expr.Sub, at.Args...))
	if claim = claim.Substitute(given); !ok || hasLetter(claim) {
		return task.Standing{}, false
	}
	return task.Standing{Fit: map[algebra.Truth]task.Fit{algebra.Yes: task.Aside, algebra.No: task.Differs}[algebra.Holds(claim)]}, true
}
