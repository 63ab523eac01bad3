package step

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Mistake is a known faulty rule that gives what the learner wrote.
type Mistake struct {
	// Name is stable, and is stored.
	Name string
	// Remark points at the mistake without mending it.
	Remark string
	// Question aims at it, and is empty where the step's own question does.
	Question string
}

// Slip is what a faulty rule makes of a step's focus.
type Slip struct {
	Mistake *Rule
	Result  *expr.Node
	// Whole is set when Result stands for the line, and not for the focus.
	Whole bool
}

// Slipped is the slip of making result of the focus.
func Slipped(mistake *Rule, result *expr.Node) Slip {
	return Slip{Mistake: mistake, Result: result}
}

// Mistake words a faulty rule for this step.
func (s Step) Mistake(rule *Rule) *Mistake {
	return &Mistake{Name: rule.Name, Remark: s.fill(rule.Field("remark")), Question: s.fill(rule.Field("ask"))}
}

// Explain finds a faulty rule whose line, or whose result alone, matches.
func (s Step) Explain(matches func(faulty *expr.Node) bool) *Mistake {
	if s.Slips == nil {
		return nil
	}
	for _, slip := range s.Slips() {
		if algebra.Fits(slip.Result, algebra.MaxDigits) != nil {
			continue
		}
		if matches(slip.Result) || !slip.Whole && matches(s.Put(slip.Result)) {
			return s.Mistake(slip.Mistake)
		}
	}
	return nil
}
