package tutor

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"meno/internal/account"
	"meno/internal/maths/solve"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/tutor/lesson"
)

//go:embed prompts/turn.md
var turnPromptText string

var turnPrompt = template.Must(template.New("turn").Parse(turnPromptText))

var marks = map[solve.Verdict]string{
	solve.Correct:    "it is the right answer.",
	solve.Valid:      "it is true, and the problem is not finished yet.",
	solve.Wrong:      "it is wrong. Be kind, but do not praise it.",
	solve.Unreadable: "it could not be read, so it is neither right nor wrong.",
	solve.Talk:       "it makes no mathematical claim, so do not call it right or wrong.",
}

// heldReply is a model's reply that the learner was not shown.
type heldReply struct{ text, reason string }

// word asks the model to word a committed turn, and returns the reply to show.
// On any failure that is the engine's own, which is already stored.
func (t *Tutor) word(ctx context.Context, caller op.Caller, played turn) message {
	if !t.model.Connected() || !played.move.Wordable {
		return played.reply
	}
	reply, outcome, err := t.reword(ctx, caller, played)
	t.wordings.WithLabelValues(outcome).Inc()
	if err != nil {
		t.log.DebugContext(ctx, "the engine's wording stands", "error", err)
		return played.reply
	}
	return reply
}

func (t *Tutor) reword(ctx context.Context, caller op.Caller, played turn) (reply message, outcome string, err error) {
	request, err := t.request(ctx, caller, played)
	if err != nil {
		return reply, "failed", err
	}
	answer, err := t.model.Complete(ctx, request)
	if err != nil {
		return reply, "failed", err
	}
	reply, outcome = played.reply, "shown"
	var held heldReply
	if text, objection := played.lesson.Vet(played.move, answer.Text); objection == "" {
		reply.text, reply.model = text, cmp.Or(answer.Model, t.model.Model())
	} else {
		held, outcome = heldReply{lesson.Printable(answer.Text), objection}, "held"
	}
	stored, err := t.store.reword(ctx, played.problem, reply, held)
	if err != nil || !stored {
		return played.reply, "failed", err
	}
	return reply, outcome, nil
}

// request tells the model the verdict and the engine's draft. It is never told the answer.
func (t *Tutor) request(ctx context.Context, caller op.Caller, played turn) (llm.Request, error) {
	const recent, maxTokens = 7, 300
	var system strings.Builder
	err := turnPrompt.Execute(&system, map[string]string{
		"Problem": played.problem.text, "Line": t.showStanding(played.problem.state).Line,
		"Mark": marks[played.move.Verdict], "Draft": played.move.Reply, "Hint": played.move.HintText, "Question": played.move.Question,
	})
	if err != nil {
		return llm.Request{}, fmt.Errorf("write the prompt: %w", err)
	}
	history, err := t.store.messages(ctx, played.problem, played.said.seq-recent)
	if err != nil {
		return llm.Request{}, err
	}
	request := llm.Request{For: account.Spender(caller), Purpose: "turn", System: system.String(), MaxTokens: maxTokens}
	for _, m := range history {
		switch {
		case m.seq > played.said.seq:
		case m.role == roleTutor:
			request.Messages = append(request.Messages, llm.Message{Role: llm.Assistant, Text: m.text})
		case m.verdict != string(solve.Unknown): // the model would judge a guess that the engine would not
			request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: m.text})
		}
	}
	return request, nil
}
