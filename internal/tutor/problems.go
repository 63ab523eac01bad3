package tutor

import (
	"cmp"
	"context"
	"strings"

	"meno/internal/account"
	"meno/internal/maths/expr"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/key"
	"meno/internal/tutor/photo"
)

type problemText struct {
	Text   string `json:"text" limit:"message" doc:"The problem, in plain text, Unicode or $LaTeX$." example:"Solve 2x + 5 = 13"`
	Answer string `json:"answer,omitempty" limit:"message" doc:"A teacher's key, for a problem beyond the engine. It is never sent back. See may_set_keys in get_status."`
	Steps  string `json:"steps,omitempty" limit:"message" doc:"The key's steps, one to a line: a calculation, maybe with a question before it."`

	PhotoID     string `json:"photo_id,omitempty" doc:"The photo from upload_photo that the text was read from."`
	PhotoEdited bool   `json:"photo_edited,omitempty" doc:"The learner changed that text, so no later reading may replace it."`
}

type problemID struct {
	ID string `path:"id" doc:"The problem's id."`
}

type draft struct {
	Text string `json:"text" limit:"message" doc:"What has been typed so far." example:"3/4 + x^2"`
}

func (t *Tutor) createProblem(ctx context.Context, caller op.Caller, in problemText) (Problem, error) {
	text := strings.TrimSpace(in.Text)
	if text == "" {
		return Problem{}, op.Errorf(op.Invalid, "Type a problem first.")
	}
	said := strings.TrimSpace(text + "\n" + in.Steps + "\n" + in.Answer)
	if concern := t.safety.Screen(ctx, caller, said); concern != "" {
		return t.careForNew(ctx, caller.ID, said, concern)
	}
	if err := t.paused(ctx, caller.ID); err != nil {
		return Problem{}, err
	}
	given, err := t.givenKey(caller, in)
	if err != nil {
		return Problem{}, err
	}
	confirmed := photo.Confirmation{ID: in.PhotoID, Text: text, Edited: in.PhotoEdited || given != nil}
	if err := t.photos.Check(ctx, caller.ID, confirmed); err != nil {
		return Problem{}, err
	}
	a, err := t.admit(ctx, askerOf(caller), text, given)
	if err != nil {
		return Problem{}, err
	}
	p, opening := t.newProblem(caller.ID, a)
	return t.startConfirmed(ctx, caller, p, opening, confirmed)
}

// givenKey reads the key that came with a problem, or gives nil if none did.
func (t *Tutor) givenKey(caller op.Caller, in problemText) (*key.Key, error) {
	if strings.TrimSpace(in.Answer+in.Steps) == "" {
		return nil, nil
	}
	if !account.MaySetKeys(caller) {
		return nil, op.Errorf(op.Forbidden, "An answer key can be set only by a teacher, or by a guest on the computer that Meno runs on.")
	}
	return t.teachersKey(in.Text, in.Answer, in.Steps)
}

func (t *Tutor) teachersKey(text, answer, steps string) (*key.Key, error) {
	k, err := key.FromTeacher(text, answer, strings.Split(steps, "\n"), t.limits)
	if err != nil {
		return nil, op.Errorf(op.Invalid, "That key can't be used: %v.", err)
	}
	return k, nil
}

// start stores a problem that has just been opened, together with whatever ties it to another record.
func (t *Tutor) start(ctx context.Context, p problem, opening message, ties ...Tie) (Problem, error) {
	if err := t.paused(ctx, p.owner); err != nil {
		return Problem{}, err
	}
	err := t.store.Write(ctx, func(tx *db.Tx) error {
		err := insertProblem(ctx, tx, p, opening)
		for _, tie := range ties {
			err = cmp.Or(err, tie(tx, p.id))
		}
		return err
	})
	if err != nil {
		return Problem{}, err
	}
	return t.showProblem(p, []message{opening}), nil
}

func (t *Tutor) getProblem(ctx context.Context, caller op.Caller, in problemID) (Problem, error) {
	return t.Problem(ctx, caller.ID, in.ID)
}

// Problem reads one of a learner's problems as they see it.
func (t *Tutor) Problem(ctx context.Context, owner, id string) (Problem, error) {
	// The photos are read first, so that a second reading never looks finished before its correction shows.
	photos, err := t.photos.Of(ctx, owner, id)
	if err != nil {
		return Problem{}, err
	}
	p, err := t.store.problem(ctx, owner, id)
	if err != nil {
		return Problem{}, err
	}
	messages, err := t.store.messages(ctx, p, 0)
	if err != nil {
		return Problem{}, err
	}
	return withPhotos(t.showProblem(p, messages), photos...), nil
}

func (t *Tutor) listProblems(ctx context.Context, caller op.Caller, in op.Page) (ProblemList, error) {
	problems, next, err := op.ReadPage(in,
		func(before op.Cursor, limit int) ([]problem, error) {
			return t.store.problemsBefore(ctx, caller.ID, before, limit)
		},
		func(p problem) op.Cursor { return op.Cursor{At: p.updatedAt, ID: p.id} })
	if err != nil {
		return ProblemList{}, err
	}
	list := ProblemList{NextCursor: next}
	for _, p := range problems {
		list.Problems = append(list.Problems, ProblemSummary{
			ID: p.id, Text: p.text, Parts: t.parts(p.text), Tags: ShowTags(p.tags),
			Status: string(p.state.Status), CreatedAt: p.createdAt, UpdatedAt: p.updatedAt,
		})
	}
	return list, nil
}

func (t *Tutor) deleteProblem(ctx context.Context, caller op.Caller, in problemID) (op.None, error) {
	return op.None{}, t.Delete(ctx, caller.ID, in.ID)
}

// Delete removes one of a learner's problems, with its photos. The caller decides who may.
func (t *Tutor) Delete(ctx context.Context, owner, id string) error {
	photos, err := t.photos.Of(ctx, owner, id)
	if err != nil {
		return err
	}
	if err := t.store.deleteProblem(ctx, owner, id); err != nil {
		return err
	}
	return t.photos.Erase(ctx, owner, photos)
}

func (t *Tutor) readMaths(_ context.Context, _ op.Caller, in draft) (Preview, error) {
	preview := Preview{Parts: t.parts(in.Text)}
	for _, s := range expr.Scan(in.Text, t.limits).Spans {
		if s.Err != nil {
			preview.Note = s.Err.Sentence
			break
		}
	}
	return preview, nil
}
