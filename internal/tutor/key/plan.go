package key

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Plan is a key as a model writes it. The steps come first, so that the answer follows from them.
type Plan struct {
	Formula string     `json:"formula" jsonschema:"a standard formula that must be remembered, such as A = l*w; else empty"`
	Steps   []PlanStep `json:"steps" maxItems:"12"`
	Answer  string     `json:"answer"`
}

// PlanStep is one step of a Plan.
type PlanStep struct {
	Question   string `json:"question"`
	Hint       string `json:"hint"`
	Expression string `json:"expression"`
	Result     string `json:"result"`
}

// Recompute makes a key of a plan that adds up. Its error tells the plan's
// writer what does not, and so may hold the answer.
func (p Plan) Recompute(problem string, argument bool, limits expr.Limits) (*Key, error) {
	k := &Key{Basis: Checked, Argument: argument || isArgued(problem, p.Answer, limits), Answer: strings.TrimSpace(p.Answer)}
	if len(p.Steps) == 0 || len(p.Steps) > mostSteps || k.Answer == "" {
		return nil, fmt.Errorf("the plan needs an answer, and from 1 to %d steps", mostSteps)
	}
	for i, written := range p.Steps {
		step, err := k.recompute(Step(written), limits)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		k.add(step, Given(problem, limits), limits)
	}
	if k.Argument {
		k.Basis = Model
		return k, nil
	}
	if err := k.endsInTheAnswer(limits); err != nil {
		return nil, err
	}
	if err := k.dropUnused(Given(problem, limits), limits); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(k.Steps, func(s Step) bool { return s.Expression == "" }) {
		k.Basis = Model
	} else if k.ignores(Given(problem, limits), limits) {
		return nil, errors.New("the steps use none of the problem's numbers: plan this problem, and not the example")
	}
	if formula, err := expr.Parse(p.Formula, limits); err == nil && formula.IsEquation() && len(formula.Letters()) > 1 && len(formula.Args[1].Args) > 0 && !isWordy(p.Formula) {
		k.Formula = formula.String()
	}
	return k, nil
}

// ignores finds a plan that adds up but is for another problem, as when a small model copies its example.
func (k *Key) ignores(given []*expr.Node, limits expr.Limits) bool {
	return len(given) > 1 && !slices.ContainsFunc(k.Steps, func(s Step) bool {
		return slices.ContainsFunc(Given(s.Expression, limits), func(n *expr.Node) bool { return Among(given, n) })
	})
}

// isWordy finds "total = cost × number", which is no formula that anyone was taught.
func isWordy(formula string) bool {
	const longestName = 4 // sqrt
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(formula), func(r rune) bool { return r < 'a' || r > 'z' }),
		func(word string) bool { return len(word) > longestName })
}

// recompute tidies a step, and keeps its expression only if the engine confirms the result.
func (k *Key) recompute(s Step, limits expr.Limits) (Step, error) {
	written := s.Expression
	s = Step{Question: strings.TrimSpace(s.Question), Hint: strings.TrimSpace(s.Hint), Result: strings.TrimSpace(s.Result)}
	result := Value(s.Result, limits)
	switch {
	case s.Result == "":
		return s, errors.New("it has no result")
	case result == nil && !k.Argument:
		return s, errors.New("its result must be one value")
	case !k.Argument:
		s.Result = result.String()
	}
	start := calculationIn(written, limits)
	if start == nil || result == nil {
		return s, nil
	}
	value := start
	if work := Work(start.String(), limits); work != nil {
		value = work.Answer()
	} else if start.Kind == expr.Relation {
		return s, nil
	}
	switch truth := compare(value, result); {
	case truth == algebra.Yes:
		s.Expression = start.String()
	case truth == algebra.No && !unnamed(value).HasKind(expr.Var):
		return s, fmt.Errorf("%s comes to %s, not %s", start, value, result)
	case truth == algebra.No && !k.Argument:
		return s, fmt.Errorf("%s does not give %s: write a whole equation, or a calculation in numbers", start, result)
	}
	return s, nil
}

