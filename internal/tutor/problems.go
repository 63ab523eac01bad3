package tutor

import (
	"context"
	"math"
	"strconv"
	"strings"
	"time"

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

type problemPage struct {
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int    `query:"limit" default:"30" minimum:"1" maximum:"100"`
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
		return nil, op.Errorf(op.Forbidden, "An answer key can be set only on the computer that Meno runs on.")
	}
	k, err := key.FromTeacher(in.Text, in.Answer, strings.Split(in.Steps, "\n"), t.limits)
	if err != nil {
		return nil, op.Errorf(op.Invalid, "That key can't be used: %v.", err)
	}
	return k, nil
}

// start stores a problem that has just been opened.
func (t *Tutor) start(ctx context.Context, p problem, opening message) (Problem, error) {
	if err := t.store.Write(ctx, func(tx *db.Tx) error { return insertProblem(ctx, tx, p, opening) }); err != nil {
		return Problem{}, err
	}
	return t.showProblem(p, []message{opening}), nil
}

func (t *Tutor) getProblem(ctx context.Context, caller op.Caller, in problemID) (Problem, error) {
	// The photos are read first, so that a second reading never looks finished before its correction shows.
	photos, err := t.photos.Of(ctx, caller.ID, in.ID)
	if err != nil {
		return Problem{}, err
	}
	p, err := t.store.problem(ctx, caller.ID, in.ID)
	if err != nil {
		return Problem{}, err
	}
	messages, err := t.store.messages(ctx, p, 0)
	if err != nil {
		return Problem{}, err
	}
	return withPhotos(t.showProblem(p, messages), photos...), nil
}

func (t *Tutor) listProblems(ctx context.Context, caller op.Caller, in problemPage) (ProblemList, error) {
	from, err := parseCursor(in.Cursor)
	if err != nil {
		return ProblemList{}, err
	}
	problems, err := t.store.problemsBefore(ctx, caller.ID, from, in.Limit+1)
	if err != nil {
		return ProblemList{}, err
	}
	var list ProblemList
	if len(problems) > in.Limit {
		problems = problems[:in.Limit]
		list.NextCursor = cursor{problems[in.Limit-1].updatedAt, problems[in.Limit-1].id}.String()
	}
	for _, p := range problems {
		list.Problems = append(list.Problems, ProblemSummary{
			ID: p.id, Text: p.text, Parts: t.parts(p.text), Tags: showTags(p.tags),
			Status: string(p.state.Status), CreatedAt: p.createdAt, UpdatedAt: p.updatedAt,
		})
	}
	return list, nil
}

func (t *Tutor) deleteProblem(ctx context.Context, caller op.Caller, in problemID) (op.None, error) {
	photos, err := t.photos.Of(ctx, caller.ID, in.ID)
	if err != nil {
		return op.None{}, err
	}
	if err := t.store.deleteProblem(ctx, caller.ID, in.ID); err != nil {
		return op.None{}, err
	}
	return op.None{}, t.photos.Erase(ctx, caller.ID, photos)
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

// cursor is a place in a list that is ordered by time and then id.
type cursor struct {
	at time.Time
	id string
}

func (c cursor) String() string {
	return strconv.FormatInt(c.at.UnixMicro(), 10) + "." + c.id
}

func parseCursor(text string) (cursor, error) {
	if text == "" {
		return cursor{at: time.UnixMicro(math.MaxInt64)}, nil
	}
	digits, id, _ := strings.Cut(text, ".")
	micros, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || micros < 0 {
		return cursor{}, op.Errorf(op.Invalid, "That cursor didn't come from a list of problems. Start again from the first page.")
	}
	return cursor{time.UnixMicro(micros), id}, nil
}
