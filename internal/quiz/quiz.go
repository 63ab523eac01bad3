// Package quiz owns questions and their marking. Other features write drafts;
// this package vets and shuffles them, keeps their keys, and counts the first
// answer to each. Only the types in view.go are for learners.
package quiz

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/platform/db"
)

// Kind is how a question is answered. It is stored.
type Kind string

// The kinds. Code marks all but prose.
const (
	Choice    Kind = "choice"     // pick one option
	TrueFalse Kind = "true_false" // the same, with two options in a fixed order
	Words     Kind = "words"      // a term of a few words
	Maths     Kind = "maths"      // a number or an expression
	Prose     Kind = "prose"      // a sentence or two
)

func (k Kind) hasOptions() bool { return k == Choice || k == TrueFalse }

// Judge is who marked an answer. It is stored.
type Judge string

// The judges.
const (
	ByCode    Judge = ""
	ByModel   Judge = "model"
	ByTeacher Judge = "teacher"
	// ByAssistant is prose that the learner's own assistant marked.
	ByAssistant Judge = "assistant"
	// ByNobody is prose that came while no model could read it. It counts neither way.
	ByNobody Judge = "nobody"
)

// Assistant stands in place of a model's name for what the learner's own assistant wrote. It is stored.
const Assistant = "the learner's assistant"

// Quiz is a learner's questions, keys and all, in the order that they are asked.
type Quiz struct {
	ID, Learner string
	// SourceID names what the quiz is about, such as a problem.
	SourceID string
	// Place is where it is asked, and is empty for the check in Solve. It goes when its Document does.
	Place, Title, Document string
	CreatedAt              time.Time
	Questions              []Question
	Comment                Comment
}

// IsAssistants reports whether the learner's own assistant set the whole quiz, and so knows its keys. A deck may be only partly its own.
func (q Quiz) IsAssistants() bool {
	return !slices.ContainsFunc(q.Questions, func(question Question) bool { return question.Model != Assistant })
}

// Question is a draft that has been set, and the learner's answer once there is one.
type Question struct {
	ID                 string
	Kind               Kind
	Prompt, Why, Skill string
	// Model is the one that wrote it, or empty for the engine.
	Model   string
	Options []Option
	About
	// Key and Given are ids of options, or texts for a kind that offers none.
	Key, Given string
	// Right is the mark on such a text, and Remark is what its Judge said.
	Right      bool
	Judge      Judge
	Remark     string
	Appealed   bool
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
	switch d.Kind {
	case Choice:
		mathrand.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	case TrueFalse:
		slices.SortFunc(options, func(a, b Option) int { return strings.Compare(b.Text, a.Text) })
	default:
		key, options = d.Right, options[1:]
	}
	return Question{ID: db.NewID(), Kind: d.Kind, Prompt: d.Prompt, Why: d.Why, Skill: d.Skill, Model: d.Model, About: d.About, Options: options, Key: key}
}

func optionID() string {
	const length = 12
	return rand.Text()[:length]
}

// Answered reports whether the question has had the one answer that counts.
func (q Question) Answered() bool { return q.Given != "" }

// Correct reports whether that answer was right.
func (q Question) Correct() bool { return q.Right || q.Kind.hasOptions() && q.Given == q.Key }

// SelfReported reports whether its key or its mark is the word of the learner's own assistant.
func (q Question) SelfReported() bool { return q.Model == Assistant || q.Judge == ByAssistant }

// Spell gives the text of the key or of an answer.
func (q Question) Spell(answer string) string {
	if option, ok := q.Option(answer); ok {
		return option.Text
	}
	return answer
}

// Option finds an option by its id.
func (q Question) Option(id string) (Option, bool) {
	i := slices.IndexFunc(q.Options, func(o Option) bool { return o.ID == id })
	if i < 0 || !q.Kind.hasOptions() {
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
		if question.Judge == ByNobody {
			score.Unmarked++
		}
	}
	return score
}

// Score is how a quiz stands.
type Score struct{ Right, Answered, Unmarked, Total int }

// Finished reports whether every question has been answered.
func (s Score) Finished() bool { return s.Total > 0 && s.Answered == s.Total }

// Passed asks for two in every three, which is both of two.
func (s Score) Passed() bool { return s.Finished() && 3*s.Right >= 2*max(1, s.Total-s.Unmarked) }

// Share is the part of the quiz that was right, from 0 to 1.
func (s Score) Share() float64 { return float64(s.Right) / float64(max(s.Total-s.Unmarked, 1)) }
