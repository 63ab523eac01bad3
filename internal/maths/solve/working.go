package solve

import (
	"fmt"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Compare judges an answer by its value alone, whatever form it is in. Its
// error says why the expected answer cannot be read.
func Compare(expected, given string, limits expr.Limits) (Verdict, error) {
	want, err := statement(expected, limits)
	if err != nil {
		return "", fmt.Errorf("reading the expected answer: %w", err)
	}
	got, err := statement(given, limits)
	if err != nil {
		return Unreadable, nil //nolint:nilerr // a learner's slip is a verdict
	}
	return map[algebra.Truth]Verdict{algebra.Yes: Correct, algebra.No: Wrong, algebra.Unknown: Unknown}[equivalent(want, got)], nil
}

// Working is the result of checking lines against each other. An index is -1 for none.
type Working struct {
	// FirstWrong is the first line that does not follow from the one before.
	FirstWrong int
	// FirstUnsure is the first line, before any wrong one, that could not be decided.
	FirstUnsure int
}

// CheckWorking compares each line with the one before it.
func CheckWorking(lines []string, limits expr.Limits) (Working, error) {
	w := Working{FirstWrong: -1, FirstUnsure: -1}
	var last *expr.Node
	for i, text := range lines {
		line, err := statement(text, limits)
		if err != nil {
			return w, fmt.Errorf("reading step %d: %w", i, err)
		}
		var follows algebra.Truth
		switch follows, last = following(last, line); {
		case follows == algebra.No:
			w.FirstWrong = i
			return w, nil
		case follows == algebra.Unknown && w.FirstUnsure < 0:
			w.FirstUnsure = i
		}
	}
	return w, nil
}

// following reports whether line follows from last, and gives what the next line must follow from.
func following(last, line *expr.Node) (algebra.Truth, *expr.Node) {
	inEquation := last != nil && last.Kind == expr.Relation
	if line.Kind == expr.Relation && !line.HasKind(expr.Var) && (last == nil || inEquation) {
		if inEquation && equivalent(last, line) == algebra.Yes {
			return algebra.Yes, line
		}
		return algebra.Holds(line), last // a side calculation
	}
	if last == nil {
		return algebra.Yes, line
	}
	if inEquation || !line.IsEquation() {
		return equivalent(last, line), line
	}
	// A chain in the working of an expression: every link must hold.
	for i, side := range line.Args[1:] {
		if same := algebra.Same(line.Args[i], side); same != algebra.Yes {
			return same, last
		}
	}
	if end := line.Args[len(line.Args)-1]; algebra.Same(last, end) == algebra.Yes {
		return algebra.Yes, end
	}
	return algebra.Yes, last
}

// statement reads the one piece of maths in a text.
func statement(text string, limits expr.Limits) (*expr.Node, error) {
	spans := expr.Scan(text, limits).Spans
	for _, s := range spans {
		if s.Err != nil {
			return nil, s.Err
		}
	}
	if len(spans) > 1 {
		spans = slices.DeleteFunc(spans, func(s expr.Span) bool { return s.Node.Kind == expr.Var })
	}
	if len(spans) != 1 {
		// "xy" alone could be a word, but here it must be maths.
		const fewLetters = 4
		if n, err := expr.Parse(text, limits); err == nil && len(text) <= fewLetters {
			return n, nil
		}
		return nil, &RefusalError{Malformed, "It must hold exactly one expression or relation."}
	}
	if err := algebra.Fits(spans[0].Node, limits.Digits); err != nil {
		return nil, unworkable(err, limits)
	}
	return spans[0].Node, nil
}

// equivalent compares expressions by value, and anything else by its solutions.
func equivalent(a, b *expr.Node) algebra.Truth {
	isSet := func(n *expr.Node) bool {
		return n.Kind == expr.Relation || n.Kind == expr.Tuple || n.Kind == expr.Words
	}
	if !isSet(a) && !isSet(b) {
		return algebra.Same(a, b)
	}
	letters := expr.New(expr.Tuple, a, b).Letters()
	if len(letters) == 2 && equalFold(letters[0])(letters[1]) {
		one := map[string]*expr.Node{letters[0]: expr.Letter(letters[1])}
		a, b, letters = a.Substitute(one), b.Substitute(one), letters[1:]
	}
	if len(letters) > 1 {
		return algebra.SameEquation(a, b)
	}
	letter := append(letters, "x")[0]
	first, err := algebra.SetOf(a, letter)
	second, err2 := algebra.SetOf(b, letter)
	switch {
	case err != nil || err2 != nil:
		return algebra.SameEquation(a, b)
	case first.Equal(second):
		return algebra.Yes
	default:
		return algebra.No
	}
}
