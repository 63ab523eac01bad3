package solve

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var lexicon = sync.OnceValue(func() *task.Lexicon { return task.NewLexicon(topics) })

// Understand reads a text's instruction, without trying to carry it out.
func Understand(text string, limits expr.Limits) *task.Request {
	return lexicon().Read(text, limits)
}

// Read understands a problem as a book prints it or a learner types it. Its
// error is a *RefusalError.
func Read(text string, limits expr.Limits) (*Problem, error) {
	return qualified(Understand(text, limits))
}

// whole works a request to its whole answer.
func whole(r *task.Request) (*Problem, error) {
	p, err := build(r)
	if err == nil {
		return p, nil
	}
	if plainer := lexicon().Reread(r); plainer != nil {
		if p, err := build(plainer); err == nil {
			return p, nil
		}
	}
	return nil, err
}

// New makes the problem of solving, simplifying or evaluating start. Its error is a *RefusalError.
func New(start *expr.Node, limits expr.Limits) (*Problem, error) {
	return build(&task.Request{Text: start.String(), Limits: limits, Maths: []task.Operand{{Node: start}}})
}

func build(r *task.Request) (*Problem, error) {
	if r.Err != nil {
		return nil, unreadable(r)
	}
	refusal := sized(r)
	if refusal != nil && refusal.Reason == Malformed {
		return nil, refusal
	}
	if slices.ContainsFunc(r.Nodes(), func(n *expr.Node) bool { return n.Has(isOverNothing) }) {
		return nil, errNoValue
	}
	// A topic would pick a story's numbers out, and miss what the other words do to them.
	const fewWords = 3
	story := isStory(r)
	if story && r.Strange > fewWords {
		return nil, errWordsToo
	}
	for _, topic := range topics {
		t := topic.Build(r)
		if t == nil || len(t.Stages) == 0 {
			continue
		}
		switch p := newProblem(r, t); {
		case p == nil && t.Kind == task.Simplify && isPolynomial(t.Stages[0].Start):
			refusal = cmp.Or(refusal, errTooLong)
		case p == nil:
		case len(p.steps) == 0:
			refusal = cmp.Or(refusal, errNoWork)
		default:
			return p, nil
		}
	}
	switch {
	case story:
		return nil, errWordsToo
	case len(r.Maths) == 0 && len(r.Terms) == 0:
		return nil, errNoMaths
	default:
		return nil, cmp.Or(refusal, missingLetter(r), errBeyond)
	}
}

// sized refuses what is too big before any topic computes with it.
func sized(r *task.Request) *RefusalError {
	given, _, _ := r.Given()
	var refusal *RefusalError
	for _, n := range r.Nodes() {
		if n.Kind != expr.Relation {
			n = n.Substitute(given)
		}
		if err := algebra.Fits(n, r.Limits.Digits); errors.Is(err, algebra.ErrTooBig) {
			return unworkable(err, r.Limits)
		} else if err != nil {
			refusal = errNoValue
		}
	}
	return refusal
}

// isOverNothing finds x/(x - x), which has no value whatever its letters are.
func isOverNothing(n *expr.Node) bool {
	if n.Kind != expr.Frac && n.Kind != expr.Div || !n.Args[1].HasKind(expr.Var) {
		return false
	}
	bottom, err := algebra.Expand(n.Args[1])
	return err == nil && len(bottom) == 0
}

func isPolynomial(n *expr.Node) bool {
	_, err := algebra.Expand(n)
	return !errors.Is(err, algebra.ErrBeyond)
}

func missingLetter(r *task.Request) *RefusalError {
	subject, _ := r.Subject()
	if r.For == "" || subject == nil || subject.Kind != expr.Relation || !r.AsksOnly() || slices.ContainsFunc(subject.Letters(), equalFold(r.For)) {
		return nil
	}
	return &RefusalError{Malformed, "There is no " + r.For + " in that to solve for."}
}

func unreadable(r *task.Request) *RefusalError {
	switch {
	case r.Err.Cause == expr.OverLimit:
		return &RefusalError{Malformed, r.Err.Sentence}
	case isStory(r):
		return errWordsToo
	case len(r.Words) > 1 && !strings.ContainsAny(r.Text, "0123456789=") && !r.Says(task.Commands...) && len(r.Terms) == 0:
		return errNoMaths // prose with a stray symbol
	case r.Err.Cause == expr.Unfamiliar, r.Mentions("beyond"), strings.Contains(r.Text, `\`):
		return errBeyond
	default:
		return &RefusalError{Malformed, r.Err.Sentence}
	}
}
