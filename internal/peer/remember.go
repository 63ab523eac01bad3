package peer

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/memory"
	"meno/internal/memory/concept"
	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// topicsOf names the concepts that an exercise as a whole practises.
func topicsOf(e *exercise.Exercise) []string {
	const most = 5
	if len(e.Tags) == 0 {
		return []string{e.Title}
	}
	return e.Tags[:min(len(e.Tags), most)]
}

// conceptsOf adds those of its misconceptions.
func conceptsOf(e *exercise.Exercise) []string {
	names := slices.Clone(topicsOf(e))
	for _, m := range e.Misconceptions {
		names = append(names, m.Concept)
	}
	return names
}

func (t *Teach) remember(ctx context.Context, tx *db.Tx, s *session, name string, e memory.Evidence) error {
	e.Learner, e.Kind, e.SourceID, e.At = s.owner, cmp.Or(e.Kind, memory.Teach), s.id, t.o.Now()
	if e.Skill, e.Name = concept.PythonID(name), concept.PythonName(name); e.Skill == "" {
		return nil
	}
	return memory.Record(ctx, tx, e)
}

// rememberProgram counts the learner's own program at most once as wrong and once as right, since trying again is how code is written.
func (t *Teach) rememberProgram(ctx context.Context, tx *db.Tx, s *session) (err error) {
	e := memory.Evidence{Outcome: memory.Wrong, Item: s.exerciseID}
	if allPass(s.LearnerMarks) {
		e.Outcome = memory.Right
	}
	if op.ByClient(ctx) { // only it says what the program printed
		e = e.Reported()
	}
	if slices.Contains(s.Shown, e.Outcome) || slices.Contains(s.Shown, memory.Right) || program.Same(s.Code, s.exercise.LearnerStarter.Text) {
		return nil
	}
	s.Shown = append(s.Shown, e.Outcome)
	for _, name := range topicsOf(s.exercise) {
		err = cmp.Or(err, t.remember(ctx, tx, s, name, e))
	}
	return err
}

// rememberTeaching counts an explanation as an unaided right answer, and a chosen reason as one given after a strong hint.
func (t *Teach) rememberTeaching(ctx context.Context, tx *db.Tx, s *session, before belief.List, found belief.Finding) error {
	const chosen = 3
	e := memory.Evidence{Outcome: memory.Right, Item: s.exerciseID + before.Find(found.Belief).Text}
	switch {
	case found.Kind == belief.WrongReason:
		e.Outcome = memory.Wrong
	case found.Kind == belief.Reason:
		e.HintLevel = chosen
	case !found.Teaches():
		return nil
	}
	held, _ := before.Holds(s.exercise, found.Belief)
	return t.remember(ctx, tx, s, cmp.Or(held.Concept, topicsOf(s.exercise)[0]), e)
}
