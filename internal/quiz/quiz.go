// Package quiz owns questions and their marking. Other features write drafts;
// this package vets and shuffles them, keeps their keys, and counts the first
// answer to each. Only the types in view.go are for learners.
package quiz

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/platform/db"
)

// Kind is how a question is answered. It is stored.
type Kind string

// Choice is answered by picking one option.
const Choice Kind = "choice"

// Quiz is a learner's questions, keys and all, in the order that they are asked.
type Quiz struct {
	ID, Learner string
	// SourceID names what the quiz is about, such as a problem.
	SourceID  string
	CreatedAt time.Time
	Questions []Question
}

// Question is a draft that has been set, and the learner's answer once there is one.
type Question struct {
	ID                 string
	Kind               Kind
	Prompt, Why, Skill string
	// Model is the one that wrote it, or empty for the engine.
	Model   string
	Options []Option
	// Key and Given are ids of options.
	Key, Given string
	AnsweredAt time.Time
}

// Option is one of a question's options. All but the key may say what is wrong with them.
type Option struct {
	ID      string `json:"id"`
	Text    string `json:"text"`
	Remark  string `json:"remark,omitempty"`
	Mistake string `json:"mistake,omitempty"`
}

// New sets drafts as a quiz. It fails if any of them does not pass [Draft.Vetted].
func New(learner, sourceID string, drafts []Draft, limits expr.Limits, now time.Time) (Quiz, error) {
	if len(drafts) == 0 {
		return Quiz{}, errNoQuestions
	}
	q := Quiz{ID: db.NewID(), Learner: learner, SourceID: sourceID, CreatedAt: now}
	for i, draft := range drafts {
		draft, err := draft.Vetted(limits)
		if err != nil {
			return Quiz{}, fmt.Errorf("question %d: %w", i+1, err)
		}
		q.Questions = append(q.Questions, set(draft))
	}
	return q, nil
}

// set draws ids and an order that owe nothing to which option is the key, or to
// anything that a learner can see. That is why it takes no seed.
func set(d Draft) Question {
	options := []Option{{ID: optionID(), Text: d.Right}}
	key := options[0].ID
	for _, wrong := range d.Wrong {
		options = append(options, Option{ID: optionID(), Text: wrong.Text, Remark: wrong.Remark, Mistake: wrong.Mistake})
	}
	mathrand.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return Question{ID: db.NewID(), Kind: Choice, Prompt: d.Prompt, Why: d.Why, Skill: d.Skill, Model: d.Model, Options: options, Key: key}
}

func optionID() string {
	const length = 12
	return rand.Text()[:length]
}

// Answered reports whether the question has had the one answer that counts.
func (q Question) Answered() bool { return q.Given != "" }

// Correct reports whether that answer was the key.
func (q Question) Correct() bool { return q.Given == q.Key }

// Option finds an option by its id.
func (q Question) Option(id string) (Option, bool) {
	i := slices.IndexFunc(q.Options, func(o Option) bool { return o.ID == id })
	if i < 0 {
		return Option{}, false
	}
	return q.Options[i], true
}

// Open lists the questions that are still to be answered. The first is the one being asked.
func (q Quiz) Open() []Question {
	return slices.DeleteFunc(slices.Clone(q.Questions), Question.Answered)
}

// Score counts the answers so far.
func (q Quiz) Score() Score {
	score := Score{Total: len(q.Questions)}
	for _, question := range q.Questions {
		if question.Answered() {
			score.Answered++
		}
		if question.Correct() {
			score.Right++
		}
	}
	return score
}

// Score is how a quiz stands.
type Score struct{ Right, Answered, Total int }

// Finished reports whether every question has been answered.
func (s Score) Finished() bool { return s.Total > 0 && s.Answered == s.Total }

// Passed asks for two in every three, which is both of two.
func (s Score) Passed() bool { return s.Finished() && 3*s.Right >= 2*s.Total }

// Share is the part of the quiz that was right, from 0 to 1.
func (s Score) Share() float64 { return float64(s.Right) / float64(max(s.Total, 1)) }
