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
	derivativeTerms = []string{"derivative", "acceleration", "tangent-slope"}

	definitionFormula = wording.Rule("derivative-definition")
	inverseFormula    = wording.Rule("inverse-derivative-formula")
)

func (p problem) derivative() *task.Task {
	if !p.AsksOnly(slices.Concat(derivativeTerms, []string{"differentiate", "fraction", "quantities", "line"})...) ||
		p.HasWord("increasing", "decreasing", "positive", "negative", "rest", "speeding", "slowing", "maximum", "minimum") {
		return nil
	}
	if p.Mentions("inverse") {
		return p.ofInverse()
	}
	if t := p.implicit(); t != nil {
		return t
	}
	p.takeRespect()
	p.chain()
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
	const largest = 150 // past this, nobody would differentiate by hand
	end = p.Meaning(d.Body)
	for i := range order {
		if end.Size() > largest {
			return nil, nil
		}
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
