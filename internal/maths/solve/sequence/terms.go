package sequence

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	backToFirst = wording.Rule("back-to-the-first-term")
	generalTerm = wording.Rule("write-the-general-term")
	countTerms  = wording.Rule("count-the-terms")
	nextTerms   = wording.Rule("list-the-next-terms")
	oneStepMore = wording.Rule("one-step-too-many")
	stepAsRule  = wording.Rule("term-to-term-as-nth-term")
	gapsCounted = wording.Rule("gaps-counted-as-terms")
)

func (q *question) progressionTask() *task.Task {
	p := q.progression()
	if p == nil {
		return nil
	}
	switch count := q.wanted.count; q.wanted.word {
	case p.gapName:
		return task.Staged(p.skill, nil, p.findingGap()...)
	case "next":
		return p.next(count)
	case "term":
		return p.nthTerm(count)
	case "nth":
		return p.general()
	case "first":
		if count > mostListed {
			return nil
		}
		t := q.firstTerms(p.skill, p.term, p.carryOn, p.shown())
		if t != nil {
			t.Stages = append(p.start(), t.Stages...)
		}
		return t
	case "count":
		if counting, _, ok := p.counting(); ok {
			return task.Staged(p.skill, nil, append(p.start(), counting)...)
		}
	case "sum", "partial":
		return p.series()
	}
	return nil
}

// start finds whichever of the gap and the first term is not given.
func (p *progression) start() []task.Stage {
	stages := p.findingGap()
	if p.known[1] == nil {
		stages = append(stages, p.termStage(backToFirst, p.shown(), 1, p.first))
		p.known[1] = p.first
	}
	return stages
}

func (p *progression) next(count int) *task.Task {
	if !p.listed || p.last != nil || count > mostListed {
		return nil
	}
	var terms []*expr.Node
	for i := range count {
		if terms = append(terms, p.term(len(p.known)+i+1)); terms[i] == nil {
			return nil
		}
	}
	last := listStage(nextTerms, p.shown(), terms)
	if count == 1 {
		last = task.AskNumber(step.Change(p.carryOn, p.shown(), terms[0]))
	}
	return task.Staged(p.skill, nil, append(p.findingGap(), last)...)
}

func (p *progression) values() map[string]*expr.Node {
	return map[string]*expr.Node{"a_1": p.first, p.gapLetter: p.step}
}

var inLetters = task.FormulaInWords("andr",
	`(?i)\bfirst term\b`, "a", `(?i)\blast term\b`, "l", `(?i)\b(?:common )?difference\b`, "d", `(?i)\b(?:common )?ratio\b`, "r",
	`\b([autS])(1|n)\b`, "${1}_${2}",
)

// formulaStage reads "an = …" as a_n, as it is often typed.
func formulaStage(rule *step.Rule, subject *expr.Node, formulas ...string) task.Stage {
	var nodes []*expr.Node
	for _, formula := range formulas {
		nodes = append(nodes, task.Maths(formula).AsProducts())
	}
	stage := task.Formula(rule, subject, nodes...)
	stage.Respell = inLetters
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if claim.IsEquation() && len(claim.Args) == 2 && !claim.Args[0].IsSum() && claim.Args[0].HasKind(expr.Var) {
			claim = claim.Args[1]
		}
		return relate(line, claim.AsProducts())
	}
	return stage
}

func (p *progression) termFormula() task.Stage {
	stage := formulaStage(p.askFormula, p.shown(), p.formula)
	relate, overshot := stage.Relate, formulaStage(p.askFormula, p.shown(), p.overshot).Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if overshot(line, claim).Fit == task.Follows {
			return task.Standing{Fit: task.Differs, Mistake: oneStepMore}
		}
		return relate(line, claim)
	}
	return stage
}

