package simplify

import (
	"maps"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var substitute = wording.Rule("substitute")

// Stage puts in the given values, if there are any, and simplifies.
func Stage(start *expr.Node, given map[string]*expr.Node, assume algebra.Assume) task.Stage {
	return manner{assume: assume}.stage(start, given)
}

func (m manner) stage(start *expr.Node, given map[string]*expr.Node) task.Stage {
	return task.Stage{
		Start: start, Given: given, Assume: m.assume,
		Next: func(line *expr.Node) (step.Step, bool) {
			if !isUnfilled(line, given) {
				return m.next(line)
			}
			s := step.Change(substitute, line, line.Substitute(given))
			s.Words = map[string]string{"given": inWords(given)}
			return s, true
		},
		Finished: func(line *expr.Node) bool {
			if size, _ := line.WithoutMinus(); size.Kind == expr.Percent && size.IsNumeral() {
				return isAllPercents(start)
			}
			oneFraction := polynomial.IsOneFraction(line) && !line.Args[1].Is(0) && !expr.Equal(line, start)
			return !isUnfilled(line, given) && (oneFraction || m.finished(line))
		},
	}
}

// alsoEndingAt lets a stage end in another form, so long as that is not where it started.
func alsoEndingAt(stage task.Stage, form func(line *expr.Node) bool) task.Stage {
	finished := stage.Finished
	stage.Finished = func(line *expr.Node) bool {
		return finished(line) || !expr.Equal(line, stage.Start) && !isUnfilled(line, stage.Given) && form(line)
	}
	return stage
}

// startingWith has a stage use a rule, wherever it applies, before any other.
func startingWith(stage task.Stage, first rule) task.Stage {
	next, finished := stage.Next, stage.Finished
	stage.Next = func(line *expr.Node) (step.Step, bool) { return firstOf(line, first, next) }
	stage.Finished = func(line *expr.Node) bool {
		_, applies := first(line)
		return !applies && finished(line)
	}
	return stage
}

// byRules is a stage that is over when none of the rules applies.
func byRules(start *expr.Node, assume algebra.Assume, rules ...rule) task.Stage {
	stage := task.Stage{
		Start: start, Assume: assume,
		Next:     func(*expr.Node) (step.Step, bool) { return none() },
		Finished: func(*expr.Node) bool { return true },
	}
	return startingWith(stage, func(line *expr.Node) (step.Step, bool) { return firstOf(line, rules...) })
}

// anywhere tries a rule on each part of a line, outermost first.
func anywhere(r rule) rule {
	return func(line *expr.Node) (step.Step, bool) {
		terms := line.Terms()
		for i, t := range terms {
			for part := range t.Node.All() {
				if s, ok := r(part); ok {
					return then(s.Inside(t.Node, part), func(m *expr.Node) *expr.Node { return spliced(terms, i, m) }), true
				}
			}
		}
		return none()
	}
}

func isUnfilled(line *expr.Node, given map[string]*expr.Node) bool {
	return line.Has(func(n *expr.Node) bool { return n.Kind == expr.Var && given[n.Name] != nil })
}

func isAllPercents(n *expr.Node) bool {
	return !slices.ContainsFunc(n.Terms(), func(t expr.Term) bool { return t.Node.Kind != expr.Percent })
}

func inWords(given map[string]*expr.Node) string {
	var each []string
	for _, letter := range slices.Sorted(maps.Keys(given)) {
		each = append(each, step.Dollars(expr.Relate(expr.Letter(letter), expr.Eq, given[letter])))
	}
	return strings.Join(each, " and ")
}
