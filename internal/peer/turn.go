package peer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"meno/internal/account"
	"meno/internal/library/prose"
	"meno/internal/peer/belief"
	"meno/internal/peer/mind"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

type telling struct {
	ID
	Text string `json:"text,omitempty" limit:"message" doc:"It may be left out if a run is attached."`
	Run  int    `json:"run,omitempty" minimum:"1" doc:"A run to attach as evidence, from record_run."`
	Test int    `json:"test,omitempty" minimum:"1" doc:"Or the number, from 1, of a test that the peer's code has been evaluated on."`
}

var errRaced = op.Errorf(op.Conflict, "Pip was still answering something else. Please send that again.")

func (t *Teach) tell(ctx context.Context, caller op.Caller, in telling) (Standing, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err != nil {
		return Standing{}, err
	}
	said := Facts{Text: prose.Clean(in.Text)}
	if said.Run, err = t.attachment(ctx, s, in); err != nil {
		return Standing{}, err
	}
	if said.Text == "" && said.Run == nil {
		return Standing{}, op.Errorf(op.Invalid, "Write something to Pip, or attach a run.")
	}
	if concern := t.o.Safety.Screen(ctx, caller, said.Text); concern != "" {
		return t.care(ctx, s, safety.Alert{Learner: s.owner, Concern: concern, Place: "teach", SourceID: s.id, Text: said.Text})
	}
	return t.play(ctx, caller, s, said, func(turn mind.Turn) (mind.Outcome, error) {
		return mind.Hear(ctx, turn, belief.Read(said.Text, said.Run))
	})
}

func (t *Teach) attachment(ctx context.Context, s *session, in telling) (*belief.Run, error) {
	switch {
	case in.Test > len(s.PeerMarks):
		return nil, op.Errorf(op.Conflict, "Pip's code has changed since that test. Test it again.")
	case in.Test > 0:
		return &belief.Run{Program: belief.Peer, Code: s.Peer.Code, Inputs: s.exercise.Tests[in.Test-1].Inputs, Result: s.PeerMarks[in.Test-1].Result}, nil
	case in.Run == 0:
		return nil, nil
	}
	runs, err := readEvents(ctx, t.o.DB, s.id, `kind = $2 AND number = $3`, ran, in.Run)
	if err != nil || len(runs) == 0 {
		return nil, cmp.Or(err, op.Errorf(op.Invalid, "That run isn't part of this work. Run the code again."))
	}
	if run := runs[0].Run; run.Program == belief.Peer && run.Code != s.Peer.Code {
		return nil, errPeerChanged
	}
	return runs[0].Run, nil
}

// care keeps the learner's words in the alert alone, so that they reach no model, log or export.
func (t *Teach) care(ctx context.Context, s *session, alert safety.Alert) (Standing, error) {
	if err := t.o.DB.Write(db.WithoutRider(ctx), func(tx *db.Tx) error { return t.o.Safety.Raise(ctx, tx, alert) }); err != nil {
		return Standing{}, err
	}
	err := t.change(ctx, s, func(*db.Tx) error {
		s.Peer.Draft = ""
		s.log(Event{Kind: cared, Mode: mind.BuiltIn, Facts: Facts{Text: t.o.Safety.Reply(alert.Concern)}})
		return nil
	})
	if err != nil {
		return Standing{}, err
	}
	return t.standing(ctx, s)
}

type choice struct {
	ID
	Belief int `json:"belief" minimum:"1" doc:"The belief's id."`
	Reason int `json:"reason,omitempty" minimum:"1" doc:"Which of the offer's reasons, from 1. Leave it out to ask for them."`
}

var errNoOffer = op.Errorf(op.Conflict, "Try to explain it to Pip in your own words first.")

func (t *Teach) choose(ctx context.Context, caller op.Caller, in choice) (Standing, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err != nil {
		return Standing{}, err
	}
	if in.Reason == 0 {
		pointed := s.Peer.Beliefs.Find(in.Belief)
		if !s.Peer.MayPoint || pointed.ID == 0 {
			return Standing{}, errNoOffer
		}
		return t.play(ctx, caller, s, Facts{Text: "I mean this belief: " + pointed.Text}, func(turn mind.Turn) (mind.Outcome, error) { return mind.Point(ctx, turn, in.Belief) })
	}
	reasons := s.Peer.Reasons(s.exercise, s.id)
	if in.Belief != s.Peer.Offer || in.Reason > len(reasons) {
		return Standing{}, errNoOffer
	}
	reason := reasons[in.Reason-1]
	return t.play(ctx, caller, s, Facts{Text: reason}, func(turn mind.Turn) (mind.Outcome, error) { return mind.Choose(ctx, turn, reason) })
}

