package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"meno/internal/peer/belief"
	"meno/internal/peer/mind"
	"meno/internal/platform/db"
)

// The kinds of event. They are stored.
const (
	started    = "start"
	edited     = "edit"
	ran        = "run"
	evaluated  = "evaluation"
	told       = "message"
	judged     = "judgement"
	taught     = "belief"
	directed   = "directive"
	coded      = "code"
	drafted    = "draft" // a model's program that waits for a run
	settled    = "draft_checked"
	replied    = "reply"
	paused     = "pause"
	cared      = "care" // the fixed reply to signs of harm. Only the alert goes to an adult
	completed  = "complete"
	superseded = "start_again"
)

// Event is a line of a session's log.
type Event struct {
	Number     int       `json:"number" yaml:"number"`
	At         time.Time `json:"at" yaml:"at"`
	Kind       string    `json:"kind" yaml:"kind" enum:"start,edit,run,evaluation,message,judgement,belief,directive,code,draft,draft_checked,reply,pause,complete,start_again"`
	Mode       string    `json:"mode" yaml:"mode" enum:"built_in,model,pinned,fallback"`
	Model      string    `json:"model,omitempty" yaml:"model,omitempty"`
	PromptHash string    `json:"prompt_hash,omitempty" yaml:"prompt_hash,omitempty"`
	Facts      `yaml:",inline"`
	Notes      `yaml:",inline"`
}

// Facts are the part of an event that its learner has seen.
type Facts struct {
	Text    string `json:"text,omitempty" yaml:"text,omitempty"`
	Program string `json:"program,omitempty" yaml:"program,omitempty" enum:"learner,peer,scratch"`
	// Before is the peer's code before it became Code.
	Before string `json:"before,omitempty" yaml:"before,omitempty"`
	Code   string `json:"code,omitempty" yaml:"code,omitempty"`
	// Run is one that was made, or that a message has attached.
	Run     *belief.Run  `json:"run,omitempty" yaml:"run,omitempty"`
	Marks   []Mark       `json:"marks,omitempty" yaml:"marks,omitempty"`
	Beliefs *belief.List `json:"beliefs,omitempty" yaml:"beliefs,omitempty"`
	// Excuse says why a model that is connected did not write a reply.
	Excuse string `json:"excuse,omitempty" yaml:"excuse,omitempty"`
}

// Notes are the peer's workings, which only a teacher sees.
type Notes struct {
	Finding *belief.Finding `json:"finding,omitempty" yaml:"finding,omitempty"`
	// Writer is whom a Directive is for.
	Writer    string `json:"writer,omitempty" yaml:"writer,omitempty" enum:"code,chat"`
	Directive string `json:"directive,omitempty" yaml:"directive,omitempty"`
	Rejected  string `json:"rejected,omitempty" yaml:"rejected,omitempty" doc:"A model's work that was turned down."`
	Why       string `json:"why,omitempty" yaml:"why,omitempty" doc:"The reason for that, or for a fallback."`
}

// from says how an event came about.
func (e Event) from(origin mind.Origin) Event {
	e.Mode, e.Model, e.PromptHash, e.Rejected, e.Why = origin.Mode, origin.Model, origin.PromptHash, origin.Rejected, origin.Why
	return e
}

// byModel reports whether a model made what the event holds.
func (e Event) byModel() bool { return e.Mode == mind.ByModel || e.Mode == mind.ByPinned }

func insertEvents(ctx context.Context, tx *db.Tx, sessionID string, events []Event) error {
	var rows [][]any
	for _, e := range events {
		facts, factsErr := json.Marshal(e.Facts)
		notes, notesErr := json.Marshal(e.Notes)
		if err := cmp.Or(factsErr, notesErr); err != nil {
			return err
		}
		rows = append(rows, []any{sessionID, e.Number, e.Kind, e.Mode, e.Model, e.PromptHash, string(facts), string(notes), e.At})
	}
	return tx.Insert(ctx, "peer_events (session_id, number, kind, mode, model, prompt_hash, facts, notes, created_at)", rows)
}

// readEvents reads, in order, the events of a session that meet a condition, whose arguments start at $2.
func readEvents(ctx context.Context, from db.Reader, sessionID, condition string, args ...any) ([]Event, error) {
	return db.All(ctx, from, func(row db.Row) (e Event, err error) {
		var facts, notes []byte
		if err := row.Scan(&e.Number, &e.Kind, &e.Mode, &e.Model, &e.PromptHash, &facts, &notes, &e.At); err != nil {
			return e, err
		}
		return e, cmp.Or(json.Unmarshal(facts, &e.Facts), json.Unmarshal(notes, &e.Notes))
	}, `SELECT number, kind, mode, model, prompt_hash, facts, notes, created_at FROM peer_events WHERE session_id = $1 AND `+condition+` ORDER BY number`,
		append([]any{sessionID}, args...)...)
}
