package solve

import (
	"fmt"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// Compare judges an answer by its value alone, whatever form it is in. Its
// error says why the expected answer cannot be read.
func Compare(expected, given string, limits expr.Limits) (Verdict, error) {
	wanted, err := readings(expected, limits)
	if err != nil {
		return "", fmt.Errorf("reading the expected answer: %w", err)
	}
	got, err := readings(given, limits)
	if err != nil {
		return Unreadable, nil //nolint:nilerr // a learner's slip is a verdict
	}
	// A comma's second reading counts only where the first is a different sort of answer.
	want, answer := wanted[0], got[0]
	switch isList := func(n *expr.Node) bool { return len(n.Items()) > 1 || n.HasKind(expr.PlusMinus) }; {
	case isList(want) && !isList(answer):
		answer = got[len(got)-1]
	case isList(answer) && !isList(want) && isList(wanted[len(wanted)-1]):
		want = wanted[len(wanted)-1]
	}
	if from, to := lastUnit(given, limits), lastUnit(expected, limits); from.isKnown() && to.isKnown() {
		var alike bool
		if answer, alike = converted(answer, from, to.base); !alike || from.power != to.power {
			return Wrong, nil
		}
	}
	return map[algebra.Truth]Verdict{algebra.Yes: Correct, algebra.No: Wrong, algebra.Unknown: Unknown}[equivalent(want, answer)], nil
}

// statement reads the one piece of maths in a text, which may be a list.
func statement(text string, limits expr.Limits) (*expr.Node, error) {
	all, err := readings(text, limits)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// readings is statement, followed by the second reading of a comma that has two.
func readings(text string, limits expr.Limits) ([]*expr.Node, error) {
	spans := expr.Scan(text, limits).Joined().Spans
	for _, s := range spans {
		if s.Err != nil {
			return nil, s.Err
		}
	}
	if len(spans) > 1 {
		spans = slices.DeleteFunc(spans, func(s expr.Span) bool { return s.Node.Kind == expr.Var })
	}
	if len(spans) != 1 {
		const fewLetters = 4 // "xy" alone could be a word, but here it must be maths
		if n, err := expr.Parse(text, limits); err == nil && len(text) <= fewLetters {
			spans = []expr.Span{{Node: n}}
		}
	}
	if len(spans) != 1 {
		return nil, &RefusalError{Malformed, "It must hold exactly one expression or relation."}
	}
	if err := algebra.Fits(spans[0].Node, limits.Digits); err != nil {
		return nil, unworkable(err, limits)
	}
	if spans[0].Other != nil {
		return []*expr.Node{spans[0].Node, spans[0].Other}, nil
	}
	return []*expr.Node{spans[0].Node}, nil
}

// equivalent compares two answers by value. The letters e and i, and brackets
// after f, are read in the same way in both.
func equivalent(a, b *expr.Node) algebra.Truth {
	letters := expr.Point(a, b).Letters()
	for _, n := range []*expr.Node{a, b} {
		if n.IsEquation() && n.Args[0].Kind == expr.Const && n.Args[0].Name != "pi" { // "e = 3"
			letters = append(letters, n.Args[0].Name)
		}
	}
	a, b = a.AsLetters(letters...), b.AsLetters(letters...)
	applies := func(n *expr.Node) bool { return n.Kind == expr.Apply && slices.Contains(letters, n.Name) }
	if a.Has(applies) || b.Has(applies) {
		a, b = a.AsProducts(), b.AsProducts()
	}
	return solution.Equivalent(a, b, algebra.EitherWay)
}
