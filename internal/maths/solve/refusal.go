package solve

import (
	"errors"
	"fmt"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// RefusalError says why a text is not a problem that the engine can work.
type RefusalError struct {
	Reason Reason
	// Sentence says so to a learner.
	Sentence string
}

func (r *RefusalError) Error() string { return r.Sentence }

// Reason is the kind of a RefusalError.
type Reason uint8

// The reasons for a RefusalError.
const (
	Beyond    Reason = iota // maths that the engine does not know
	Story                   // a word problem
	Malformed               // a slip of typing, or past a limit
	NoMaths                 // words alone, which may still be a proof or a puzzle
	Settled                 // maths that the engine knows to have no work in it, or no value
)

const scope = "I can help with arithmetic, algebra, functions, lines, sequences, measuring shapes, first calculus and word problems."

var (
	errBeyond   = &RefusalError{Beyond, "I can't tutor that kind of problem. " + scope}
	errNoMaths  = &RefusalError{NoMaths, "I can't find any maths to work on in that. " + scope}
	errNoWork   = &RefusalError{Settled, "That is already as simple as it can be, so there is nothing for me to lead you through."}
	errTooLong  = &RefusalError{Beyond, "I can't find a way through that one in steps that would fit on a page. Try a smaller one."}
	errNoValue  = &RefusalError{Settled, "That has no value: dividing by zero, and zero to the power zero, are not defined."}
	errWordsToo = &RefusalError{Story, "That is a word problem: the engine can check its calculations, but not set them up."}
)

func unworkable(err error, limits expr.Limits) *RefusalError {
	if errors.Is(err, algebra.ErrTooBig) {
		return &RefusalError{Malformed, fmt.Sprintf("That is too big to work out: a value can have up to %d digits.", limits.Digits)}
	}
	return errNoValue
}
