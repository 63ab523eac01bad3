package tutor

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// This file is for a problem that a learner meets in another place, such as on a paper.

var numbering = regexp.MustCompile(`(?i)^\s*(?:(?:q|question|problem|exercise|#) ?\d+\w?[.):]?|\(?\d+\w?[.):])\s`)

// Same reports whether two texts set one problem: in the same words, or with the same digits and answer, whatever its letter.
func (t *Tutor) Same(a, b string) bool {
	only := func(text string, keep func(rune) bool) []rune {
		return slices.DeleteFunc([]rune(strings.ToLower(text)), func(r rune) bool { return !keep(r) })
	}
	digits := func(text string) []rune { return slices.Sorted(slices.Values(only(text, unicode.IsDigit))) }
	a, b = numbering.ReplaceAllString(a, ""), numbering.ReplaceAllString(b, "")
	if !slices.Equal(digits(a), digits(b)) {
		return false
	}
	first, firstErr := solve.Read(a, t.limits)
	second, secondErr := solve.Read(b, t.limits)
	if firstErr == nil && secondErr == nil {
		notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
		return first.IsAnswer(second.Answer()) || slices.Equal(only(first.Answer().String(), notLetter), only(second.Answer().String(), notLetter))
	}
	return slices.Equal(only(a, unicode.IsLetter), only(b, unicode.IsLetter))
}

// unfinished lists a learner's problems that are open or set aside, newest first.
func unfinished(ctx context.Context, from db.Reader, learner string) ([]problem, error) {
	all, err := db.All(ctx, from, scanProblem, `
		SELECT `+problemColumns+` FROM problems WHERE account_id = $1 AND status IN ('open', 'set_aside') ORDER BY updated_at DESC LIMIT 500`, learner)
	if err != nil {
		return nil, fmt.Errorf("look for an open problem: %w", err)
	}
	return all, nil
}

// openLike lists those that are the same as a text.
func (t *Tutor) openLike(ctx context.Context, from db.Reader, learner, text string) ([]problem, error) {
	all, err := unfinished(ctx, from, learner)
	return slices.DeleteFunc(all, func(p problem) bool { return !t.Same(p.text, text) }), err
}

// FirstOpen finds the first of some texts that is one of a learner's unfinished problems, or gives -1.
func (t *Tutor) FirstOpen(ctx context.Context, learner string, texts []string) (int, error) {
	all, err := unfinished(ctx, t.store, learner)
	return slices.IndexFunc(texts, func(text string) bool {
		return slices.ContainsFunc(all, func(p problem) bool { return t.Same(p.text, text) })
	}), err
}

// CountGuess counts an answer against the limit on guessing, if its problem is open. The mark may be shown only if it is judged.
func (t *Tutor) CountGuess(ctx context.Context, tx *db.Tx, learner, text string, right bool) (open, judged bool, err error) {
	found, err := t.openLike(ctx, tx, learner, text)
	judged = true
	for _, p := range found {
		// The update locks the row, and gives it as it now stands.
		p, lockErr := scanProblem(tx.Row(ctx, `UPDATE problems SET version = version WHERE id = $1 RETURNING `+problemColumns, p.id))
		judged = p.state.Guess(right) && judged
		p.version++
		err = cmp.Or(err, lockErr, advanceProblem(ctx, tx, p))
	}
	return len(found) > 0, judged && err == nil, err
}

// TakeUp gives a learner's open problem of that text, or else opens one. The answer, if there is one, is a teacher's key.
func (t *Tutor) TakeUp(ctx context.Context, caller op.Caller, text, answer string) (Problem, error) {
	found, err := t.openLike(ctx, t.store, caller.ID, text)
	if err != nil {
		return Problem{}, err
	}
	if len(found) > 0 {
		return t.Problem(ctx, caller.ID, found[0].id)
	}
	if set, err := t.Prepare(text, answer, ""); err == nil && set.Key != nil {
		return t.Begin(ctx, caller, set, 0)
	}
	return t.createProblem(ctx, caller, problemText{Text: text})
}
