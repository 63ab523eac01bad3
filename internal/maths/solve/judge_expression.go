package solve

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	roundedAnswer = wording.Rule("rounded")
	runningEquals = wording.Rule("running-equals")
	wrongSum      = wording.Rule("calculation-wrong")
)

// judgeExpression marks a claim in a stage whose lines are expressions.
func (p *Problem) judgeExpression(at Position, claim *expr.Node) Judgement {
	claim = p.withoutLabel(at, claim)
	if claim.IsEquation() {
		return p.judgeChain(at, claim)
	}
	if p.isRestriction(at, claim) {
		return Judgement{Verdict: Valid, Form: Calculation, At: at}
	}
	form := Line
	if claim.IsNumeral() || claim.Kind == expr.Words {
		form = Guess
	}
	switch p.isLine(at, claim) {
	case algebra.Yes:
		return p.arrive(at, claim, form)
	case algebra.No:
		if meant := regrouped(claim); meant != nil && p.isLine(at, meant) == algebra.Yes {
			return Judgement{Verdict: Unreadable, At: at, Note: "As typed, that reads as " + step.Dollars(claim) + ". Put brackets round the whole of a top or a bottom, and send it again."}
		}
		return Judgement{Verdict: Wrong, Form: form, At: at, Mistake: p.explain(at, claim)}
	default:
		if claim.Kind == expr.List { // the wrong pair of numbers
			if mistake := p.Next(at).Explain(func(faulty *expr.Node) bool { return expr.Equal(faulty, expr.Join(expr.And, claim.Args...)) }); mistake != nil {
				return Judgement{Verdict: Wrong, Form: Choice, At: at, Mistake: mistake}
			}
		}
		if claim.Kind == expr.Relation || claim.Kind == expr.Tuple || claim.Kind == expr.List {
			return Judgement{Verdict: Unknown, At: at, Note: "This problem asks for a single value or expression."}
		}
		return unsure(at)
	}
}

// isRestriction finds the "x ≠ 1" that goes with a simplified fraction.
func (p *Problem) isRestriction(at Position, claim *expr.Node) bool {
	return claim.Kind == expr.Relation && slices.Equal(claim.Signs, []expr.Sign{expr.Ne}) && claim.Args[0].Kind == expr.Var &&
		isUndefined(p.stages[at.Stage].Start.Substitute(map[string]*expr.Node{claim.Args[0].Name: claim.Args[1]}))
}

// withoutLabel drops the name in "m = 6/3", and in "y = 25" for a problem that has no y.
func (p *Problem) withoutLabel(at Position, claim *expr.Node) *expr.Node {
	if !claim.IsEquation() {
		return claim
	}
	stage, name := &p.stages[at.Stage], claim.Args[0]
	unused := name.Kind == expr.Var && !slices.Contains(stage.Start.Letters(), name.Name) && stage.Given[name.Name] == nil
	if !unused && (stage.Label == nil || !expr.Equal(name, stage.Label)) {
		return claim
	}
	if len(claim.Args) == 2 {
		return claim.Args[1]
	}
	return &expr.Node{Kind: expr.Relation, Args: claim.Args[1:], Signs: claim.Signs[1:]}
}

// isLine reports whether an expression says what the stage's lines say.
func (p *Problem) isLine(at Position, claim *expr.Node) algebra.Truth {
	stage := &p.stages[at.Stage]
	if stage.Same != nil {
		return stage.Same(claim)
	}
	end := p.endOf(at.Stage)
	switch {
	case expr.Equal(claim, end), expr.Equal(claim, stage.Start):
		return algebra.Yes
	case claim.Kind == expr.Words:
		return algebra.No
	}
	if truth := stage.Equal(claim, stage.Start); truth != algebra.Unknown {
		return truth
	}
	if end.Kind == expr.Words && algebra.IsReal(stage.Plain(claim)) == algebra.Yes {
		return algebra.No
	}
	return stage.Equal(claim, end)
}

func (p *Problem) endOf(stage int) *expr.Node {
	end := p.Start
	for _, s := range p.steps {
		if s.Stage <= stage {
			end = s.After
		}
	}
	return end
}

