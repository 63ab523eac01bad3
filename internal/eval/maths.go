package eval

import (
	"cmp"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// KeyedProblem is a textbook problem with the book's answer.
type KeyedProblem struct {
	Problem string
	Answer  string
	Topic   string
	// KeyCheck groups rows by how far their keys can be trusted, as "agrees" and "unchecked" do.
	KeyCheck string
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

// Tally counts outcomes.
type Tally struct {
	Problems  int `json:"problems"`
	ToTheKey  int `json:"to_the_key"`
	Otherwise int `json:"otherwise"`
	Refused   int `json:"refused"`
}

func (t *Tally) add(outcome Outcome) {
	t.Problems++
	switch outcome {
	case ToTheKey:
		t.ToTheKey++
	case Otherwise:
		t.Otherwise++
	case Refused:
		t.Refused++
	}
}

// Group is the rows whose keys are trusted alike.
type Group struct {
	All    Tally             `json:"all"`
	Topics map[string]*Tally `json:"topics"`
}

// MathsReport holds a Group for each KeyCheck.
type MathsReport map[string]*Group

// Add counts a row's outcome.
func (r MathsReport) Add(row KeyedProblem, outcome Outcome) {
	check, topic := cmp.Or(row.KeyCheck, "unchecked"), cmp.Or(row.Topic, "other")
	if r[check] == nil {
		r[check] = &Group{Topics: map[string]*Tally{}}
	}
	group := r[check]
	if group.Topics[topic] == nil {
		group.Topics[topic] = &Tally{}
	}
	group.All.add(outcome)
	group.Topics[topic].add(outcome)
}