func (p *progression) nthTerm(i int) *task.Task {
	if p.term(i) == nil || p.term(i+1) == nil {
		return nil
	}
	if p.known[i] != nil {
		return task.Staged(p.skill, nil, p.termStage(readTerm, p.shown(), i, p.known[i]))
	}
	stages := p.start()
	if i == 1 {
		return task.Staged(p.skill, nil, stages...)
	}
	given := p.values()
	given["n"] = number(i)
	working := simplify.Stage(task.Maths(p.formula).Args[1], given, algebra.EitherWay)
	working.Label = p.name(i)
	slips := []step.Slip{step.Slipped(oneStepMore, p.term(i+1))}
	stages = append(stages, p.termFormula())
	for k := range stages {
		stages[k] = p.allowingCounting(stages[k], i)
	}
	return task.Staged(p.skill, slips, append(stages, working)...)
}

// allowingCounting lets a learner write the terms out on the way to the last.
func (p *progression) allowingCounting(stage task.Stage, last int) task.Stage {
	const mostCounted = 40
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if some := task.Listed(claim); len(some) > 1 {
			var terms []*expr.Node
			for i := range min(last, mostCounted) {
				terms = append(terms, orZero(p.term(i+1)))
			}
			if task.IsAmong(some, terms) {
				return task.Standing{Fit: task.Aside}
			}
		}
		return relate(line, claim)
	}
	return stage
}

func (p *progression) general() *task.Task {
	rule := task.Maths(p.formula).Args[1]
	stages := append(p.start(), p.termFormula())
	slips := []step.Slip{step.Slipped(oneStepMore, task.Maths(p.overshot).Substitute(p.values()))}
	filled := rule.Substitute(p.values())
	if p.kind == arithmetic {
		polynomial, err := algebra.Expand(filled)
		if err != nil {
			return nil
		}
		filled = polynomial.Node(step.WriterFor(filled))
		slips = append(slips, step.Slipped(stepAsRule, expr.New(expr.Add, expr.Letter("n"), p.step)))
	} else if p.first.Is(1) {
		filled = filled.Args[1]
	}
	return task.Staged(p.skill, slips, append(stages, p.generalStage(rule, filled))...)
}

// generalStage takes the nth term in any arrangement, as books do.
func (p *progression) generalStage(rule, filled *expr.Node) task.Stage {
	s := step.Change(generalTerm, rule, expr.Relate(expr.Letter(p.letter+"_n"), expr.Eq, filled))
	stage := task.Ask(s, nil)
	stage.AnyLetters = true
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		if claim.IsEquation() {
			claim = claim.Args[len(claim.Args)-1]
		}
		if letters := claim.Letters(); len(letters) == 1 {
			claim = claim.Substitute(map[string]*expr.Node{letters[0]: expr.Letter("n")})
		}
		switch truth := sameTerms(filled, claim.Substitute(p.values())); {
		case truth == algebra.Yes && len(claim.Letters()) > 1,
			truth == algebra.No && p.kind == arithmetic && algebra.Same(claim, expr.Beside(p.step, expr.Letter("n"))) == algebra.Yes:
			return task.Standing{Fit: task.Aside}
		case truth == algebra.Yes:
			return task.Standing{Fit: task.Follows, Line: s.Result}
		case truth == algebra.No:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return sameTerms(faulty, claim) == algebra.Yes }}
		default:
			return task.Standing{}
		}
	}
	return stage
}

// sameTerms compares two formulas for whole n only, so that (-2)^n has a value.
// Geometric sequences that start alike are the same.
func sameTerms(a, b *expr.Node) algebra.Truth {
	const tried = 4
	for i := 1; i <= tried; i++ {
		if truth := algebra.Same(a.Substitute(at("n", i)), b.Substitute(at("n", i))); truth != algebra.Yes {
			return truth
		}
	}
	if isGeometric(a, "n") && isGeometric(b, "n") || algebra.Same(a, b) == algebra.Yes {
		return algebra.Yes
	}
	return algebra.Unknown
}

func (p *progression) counting() (task.Stage, int, bool) {
	if p.last == nil {
		return task.Stage{}, 0, false
	}
	count, ok := p.placeOf(p.last)
	s := step.Change(countTerms, listOf(p.first, expr.New(expr.Dots), p.last), expr.Relate(expr.Letter("n"), expr.Eq, number(count)))
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(gapsCounted, number(count-1))} }
	stage := task.AskNumber(s)
	stage.Meaning = func(n *expr.Node) *expr.Node { return n.Substitute(at("n", count)) }
	return stage, count, ok && count >= len(p.known)
}
