// Package intake decides what a learner has brought: one problem, several, a
// broken one, or no maths at all. Code decides where it can. The rest is for one
// model call, whose Reading this package checks. It does no I/O.
package intake

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// Kind is what a text turns out to be. It is stored.
type Kind string

// The kinds. A model may name only a kind, because with no key to guard, its own words could hold the answer.
const (
	Calculation   Kind = "calculation"
	Argument      Kind = "argument"
	Several       Kind = "several"
	NotMaths      Kind = "not_maths"
	Incomplete    Kind = "incomplete"
	Contradictory Kind = "contradictory"
)

// Reading is a model's one reply about a text.
type Reading struct {
	Kind     Kind     `json:"kind" enum:"calculation,argument,several,not_maths,incomplete,contradictory"`
	Problems []string `json:"problems" maxItems:"30" jsonschema:"only for several"`
	key.Plan
}

// Result is a Reading that has been checked.
type Result struct {
	Kind Kind
	// Problems is set for Several, and Key for a Calculation or an Argument.
	Problems []string
	Key      *key.Key
}

// Check holds a reading against the text. Its error tells the model what to mend.
func (r Reading) Check(text string, limits expr.Limits) (Result, error) {
	problems := slices.Compact(pieces(r.Problems))
	miscopied := slices.ContainsFunc(problems, func(p string) bool { return !IsCopied(p, text) || !asks(p) && !hasOperation(p, limits) })
	// A small model may plan a story and still file it wrongly, listing its own steps as the problems.
	switch oneStory := strings.Count(text, "?") < 2 && isStory(text, limits); {
	case len(r.Steps) == 0:
	case r.Kind == Several && (len(problems) < 2 || miscopied && oneStory), r.Kind == NotMaths && oneStory:
		r.Kind = Calculation
	}
	switch r.Kind {
	case Calculation, Argument:
		// A story with a number for its answer is judged by code, whatever the model calls it.
		answer := key.Value(r.Answer, limits)
		argument := r.Kind == Argument && (answer == nil || !answer.IsNumeral() || !isStory(text, limits))
		k, err := r.Recompute(text, argument, limits)
		if err != nil {
			return Result{}, err
		}
		if k.Argument {
			return Result{Kind: Argument, Key: k}, nil
		}
		return Result{Kind: Calculation, Key: k}, nil
	case Several:
		if len(problems) < 2 {
			return Result{}, errors.New("for several, list at least two problems; if there is only one, plan it")
		}
		if miscopied {
			return Result{}, errors.New("copy each problem word for word, with its own question; if there is only one question, plan it")
		}
		return Result{Kind: Several, Problems: problems}, nil
	default:
		return Result{Kind: r.Kind}, nil
	}
}

// IsCopied reports whether a part takes its words from the whole, in order, and so adds nothing.
func IsCopied(part, whole string) bool {
	rest := tokens(whole)
	for _, token := range tokens(part) {
		i := slices.Index(rest, token)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// Refusal is the engine's reason for not working a text, or the zero value if it can.
func Refusal(text string, limits expr.Limits) solve.RefusalError {
	_, err := solve.Read(text, limits)
	if refusal, ok := errors.AsType[*solve.RefusalError](err); ok {
		return *refusal
	}
	return solve.RefusalError{}
}

// NeedsReading reports whether code cannot tell what a text is that the engine has refused.
func NeedsReading(text string, refusal *solve.RefusalError, limits expr.Limits) bool {
	// A puzzle with no numbers takes at least this many words to set.
	const fewWords = 9
	said := words(text)
	switch refusal.Reason {
	case solve.Settled:
		return false
	case solve.Malformed:
		// Among many words, what looks like a slip of typing is more often a notation that the engine lacks.
		err := solve.Understand(text, limits).Err
		return len(said) >= fewWords && err != nil && err.Cause != expr.OverLimit && len(expr.Scan(text, limits).Prose()) >= fewWords
	case solve.NoMaths:
		return len(said) >= fewWords || slices.ContainsFunc(said, IsMathsWord) || strings.ContainsFunc(text, isForeign)
	default:
		return true
	}
}

// isForeign finds digits, and scripts whose words code can neither count nor read.
func isForeign(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r)
}
