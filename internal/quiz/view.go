package quiz

import (
	"cmp"
	"slices"

	"meno/internal/library/prose"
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
	ID         string    `json:"id"`
	Kind       string    `json:"kind" enum:"choice,true_false,words,maths,prose" doc:"The first two have options. The check in Solve has only choices."`
	Difficulty string    `json:"difficulty,omitempty" enum:"easy,medium,hard"`
	Source     string    `json:"source" enum:"engine,model,assistant" doc:"Who wrote it. The engine cannot vouch for the key of a model, or of the learner's own assistant."`
	Prompt     Wording   `json:"prompt"`
	Options    []Offered `json:"options" doc:"In the order to show them, which never changes."`
	Feedback   *Feedback `json:"feedback,omitempty" doc:"Absent until the question has been answered."`
}

// Offered is an option.
type Offered struct {
	ID string `json:"id"`
	Wording
}

// Feedback is the mark on the answer that counted.
type Feedback struct {
	Correct   bool     `json:"correct"`
	ChosenID  string   `json:"chosen_id"`
	RightID   string   `json:"right_id"`
	Remark    *Wording `json:"remark,omitempty" doc:"What is wrong with the chosen option."`
	Why       Wording  `json:"why"`
	Given     string   `json:"given" doc:"The answer, in words."`
	Key       Wording  `json:"key" doc:"The right answer, in words."`
	Judge     string   `json:"judge" enum:"code,model,assistant,teacher,nobody" doc:"Who marked it. With nobody it counts neither way."`
	Page      int      `json:"page,omitempty" doc:"Where the quiz's document gives the answer."`
	MayAppeal bool     `json:"may_appeal,omitempty" doc:"It is of a kind that can be sent to a teacher."`
	Appealed  bool     `json:"appealed,omitempty"`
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
	word := AsWritten
	if q.Place == "" {
		word = func(text string) Wording { return Word(text, limits) }
	}
	for _, question := range q.reached() {
		sheet.Questions = append(sheet.Questions, question.asked(word))
	}
	return sheet
}

func (q Question) asked(word func(string) Wording) Asked {
	asked := Asked{ID: q.ID, Kind: string(q.Kind), Difficulty: string(q.Difficulty), Source: Source(q.Model), Prompt: word(q.Prompt)}
	for _, option := range q.Options {
		if q.Kind.hasOptions() {
			asked.Options = append(asked.Options, Offered{option.ID, word(option.Text)})
		}
	}
	if !q.Answered() {
		return asked
	}
	chosen, _ := q.Option(q.Given)
	right, _ := q.Option(q.Key)
	asked.Feedback = &Feedback{
		Correct: q.Correct(), ChosenID: chosen.ID, RightID: right.ID, Why: word(q.Why), Given: q.Spell(q.Given), Key: word(q.Spell(q.Key)),
		Judge: q.Judge.String(), Page: q.Page, MayAppeal: q.mayAppeal(), Appealed: q.Appealed,
	}
	if remark := cmp.Or(chosen.Remark, q.Remark); remark != "" {
		asked.Feedback.Remark = new(word(remark))
	}
	return asked
}

// AsWritten is [Word] for any subject, where only what is marked as maths is maths.
func AsWritten(text string) Wording {
	wording := Wording{Text: text}
	for _, run := range prose.Runs(text) {
		wording.Parts = append(wording.Parts, Part{run.Kind, run.Text})
	}
	return wording
}

// Source is the label for what a model wrote, or for what none did.
func Source(model string) string {
	switch model {
	case "":
		return "engine"
	case Assistant:
		return "assistant"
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
