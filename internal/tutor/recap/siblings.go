package recap

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
)

// siblings draws some problems like p, and puts those that are most like it first.
func siblings(p *solve.Problem, tags practice.Tags, random *rand.Rand) []*solve.Problem {
	const enough, mostDrawn = MostQuestions + 1, 10
	var drawn []*solve.Problem
	own, distances := traits(p), map[*solve.Problem]int{}
	near := 0
	for other := range practice.Another(p, tags, random) {
		if slices.ContainsFunc(drawn, func(old *solve.Problem) bool { return old.Statement() == other.Statement() }) {
			continue
		}
		drawn, distances[other] = append(drawn, other), distance(own, traits(other))
		if distances[other] == 0 {
			near++
		}
		if near == enough || len(drawn) == mostDrawn {
			break
		}
	}
	// Of two that are as near, the shorter has the friendlier numbers.
	slices.SortStableFunc(drawn, func(a, b *solve.Problem) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(len(a.Statement()), len(b.Statement())))
	})
	return drawn[:min(len(drawn), enough)]
}

// distance counts the skills and the words that only one of two problems has.
func distance(these, those []string) int {
	all := slices.Concat(these, those)
	slices.Sort(all)
	return 2*len(slices.Compact(all)) - len(these) - len(those)
}

func traits(p *solve.Problem) []string {
	const shortestWord = 4
	var traits []string
	for _, s := range p.Steps() {
		if s.Focus.HasKind(expr.Var) || len(p.Steps()) == 1 || !isArithmetic(s.Focus) {
			traits = append(traits, s.Skill())
		}
	}
	for _, word := range expr.Scan(p.Statement(), expr.DefaultLimits).Prose() {
		if len(word) >= shortestWord {
			traits = append(traits, strings.ToLower(word))
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}