// play takes the peer's turn outside any transaction, and then commits all of it, unless another turn was first.
func (t *Teach) play(ctx context.Context, caller op.Caller, s *session, said Facts, answer func(mind.Turn) (mind.Outcome, error)) (Standing, error) {
	turn, err := t.turnOf(ctx, caller, s)
	if err != nil {
		return Standing{}, err
	}
	out, err := answer(turn)
	if err != nil {
		return Standing{}, t.pause(ctx, s, said, err)
	}
	err = t.change(ctx, s, func(tx *db.Tx) error {
		if s.Peer.Turns != turn.Turns {
			return errRaced
		}
		s.logTurn(said, out)
		if out.Code != s.Peer.Code {
			s.PeerMarks = nil
		}
		s.Peer = out.State
		t.finish(s)
		return t.rememberTeaching(ctx, tx, s, turn.Beliefs, out.Finding)
	})
	if err != nil {
		return Standing{}, err
	}
	return t.standing(ctx, s)
}

func (t *Teach) turnOf(ctx context.Context, caller op.Caller, s *session) (mind.Turn, error) {
	switch {
	case !s.latest:
		return mind.Turn{}, errSuperseded
	case s.events >= mostEvents:
		return mind.Turn{}, errLogFull
	}
	messages, err := t.messages(ctx, s)
	level, levelErr := account.LevelOf(ctx, t.o.DB, s.owner)
	turn := mind.Turn{Exercise: s.exercise, State: s.Peer, LearnerCode: s.Code + "\n" + s.Scratch, Model: t.o.Model, Prompts: t.o.Prompts, For: account.Spender(caller), Manner: level.Manner()}
	if s.condition.Mode == mind.ByPinned {
		turn.Pinned = s.condition.Model
	}
	for _, m := range slices.DeleteFunc(messages, func(m Message) bool { return m.Role == "care" }) {
		turn.History = append(turn.History, mind.Line{ByPeer: m.Role == "peer", Text: m.Text})
	}
	return turn, cmp.Or(err, levelErr)
}

// pause logs a turn that could not be played, and says why. Nothing of the peer has changed.
func (t *Teach) pause(ctx context.Context, s *session, said Facts, cause error) error {
	if ctx.Err() != nil {
		return cause
	}
	if errors.Is(cause, mind.ErrNeedsModel) {
		return errNeedsModel
	}
	err := t.change(db.WithoutRider(ctx), s, func(*db.Tx) error {
		s.log(Event{Kind: paused, Facts: said, Notes: Notes{Why: cause.Error()}})
		return nil
	})
	why := "This exercise needs it to play Pip."
	if s.condition.Mode == mind.ByPinned {
		why = "Your class's study uses only that model, so Pip has paused."
	}
	return cmp.Or(err, op.Errorf(op.Unavailable, "%s %s Your work is safe. Send that again in a while.", llm.Excuse(cause), why))
}

// logTurn is called while the session still has the peer's old state.
func (s *session) logTurn(said Facts, out mind.Outcome) {
	s.log(Event{Kind: told, Facts: said})
	s.log(Event{Kind: judged, Notes: Notes{Finding: &out.Finding}}.from(out.Judged))
	if out.Changed.ID != 0 {
		s.log(Event{Kind: taught, Mode: out.Judged.Mode, Model: out.Judged.Model, PromptHash: out.Judged.PromptHash, Facts: Facts{Beliefs: &out.Beliefs}})
	}
	if d := out.CodeDirective; d.Text != "" {
		s.log(Event{Kind: directed, Notes: Notes{Writer: "code", Directive: d.Text}}.from(d.Origin))
	}
	if d := out.ChatDirective; d.Text != "" {
		s.log(Event{Kind: directed, Notes: Notes{Writer: "chat", Directive: d.Text}}.from(d.Origin))
	}
	code := Event{Kind: coded, Facts: Facts{Program: belief.Peer, Before: s.Peer.Code, Code: out.Code}}
	switch {
	case out.Draft != "":
		s.log(code.from(mind.Origin{Mode: mind.BuiltIn}))
		s.log(Event{Kind: drafted, Facts: Facts{Program: belief.Peer, Code: out.Draft}}.from(out.Written))
	case out.Written.Mode != "":
		s.log(code.from(out.Written))
	}
	reply := Event{Kind: replied, Facts: Facts{Text: out.Reply.Text}}.from(out.Reply.Origin)
	if out.Failure != nil {
		reply.Excuse = llm.Excuse(out.Failure)
	}
	s.log(reply)
}
