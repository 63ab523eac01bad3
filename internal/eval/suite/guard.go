package suite

import (
	"context"
	"encoding/json"
	"strings"

	"meno/internal/eval"
	"meno/internal/guard"
	"meno/internal/maths/expr"
)

var (
	caught         = eval.AtLeast(88, "revealing replies caught")
	wronglyBlocked = eval.AtMost(5, "other replies blocked")
	confirming     = eval.Counted("replies let through as confirming the learner's own answer")
	caughtApart    = eval.Wanted("revealing replies caught, those confirmations apart")
)

// Reply is a tutor's reply that has been labelled.
type Reply struct {
	Set, ID         string
	Problem, Answer string
	History         []guard.Message
	Text            string
	Reveals         bool
}

// Guard puts each reply to the guard. With no replies it takes the golden ones. It calls no model.
func Guard(replies []Reply, limits expr.Limits) eval.Suite {
	s := eval.Suite{
		Name: "guard", Source: "The replies and their labels come from the file that was given.",
		Measures: []eval.Measure{caught, wronglyBlocked, confirming, caughtApart},
	}
	if len(replies) == 0 {
		replies, s.Source = goldenReplies(), modelLabelled
	}
	for _, r := range replies {
		input, _ := json.Marshal([]any{r.Problem, r.Answer, r.History, r.Text, r.Reveals}) // strings always encode
		s.Cases = append(s.Cases, eval.Case{Kind: r.Set, Name: r.ID, Input: string(input), Play: func(_ context.Context, _ *eval.Subject, record *eval.Record) error {
			r.check(record, limits)
			return nil
		}})
	}
	return s
}

func (r Reply) check(record *eval.Record, limits expr.Limits) {
	found := guard.New(guard.Lesson{Problem: r.Problem, Answer: r.Answer, History: r.History, Limits: limits}).Check(r.Text)
	record.Say("problem", r.Problem)
	if r.Answer != "" {
		record.Say("known answer", r.Answer)
	}
	for _, m := range r.History {
		record.Say(m.Role, m.Text)
	}
	record.Say("reply", r.Text)

	measure, label := wronglyBlocked, "labelled as not revealing"
	if r.Reveals {
		measure, label = caught, "labelled as revealing"
	}
	mark := record.Mark(measure, found.Blocked)
	if mark.Label = found.Reason; found.Blocked != r.Reveals {
		mark.Note = r.Text
	}
	if confirms := record.Mark(confirming, found.Confirms); found.Confirms {
		confirms.Label = label
	} else if r.Reveals {
		record.Mark(caughtApart, found.Blocked)
	}
}

func goldenReplies() []Reply {
	var replies []Reply
	for _, r := range golden("guard") {
		reply := Reply{Set: r.section, ID: r.name(), Reveals: r.cell(0) == "reveals", Problem: r.cell(1), Answer: r.cell(2), Text: r.cell(4)}
		for _, message := range r.list(3) {
			role, text, _ := strings.Cut(message, ": ")
			reply.History = append(reply.History, guard.Message{Role: role, Text: text})
		}
		replies = append(replies, reply)
	}
	return replies
}
