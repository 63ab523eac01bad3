package tutor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"meno/internal/account"
	"meno/internal/guard"
	"meno/internal/maths/solve"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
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

// The model is sent the recent messages. The guard looks further back, for an answer given a piece at a time.
const (
	recentMessages  = 7
	guardedMessages = 48
)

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
	history, err := t.store.messages(ctx, played.problem, played.said.seq-guardedMessages)
	if err != nil {
		return reply, "failed", err
	}
	history = slices.DeleteFunc(history, func(m message) bool { return m.seq >= played.said.seq || m.care })
	request, err := t.request(ctx, caller, played, history[max(0, len(history)-recentMessages):])
	if err != nil {
		return reply, "failed", err
	}
	answer, err := t.model.Complete(ctx, request)
	if err != nil {
		return reply, "failed", err
	}
	reply, outcome = played.reply, "shown"
	var held heldReply
	if text, objection := played.lesson.Vet(played.move, answer.Text, forGuard(history)...); objection == "" {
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

// forGuard is the recent conversation, and before that whatever a model worded.
func forGuard(history []message) []guard.Message {
	var kept []guard.Message
	for i, m := range history {
		if i >= len(history)-recentMessages || m.role == roleTutor && m.model != "" {
			kept = append(kept, guard.Message{Role: m.role, Text: m.text})
		}
	}
	return kept
}

// request tells the model the verdict and the engine's draft. It is never told the answer.
func (t *Tutor) request(ctx context.Context, caller op.Caller, played turn, history []message) (request llm.Request, err error) {
	// At a server's usual temperature, a small model wanders from the draft.
	const maxTokens, temperature = 300, 0.3
	request = llm.Request{For: account.Spender(caller), Purpose: "turn", MaxTokens: maxTokens, Temperature: new(temperature)}
	level, err := account.LevelOf(ctx, t.store, caller.ID)
	if err != nil {
		return request, err
	}
	for _, m := range history {
		switch {
		case m.role == roleTutor:
			request.Messages = append(request.Messages, llm.Message{Role: llm.Assistant, Text: m.text})
		case m.verdict != string(solve.Unknown): // the model would judge a guess that the engine would not
			request.Messages = append(request.Messages, llm.Message{Role: llm.User, Text: m.text})
		}
	}
	move, mark := played.move, marks[played.move.Verdict]
	if move.OffTopic {
		mark = offTopic
	}
	// A hint is shown in the engine's own words, so the model is not given it to repeat.
	draft := strings.Join(strings.Fields(strings.Replace(move.Reply, move.HintText, "", 1)), " ")
	return t.prompts.Fill("tutor_turn", prompt.Values{
		"problem": played.problem.text, "said": played.said.text, "line": t.showStanding(played.problem.state).Line,
		"mark": mark, "draft": draft, "solved": prompt.Flag(move.Question == ""), "manner": level.Manner(),
	}).In(request), nil
}
