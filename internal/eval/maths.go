// Package eval holds the measuring suites, which drive the real features.
package eval

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// KeyedProblem is a textbook problem with the book's answer.
type KeyedProblem struct {
	ID      string `json:"id"`
	Problem string `json:"problem"`
	Answer  string `json:"answer"`
	Topic   string `json:"topic"`
	// KeyCheck groups rows by how far their keys can be trusted, as "agrees" and "unchecked" do.
	KeyCheck string `json:"key_check"`
}

// Outcome is how the engine did on a problem.
type Outcome string

// The outcomes. An answer that cannot be shown to equal the key is Otherwise.
const (
	ToTheKey  Outcome = "to the key"
	Otherwise Outcome = "otherwise"
	Refused   Outcome = "refused"
)

// Try solves a problem, and compares the answer's value with the key's. The
// detail is the engine's answer, or its reason for refusing.
func Try(row KeyedProblem, limits expr.Limits) (outcome Outcome, detail string) {
	p, err := solve.Read(row.Problem, limits)
	if err != nil {
		return Refused, err.Error()
	}
	answer := p.Answer().String()
	if verdict, err := solve.Compare(row.Answer, answer, limits); err == nil && verdict == solve.Correct {
		return ToTheKey, answer
	}
	return Otherwise, answer
}
