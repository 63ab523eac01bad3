package quiz

import (
	"slices"

	"meno/internal/maths/expr"
)

// These types are all that a learner is ever sent. Only Feedback has a place for a key.

// Sheet is a quiz as far as the learner has got.
type Sheet struct {
	ID        string  `json:"id"`
	Total     int     `json:"total" doc:"How many questions there are in all."`
	Right     int     `json:"right" doc:"How many have been answered rightly."`
	Finished  bool    `json:"finished"`
	Passed    bool    `json:"passed" doc:"It is finished, with at least two in every three right."`
	Questions []Asked `json:"questions" doc:"Those that have been answered, and then the one to answer now."`
}

// Asked is a question.
type Asked struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind" enum:"choice"`
	Source   string    `json:"source" enum:"engine,model" doc:"Who wrote it. The engine cannot vouch for a model's key."`
	Prompt   Wording   `json:"prompt"`
	Options  []Offered `json:"options" doc:"In the order to show them, which never changes."`
	Feedback *Feedback `json:"feedback,omitempty" doc:"Absent until the question has been answered."`
}

// Offered is an option.
type Offered struct {
	ID string `json:"id"`
	Wording
}

// Feedback is the mark on the answer that counted.
type Feedback struct {
	Correct  bool     `json:"correct"`
	ChosenID string   `json:"chosen_id"`
	RightID  string   `json:"right_id"`
	Remark   *Wording `json:"remark,omitempty" doc:"What is wrong with the chosen option."`
	Why      Wording  `json:"why"`
}

// Wording is a text, and the same ready to be shown.
type Wording struct {
	Text  string `json:"text" doc:"Plain text with $LaTeX$."`
	Parts []Part `json:"parts"`
}

// Part is a stretch of a text, ready to be shown.
type Part struct {
	Kind string `json:"kind" enum:"text,maths"`
	Text string `json:"text" doc:"Plain text, or LaTeX for maths. Never HTML or Markdown."`
}

// reached leaves out the questions after the one being asked, whose wording might answer it.
func (q Quiz) reached() []Question {
	if i := slices.IndexFunc(q.Questions, func(question Question) bool { return !question.Answered() }); i >= 0 {
		return q.Questions[:i+1]
	}
	return q.Questions
}

// Sheet is what the learner may see of the quiz.
func (q Quiz) Sheet(limits expr.Limits) Sheet {
	score := q.Score()
	sheet := Sheet{ID: q.ID, Total: score.Total, Right: score.Right, Finished: score.Finished(), Passed: score.Passed()}
	for _, question := range q.reached() {
		sheet.Questions = append(sheet.Questions, question.asked(limits))
	}
	return sheet
}

func (q Question) asked(limits expr.Limits) Asked {
	asked := Asked{ID: q.ID, Kind: string(q.Kind), Source: Source(q.Model), Prompt: Word(q.Prompt, limits)}
	for _, option := range q.Options {
		asked.Options = append(asked.Options, Offered{option.ID, Word(option.Text, limits)})
	}
	if chosen, ok := q.Option(q.Given); ok {
		asked.Feedback = &Feedback{Correct: q.Correct(), ChosenID: q.Given, RightID: q.Key, Why: Word(q.Why, limits)}
		if chosen.Remark != "" {
			asked.Feedback.Remark = new(Word(chosen.Remark, limits))
		}
	}
	return asked
}

// Source is the label for what a model wrote, or for what none did.
func Source(model string) string {
	if model == "" {
		return "engine"
	}
	return "model"
}

// Word makes a text ready to be shown.
func Word(text string, limits expr.Limits) Wording {
	pieces := expr.Typeset(text, limits)
	parts := make([]Part, len(pieces))
	for i, piece := range pieces {
		parts[i] = Part{Kind: "text", Text: piece.Text}
		if piece.Maths {
			parts[i].Kind = "maths"
		}
	}
	return Wording{Text: text, Parts: parts}
}
