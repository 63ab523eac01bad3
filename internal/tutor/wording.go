package tutor

import (
	"cmp"
	"context"

	"meno/internal/account"
	"meno/internal/maths/solve"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/tutor/lesson"
)

var marks = map[solve.Verdict]string{
	solve.Correct:    "it is the right answer.",
	solve.Valid:      "it is true, and the problem is not finished yet.",
	solve.Wrong:      "it is wrong. Be kind, but do not praise it.",
	solve.Unreadable: "it could not be read, so it is neither right nor wrong.",
	solve.Talk:       "it makes no mathematical claim, so do not call it right or wrong.",
}

const offTopic = "it is off the subject. Do not answer it or go along with it: steer kindly back to the problem."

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
	const recent = 7
	history, err := t.store.messages(ctx, played.problem, played.said.seq-recent)
	if err != nil {
		return reply, "failed", err
	}
	request, earlier, err := t.request(caller, played, history)
	if err != nil {
		return reply, "failed", err
	}
	answer, err := t.model.Complete(ctx, request)
	if err != nil {
		return reply, "failed", err
	}
	reply, outcome = played.reply, "shown"
	var held heldReply
	if text, objection := played.lesson.Vet(played.move, answer.Text, earlier...); objection == "" {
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
// earlier is what the tutor said in the history that goes with it.
func (t *Tutor) request(caller op.Caller, played turn, history []message) (request llm.Request, earlier []string, err error) {
	const maxTokens = 300
	request = llm.Request{For: account.Spender(caller), Purpose: "turn", MaxTokens: maxTokens}
	if request.System, err = prompt("turn", map[string]any{"Problem": played.problem.text}); err != nil {
		return request, nil, err
	}
	for _, m := range history {
		switch {
		case m.seq >= played.said.seq, m.care:
		case m.role == roleTutor:
			request.Messages, earlier = append(request.Messages, llm.Message{Role: llm.Assistant, Text: m.text}), append(earlier, m.text)
		case m.verdict != string(solve.Unknown): // the model would judge a guess that the engine would not
			request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: m.text})
		}
	}
	move, mark := played.move, marks[played.move.Verdict]
	if move.OffTopic {
		mark = offTopic
	}
	notes, err := prompt("turn_notes", map[string]any{
		"Said": played.said.text, "Line": t.showStanding(played.problem.state).Line,
		"Mark": mark, "Draft": move.Reply, "Hint": move.HintText, "Asks": move.Question != "",
	})
	request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: notes})
	return request, earlier, err
}
