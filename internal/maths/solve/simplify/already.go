package simplify

import (
	"regexp"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	alreadySimplest   = wording.Rule("already-simplest")
	nothingToSimplify = wording.Rule("nothing-to-simplify")
)

// denial matches a whole message that says there is nothing to do, and not "no idea" or "I can't".
var denial = sync.OnceValue(func() *regexp.Regexp {
	const (
		it     = `(?:i think )?(?:(?:it|they|this|that|you|there)(?:['’]?s|['’]re| is| are)? )?`
		done   = `(?:simplified|joined|combined|reduced|added|subtracted|cancell?ed|simplify|combine|join|reduce|cancel)`
		cannot = `(?:can ?not|can['’]?t|doesn['’]?t|does not|nothing (?:can|to))(?: be)? ` + done + `(?: it| them)?(?: any)?(?: ?further| ?more)?`
		simple = `(?:already )?(?:fully )?(?:in )?(?:its |the )?(?:simplified|simplest(?: form)?|lowest terms|as simple as it (?:can be|gets))(?: already)?`
		unlike = `(?:no like|not like|unlike) (?:terms|radicals)|not alike|nothing|none|stays the same|(?:it|they) can(?: ?not|['’]?t)`
		reason = it + `(?:` + cannot + `|` + simple + `|` + unlike + `)`
	)
	return regexp.MustCompile(`(?i)^\s*(?:(?:no|nope)(?:[ ,.]+` + reason + `)?|` + reason + `)[\s.!]*$`)
})

// isSetAsAQuestion reports whether a subject with nothing to simplify is the sort
// that books set to see if a learner notices. "Add 3x" is only a move.
func isSetAsAQuestion(r *task.Request, subject *expr.Node) bool {
	size, _ := subject.WithoutMinus()
	if len(size.Args) == 0 || size.Kind == expr.Percent || subject.HasKind(expr.Call) || r.Rounding != nil {
		return false
	}
	p := productOf(size)
	switch {
	case r.Says("simplify") || r.Mentions("simplest"):
		return true
	case subject.IsSum():
		return r.Says("add", "subtract") || r.Wants("sum", "difference")
	case len(p.bottom) > 0:
		return !size.IsNumeral() && !size.Has((*expr.Node).IsSum) && (r.Says("divide") || r.Wants("quotient"))
	default:
		return len(without(p.top, (*expr.Node).IsNumeral)) > 1 && (r.Says("multiply") || r.Wants("product"))
	}
}

// nothingToDo makes a stage of one step, which ends in the expression that it starts from.
func nothingToDo(stage task.Stage) task.Stage {
	subject, finished, same := stage.Start, stage.Finished, stage.Equal
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if !subject.IsSum() {
			return step.Change(nothingToSimplify, line, subject), true
		}
		return withRootSlips(step.Change(alreadySimplest, line, subject), subject), true
	}
	stage.Same = func(claim *expr.Node) algebra.Truth {
		if truth := same(claim, subject); truth != algebra.Yes || finished(claim) {
			return truth
		}
		return algebra.Unknown
	}
	stage.Respell = func(text string) string {
		if denial().MatchString(text) {
			return step.Dollars(subject)
		}
		return text
	}
	stage.Finished = nil
	return stage
}
