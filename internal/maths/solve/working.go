package solve

import (
	"fmt"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Working is the result of checking lines against each other. An index is -1 for none.
type Working struct {
	// FirstWrong is the first line that is not equivalent to the one before.
	FirstWrong int
	// FirstUnsure is the first line, before any wrong one, that could not be decided.
	FirstUnsure int

	// Loses and Gains say whether the wrong line lacks solutions that the one
	// before had, and whether it has new ones. Lost and Gained name them, as
	// "x = 0" or "x < -3", where there is just one letter.
	Loses, Gains bool
	Lost, Gained *expr.Node
	// ToCheck is set when the line only gains, and by a sound step such as
	// squaring both sides. Its solutions are then candidates to be checked.
	ToCheck bool
	// Mistake is set when a known faulty rule gives the wrong line.
	Mistake *step.Mistake
}

// CheckWorking compares each line with the one before it.
func CheckWorking(texts []string, limits expr.Limits) (Working, error) {
	w := Working{FirstWrong: -1, FirstUnsure: -1}
	lines, unread := readLines(texts, limits)
	var last *expr.Node
	for i := 0; i < len(lines); i++ {
		follows, next := following(last, lines[i])
		if together, more := casesApart(last, lines[i:], follows); more > 0 {
			follows, next, i = algebra.Yes, together, i+more
		}
		switch {
		case follows == algebra.No:
			w.FirstWrong = i
			w.explain(last, lines[i], limits)
			return w, nil
		case follows == algebra.Unknown && w.FirstUnsure < 0:
			w.FirstUnsure = i
		}
		last = next
	}
	return w, unread
}

// readLines reads up to the first line that it cannot.
func readLines(texts []string, limits expr.Limits) ([]*expr.Node, error) {
	var lines []*expr.Node
	for i, text := range texts {
		line, err := statement(text, limits)
		if err != nil {
			return lines, fmt.Errorf("reading step %d: %w", i, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// following reports whether line follows from last, and gives what the next line must follow from.
func following(last, line *expr.Node) (algebra.Truth, *expr.Node) {
	inEquation := last != nil && isStatement(last)
	if line.Kind == expr.Relation && !line.HasKind(expr.Var) && (last == nil || inEquation) {
		if inEquation && equivalent(last, line) == algebra.Yes {
			return algebra.Yes, line
		}
		return algebra.Holds(line), last // a side calculation
	}
	switch {
	case last == nil:
		return algebra.Yes, line
	case inEquation && isSystem(last) && line.Kind == expr.Relation && solution.Implies(last, line) == algebra.Yes:
		return algebra.Yes, last // one equation that comes of a system, such as the sum of two
	case inEquation || !line.IsEquation():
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

func isSystem(n *expr.Node) bool {
	return n.Kind == expr.List && n.Name != expr.Or && len(n.Letters()) > 1
}

// casesApart finds the cases of one line written on several, as "x = 2" and then
// "x = 3". It gives them joined, and how many lines they take beyond the first.
func casesApart(last *expr.Node, lines []*expr.Node, follows algebra.Truth) (together *expr.Node, more int) {
	const mostCases = 6
	if follows != algebra.No || last == nil || !isStatement(last) {
		return nil, 0
	}
	for end := 2; end <= min(len(lines), mostCases) && lines[0].IsEquation() && lines[end-1].IsEquation(); end++ {
		// A later line that says it all is a correction, and not another case.
		if equivalent(last, lines[end-1]) == algebra.Yes {
			break
		}
		if together = expr.Join(expr.Or, lines[:end]...); equivalent(last, together) == algebra.Yes {
			return together, end - 1
		}
	}
	return nil, 0
}

// explain says how a wrong line differs from the last one, and which mistake would give it.
func (w *Working) explain(last, line *expr.Node, limits expr.Limits) {
	if last == nil {
		return
	}
	if isStatement(last) && (line.Kind != expr.Relation || line.HasKind(expr.Var)) {
		w.compareSolutions(last, line)
	}
	p, err := New(last, limits)
	if err != nil {
		return
	}
	at := p.Beginning()
	if relate := p.stages[0].Relate; relate != nil {
		switch standing := relate(at.Line, line); {
		case standing.Fit == task.Follows:
			w.ToCheck = w.Gains && !w.Loses
			return
		case standing.Fit == task.Part && standing.Mistake != nil:
			w.Mistake = p.Next(at).Mistake(standing.Mistake)
			return
		}
	}
	w.Mistake = p.judgeClaim(at, line, false).Mistake
}

func (w *Working) compareSolutions(last, line *expr.Node) {
	letters := expr.Point(last, line).Letters()
	if len(letters) != 1 {
		w.Loses, w.Gains = solution.Implies(last, line) == algebra.No, solution.Implies(line, last) == algebra.No
		return
	}
	before, err := solution.Of(last, letters[0])
	after, err2 := solution.Of(line, letters[0])
	if err != nil || err2 != nil {
		return
	}
	if w.Loses = before.Within(after) == algebra.No; w.Loses {
		w.Lost = before.Without(after).Inequalities(letters[0])
	}
	if w.Gains = after.Within(before) == algebra.No; w.Gains {
		w.Gained = after.Without(before).Inequalities(letters[0])
	}
}
