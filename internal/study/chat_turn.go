package study

import (
	"cmp"
	"context"
	"fmt"

	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/talk"
)

// turn is a chat while a message is being answered. Nothing is stored until it is over.
type turn struct {
	*Study
	chat
	caller op.Caller
	// messages are all of the chat's, with this turn's at the end.
	messages []message
	// writes go in the transaction that stores the turn.
	writes []func(*db.Tx) error
	// note is a line for the conversation memory, such as a checkpoint's mark.
	note        string
	sentToSolve bool
}

type chatOrder struct {
	Document string `json:"document,omitempty" doc:"The document to study. Without one, the question finds it."`
	Section  string `json:"section,omitempty" doc:"The id of one of its sections."`
	Text     string `json:"text,omitempty" limit:"message" doc:"A first question."`
}

type chatTurn struct {
	chatID
	Text     string `json:"text,omitempty" limit:"message"`
	OptionID string `json:"option_id,omitempty" doc:"In place of a text, the option picked at the open checkpoint."`
}

const longestTitle = 80

func (s *Study) startChat(ctx context.Context, caller op.Caller, in chatOrder) (Chat, error) {
	text := prose.Clean(in.Text)
	t := &turn{Study: s, caller: caller, chat: chat{learner: caller.ID}}
	t.ID, t.Document, t.Section, t.Title = db.NewID(), in.Document, in.Section, prose.Line(text, longestTitle)
	switch {
	case t.Document == "" && (text == "" || t.Section != ""):
		return Chat{}, op.Errorf(op.Invalid, "Ask a question, or choose a document.")
	case t.Document != "" && (text == "" || t.Section != ""):
		r, err := t.enter(ctx)
		if t.Title = r.title; err != nil {
			return Chat{}, err
		}
	}
	if text == "" {
		t.askIfNew("We're in **" + t.Title + "**.")
	} else if err := t.hear(ctx, text, ""); err != nil {
		return Chat{}, err
	}
	return t.commit(ctx)
}

func (s *Study) takeTurn(ctx context.Context, caller op.Caller, in chatTurn) (Chat, error) {
	t := &turn{Study: s, caller: caller}
	var err error
	switch t.chat, t.messages, err = s.loadChat(ctx, caller.ID, in.ID); {
	case err != nil:
	case prose.Clean(in.Text) == "" && in.OptionID == "":
		err = op.Errorf(op.Invalid, "Type a message first.")
	case t.version >= mostMessages:
		err = op.Errorf(op.Conflict, "This chat is full: the limit is %d messages. Start another.", mostMessages)
	default:
		err = t.hear(ctx, prose.Clean(in.Text), in.OptionID)
	}
	if err != nil {
		return Chat{}, err
	}
	return t.commit(ctx)
}

func (t *turn) commit(ctx context.Context) (Chat, error) {
	err := t.o.DB.Write(ctx, func(tx *db.Tx) error {
		err := t.storeTurn(ctx, tx, t.chat, t.messages[t.version:])
		for _, write := range append(t.writes, func(tx *db.Tx) error { return t.remember(ctx, tx) }) {
			if err == nil {
				err = write(tx)
			}
		}
		return err
	})
	if err != nil {
		return Chat{}, fmt.Errorf("store a chat's turn: %w", err)
	}
	return t.getChat(ctx, t.caller, chatID{t.ID})
}

func (t *turn) say(m message) {
	m.role = roleTutor
	t.messages = append(t.messages, m)
}

func (t *turn) hear(ctx context.Context, text, optionID string) error {
	if optionID != "" {
		return t.answer(ctx, "", optionID)
	}
	// An alert must not wait on the turn, which may lose a race.
	care, err := t.o.Safety.Check(ctx, t.caller, safety.Alert{Place: "study", Text: text})
	t.messages = append(t.messages, message{role: roleLearner, text: text, Care: care != ""})
	if care != "" || err != nil {
		if t.say(message{text: care, Care: true}); t.version == 0 && t.Section == "" {
			t.Title = "A chat"
		}
		return err
	}
	intent, term := t.state.Read(text, t.o.Limits)
	if t.state.Claimed = false; intent == talk.Question || intent == talk.Answer || intent == talk.Exercise {
		if heard, err := t.hearNews(ctx, text); heard || err != nil {
			return err
		}
	}
	return t.act(ctx, intent, text, term)
}

