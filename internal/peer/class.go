package peer

import (
	"cmp"
	"context"
	"slices"
	"time"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// SetExercise is an exercise that a class has been set.
type SetExercise struct {
	ID       string            `json:"id"`
	Title    string            `json:"title"`
	DueAt    *time.Time        `json:"due_at,omitempty"`
	Learners []LearnerProgress `json:"learners"`

	className string
}

// LearnerProgress is one learner's progress with a set exercise.
type LearnerProgress struct {
	Learner string `json:"learner_id"`
	Name    string `json:"name"`
	Progress
}

// SetExercises lists them newest first.
type SetExercises struct {
	Exercises []SetExercise `json:"exercises"`
}

type classExercise struct {
	class.ID
	Exercise string `path:"exercise" doc:"The exercise's id."`
}

type setting struct {
	classExercise
	DueAt *time.Time `json:"due_at,omitempty"`
}

func (t *Teach) readSet(ctx context.Context, condition string, arg any) ([]SetExercise, error) {
	return db.All(ctx, t.o.DB, func(row db.Row) (s SetExercise, err error) {
		var due time.Time
		if err = row.Scan(&s.ID, &s.Title, &due, &s.className); !due.IsZero() {
			s.DueAt = &due
		}
		return s, err
	}, `SELECT x.exercise_id, x.title, x.due_at, c.name FROM set_exercises x JOIN classes c ON c.id = x.class_id WHERE `+condition+`
		ORDER BY x.created_at DESC, x.exercise_id`, arg)
}

// setFor gives what a learner has been set, by exercise.
func (t *Teach) setFor(ctx context.Context, learner string) (map[string]SetExercise, error) {
	all, err := t.readSet(ctx, `c.archived_at IS NULL AND c.id IN (SELECT class_id FROM class_members WHERE account_id = $1)`, learner)
	set := map[string]SetExercise{}
	for _, s := range slices.Backward(all) {
		set[s.ID] = s
	}
	return set, err
}

func (t *Teach) listSet(ctx context.Context, caller op.Caller, in class.ID) (SetExercises, error) {
	if _, err := class.Taught(ctx, t.o.DB, caller.ID, in.ClassID); err != nil {
		return SetExercises{}, err
	}
	set, setErr := t.readSet(ctx, `c.id = $1`, in.ClassID)
	members, membersErr := class.Members(ctx, t.o.DB, caller.ID, in.ClassID)
	worked, err := t.worked(ctx, `EXISTS (SELECT 1 FROM taught WHERE teacher_id = $1 AND class_id = $2 AND learner_id = s.account_id AND s.updated_at < ended_at)`, caller.ID, in.ClassID)
	progress := map[[2]string]Progress{}
	for _, w := range worked {
		progress[[2]string{w.learner, w.exerciseID}] = w.Progress
	}
	for i, s := range set {
		for _, m := range members {
			set[i].Learners = append(set[i].Learners, LearnerProgress{m.ID, m.Name, cmp.Or(progress[[2]string{m.ID, s.ID}], notStarted)})
		}
	}
	return SetExercises{set}, cmp.Or(setErr, membersErr, err)
}

func (t *Teach) set(ctx context.Context, caller op.Caller, in setting) (op.None, error) {
	_, classErr := class.Active(ctx, t.o.DB, caller.ID, in.ClassID)
	e, err := t.o.Catalogue.Find(ctx, caller.ID, in.Exercise)
	var shared bool
	sharedErr := t.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM class_teachers WHERE class_id = $1 AND account_id = $2)`, in.ClassID, cmp.Or(e.Uploader, caller.ID)).Scan(&shared)
	switch err := cmp.Or(classErr, err, sharedErr); {
	case err != nil:
		return op.None{}, err
	case !shared:
		return op.None{}, op.Errorf(op.Conflict, "That exercise was uploaded by a teacher of another class. Download its file, and upload it yourself.")
	case !e.Frozen():
		return op.None{}, errNotReady
	}
	_, err = t.o.DB.Exec(ctx, `
		INSERT INTO set_exercises (class_id, exercise_id, title, due_at, created_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (class_id, exercise_id) DO UPDATE SET title = $3, due_at = $4`, in.ClassID, e.ID, e.Title, *cmp.Or(in.DueAt, &time.Time{}), t.o.Now())
	return op.None{}, err
}

func (t *Teach) unset(ctx context.Context, caller op.Caller, in classExercise) (op.None, error) {
	deleted, err := t.o.DB.Exec(ctx, `DELETE FROM set_exercises WHERE class_id = $2 AND exercise_id = $3 AND class_id IN (SELECT class_id FROM class_teachers WHERE account_id = $1)`,
		caller.ID, in.ClassID, in.Exercise)
	return op.Changed(deleted, err, op.Errorf(op.NotFound, "That exercise isn't set in this class."))
}