// calculationIn finds the work in "9 × 60", "d = 9 × 60 = 540" or "2x + 5 = 13".
func calculationIn(text string, limits expr.Limits) *expr.Node {
	nodes := maths(text, limits)
	if len(nodes) != 1 {
		return nil
	}
	n, sides := nodes[0], nodes
	if n.IsEquation() {
		sides = slices.Clone(n.Args)
	}
	if sides[0].Kind == expr.Frac && sides[0].IsNumeral() {
		sides[0] = expr.New(expr.Div, sides[0].Args...)
	}
	sides = slices.DeleteFunc(sides, func(side *expr.Node) bool { return side.IsNumeral() || len(side.Args) == 0 })
	switch {
	case len(sides) == 0:
		return nil
	case !n.IsEquation():
		return sides[0]
	}
	if i := slices.IndexFunc(sides, func(side *expr.Node) bool { return !side.HasKind(expr.Var) }); i >= 0 && (i == 0 || len(n.Args) > 2) && unknownStandsAlone(n) {
		return sides[i]
	}
	return n
}

// unknownStandsAlone tells "d = 9 × 60" and "d = vt = 9 × 60" from an equation that is still to be solved.
func unknownStandsAlone(n *expr.Node) bool {
	return !n.HasKind(expr.Var) || slices.ContainsFunc(n.Args, func(side *expr.Node) bool { return side.Kind == expr.Var })
}

// add leaves out a step that only repeats a number of the problem, or the result before it.
func (k *Key) add(s Step, given []*expr.Node, limits expr.Limits) {
	if !k.Argument && s.Expression == "" {
		result := Value(s.Result, limits)
		if Among(given, unnamed(result)) || len(k.Steps) > 0 && k.Steps[len(k.Steps)-1].Gives(result, limits) {
			return
		}
	}
	k.Steps = append(k.Steps, s)
}

func (k *Key) endsInTheAnswer(limits expr.Limits) error {
	answer := Value(k.Answer, limits)
	if len(k.Steps) == 0 {
		return errors.New("no step has a calculation")
	}
	if k.Answer = answer.String(); len(k.Parts(limits)) == 0 {
		return fmt.Errorf("the last step gives %s, but the answer is %s", k.Steps[len(k.Steps)-1].Result, answer)
	}
	return nil
}

// dropUnused takes out calculations that lead nowhere. If a later one has a
// number from nowhere instead, the result was miscopied.
func (k *Key) dropUnused(given []*expr.Node, limits expr.Limits) error {
	numbers, known := make([][]*expr.Node, len(k.Steps)), given
	for i, s := range k.Steps {
		work, result := calculationIn(s.Expression, limits), unnamed(Value(s.Result, limits))
		if work == nil || result.Kind != expr.Num {
			return nil // only the flow of plain numbers can be followed
		}
		numbers[i], known = Numbers(work), append(known, result)
	}
	parts := k.Parts(limits)
	var kept []Step
	var needed []*expr.Node
	for i, s := range slices.Backward(k.Steps) {
		result := unnamed(Value(s.Result, limits))
		repeated := len(kept) > 0 && slices.ContainsFunc(kept, func(later Step) bool { return strings.Contains(later.Expression, s.Expression) })
		if slices.Contains(parts, i) || Among(needed, result) || repeated {
			kept, needed = slices.Insert(kept, 0, s), append(needed, numbers[i]...)
		} else if j := slices.IndexFunc(needed, func(n *expr.Node) bool { return !Among(known, n) && !isCommon(n) }); j >= 0 {
			return fmt.Errorf("step %d gives %s, which no later step uses, and nothing gives %s", i+1, result, needed[j])
		}
	}
	k.Steps = kept
	return nil
}

// isCommon finds the numbers that need no source: small ones, and those that convert units.
func isCommon(n *expr.Node) bool {
	return !n.IsWhole() || slices.ContainsFunc([]int64{0, 1, 2, 3, 4, 7, 10, 12, 24, 30, 52, 60, 90, 100, 180, 360, 365, 1000, 3600}, n.Is)
}
