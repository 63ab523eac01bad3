package function

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var setOutput = wording.Rule("set-the-output")

// fewWords is how many unknown words a problem may hold when no term says what it asks.
const fewWords = 6

// values works out f(2), g(x) + g(2), (f - g)(x) or f(g(x)).
func values(s *Setting) *task.Task {
	wanted, given := s.wanted(), s.Given()
	understood := []string{"composition", "fraction"}
	if len(s.Verbs) > 0 && s.Verbs[len(s.Verbs)-1] == "evaluate" { // "To show that they are inverses, evaluate…"
		understood = append(understood, "prove")
	}
	if wanted == nil || !s.AsksOnly(append(understood, wanted.String())...) || s.Strange > fewWords || len(s.Pairs) > 0 || len(given) < len(s.Values) {
		return nil
	}
	spread := s.Spread(wanted)
	isOwn := func(n *expr.Node) bool { return n.Kind == expr.Apply && !strings.Contains(n.Name, "'") }
	isOther := func(n *expr.Node) bool {
		return n.Kind == expr.Apply && !isOwn(n) || n.Kind == expr.Derivative || n.Kind == expr.Integral || n.Kind == expr.Limit
	}
	isOpen := func(fact *expr.Node) bool {
		return !isValueFact(fact) && (fact.IsEquation() || fact.Signs[0] != expr.Ne)
	}
	if !spread.Has(isOwn) || spread.Has(isOther) || slices.ContainsFunc(s.Facts, isOpen) {
		return nil
	}
	if d := s.Named(strings.TrimSuffix(wanted.Name, inverseMark)); wanted.Kind == expr.Apply && d != nil && s.Named(wanted.Name) == nil {
		return s.inverseAt(d, wanted.Args[0])
	}
	skill := "function-values"
	switch {
	case spread.Kind == expr.Apply && spread.Args[0].Kind == expr.Apply:
		skill = "composing-functions"
	case len(s.Functions) > 1 && s.Functions[0].Name != s.Functions[1].Name && spread.Kind != expr.Apply:
		skill = "combining-functions"
	}
	return Finding(skill, s.Stage(wanted, given))
}

// severalValues works out f(5) and f(1), in turn.
func severalValues(s *Setting) *task.Task {
	const most = 6
	if len(s.Rest) < 2 || len(s.Rest) > most || slices.ContainsFunc(s.Rest, func(n *expr.Node) bool { return !n.HasKind(expr.Apply) }) {
		return nil
	}
	all := Finding("function-values")
	for _, n := range s.Rest {
		one := *s
		one.Rest = []*expr.Node{n}
		t := values(&one)
		if t == nil {
			return nil
		}
		all.Stages = append(all.Stages, t.Stages...)
	}
	return all
}

// wanted is the one expression that a problem asks for, however it is put.
func (s *Setting) wanted() *expr.Node {
	if slices.ContainsFunc(s.Functions, func(d *Definition) bool { return d.Where != nil && d.Where.Signs[0] == expr.Ne }) {
		s.Rest = slices.DeleteFunc(s.Rest, (*expr.Node).IsNumeral) // the 3 of "x ≠ 2, 3"
	}
	one := len(s.Functions) == 1 && s.Functions[0].Head.Kind == expr.Apply
	atInput := one && s.Says("evaluate") && s.HasWord("at", "for", "when")
	isProduct := func(word string) bool { return len(word) == 2 && s.Named(word[:1]) != nil && s.Named(word[1:]) != nil }
	switch product := slices.IndexFunc(s.Words, isProduct); {
	case len(s.Rest) == 1 && atInput && len(s.Values) == 0 && !s.Spread(s.Rest[0]).HasKind(expr.Apply):
		return s.Functions[0].Of("", s.Rest[0])
	case len(s.Rest) == 1 && (s.Rest[0].HasKind(expr.Apply) || len(s.Functions) > 1):
		return s.Rest[0]
	case len(s.Rest) > 0:
		return nil
	case product >= 0:
		return expr.Beside(expr.Letter(s.Words[product][:1]), expr.Letter(s.Words[product][1:]))
	case s.Strange > 1 || slices.ContainsFunc(s.Terms, func(term string) bool { return term != "value" && term != "expression" }):
		return nil
	case one && len(s.Values) == 1 && s.Values[0].Args[0].Name == s.Functions[0].Letter:
		input := s.Values[0].Args[1]
		s.Values = nil
		return s.Functions[0].Of("", input)
	case atInput && len(s.Letters) == 2 && s.Letters[0] == s.Functions[0].Letter:
		return s.Functions[0].Of("", expr.Letter(s.Letters[1]))
	default:
		return nil
	}
}

// inputs solves f(x) = 3, or f(x) = g(x).
func inputs(s *Setting) *task.Task {
	if len(s.Facts) != 1 || len(s.Facts[0].Letters()) != 1 || !s.Facts[0].HasKind(expr.Apply) || !s.AsksOnly() || s.Strange > fewWords {
		return nil
	}
	statement := s.Facts[0]
	isRestricted := func(d *Definition) bool { return d.Where != nil }
	if s.Facts = nil; !s.IsSpent() || slices.ContainsFunc(s.Functions, isRestricted) || strings.Contains(statement.String(), "'") {
		return nil
	}
	return s.solving("function-values", step.Change(setOutput, statement, s.Meaning(statement)))
}

// solving asks for a statement to be set up, and then solves it.
func (s *Setting) solving(skill string, setUp step.Step) *task.Task {
	letters := setUp.Result.Letters()
	if len(letters) != 1 {
		return nil
	}
	stage, ok := equation.Stage(setUp.Result, letters[0])
	if !ok {
		return nil
	}
	return Finding(skill, SetUp(setUp), stage)
}

// SetUp asks for a statement whose sides are those of the step's result.
func SetUp(setUp step.Step) task.Stage {
	want := setUp.Result
	return task.Ask(setUp, func(claim *expr.Node) algebra.Truth {
		if claim.Kind != expr.Relation || len(claim.Args) != 2 || len(want.Args) != 2 {
			return algebra.No
		}
		for i, sign := range []expr.Sign{want.Signs[0], want.Signs[0].Turned()} {
			if claim.Signs[0] == sign && algebra.Same(claim.Args[i], want.Args[0]) == algebra.Yes && algebra.Same(claim.Args[1-i], want.Args[1]) == algebra.Yes {
				return algebra.Yes
			}
		}
		return algebra.No
	})
}
