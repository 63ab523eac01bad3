package classroom

import (
	"context"
	"errors"
	"slices"
	"time"

	"meno/internal/account/class"
	"meno/internal/classroom/work"
	"meno/internal/maths/practice"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor"
)

// Transcript is a record with everything in it, secrets included.
type Transcript struct {
	Record
	PhotoID   string           `json:"photo_id,omitempty" doc:"The photo that the problem was read from."`
	Answer    *quiz.Wording    `json:"answer,omitempty" doc:"Absent where none is known."`
	KeySteps  []string         `json:"key_steps" doc:"A model's or a teacher's steps, as correct_key takes them."`
	Lines     []TranscriptLine `json:"lines"`
	Notes     []string         `json:"notes" doc:"Why it was flagged."`
	Check     tutor.Check      `json:"check"`
	Overrides []tutor.Override `json:"overrides"`
	Rooms     []PastRoom       `json:"rooms"`
}

// TranscriptLine is a message with what a learner is not shown of it.
type TranscriptLine struct {
	tutor.Message
	Mistake    string `json:"mistake,omitempty" doc:"The faulty rule behind it, in words."`
	Held       string `json:"held,omitempty" doc:"The model's reply that this one stood in for."`
	HeldReason string `json:"held_reason,omitempty"`
}

// PastRoom is a live room that was opened on a problem.
type PastRoom struct {
	ID        string    `json:"id"`
	CreatedAt time.Time `json:"created_at"`
}

// SimilarProblems may hold fewer than three, or none.
type SimilarProblems struct {
	Similar []tutor.Similar `json:"similar"`
}

type tagCorrection struct {
	RecordID
	Skill      string `json:"skill,omitempty" maxLength:"64" doc:"An id from list_skills. It brings its own category."`
	Category   string `json:"category,omitempty" maxLength:"64" doc:"For a problem with no skill: one from list_skills, or word-problems, reasoning or other."`
	Difficulty string `json:"difficulty" enum:"easy,medium,hard"`
}

type keyCorrection struct {
	RecordID
	Answer   string `json:"answer" limit:"message"`
	Steps    string `json:"steps,omitempty" limit:"message" doc:"One to a line: a calculation and its result, maybe with a question before it."`
	Overrule bool   `json:"overrule,omitempty" doc:"Take the answer even if the engine has proved another."`
}

type recordPhoto struct {
	RecordID
	Photo string `path:"photo" doc:"A photo_id from the transcript."`
}

func (d *Dashboard) transcript(ctx context.Context, caller op.Caller, in RecordID) (Transcript, error) {
	record, err := FindRecord(ctx, d.o.DB, caller.ID, in)
	if err != nil {
		return Transcript{}, err
	}
	r, err := d.o.Tutor.Review(ctx, record.LearnerID, record.ID)
	if err != nil {
		return Transcript{}, err
	}
	d.typeset(&record)
	t := Transcript{Record: record, PhotoID: r.PhotoID, Check: r.Check, Overrides: r.Overrides}
	if r.Answer != "" {
		t.Answer = new(quiz.Word(r.Answer, d.o.Limits))
	}
	if r.Key != nil {
		t.KeySteps = r.Key.Lines()
	}
	for _, m := range r.Messages {
		line := TranscriptLine{Message: m, Mistake: mistakeInWords(r.Mistakes[m.Seq])}
		if i := slices.IndexFunc(r.Held, func(h tutor.Held) bool { return h.Seq == m.Seq }); i >= 0 {
			line.Held, line.HeldReason = r.Held[i].Text, r.Held[i].Reason
		}
		t.Lines = append(t.Lines, line)
	}
	for _, flag := range r.Flags {
		t.Notes = append(t.Notes, flag.Detail)
	}
	t.Rooms, err = db.All(ctx, d.o.DB, func(row db.Row) (room PastRoom, err error) {
		err = row.Scan(&room.ID, &room.CreatedAt)
		return room, err
	}, `SELECT id, created_at FROM rooms WHERE problem_id = $1 AND class_id = $2 ORDER BY id`, record.ID, in.ClassID)
	return t, err
}

func (d *Dashboard) photo(ctx context.Context, caller op.Caller, in recordPhoto) (op.Download, error) {
	r, err := FindRecord(ctx, d.o.DB, caller.ID, in.RecordID)
	if err != nil {
		return op.Download{}, err
	}
	return d.o.Tutor.Photo(ctx, r.LearnerID, r.ID, in.Photo)
}

func (d *Dashboard) similar(ctx context.Context, caller op.Caller, in RecordID) (found SimilarProblems, err error) {
	r, err := FindRecord(ctx, d.o.DB, caller.ID, in)
	if err == nil {
		found.Similar, err = d.o.Tutor.Similar(ctx, caller, r.LearnerID, r.ID)
	}
	return found, err
}

// change alters a record of a class that is not archived.
func (d *Dashboard) change(ctx context.Context, caller op.Caller, id RecordID, alter func(Record) error) (op.None, error) {
	r, err := FindRecord(ctx, d.o.DB, caller.ID, id)
	if err == nil {
		_, err = class.Active(ctx, d.o.DB, caller.ID, id.ClassID)
	}
	if err != nil {
		return op.None{}, err
	}
	defer d.o.Bus.Wake(r.LearnerID)
	return op.None{}, alter(r)
}

func (d *Dashboard) correctTags(ctx context.Context, caller op.Caller, in tagCorrection) (op.None, error) {
	return d.change(ctx, caller, in.RecordID, func(r Record) error {
		return d.o.Tutor.OverrideTags(ctx, r.LearnerID, r.ID, practice.Tags{Category: in.Category, Skill: in.Skill, Difficulty: practice.Level(in.Difficulty)})
	})
}

func (d *Dashboard) correctKey(ctx context.Context, caller op.Caller, in keyCorrection) (op.None, error) {
	return d.change(ctx, caller, in.RecordID, func(r Record) error {
		if err := d.o.Tutor.Dispute(r.Problem.Text, in.Answer); err != nil && !in.Overrule {
			return err
		}
		corrected, newAnswer, err := d.o.Tutor.OverrideKey(ctx, r.LearnerID, r.ID, in.Answer, in.Steps)
		if err != nil {
			return err
		}
		others, err := work.Rekey(ctx, d.o.DB, in.ClassID, r.ID, corrected)
		for _, other := range others {
			if newAnswer { // new steps alone are no reason for the rest of the class to start again
				_, _, failure := d.o.Tutor.OverrideKey(ctx, other.Learner, other.ProblemID, in.Answer, in.Steps)
				err = errors.Join(err, failure)
			}
		}
		return errors.Join(err, d.attend(ctx, r))
	})
}

func (d *Dashboard) dismiss(ctx context.Context, caller op.Caller, in RecordID) (op.None, error) {
	return d.change(ctx, caller, in, func(r Record) error { return d.attend(ctx, r) })
}

func (d *Dashboard) attend(ctx context.Context, r Record) error {
	return d.o.DB.Write(ctx, func(tx *db.Tx) error { return tutor.Attend(ctx, tx, r.LearnerID, r.ID, d.o.Now()) })
}

func (d *Dashboard) deleteRecord(ctx context.Context, caller op.Caller, in RecordID) (op.None, error) {
	return d.change(ctx, caller, in, func(r Record) error {
		if err := memory.Withdraw(ctx, d.o.DB, r.LearnerID, r.ID); err != nil {
			return err
		}
		return d.o.Tutor.Delete(ctx, r.LearnerID, r.ID)
	})
}
