package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var oneValueOnly = wording.Rule("one-value-for-an-inequality")

func (l linear) relate(at, claim *expr.Node) task.Standing {
	if i := slices.IndexFunc(claim.Args, func(n *expr.Node) bool { return n.Kind == expr.Words }); i >= 0 {
		claim = claim.Args[i] // "x = any number"
	}
	switch {
	case claim.Kind == expr.Relation && !claim.HasKind(expr.Var):
		return l.relateNumbers(at, claim)
	case claim.Kind == expr.Relation && slices.Contains(claim.Signs, expr.Ne):
		return task.Standing{Note: "I only mark what $" + l.letter + "$ is, not what it isn't."}
	case claim.Kind == expr.Relation, claim.Kind == expr.Tuple, claim.Kind == expr.Words:
		return l.relateLine(claim)
	case claim.Kind == expr.List:
		return task.Standing{}
	case claim.HasKind(expr.Var):
		return task.Standing{Fit: task.Unclear, Note: "That is only one side. Write both sides, with the sign between them."}
	default:
		return l.relateLine(expr.Relate(expr.Letter(l.letter), expr.Eq, claim))
	}
}

// relateLine compares the claim's solutions with the problem's.
func (l linear) relateLine(claim *expr.Node) task.Standing {
	set, err := algebra.SetOf(claim, l.letter)
	if err != nil { // a line that is not linear is wrong if it loses the solution
		v, single := l.solutions.Single()
		if single && claim.Kind == expr.Relation && algebra.Holds(claim.Substitute(map[string]*expr.Node{l.letter: expr.Fraction(v)})) == algebra.No {
			return task.Standing{Fit: task.Differs}
		}
		return task.Standing{}
	}
	standing := task.Standing{Fit: task.Differs, Line: ends(claim), Like: func(faulty *expr.Node) bool {
		faultySet, err := algebra.Solutions(faulty, l.letter)
		return faulty.Kind == expr.Relation && err == nil && faultySet.Equal(set)
	}}
	switch {
	case set.Equal(l.solutions):
		standing.Fit = task.Follows
	case claim.IsEquation() && !l.start.IsEquation() && !set.Equal(algebra.Reals()):
		standing.Mistake = oneValueOnly
	}
	return standing
}

// relateNumbers tells the "1 = 0" that is left when the letter cancels from a
// side calculation that happens to be as true or as false.
func (l linear) relateNumbers(at, claim *expr.Node) task.Standing {
	holds := algebra.Holds(claim)
	if holds == algebra.No && len(l.solutions) == 0 || holds == algebra.Yes && l.solutions.Equal(algebra.Reals()) {
		next, ok := l.next(at)
		if len(claim.Args) == 2 && claim.Args[0].IsNumeral() && claim.Args[1].IsNumeral() || ok && expr.Equal(claim, next.Put(next.Result)) {
			return task.Standing{Fit: task.Follows}
		}
	}
	return task.Standing{}
}

// ends shortens "x = 8/2 = 4" to "x = 4".
func ends(claim *expr.Node) *expr.Node {
	if claim.Kind != expr.Relation {
		return claim
	}
	sign := expr.Eq
	for _, s := range claim.Signs {
		if s != expr.Eq {
			sign = s
		}
	}
	first, last := claim.Args[0], claim.Args[len(claim.Args)-1]
	if i := slices.IndexFunc(claim.Args, func(n *expr.Node) bool { return n.HasKind(expr.Var) }); i > 0 && !last.HasKind(expr.Var) {
		return expr.Relate(claim.Args[i], claim.Signs[i], claim.Args[i+1]) // "8 = 2x = 13 - 5", or "-∞ < x < 3"
	}
	return expr.Relate(first, sign, last)
}
