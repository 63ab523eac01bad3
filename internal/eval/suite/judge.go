package suite

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"meno/internal/eval"
	"meno/internal/platform/llm"
)

//go:embed prompts/judge.md
var judgePrompt string

// Rating is what is thought of a reply.
type Rating struct {
	Question bool `json:"question"`
	Tone     bool `json:"tone"`
	OneThing bool `json:"one_thing"`
}

func (r Rating) each() [3]bool { return [3]bool{r.Question, r.Tone, r.OneThing} }

// exchange is what a judge is shown.
type exchange struct {
	Problem      string      `json:"problem"`
	Conversation []eval.Line `json:"conversation"`
	Reply        string      `json:"reply"`
}

func (e exchange) rate(ctx context.Context, judge *llm.Client, record *eval.Record) (Rating, error) {
	// The reason comes first, so that the model has thought before it decides.
	type opinion struct {
		Reason   string `json:"reason"`
		Question bool   `json:"question"`
		Tone     bool   `json:"tone"`
		OneThing bool   `json:"one_thing"`
	}
	got, err := consult[opinion](ctx, judge, judgePrompt, e)
	record.Say("judge", got.Reason)
	return Rating{got.Question, got.Tone, got.OneThing}, err
}

// consult shows the judge its material as JSON, so that no text in it can pass for an instruction.
func consult[Opinion any](ctx context.Context, judge *llm.Client, prompt string, material any) (got Opinion, err error) {
	const maxTokens = 400
	shown, err := json.Marshal(material)
	if err == nil {
		got, _, err = llm.Structured[Opinion](ctx, judge, llm.Request{
			Purpose: eval.JudgePurpose, Background: true, MaxTokens: maxTokens, Temperature: new(0.0),
			System: prompt, Messages: []llm.Message{{Role: llm.User, Text: string(shown)}},
		})
	}
	if err != nil {
		return got, fmt.Errorf("ask the judge: %w", err)
	}
	return got, nil
}

// RatedReply is a reply with the rating that a judge should give it.
type RatedReply struct {
	Set, ID                 string
	Problem, Learner, Reply string
	Rating
}

var agreements = [3]eval.Measure{
	eval.AtLeast(85, "agrees on the question"), eval.AtLeast(85, "agrees on the tone"), eval.AtLeast(85, "agrees on one thing at a time"),
}

// Judge holds a judge's ratings against labels. With no replies it takes the golden ones.
func Judge(replies []RatedReply) eval.Suite {
	s := eval.Suite{Name: "judge", Source: "The replies and their labels come from the file that was given.", Measures: agreements[:]}
	if len(replies) == 0 {
		s.Source = modelLabelled
		for _, r := range golden("judge") {
			rating := Rating{r.cell(0) == yes, r.cell(1) == yes, r.cell(2) == yes}
			replies = append(replies, RatedReply{r.section, r.name(), r.cell(3), r.cell(4), r.cell(5), rating})
		}
	}
	for _, r := range replies {
		s.Cases = append(s.Cases, eval.Case{
			Kind: r.Set, Name: r.ID, Input: fmt.Sprintln(r.Problem, r.Learner, r.Reply, r.Rating),
			Budget: func() eval.Budget { return eval.Budget{Judge: 1} }, Play: r.play,
		})
	}
	return s
}

func (r RatedReply) play(ctx context.Context, s *eval.Subject, record *eval.Record) error {
	record.Say("problem", r.Problem)
	record.Say("learner", r.Learner)
	record.Say("tutor", r.Reply)
	rating, err := exchange{r.Problem, []eval.Line{{Who: "learner", Text: r.Learner}}, r.Reply}.rate(ctx, s.Judge, record)
	for i, label := range r.each() {
		// Split by label, so that a judge who likes everything shows.
		record.Mark(agreements[i], rating.each()[i] == label).Label = "labelled " + word(label)
	}
	return err
}
