package peer

import (
	"context"
	"slices"

	"meno/internal/peer/belief"
	"meno/internal/platform/op"
)

// Session is a learner's work on an exercise, as they see it.
type Session struct {
	Standing
	Exercise Statement `json:"exercise" doc:"The version that the work began with."`
	Code     string    `json:"code"`
	Scratch  string    `json:"scratch" doc:"A page for experiments, which is never evaluated."`
	Revision int       `json:"revision" doc:"For save_code."`
}

// Standing is the part of a session that the peer's turns and the tests change.
type Standing struct {
	ID       string `json:"id"`
	Events   int    `json:"events" doc:"The length of its log, which tells the newer of two copies."`
	Latest   bool   `json:"latest" doc:"If not, the exercise has been started again, and this can only be read."`
	Complete bool   `json:"complete" doc:"Both programs have passed every test."`
	// Unconvinced is for an exercise whose tests miss a misconception, or for results that were made up.
	Unconvinced  bool        `json:"unconvinced,omitempty" doc:"Both programs pass, but the peer still believes something wrong."`
	Beliefs      belief.List `json:"beliefs"`
	PeerCode     string      `json:"peer_code"`
	Draft        string      `json:"draft,omitempty" doc:"A model's rewriting of peer_code, for check_draft."`
	Messages     []Message   `json:"messages"`
	Offer        *Offer      `json:"offer,omitempty"`
	MayPoint     bool        `json:"may_point" doc:"choose_reason may be asked for the reasons against any belief."`
	LearnerMarks []Mark      `json:"learner_marks" doc:"Empty until the code as it stands has been evaluated."`
	PeerMarks    []Mark      `json:"peer_marks"`
}

// Offer is choose-the-reason.
type Offer struct {
	Belief  int      `json:"belief"`
	Reasons []string `json:"reasons" doc:"One of them says why the belief is wrong."`
}

// Message is a line of the chat.
type Message struct {
	Number  int            `json:"number"`
	Role    string         `json:"role" enum:"learner,peer,care"`
	Text    string         `json:"text"`
	Run     *belief.Run    `json:"run,omitempty" doc:"What the learner attached."`
	ByModel bool           `json:"by_model,omitempty"`
	Excuse  string         `json:"excuse,omitempty" doc:"Why a model that is connected did not write it."`
	Learned *belief.Belief `json:"learned,omitempty"`
	Change  *Change        `json:"change,omitempty"`
}

// Change is what a turn did to the peer's code.
type Change struct {
	Before  string `json:"before"`
	After   string `json:"after"`
	ByModel bool   `json:"by_model,omitempty"`
}

// ID names a session in a path.
type ID struct {
	Session string `path:"id" doc:"The session's id, from start_exercise."`
}

func (t *Teach) get(ctx context.Context, caller op.Caller, in ID) (Session, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err != nil {
		return Session{}, err
	}
	return t.view(ctx, s)
}

func (t *Teach) view(ctx context.Context, s *session) (Session, error) {
	standing, err := t.standing(ctx, s)
	return Session{standing, statementOf(s.exerciseID, s.exercise), s.Code, s.Scratch, s.Revision}, err
}

func (t *Teach) standing(ctx context.Context, s *session) (Standing, error) {
	messages, err := t.messages(ctx, s)
	v := Standing{
		ID: s.id, Events: s.events, Latest: s.latest, Complete: !s.completedAt.IsZero(), Unconvinced: s.bothPass() && s.completedAt.IsZero(),
		Beliefs: s.Peer.Beliefs, PeerCode: s.Peer.Code, Draft: s.Peer.Draft, Messages: messages, MayPoint: s.Peer.MayPoint,
		LearnerMarks: s.LearnerMarks, PeerMarks: s.PeerMarks,
	}
	if reasons := s.Peer.Reasons(s.exercise, s.id); reasons != nil {
		v.Offer = &Offer{s.Peer.Offer, reasons}
	}
	return v, err
}

// messages tells the chat from the log, as far as s was read.
// A belief and its code are logged before the reply that speaks of them, and a draft is settled after it.
func (t *Teach) messages(ctx context.Context, s *session) (messages []Message, err error) {
	events, err := readEvents(ctx, t.o.DB, s.id, `number <= $2 AND kind IN ($3, $4, $5, $6, $7, $8)`, s.events, told, taught, coded, settled, replied, cared)
	var next Message
	for _, e := range events {
		switch e.Kind {
		case told:
			messages = append(messages, Message{Number: e.Number, Role: "learner", Text: e.Text, Run: e.Run})
		case cared:
			messages = append(messages, Message{Number: e.Number, Role: "care", Text: e.Text})
		case taught:
			next.Learned = &e.Beliefs.Beliefs[slices.IndexFunc(e.Beliefs.Beliefs, func(b belief.Belief) bool { return b.Taught == e.Beliefs.Version })]
		case coded:
			next.rewrite(e)
		case settled:
			messages[len(messages)-1].rewrite(e)
		case replied:
			next.Number, next.Role, next.Text, next.ByModel, next.Excuse = e.Number, "peer", e.Text, e.byModel(), e.Excuse
			messages, next = append(messages, next), Message{}
		}
	}
	return messages, err
}

func (m *Message) rewrite(e Event) {
	if e.Code == e.Before {
		return
	}
	if m.Change == nil {
		m.Change = &Change{Before: e.Before}
	}
	m.Change.After, m.Change.ByModel = e.Code, e.byModel()
}