func (t *turn) act(ctx context.Context, intent talk.Intent, text, term string) error {
	switch intent {
	case talk.New, talk.Review:
		return t.begin(ctx, intent == talk.Review)
	case talk.Next:
		if t.state.Checkpoint = ""; t.state.Working() {
			t.state.At++
			return t.teach(ctx, false)
		}
		t.say(message{text: "That's fine. Ask me anything more."})
	case talk.Again:
		return t.teach(ctx, true)
	case talk.Confused:
		return t.confused(ctx)
	case talk.GotIt:
		return t.gotIt(ctx)
	case talk.Check:
		return t.check(ctx)
	case talk.Answer:
		return t.answer(ctx, text, "")
	case talk.Hint:
		t.say(message{text: "Look again at what I showed just above, with the page open. Then have a go, or skip this question: a skip counts neither way."})
	case talk.Exercise:
		t.sendToSolve(text)
	case talk.Teach, talk.Greeting:
		if intent == talk.Teach && t.Document != "" {
			t.askIfNew("Gladly.")
		} else {
			t.say(message{text: "Ask me anything about your books and notes, and I'll show you the page."})
		}
	default:
		return t.reply(ctx, asking{text: text, term: term})
	}
	return nil
}

func (t *turn) sendToSolve(exercise string) {
	t.sentToSolve = true
	t.say(message{text: "That's an exercise, so the answer is yours to find. Take it to Solve, and I'll lead you through it a step at a time.", Exercises: []string{exercise}})
}

func (t *turn) askIfNew(lead string) {
	t.state = talk.State{Asked: true, Subject: t.state.Subject, Concept: t.state.Concept, ConceptName: t.state.ConceptName}
	t.say(message{text: lead + " Is this new to you, or are you reviewing it?"})
}

// answer marks the open checkpoint. Its message then shows the mark, so the tutor only says what comes next.
func (t *turn) answer(ctx context.Context, text, optionID string) error {
	q, err := quiz.Load(ctx, t.o.DB, t.learner, t.state.Checkpoint)
	switch {
	case isGone(err) && optionID == "":
		t.state.Checkpoint = ""
		return t.reply(ctx, asking{text: text})
	case isGone(err):
		return op.Errorf(op.Conflict, "No question is waiting for an answer. Load the chat again.")
	case err != nil:
		return err
	}
	question, response, again := q.Questions[0], quiz.Response{OptionID: optionID}, ""
	if optionID == "" {
		response, again = question.Read(text, t.o.Limits)
	} else {
		t.messages = append(t.messages, message{role: roleLearner, text: question.Spell(optionID)})
	}
	if optionID == "" && question.Kind != quiz.Maths && response.OptionID == "" && !response.Right && talk.IsExercise(text, t.o.Limits) {
		t.sendToSolve(text)
		return nil
	}
	if again != "" {
		t.say(message{text: again})
		return nil
	}
	t.writes = append(t.writes, func(tx *db.Tx) error {
		_, _, err := quiz.Mark(ctx, tx, quiz.Answer{Learner: t.learner, QuizID: q.ID, QuestionID: question.ID, Response: response, At: t.o.Now()})
		return err
	})
	t.marked(question, response.Right || response.OptionID == question.Key)
	return nil
}

func (t *turn) marked(question quiz.Question, right bool) {
	t.state.Checkpoint, t.state.Missed, t.state.Claimed = "", !right, false
	text, next := "That's right.", " Shall we go on?"
	if t.note = "A checkpoint on " + cmp.Or(question.Topic, "this section") + " was answered "; right {
		t.state.Right, t.note = t.state.Right+1, t.note+"rightly."
	} else {
		t.state.Wrong, t.note = t.state.Wrong+1, t.note+"wrongly."
		text, next = "Not quite. Read why, just above.", " Shall I explain it again, or go on?"
	}
	if !t.state.Working() {
		next = " Ask me anything more."
	}
	t.say(message{text: text + next})
}
