package solve

import (
	"maps"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

var substitute = worded("substitute")

// expression is the topic of evaluating or simplifying one expression.
type expression struct{ *Problem }

func (e expression) finished(line *expr.Node) bool {
	if e.Task == Simplify {
		return isCollected(line) || isOneFraction(line) && !expr.Equal(line, e.Start)
	}
	if size, _ := line.WithoutMinus(); size.Kind == expr.Percent && size.IsNumeral() {
		return isAllPercents(e.Start)
	}
	return isTidyNumber(line) || e.keepsPowers && isOnePower(line) && !expr.Equal(line, e.Start)
}

func isAllPercents(n *expr.Node) bool {
	return !slices.ContainsFunc(n.Terms(), func(t expr.Term) bool { return t.Node.Kind != expr.Percent })
}

func (e expression) next(line *expr.Node) (Step, bool) {
	if len(e.Given) > 0 && line.HasKind(expr.Var) {
		s := change(substitute, line, line.Substitute(e.Given))
		s.given = e.givenInWords()
		return s, true
	}
	step, ok := tidy(line)
	if ok && step.choice {
		step.slips = withLeftToRight(step.slips, line)
	}
	return step, ok
}

func (p *Problem) givenInWords() string {
	var each []string
	for _, letter := range slices.Sorted(maps.Keys(p.Given)) {
		each = append(each, dollars(expr.Relate(expr.Letter(letter), expr.Eq, p.Given[letter])))
	}
	return strings.Join(each, " and ")
}