// judgeChain marks "3 × 7 = 21" and "4 + 3 × 7 = 4 + 21 = 25".
func (p *Problem) judgeChain(at Position, claim *expr.Node) Judgement {
	stage, first, last := &p.stages[at.Stage], claim.Args[0], claim.Args[len(claim.Args)-1]
	for i, side := range claim.Args[1:] {
		link := stage.Equal(claim.Args[i], side)
		if link != algebra.Yes && p.isLine(at, claim.Args[i]) == algebra.Yes {
			link = p.isLine(at, side)
		}
		switch link {
		case algebra.No:
			if p.isShareOfTheWhole(claim) {
				return Judgement{Verdict: Valid, Form: Calculation, At: at}
			}
			return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: p.explainChain(at, claim, i)}
		case algebra.Unknown:
			return unsure(at)
		default:
		}
	}
	if p.isLine(at, last) == algebra.Yes {
		if first.IsNumeral() && !last.IsNumeral() && p.reach(at.Stage, last).Stage == at.Stage {
			last = first
		}
		return p.arrive(at, last, Line)
	}
	return p.calculated(at, first, last)
}

// isShareOfTheWhole reads "10% is 8" as 10% of the 80 in the problem.
func (p *Problem) isShareOfTheWhole(claim *expr.Node) bool {
	return len(claim.Args) == 2 && claim.Args[0].Kind == expr.Percent && p.Start.Has(func(n *expr.Node) bool {
		return n.Kind == expr.Mul && n.Args[0].Kind == expr.Percent && algebra.Same(n.With(claim.Args[0], n.Args[1]), claim.Args[1]) == algebra.Yes
	})
}

func (p *Problem) explain(at Position, claim *expr.Node) *step.Mistake {
	if isRounding(claim, p.endOf(at.Stage)) {
		return p.Next(at).Mistake(roundedAnswer)
	}
	return p.explainFrom(at, func(faulty *expr.Node) bool {
		return expr.Equal(faulty, claim) || p.stages[at.Stage].Equal(faulty, claim) == algebra.Yes
	})
}

// explainFrom looks for the slip in the next step and then in those after it,
// since a learner often takes several at once.
func (p *Problem) explainFrom(at Position, matches func(faulty *expr.Node) bool) *step.Mistake {
	const stepsAhead = 4
	if mistake := p.Next(at).Explain(matches); mistake != nil {
		return mistake
	}
	steps, _ := p.StepsFrom(at)
	for _, s := range steps[:min(len(steps), stepsAhead)] {
		if s.Stage != at.Stage {
			break
		}
		// A later step's parts are ones that the learner has yet to find, so the remark must not quote them.
		if mistake := s.Explain(matches); mistake != nil && !strings.Contains(mistake.Remark, "$") {
			mistake.Question = ""
			return mistake
		}
	}
	return nil
}

// explainChain names what is wrong with the link after side i.
func (p *Problem) explainChain(at Position, claim *expr.Node, i int) *step.Mistake {
	next := p.Next(at)
	if isRunningEquals(claim, i) {
		return next.Mistake(runningEquals)
	}
	if side := claim.Args[i]; p.isLine(at, side) == algebra.Yes || p.stages[at.Stage].Equal(side, next.Focus) == algebra.Yes {
		return p.explain(at, claim.Args[i+1])
	}
	return next.Mistake(wrongSum)
}

// isRunningEquals finds "3 × 7 = 21 + 4 = 25", where = is used to mean "and then".
func isRunningEquals(claim *expr.Node, i int) bool {
	start := claim.Args[i+1]
	for slices.Contains([]expr.Kind{expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Frac}, start.Kind) && algebra.Same(start, claim.Args[i]) != algebra.Yes {
		start = start.Args[0]
	}
	return len(claim.Args) > 2 && algebra.Same(start, claim.Args[i]) == algebra.Yes
}

// isRounding reports whether claim is the exact value rounded or cut short after the point.
func isRounding(claim, exact *expr.Node) bool {
	written, ok := claim.Signed()
	if !ok || written.IsInt() {
		return false
	}
	places, _ := written.FloatPrec()
	const guardDigits = 20
	value, err := algebra.Round(exact, places+guardDigits)
	if err != nil {
		return false
	}
	if own, _ := value.FloatPrec(); own <= places {
		return false
	}
	unit := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil))
	gap := new(big.Rat).Sub(value, written)
	return gap.Abs(gap).Cmp(unit) < 0
}
