package system

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/matrix"
	"meno/internal/maths/solve/task"
)

var (
	coordinatesSwapped = wording.Rule("solution-in-wrong-order")
	valuesAsChoices    = wording.Rule("values-joined-by-or")
)

// linear is a system of linear equations. Any consequence of them is a valid line.
type linear struct {
	start   *expr.Node
	letters []string
	rows    matrix.Grid
	// solution is nil unless there is exactly one. Then verdict says how many there are.
	solution map[string]*expr.Node
	verdict  *expr.Node
	// method is the term for the way that the problem names, or empty.
	method string
	// only is the one letter that is asked for, or empty for all of them.
	only string
}

func newLinear(equations []*expr.Node, method string) (*linear, bool) {
	start := expr.Join(expr.Commas, equations...)
	l := &linear{start: start, letters: start.Letters(), method: method}
	for _, equation := range equations {
		row, ok := l.row(equation)
		if !ok {
			return nil, false
		}
		l.rows = append(l.rows, row)
	}
	reduced, rank := l.rows.Reduced()
	size := len(l.letters)
	switch {
	case rank > 0 && !slices.ContainsFunc(reduced[rank-1][:size], func(v *big.Rat) bool { return v.Sign() != 0 }):
		l.verdict = expr.NoSolution
	case rank < size:
		l.verdict = expr.Infinitely
	default:
		l.solution = map[string]*expr.Node{}
		for i, letter := range l.letters {
			l.solution[letter] = expr.Fraction(reduced[i][size])
		}
	}
	return l, true
}

func (l *linear) isPair() bool { return len(l.letters) == 2 && len(l.rows) == 2 }

// row gives an equation's coefficients and then its constant, if it is linear in the system's letters.
func (l *linear) row(equation *expr.Node) ([]*big.Rat, bool) {
	p, ok := Difference(equation)
	if !ok || p.Degree() > 1 || slices.ContainsFunc(equation.Letters(), func(s string) bool { return !slices.Contains(l.letters, s) }) {
		return nil, false
	}
	var row []*big.Rat
	for _, letter := range l.letters {
		row = append(row, coefficient(p, letter))
	}
	return append(row, new(big.Rat).Neg(p.Coefficient())), true
}

func (l *linear) stage() task.Stage {
	return task.Stage{Start: l.start, Next: l.next, Relate: l.relate, Finished: func(line *expr.Node) bool {
		values := l.progressAt(line).values
		return line.Kind == expr.Words || l.solution != nil && (len(values) == len(l.letters) || values[l.only] != nil)
	}}
}

func (l *linear) relate(line, claim *expr.Node) task.Standing {
	switch {
	case claim.Kind == expr.Words:
		return l.relateVerdict(claim)
	case claim.Kind == expr.List && claim.Name == expr.Or && len(claim.Letters()) > 1:
		return task.Standing{Fit: task.Differs, Mistake: valuesAsChoices}
	case claim.Kind == expr.List && claim.Name == expr.Or:
		return task.Standing{Fit: task.Differs}
	case isPlainEquation(claim) && claim.Args[1].Kind == expr.Tuple:
		return l.relatePoint(claim.Args[1])
	case claim.Kind == expr.Tuple, claim.Kind == expr.List && !claim.HasKind(expr.Relation):
		return l.relatePoint(claim)
	case !claim.HasKind(expr.Relation):
		single := l.progressAt(line).single()
		if l.only != "" && (single == nil || algebra.Same(claim, l.solution[l.only]) == algebra.Yes) {
			single = expr.Letter(l.only)
		}
		if single == nil || claim.HasKind(expr.Var) || len(single.Letters()) == 0 {
			return task.Standing{Fit: task.Unclear, Note: "Write a whole equation, so that I can tell which letter you mean."}
		}
		claim = equals(expr.Letter(single.Letters()[0]), claim)
	}
	for _, item := range claim.Items() {
		equation, linked := Ends(item)
		if !linked {
			return task.Standing{Fit: task.Differs}
		}
		if standing := l.relateEquation(equation); standing.Fit != task.Follows && !l.showsContradiction(line, equation) {
			return standing
		}
		line = l.with(line, equation)
	}
	return task.Standing{Fit: task.Follows, Line: line}
}

