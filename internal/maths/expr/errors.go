package expr

import (
	"fmt"
	"unicode/utf8"
)

// Limits bound what will be read.
type Limits struct {
	Chars  int // characters in one expression
	Depth  int // brackets, fractions and powers inside one another
	Digits int // digits in any value
}

// DefaultLimits are far beyond school work and still quick to refuse.
var DefaultLimits = Limits{Chars: 2000, Depth: 100, Digits: 10000}

func (l Limits) tooLong(maths string) *Error {
	if len(maths) <= l.Chars || utf8.RuneCountInString(maths) <= l.Chars {
		return nil
	}
	return errorf(OverLimit, "That is too long: one piece of maths can have up to %d characters.", l.Chars)
}

// Cause is the kind of reason why maths could not be read.
type Cause uint8

// The causes of an Error.
const (
	Malformed  Cause = iota // a slip of typing
	Unfamiliar              // notation that the reader does not know
	OverLimit               // past one of the Limits
)

// Error says why maths could not be read, in a sentence for a learner.
type Error struct {
	Cause    Cause
	Sentence string
}

func (e *Error) Error() string { return e.Sentence }

func errorf(cause Cause, format string, args ...any) *Error {
	return &Error{Cause: cause, Sentence: fmt.Sprintf(format, args...)}
}
