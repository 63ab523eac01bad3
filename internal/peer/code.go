package peer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/peer/mind"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

type edit struct {
	ID
	Code     string `json:"code" maxLength:"20000"`
	Scratch  string `json:"scratch" maxLength:"20000"`
	Revision int    `json:"revision" doc:"The one that was edited."`
}

// Saved is where a save left the learner's code.
type Saved struct {
	Revision int `json:"revision"`
}

func (t *Teach) saveCode(ctx context.Context, caller op.Caller, in edit) (Saved, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err != nil {
		return Saved{}, err
	}
	err = t.change(ctx, s, func(*db.Tx) error {
		if in.Code == s.Code && in.Scratch == s.Scratch { // as when a save is sent twice
			return nil
		}
		if in.Revision != s.Revision {
			return op.Errorf(op.Conflict, "This code has been changed somewhere else, perhaps in another tab.")
		}
		if in.Code != s.Code {
			s.LearnerMarks = nil
			s.log(Event{Kind: edited, Facts: Facts{Program: belief.Learner, Code: in.Code}})
		}
		if in.Scratch != s.Scratch {
			s.log(Event{Kind: edited, Facts: Facts{Program: belief.Scratch, Code: in.Scratch}})
		}
		s.Code, s.Scratch, s.Revision = in.Code, in.Scratch, s.Revision+1
		return nil
	})
	return Saved{s.Revision}, err
}

type newRun struct {
	ID
	belief.Run
}

// Recorded names a run, so that it can be attached to a message.
type Recorded struct {
	Run int `json:"run"`
}

var errPeerChanged = op.Errorf(op.Conflict, "Pip's code has changed since then. Run it again.")

func (t *Teach) recordRun(ctx context.Context, caller op.Caller, in newRun) (Recorded, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err != nil {
		return Recorded{}, err
	}
	in.Result = clipped(in.Result)
	for i, input := range in.Inputs {
		in.Inputs[i] = fmt.Sprintf("%.200s", input)
	}
	err = t.change(ctx, s, func(*db.Tx) error {
		s.log(Event{Kind: ran, Facts: Facts{Run: &in.Run}})
		return nil
	})
	return Recorded{s.events}, err
}

// clipped keeps as much of a result as is worth storing.
func clipped(r exercise.Result) exercise.Result {
	const most = 2000
	return exercise.Result{Output: fmt.Sprintf("%.*s", most, r.Output), Error: fmt.Sprintf("%.*s", most, r.Error), End: r.End}
}

// Mark is how a program did on one test. It never says what was expected.
type Mark struct {
	Failure         string `json:"failure,omitempty" yaml:"failure,omitempty" doc:"Absent if it passed."`
	exercise.Result `yaml:",inline"`
}

func allPass(marks []Mark) bool {
	return len(marks) > 0 && !slices.ContainsFunc(marks, func(m Mark) bool { return m.Failure != "" })
}

func (s *session) bothPass() bool { return allPass(s.LearnerMarks) && allPass(s.PeerMarks) }

type evaluation struct {
	ID
	Program string            `json:"program" enum:"learner,peer"`
	Code    string            `json:"code" maxLength:"20000" doc:"What was run. It must be that program as it is saved."`
	Results []exercise.Result `json:"results" doc:"One for each of the exercise's cases."`
}

func (s *session) checkCount(results ...[]exercise.Result) error {
	if slices.ContainsFunc(results, func(of []exercise.Result) bool { return len(of) != len(s.exercise.Tests) }) {
		return op.Errorf(op.Invalid, "Send one result for each of the %d tests.", len(s.exercise.Tests))
	}
	return nil
}

func (t *Teach) evaluate(ctx context.Context, caller op.Caller, in evaluation) (Standing, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err == nil {
		err = s.checkCount(in.Results)
	}
	if err != nil {
		return Standing{}, err
	}
	var marks []Mark
	for i, test := range s.exercise.Tests {
		marks = append(marks, Mark{test.Failure(in.Results[i]), clipped(in.Results[i])})
	}
	err = t.change(ctx, s, func(tx *db.Tx) (err error) {
		switch {
		case in.Program == belief.Peer && in.Code != s.Peer.Code:
			return errPeerChanged
		case in.Program == belief.Peer:
			s.PeerMarks = marks
		case in.Code != s.Code:
			return op.Errorf(op.Conflict, "Your code has changed since then. Test it again.")
		default:
			s.LearnerMarks = marks
			err = t.rememberProgram(ctx, tx, s)
		}
		s.log(Event{Kind: evaluated, Facts: Facts{Program: in.Program, Code: in.Code, Marks: marks}})
		t.finish(s)
		return err
	})
	if err != nil {
		return Standing{}, err
	}
	return t.standing(ctx, s)
}

// finish completes a session once both programs pass. The peer's cannot while it has a misconception, whatever a browser says,
// nor before it has been taught anything, whatever a model wrote.
func (t *Teach) finish(s *session) {
	if s.completedAt.IsZero() && s.bothPass() && len(s.Peer.Beliefs.Held(s.exercise)) == 0 && s.Peer.Beliefs.Version > 1 {
		s.completedAt = t.o.Now()
		s.log(Event{Kind: completed})
	}
}

type draftCheck struct {
	ID
	Draft        string            `json:"draft" maxLength:"20000" doc:"What was run."`
	DraftResults []exercise.Result `json:"draft_results" doc:"One for each of the exercise's cases."`
	CodeResults  []exercise.Result `json:"code_results" doc:"The same for peer_code."`
}

// checkDraft takes a model's program only if it does just what the authored one does, wrong answers and all.
func (t *Teach) checkDraft(ctx context.Context, caller op.Caller, in draftCheck) (Standing, error) {
	s, err := t.open(ctx, caller.ID, in.Session)
	if err == nil {
		err = s.checkCount(in.DraftResults, in.CodeResults)
	}
	if err != nil {
		return Standing{}, err
	}
	err = t.change(ctx, s, func(tx *db.Tx) error {
		if s.Peer.Draft == "" || s.Peer.Draft != in.Draft { // another tab was first
			return nil
		}
		drafts, err := readEvents(ctx, tx, s.id, `kind = $2`, drafted)
		if err != nil || len(drafts) == 0 {
			return cmp.Or(err, errPeerChanged)
		}
		e := drafts[len(drafts)-1]
		e.Kind, e.Before, s.Peer.Draft = settled, s.Peer.Code, ""
		if slices.EqualFunc(in.DraftResults, in.CodeResults, exercise.Result.Same) {
			s.Peer.Code, s.PeerMarks = in.Draft, nil
		} else {
			e.Mode, e.Code, e.Rejected, e.Why = mind.Fallback, s.Peer.Code, in.Draft, "it does not do what the peer's beliefs lead to"
		}
		s.log(e)
		return nil
	})
	if err != nil {
		return Standing{}, err
	}
	return t.standing(ctx, s)
}
