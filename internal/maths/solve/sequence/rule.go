package sequence

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	termFromRule   = wording.Rule("term-from-its-position")
	termFromBefore = wording.Rule("term-from-those-before")
	readTerm       = wording.Rule("term-that-is-given")
	listTerms      = wording.Rule("list-the-terms")
	otherPosition  = wording.Rule("term-at-another-position")
)

// mostListed is as many terms as are worked out one by one.
const mostListed = 12

// ruleTask works from a formula for the terms, explicit or recursive.
func (q *question) ruleTask() *task.Task {
	count := q.wanted.count
	recursive := q.rule.Has(func(n *expr.Node) bool {
		_, _, isTerm := termOf(n)
		return isTerm
	})
	switch {
	case q.listed || q.gap != nil || q.last != nil || len(q.place.Letters()) != 1:
		return nil
	case recursive:
		return q.recursiveTask()
	case q.place.Kind != expr.Var || len(q.known) > 0 || !slices.Equal(q.rule.Letters(), q.place.Letters()):
		return nil
	case q.wanted.word == "partial":
		q.sigma = expr.New(expr.Series, q.rule, q.place, number(1), number(count))
		return q.sigmaTask()
	case q.wanted.word == "term" && q.worked(q.rule.Substitute(at(q.place.Name, count))) != nil:
		stage := simplify.Stage(q.rule, at(q.place.Name, count), algebra.EitherWay)
		stage.Label = q.name(count)
		return task.Staged("terms-from-a-formula", q.neighbours(count), stage)
	case q.wanted.word == "first" && count <= mostListed:
		return q.firstTerms("terms-from-a-formula", func(i int) *expr.Node { return q.worked(q.rule.Substitute(at(q.place.Name, i))) }, termFromRule, q.rule)
	default:
		return nil
	}
}

// worked is a constant in its simplest form, or nil if it has no value or is too big.
func (q *question) worked(n *expr.Node) *expr.Node {
	if n.HasKind(expr.Var) || algebra.Fits(n, q.limits.Digits) != nil {
		return nil
	}
	if v, err := algebra.Value(n); err == nil {
		return step.WriterFor(n)(v)
	}
	if algebra.IsReal(n) != algebra.Yes {
		return nil
	}
	return normal.Simplify(n, algebra.EitherWay)
}

func (q *question) neighbours(i int) []step.Slip {
	var slips []step.Slip
	for _, other := range []int{i - 1, i + 1} {
		if n := q.worked(q.rule.Substitute(at(q.place.Name, other))); n != nil {
			slips = append(slips, step.Slipped(otherPosition, n))
		}
	}
	return slips
}

func (q *question) termStage(rule *step.Rule, from *expr.Node, i int, value *expr.Node) task.Stage {
	s := step.Change(rule, from, expr.Relate(q.name(i), expr.Eq, value))
	s.C = q.name(i)
	return task.AskNumber(s)
}

// firstTerms asks for a term or two alone, and then for the list.
func (q *question) firstTerms(skill string, term func(int) *expr.Node, rule *step.Rule, from *expr.Node) *task.Task {
	const alone = 2
	var stages []task.Stage
	var terms []*expr.Node
	for i := 1; i <= q.wanted.count; i++ {
		if terms = append(terms, term(i)); terms[i-1] == nil {
			return nil
		}
		if q.known[i] == nil && len(stages) < alone {
			stages = append(stages, q.termStage(rule, from, i, terms[i-1]))
		}
	}
	return task.Staged(skill, nil, append(stages, listStage(listTerms, from, terms))...)
}

// listStage takes some of the terms as true, and all of them in order as the end.
func listStage(rule *step.Rule, from *expr.Node, terms []*expr.Node) task.Stage {
	stage := task.AskList(step.Change(rule, from, listOf(terms...)), true)
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing, some := relate(line, claim), task.Listed(claim)
		if standing.Fit == task.Differs && len(some) < len(terms) && task.IsAmong(some, terms) {
			return task.Standing{Fit: task.Unclear, Note: "So far so good. Send all the terms in one list, in order, with commas between them."}
		}
		return standing
	}
	return stage
}

func (q *question) recursiveTask() *task.Task {
	count := q.wanted.count
	if count > mostListed || q.wanted.word != "term" && q.wanted.word != "first" {
		return nil
	}
	terms := q.unrolled(count)
	formula := expr.Relate(expr.New(expr.Index, expr.Letter(q.letter), q.place), expr.Eq, q.rule)
	if q.place.Kind == expr.Var {
		formula.Args[0] = expr.Letter(q.letter + "_" + q.place.Name)
	}
	switch {
	case terms[count] == nil:
		return nil
	case q.wanted.word == "first":
		return q.firstTerms("recursive-sequences", func(i int) *expr.Node { return terms[i] }, termFromBefore, formula)
	case q.known[count] != nil:
		return task.Staged("recursive-sequences", nil, q.termStage(readTerm, formula, count, terms[count]))
	}
	var stages []task.Stage
	for i := 1; i <= count; i++ {
		if q.known[i] == nil && terms[i] != nil {
			stages = append(stages, q.termStage(termFromBefore, formula, i, terms[i]))
		}
	}
	return task.Staged("recursive-sequences", nil, stages...)
}

// unrolled works out each term up to the last from those before it, where it can.
func (q *question) unrolled(last int) map[int]*expr.Node {
	terms, n := map[int]*expr.Node{}, q.place.Letters()[0]
	shift, ok := position(q.place.Substitute(at(n, 0)))
	if !ok || algebra.Same(q.place, expr.New(expr.Add, expr.Letter(n), number(shift))) != algebra.Yes {
		return terms
	}
	for i := 0; i <= last; i++ {
		if terms[i] = q.known[i]; terms[i] != nil {
			continue
		}
		terms[i] = q.worked(q.rule.Rewrite(func(m *expr.Node) *expr.Node {
			letter, place, isTerm := termOf(m)
			if !isTerm {
				return nil
			}
			if j, ok := position(place.Substitute(at(n, i-shift))); ok && letter == q.letter && terms[j] != nil {
				return terms[j]
			}
			return expr.Letter(letter + "_?")
		}).Substitute(at(n, i-shift)))
	}
	return terms
}
