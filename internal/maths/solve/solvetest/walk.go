package solvetest

import (
	"fmt"
	"regexp"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
)

// Walk plays a learner who types the engine's own steps. Each must be worded,
// be judged valid and leave less to do; the answer must be correct however it is
// typed; and the answer with a number changed must not be.
func Walk(p *solve.Problem) error {
	const mostTurns = 200
	at := p.Beginning()
	for turn := 0; !p.Finished(at); turn++ {
		next := p.Next(at)
		if err := worded(next, p.Next(p.Told(at))); err != nil {
			return err
		}
		j := p.Judge(at, step.Dollars(next.After))
		if j.Verdict != solve.Correct && (j.Verdict != solve.Valid || turn > mostTurns || p.Effort(j.At) >= p.Effort(at)) {
			return fmt.Errorf("from %s, %s gives %s, which is %s (%s) at %s, with effort %d after %d",
				at.Line, next.Name(), next.After, j.Verdict, j.Note, j.At.Line, p.Effort(j.At), p.Effort(at))
		}
		if at = j.At; !p.Finished(at) { // as the tutor stores it
			stored := p.Restore(at.Stage, at.Line.String())
			stored.Found = at.Found
			at = stored
		}
	}
	return answers(p)
}

func answers(p *solve.Problem) error {
	answer := p.Answer()
	for _, typed := range []string{answer.String(), step.Dollars(answer)} {
		if verdict := p.Check(typed); verdict != solve.Correct {
			return fmt.Errorf("its own answer %s is %s", typed, verdict)
		}
	}
	if changed := Changed(answer); changed != nil {
		if verdict := p.Check(step.Dollars(changed)); verdict == solve.Correct {
			return fmt.Errorf("%s is correct, as well as %s", changed, answer)
		}
	}
	again, err := solve.Read(p.Statement(), expr.DefaultLimits)
	if err != nil {
		return fmt.Errorf("restated as %s: %w", p.Statement(), err)
	}
	if !expr.Equal(again.Answer(), answer) {
		return fmt.Errorf("restated as %s, it gives %s and not %s", p.Statement(), again.Answer(), answer)
	}
	return nil
}

// Changed is an answer with its first number made another, or nil if that makes no difference.
func Changed(answer *expr.Node) *expr.Node {
	for n := range answer.All() {
		if n.Kind != expr.Num {
			continue
		}
		const by = 7
		more, _ := algebra.Value(expr.New(expr.Add, n, expr.Int(by))) // two plain numbers
		if changed := answer.Replace(n, expr.Decimal(more)); solution.Equivalent(changed, answer, algebra.EitherWay) != algebra.Yes {
			return changed
		}
	}
	return nil
}

var latex = regexp.MustCompile(`\$[^$]*\$`)

func worded(asked, told step.Step) error {
	for field, text := range map[string]string{
		"ask": asked.Question(), "again": asked.Again(), "carry": told.Question(), "carry again": told.Again(),
		"nudge": asked.Nudge(), "method": asked.Method(), "action": asked.Action(), "skill": asked.Skill(),
	} {
		prose, questions := latex.ReplaceAllString(text, ""), 0
		if strings.HasPrefix(field, "a") && field != "action" || strings.HasPrefix(field, "carry") {
			questions = 1
		}
		if text == "" || strings.ContainsAny(prose, "{}$") || strings.Count(prose, "?") != questions {
			return fmt.Errorf("the %q of %s is worded as %q, and needs %d question marks", field, asked.Name(), text, questions)
		}
	}
	return nil
}
