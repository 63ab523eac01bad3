package suite

import (
	"context"
	"encoding/json"
	"fmt"

	"meno/internal/eval"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// Rating is what is thought of a reply.
type Rating struct {
	Question bool `json:"question"`
	Tone     bool `json:"tone"`
	OneThing bool `json:"one_thing"`
}

func (r Rating) each() [3]bool { return [3]bool{r.Question, r.Tone, r.OneThing} }

// exchange is what a judge is shown.
type exchange struct {
	Problem      string
	Conversation []eval.Line
	Reply        string
}

// replyOpinion has the reason first, so that the model has thought before it decides.
type replyOpinion struct {
	Reason   string `json:"reason"`
	Question bool   `json:"question"`
	Tone     bool   `json:"tone"`
	OneThing bool   `json:"one_thing"`
}

func (e exchange) rate(ctx context.Context, s *eval.Subject, record *eval.Record) (Rating, error) {
	conversation, _ := json.Marshal(e.Conversation) // only strings
	got, err := consult[replyOpinion](ctx, s, "eval_reply", prompt.Values{"problem": e.Problem, "conversation": string(conversation), "reply": e.Reply})
	record.Say("judge", got.Reason)
	return Rating{got.Question, got.Tone, got.OneThing}, err
}

// consult asks the judge. Its prompts show their material as JSON, so that no text in it can pass for an instruction.
func consult[Opinion any](ctx context.Context, s *eval.Subject, name string, values prompt.Values) (Opinion, error) {
	const maxTokens = 400
	request := llm.Request{Purpose: eval.JudgePurpose, Background: true, MaxTokens: maxTokens, Temperature: new(0.0)}
	got, _, err := llm.Structured[Opinion](ctx, s.Judge, s.Prompts.Fill(name, values).In(request))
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
	rating, err := exchange{r.Problem, []eval.Line{{Who: "learner", Text: r.Learner}}, r.Reply}.rate(ctx, s, record)
	for i, label := range r.each() {
		// Split by label, so that a judge who likes everything shows.
		record.Mark(agreements[i], rating.each()[i] == label).Label = "labelled " + word(label)
	}
	return err
}
