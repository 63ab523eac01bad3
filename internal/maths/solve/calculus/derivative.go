package calculus

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/task"
)

var (
	derivativeTerms = []string{"derivative", "second-derivative", "third-derivative", "tangent-slope"}

	definitionFormula = wording.Rule("derivative-definition")
	inverseFormula    = wording.Rule("inverse-derivative-formula")
)

// highestOrder is the most times that anything is differentiated.
const highestOrder = 8

func isDashed(n *expr.Node) bool { return n.Kind == expr.Apply && strings.HasSuffix(n.Name, "'") }

// orderOf is how many times a derivative differentiates, or 0 if that is too many or not a number.
func orderOf(n *expr.Node) int {
	switch {
	case n.Kind == expr.Apply:
		return strings.Count(n.Name, "'")
	case len(n.Args) == 2:
		return 1
	}
	for order := range highestOrder + 1 {
		if n.Args[2].Is(int64(order)) {
			return order
		}
	}
	return 0
}

// motion is 1 if v(t) is asked of a position s(t), and 2 if a(t) is.
func (p problem) motion() int {
	if len(p.Functions) != 1 || len(p.Rest) != 1 || p.Functions[0].Name != "s" || p.Rest[0].Kind != expr.Mul || p.Rest[0].Args[0].Kind != expr.Var {
		return 0
	}
	return map[string]int{"v": 1, "a": 2}[p.Rest[0].Args[0].Name]
}

// asked is a derivative to find: of what, how many times, and where if anywhere.
type asked struct {
	of    *function.Definition
	order int
	at    *expr.Node
}

// takeAsked reads dy/dx, d/dx(…), f'(2) or the words that ask for a derivative.
func (p problem) takeAsked() asked {
	a := asked{order: 1 + max(0, slices.IndexFunc(derivativeTerms[:3], func(term string) bool { return p.Wants(term) }))}
	if p.Wants("second-derivative") {
		a.order = 2
	}
	if order := p.motion(); order > 0 {
		a.order, a.at, p.Rest = order, p.Rest[0].Args[1].Bare(), nil
	}
	isAsking := func(n *expr.Node) bool { return isDashed(n) || n.Kind == expr.Derivative }
	var symbol *expr.Node
	for _, o := range p.Maths { // where several are asked for, the last is the question now
		if isAsking(o.Node) && (symbol == nil || o.Wanted || orderOf(o.Node) > orderOf(symbol)) {
			symbol = o.Node
		}
	}
	if i := slices.IndexFunc(p.Rest, isAsking); symbol == nil && i >= 0 {
		symbol = p.Rest[i]
	}
	p.Rest = slices.DeleteFunc(p.Rest, isAsking)
	switch {
	case symbol == nil:
		a.of = p.TakeFunction()
	case symbol.Kind == expr.Apply:
		a = asked{p.Named(strings.TrimRight(symbol.Name, "'")), orderOf(symbol), symbol.Args[0]}
	case symbol.Args[0].Kind == expr.Var && len(p.Functions) > 0:
		a = asked{of: p.Named(symbol.Args[0].Name), order: orderOf(symbol)}
		if len(p.Functions) == 1 {
			a.of = p.Functions[0]
		}
		if a.of != nil && symbol.Args[1].Name != "x" && symbol.Args[1].Name != a.of.Letter {
			a.of = nil
		}
	case symbol.Args[0].Kind != expr.Var || symbol.Args[0].Name == symbol.Args[1].Name:
		a = asked{of: &function.Definition{Name: "f", Letter: symbol.Args[1].Name, Body: symbol.Args[0]}, order: orderOf(symbol)}
	}
	if a.of != nil && (a.at == nil || a.at.Kind == expr.Var) {
		a.at = p.takeInput(a.of, a.at)
	}
	return a
}

// takeInput takes the 2 of "at x = 2", "where a = 2", "at 2" or "at the point (2, 5)", or gives nil.
func (p problem) takeInput(d *function.Definition, letter *expr.Node) (at *expr.Node) {
	isInput := func(name string) bool {
		return name == d.Letter || name == "a" && !analysis.Mentions(d.Body, "a") || letter != nil && name == letter.Name
	}
	switch {
	case len(p.Values) == 1 && isInput(p.Values[0].Args[0].Name):
		at, p.Values = p.Values[0].Args[1], nil
	case len(p.Pairs) == 1 && algebra.Same(d.At(p.Pairs[0].Args[0]), p.Pairs[0].Args[1]) == algebra.Yes:
		at, p.Pairs = p.Pairs[0].Args[0], nil
	case len(p.Rest) == 1 && !p.Rest[0].HasKind(expr.Var) && p.HasWord("at"):
		at, p.Rest = p.Rest[0], nil
	case letter != nil && letter.Name != d.Letter:
		at = letter
	}
	return at
}

