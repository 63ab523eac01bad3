package tutor

import (
	"cmp"
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/account"
	"meno/internal/guard"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// afterwards plays a turn on a problem that is over. While its check is open the
// learner may ask about it. Nothing that they say here is taken as an answer.
func (t *Tutor) afterwards(ctx context.Context, caller op.Caller, p problem, text, photoID string) (Turn, error) {
	c, err := readCheck(ctx, t.store, p)
	if err != nil {
		return Turn{}, err
	}
	at := c.stage(t.now())
	if !p.hasCheck() || at != stageWriting && at != stageQuiz && at != stageTransfer {
		return Turn{}, op.Errorf(op.Conflict, "There is nothing more to do on this problem. Start a new one.")
	}
	// The model cannot be led to an open key by a message that it never sees.
	isAboutAnswers := isLikeAnAnswer(text) || recap.Touches(text, c.quiz.Open(), t.limits)
	h := t.help(p, c)
	said := message{role: roleLearner, text: text, createdAt: t.now(), verdict: string(solve.Talk), photoID: photoID}
	reply := message{role: roleTutor, text: asideReply(at, text, h.notes), createdAt: said.createdAt}
	err = t.store.Write(ctx, func(tx *db.Tx) error {
		if err := appendMessages(ctx, tx, p, &said, &reply); err != nil {
			return err
		}
		return tiePhoto(ctx, tx, p, said)
	})
	if err != nil {
		return Turn{}, err
	}
	t.verdicts.WithLabelValues(said.verdict).Inc()
	op.Emit(ctx, verdictEvent, Marked{Verdict: said.verdict, Message: t.showMessage(said), Standing: t.showStanding(p.state)})
	if t.model.Connected() && !isAboutAnswers && at != stageWriting && !recap.BringsNumbers(text, h.known(), t.limits) {
		reply = t.wordAside(ctx, caller, p, c, text, h, reply)
	}
	return t.showTurn(p, said, reply), nil
}

// isLikeAnAnswer finds "b", "2" and "x = 4".
func isLikeAnAnswer(text string) bool {
	const longestLabel = 1
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if utf8.RuneCountInString(word) > longestLabel {
			return false
		}
	}
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// asideReply is the engine's own. It helps only with what is finished.
func asideReply(at stage, text, notes string) string {
	switch {
	case at == stageTransfer && isLikeAnAnswer(text):
		return "I haven't counted that. To give your answer, write it in the answer box of the problem that you are trying on your own."
	case at == stageTransfer:
		return "The new problem is one to try by yourself. Afterwards we can work through it together.\n" + notes
	case isLikeAnAnswer(text):
		return "I haven't counted that. To answer the question, pick one of its options."
	default:
		return "The quiz question is one to try by yourself. Your best try is fine, and I'll explain it afterwards.\n" + notes
	}
}

// wordAside has a model answer a question about what is finished. It is told nothing that is still
// open, and on any failure or objection the engine's reply, which is already stored, stands.
func (t *Tutor) wordAside(ctx context.Context, caller op.Caller, p problem, c check, text string, h help, own message) message {
	const maxTokens = 300
	level, err := account.LevelOf(ctx, t.store, caller.ID)
	var answer llm.Reply
	if err == nil {
		asked := t.prompts.Fill("quiz_aside", prompt.Values{"said": text, "problem": h.problem, "known": strings.TrimSpace(h.notes), "manner": level.Manner()})
		answer, err = t.model.Complete(ctx, asked.In(llm.Request{For: account.Spender(caller), Purpose: "aside", MaxTokens: maxTokens}))
	}
	reply, outcome, stored := own, "shown", false
	if err == nil {
		var held heldReply
		worded := strings.TrimSpace(strings.ReplaceAll(lesson.Printable(answer.Text), "**", ""))
		if objection := t.objectionToAside(worded, h.known(), c); objection == "" {
			reply.text, reply.model = worded, cmp.Or(answer.Model, t.model.Model())
		} else {
			held, outcome = heldReply{worded, objection}, "held"
		}
		stored, err = t.store.reword(ctx, p, reply, held)
	}
	if !stored {
		t.log.DebugContext(ctx, "the engine's wording stands", "error", err)
		reply, outcome = own, "failed"
	}
	t.wordings.WithLabelValues(outcome).Inc()
	return reply
}

func (t *Tutor) objectionToAside(reply, known string, c check) string {
	const longest = 800
	switch {
	case !strings.ContainsFunc(reply, unicode.IsLetter):
		return "empty"
	case utf8.RuneCountInString(reply) > longest:
		return "too long"
	case recap.BringsNumbers(reply, known, t.limits):
		return "brings numbers of its own"
	case recap.Touches(reply, c.quiz.Open(), t.limits):
		return "bears on an open question"
	case c.hasTransfer() && c.transfer.status == transferOpen:
		return guard.New(guard.Lesson{Problem: c.transfer.text, Answer: c.transfer.answer(), Limits: t.limits}).Check(reply).Reason
	default:
		return ""
	}
}
