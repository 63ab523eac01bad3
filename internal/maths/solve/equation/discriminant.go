package equation

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	nameDiscriminant = wording.Rule("discriminant-formula")
	readCoefficients = wording.Rule("put-in-the-coefficients")
	countSolutions   = wording.Rule("count-the-solutions")
)

// discriminantTask finds a quadratic's discriminant and, if asked, how many real solutions that gives.
func discriminantTask(r *task.Request, subject *expr.Node, letter string) *task.Task {
	if !subject.IsEquation() || len(subject.Args) != 2 || !r.AsksOnly("discriminant", "how-many-solutions", "zeros") {
		return nil
	}
	p := &problem{start: subject, letter: letter, write: step.WriterFor(subject)}
	faced := facing(subject, hasLetter)
	given, ok := p.coefficients(expr.New(expr.Sub, faced.Args...))
	if !ok {
		return nil
	}
	rule := task.Maths("b^2 - 4*a*c")
	filled := rule.Substitute(given)
	putIn := step.Change(readCoefficients, rule, filled)
	putIn.A, putIn.Slips = subject, slips(discriminantOff, expr.New(expr.Add, filled.Args...))
	stages := []task.Stage{
		task.Formula(nameDiscriminant, subject, task.Maths("b^2 - 4ac")),
		task.AskValue(putIn),
		simplify.Stage(filled, nil, algebra.AnyReal),
	}
	stages[1].AnyLetters, stages[1].Relate = true, orCoefficients(p, faced, stages[1].Relate)
	if r.Mentions("how-many-solutions") {
		sign, sure := algebra.Sign(filled)
		if !sure {
			return nil
		}
		stages = append(stages, counting(simplest(filled), sign))
	}
	return &task.Task{Kind: task.Find, Skill: "discriminant", Stages: stages}
}

// orCoefficients lets a learner write down a, b and c on the way.
func orCoefficients(p *problem, quadratic *expr.Node, relate func(line, claim *expr.Node) task.Standing) func(line, claim *expr.Node) task.Standing {
	return func(line, claim *expr.Node) task.Standing {
		if claim.IsEquation() && claim.Args[0].Kind == expr.Var {
			if standing, ok := p.relateCoefficients(quadratic, claim); ok {
				return standing
			}
		}
		return relate(line, claim)
	}
}

func counting(discriminant *expr.Node, sign int) task.Stage {
	howMany := expr.Int(int64(sign + 1))
	return task.Ask(step.Change(countSolutions, discriminant, howMany), func(claim *expr.Node) algebra.Truth {
		if claim.Kind == expr.Words && sign < 0 {
			return solution.Equivalent(expr.NoSolution, claim, algebra.AnyReal)
		}
		return solution.Equivalent(howMany, claim, algebra.AnyReal)
	})
}