// showsContradiction finds the false statement that an equation becomes when the values found are put in.
func (l *linear) showsContradiction(line, claim *expr.Node) bool {
	p := l.progressAt(line)
	return isPlainEquation(claim) && slices.ContainsFunc(l.pool(p), func(e *expr.Node) bool {
		return p.contradicts(e) && slices.EqualFunc(e.Substitute(p.values).Args, claim.Args, func(a, b *expr.Node) bool { return algebra.Same(a, b) == algebra.Yes })
	})
}

func (l *linear) relateVerdict(claim *expr.Node) task.Standing {
	switch {
	case l.verdict != nil && expr.Equal(claim, l.verdict):
		return task.Standing{Fit: task.Follows}
	case l.verdict == expr.Infinitely && expr.Equal(claim, expr.AllReals):
		return task.Standing{Note: "Not every choice of values fits these equations. How many solutions are there?"}
	default:
		return task.Standing{Fit: task.Differs}
	}
}

func (l *linear) relateEquation(equation *expr.Node) task.Standing {
	row, isLinear := l.row(equation)
	if !isLinear {
		if l.solution != nil && equation.Kind == expr.Relation && algebra.Holds(equation.Substitute(l.solution)) == algebra.No {
			return task.Standing{Fit: task.Differs}
		}
		return task.Standing{}
	}
	_, rank := l.rows.Reduced()
	_, widened := append(slices.Clone(l.rows), row).Reduced()
	p, _ := Difference(equation)
	// A calculation is no line, unlike the "0 = 0" or "0 = 5" that is left when the letters cancel.
	cancelled := equation.HasKind(expr.Var) || equation.Args[0].IsNumeral() && equation.Args[1].IsNumeral()
	switch {
	case widened > rank:
		return differs(equation)
	case len(p) == 0 && (l.verdict != expr.Infinitely || !cancelled):
		return task.Standing{Fit: task.Aside}
	case !cancelled:
		return task.Standing{}
	default:
		return task.Standing{Fit: task.Follows}
	}
}

// relatePoint takes (3, 2), or such as (x, 2x - 1) for a whole line of solutions.
func (l *linear) relatePoint(point *expr.Node) task.Standing {
	if len(point.Args) != len(l.letters) {
		return task.Standing{Fit: task.Unclear, Note: "A solution needs a value for each letter."}
	}
	reversed := slices.Clone(point.Args)
	slices.Reverse(reversed)
	switch solves := satisfies(l.start, l.letters, point.Args); {
	case !solves && satisfies(l.start, l.letters, reversed):
		return task.Standing{Fit: task.Differs, Mistake: coordinatesSwapped}
	case !solves:
		return task.Standing{Fit: task.Differs}
	case l.solution != nil:
		return task.Standing{Fit: task.Follows, Line: progress{values: l.solution}.node()}
	case slices.ContainsFunc(point.Args, func(n *expr.Node) bool { return n.Kind == expr.Var }):
		return task.Standing{Fit: task.Follows, Line: expr.Infinitely}
	default:
		return task.Standing{Fit: task.Aside}
	}
}

// satisfies reports whether values for the letters, in order, make every equation true.
func satisfies(equations *expr.Node, letters []string, values []*expr.Node) bool {
	given := map[string]*expr.Node{}
	for i, letter := range letters {
		given[letter] = values[i]
	}
	return !slices.ContainsFunc(equations.Substitute(given).Items(), func(equation *expr.Node) bool {
		return !isPlainEquation(equation) || algebra.Same(equation.Args[0], equation.Args[1]) != algebra.Yes
	})
}