func (p problem) derivative() *task.Task {
	if !p.AsksOnly(slices.Concat(derivativeTerms, []string{"differentiate", "fraction", "quantities"})...) {
		return nil
	}
	if p.Mentions("inverse") {
		return p.ofInverse()
	}
	if t := p.implicit(); t != nil {
		return t
	}
	p.takeRespect()
	a := p.takeAsked()
	if a.of == nil || a.order == 0 || a.order > highestOrder || !p.IsSpentBesideValues() || a.of.Where != nil && len(p.Functions) > 1 {
		return nil
	}
	stages, end := p.derivativeStages(a.of, a.order)
	if end == nil {
		return nil
	}
	if p.HasWord("definition", "principles") && a.order == 1 {
		if fromLimit := p.byDefinition(a.of); fromLimit != nil {
			stages, end = fromLimit, fromLimit[1].End()
		}
	}
	if a.at != nil {
		if !p.isSmooth(a.of, end, a.at) {
			return nil
		}
		stages = append(stages, p.valueStage(end, a.of, a.at))
	}
	return function.Finding(derivativeSkill(stages[0], a), stages...)
}

// takeRespect reads "with respect to t", for an expression in several letters.
func (p problem) takeRespect() {
	if len(p.Letters) == 0 || !p.HasWord("respect") {
		return
	}
	letter := p.Letters[len(p.Letters)-1]
	if len(p.Functions) == 0 && len(p.Rest) > 0 && p.Rest[0].Kind != expr.Derivative && p.Rest[0].Kind != expr.Integral {
		p.Functions, p.Rest = []*function.Definition{{Name: "f", Body: p.Rest[0].Bare()}}, p.Rest[1:]
	}
	if len(p.Functions) == 1 && (p.Functions[0].Head == nil || p.Functions[0].Head.Kind == expr.Var) {
		p.Functions[0].Letter = letter
	}
}

// isSmooth reports whether neither a function nor its derivative is known to lack a value at an input.
func (p problem) isSmooth(d *function.Definition, derivative, at *expr.Node) bool {
	return algebra.IsReal(p.Meaning(d.At(at))) != algebra.No && algebra.IsReal(p.Meaning(analysis.At(derivative, d.Letter, at))) != algebra.No
}

// derivativeStages differentiates a function as often as asked, and gives the last derivative, or nil.
func (p problem) derivativeStages(d *function.Definition, order int) (stages []task.Stage, end *expr.Node) {
	end = p.Meaning(d.Body)
	for i := range order {
		stage := p.differentiating(analysis.By(d.Letter), end)
		stage.Label = d.Of(strings.Repeat("'", i+1), expr.Letter(d.Letter))
		if end = stage.End(); end == nil {
			return nil, nil
		}
		stages = append(stages, stage)
	}
	return stages, end
}

func (p problem) valueStage(n *expr.Node, d *function.Definition, at *expr.Node) task.Stage {
	stage := p.Stage(n, map[string]*expr.Node{d.Letter: at})
	stage.Meaning = p.meaning
	return stage
}

// byDefinition finds a derivative as the limit of a difference quotient.
func (p problem) byDefinition(d *function.Definition) []task.Stage {
	x, h := expr.Letter(d.Letter), expr.Letter("h")
	quotient := analysis.Formula("(u - v)/w", d.At(expr.New(expr.Add, x, h)), d.Body, h)
	limit := p.limiting(analysis.LimitOf(quotient, "h", expr.Int(0), ""))
	if analysis.Mentions(d.Body, "h") || limit.End() == nil {
		return nil
	}
	limit.Label = d.Of("'", x)
	return []task.Stage{function.Formula(definitionFormula, d.Equation(), `\lim_{h \to 0} (f(x + h) - f(x))/h`, `\lim_{x \to a} (f(x) - f(a))/(x - a)`), limit}
}

// ofInverse finds g'(a), where g is the inverse of f.
func (p problem) ofInverse() *task.Task {
	i := slices.IndexFunc(p.Rest, isDashed)
	if i < 0 || orderOf(p.Rest[i]) != 1 || p.Rest[i].Name == "f'" || len(p.Functions) > 1 || len(p.Pairs) > 0 {
		return nil
	}
	a := p.Rest[i].Args[0].Substitute(p.Given())
	back := &expr.Node{Kind: expr.Apply, Name: "f^-1", Args: []*expr.Node{a}}
	if a.HasKind(expr.Var) {
		return nil
	}
	working := p.Stage(expr.New(expr.Frac, expr.Int(1), &expr.Node{Kind: expr.Apply, Name: "f'", Args: []*expr.Node{back}}), nil)
	return function.Finding("implicit-differentiation", function.Formula(inverseFormula, p.Rest[i], "1/f'(f^-1(a))", "1/f'(x)"), working)
}

// derivativeSkill is the skill of the hardest rule that is used.
func derivativeSkill(stage task.Stage, a asked) string {
	if a.order > 1 {
		return "higher-derivatives"
	}
	skills := []string{"power-rule", "standard-derivatives", "product-and-quotient-rules", "chain-rule"}
	steps, _ := stage.Steps(stage.Start)
	hardest := 0
	for _, s := range steps {
		hardest = max(hardest, slices.Index(skills, s.Skill()))
	}
	return skills[hardest]
}
