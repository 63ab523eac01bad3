package simplify

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	dropBars = wording.Rule("bars-of-known-sign")

	signIgnored = wording.Rule("condition-ignored")
)

// ofKnownSign simplifies roots and absolute values under a condition, as in "√(x²) where x < 0".
func ofKnownSign(r *task.Request) *task.Task {
	rest, condition := r.WithoutCondition()
	if rest == nil {
		rest, condition = r, saidNegative(r)
	}
	subject, given := rest.Subject()
	if condition == nil || subject == nil || subject.Kind == expr.Relation || len(given) > 0 || !r.AsksOnly() || r.Strange > 1 {
		return nil
	}
	k := knownSign{letter: condition.Letters()[0]}
	var err error
	if k.allowed, err = solution.Of(condition, k.letter); err != nil || !slices.Contains(subject.Letters(), k.letter) {
		return nil
	}
	// Roots of positive letters need no bars on the way.
	if !subject.HasKind(expr.Abs) && (k.holds(expr.Letter(k.letter), expr.Ge) || !subject.HasKind(expr.Root)) {
		return nil
	}
	stage := Stage(subject, nil, algebra.AnyReal)
	next, finished := stage.Next, stage.Finished
	stage.Meaning = k.meaning
	stage.Finished = func(line *expr.Node) bool {
		_, pending := anywhere(k.withoutBars)(line)
		return !pending && finished(line)
	}
	stage.Next = func(line *expr.Node) (step.Step, bool) { return firstOf(line, anywhere(k.withoutBars), next) }
	if subject.HasKind(expr.Root) {
		return rewriting("simplifying-radicals", stage)
	}
	return rewriting("absolute-value", stage)
}

// saidNegative reads "x is negative" as a condition, and gives nil if that is not said.
func saidNegative(r *task.Request) *expr.Node {
	words := strings.Join(r.Words, " ")
	for _, letter := range r.Letters {
		if name := strings.ToLower(letter); strings.Contains(words, name+" is negative") || strings.Contains(words, name+" is a negative") {
			return expr.Relate(expr.Letter(letter), expr.Lt, expr.Int(0))
		}
	}
	return nil
}

// knownSign is a letter with the values that a problem allows it.
type knownSign struct {
	letter  string
	allowed solution.Set
}

// holds reports whether n always stands so to zero.
func (k knownSign) holds(n *expr.Node, sign expr.Sign) bool {
	if !slices.Equal(n.Letters(), []string{k.letter}) {
		return false
	}
	where, err := solution.Of(expr.Relate(n, sign, expr.Int(0)), k.letter)
	return err == nil && k.allowed.Within(where) == algebra.Yes
}

func (k knownSign) withoutBars(n *expr.Node) (step.Step, bool) {
	if n.Kind != expr.Abs {
		return none()
	}
	right, wrong := n.Args[0], normal.Simplify(expr.New(expr.Neg, n.Args[0]), algebra.AnyReal)
	if k.holds(right, expr.Le) {
		right, wrong = wrong, right
	} else if !k.holds(right, expr.Ge) {
		return none()
	}
	s := step.Change(dropBars, n, right)
	s.Slips = slipOf(signIgnored, wrong)
	return s, true
}

// meaning writes roots and absolute values as what they are under the condition.
func (k knownSign) meaning(line *expr.Node) *expr.Node {
	unbarred := func(n *expr.Node) *expr.Node {
		if s, ok := k.withoutBars(n); ok {
			return s.Result
		}
		return nil
	}
	return line.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind == expr.Root {
			return normal.Simplify(n, algebra.AnyReal).Rewrite(unbarred)
		}
		return unbarred(n)
	})
}
