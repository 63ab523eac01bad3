package peer

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"meno/internal/memory/concept"
	"meno/internal/peer/catalogue"
	"meno/internal/peer/exercise"
	"meno/internal/peer/python"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Heading is what an exercise is called, and what it needs.
type Heading struct {
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Summary    string   `json:"summary"`
	Difficulty string   `json:"difficulty"`
	Tags       []string `json:"tags"`
	NeedsModel bool     `json:"needs_model" doc:"Its peer has only a plain list of beliefs."`
	NeedsPack  bool     `json:"needs_pack" doc:"It uses pandas or another library of the optional pack."`
}

func headingOf(id string, e *exercise.Exercise) Heading {
	return Heading{id, e.Title, e.Summary, e.Difficulty, e.Tags, e.NeedsModel(), python.NeedsPack(e.Preload + "\n" + e.Reference.Text + "\n" + e.PeerStarter.Text)}
}

// Progress is how far a learner has got with an exercise.
type Progress struct {
	Status    string     `json:"status" enum:"not_started,started,complete" doc:"It stays complete when it is started again."`
	SessionID string     `json:"session_id,omitempty" doc:"The latest."`
	WorkedAt  *time.Time `json:"worked_at,omitempty"`
}

var notStarted = Progress{Status: "not_started"}

// Choice is an exercise in the picker.
type Choice struct {
	Heading
	Module string `json:"module"`
	Ready  bool   `json:"ready" doc:"If not, a teacher has yet to open it once, and it cannot be started."`
	Progress
	SetBy string     `json:"set_by,omitempty" doc:"The name of the class in which it has been set."`
	DueAt *time.Time `json:"due_at,omitempty"`
}

// Picker lists exercises, a module at a time.
type Picker struct {
	Exercises []Choice `json:"exercises"`
}

type pickerQuery struct {
	Concept string `query:"concept" maxLength:"300" doc:"Only those that practise this concept, from get_map or get_today."`
}

func (t *Teach) pick(ctx context.Context, caller op.Caller, in pickerQuery) (Picker, error) {
	entries, err := t.o.Catalogue.List(ctx, caller.ID)
	worked, workedErr := t.worked(ctx, `s.account_id = $1`, caller.ID)
	set, setErr := t.setFor(ctx, caller.ID)
	var choices []Choice
	for _, e := range entries {
		if in.Concept == "" || slices.ContainsFunc(conceptsOf(e.Exercise), func(name string) bool { return concept.PythonID(name) == in.Concept }) {
			choices = append(choices, Choice{Heading: headingOf(e.ID, e.Exercise), Module: e.Module, Ready: e.Frozen(), Progress: notStarted})
		}
	}
	for _, w := range worked {
		i := slices.IndexFunc(choices, func(c Choice) bool { return c.ID == w.exerciseID })
		if i >= 0 {
			choices[i].Progress, choices[i].Ready = w.Progress, true
		} else if in.Concept == "" {
			choices = append(choices, Choice{Heading: Heading{ID: w.exerciseID, Title: w.title}, Module: "No longer offered", Ready: true, Progress: w.Progress})
		}
	}
	var modules []string
	for i, c := range choices {
		choices[i].SetBy, choices[i].DueAt = set[c.ID].className, set[c.ID].DueAt
		modules = append(modules, strings.ToLower(c.Module))
	}
	first := func(c Choice) int { return slices.Index(modules, strings.ToLower(c.Module)) }
	named := slices.Clone(choices)
	slices.SortStableFunc(choices, func(a, b Choice) int { return first(a) - first(b) })
	for i, c := range choices {
		choices[i].Module = named[first(c)].Module
	}
	return Picker{choices}, cmp.Or(err, workedErr, setErr)
}

// standing is one learner's progress with one exercise.
type standing struct {
	learner, exerciseID, title string
	Progress
}

// worked reads the progress that the latest sessions s show, among those that meet a condition.
func (t *Teach) worked(ctx context.Context, condition string, args ...any) ([]standing, error) {
	return db.All(ctx, t.o.DB, func(row db.Row) (s standing, err error) {
		s.WorkedAt = new(time.Time)
		err = row.Scan(&s.learner, &s.exerciseID, &s.title, &s.SessionID, s.WorkedAt, &s.Status)
		return s, err
	}, `
		SELECT s.account_id, s.exercise_id, s.title, s.id, s.updated_at, CASE WHEN EXISTS (
			SELECT 1 FROM peer_sessions WHERE account_id = s.account_id AND exercise_id = s.exercise_id AND completed_at IS NOT NULL) THEN 'complete' ELSE 'started' END
		FROM peer_sessions s WHERE s.latest AND `+condition+` ORDER BY s.id`, args...)
}

// Statement is an exercise as a learner sees it. It has no place for the reference, the expected outputs or a misconception.
type Statement struct {
	Heading
	Version     string          `json:"version"`
	Author      string          `json:"author"`
	Description string          `json:"description" doc:"Markdown, as are the task, the milestones, the example and the goals."`
	Task        string          `json:"task"`
	Milestones  []string        `json:"milestones"`
	Example     string          `json:"example"`
	Goals       []string        `json:"goals"`
	Starter     string          `json:"starter"`
	Preload     string          `json:"preload" doc:"Python that runs before each program, in its namespace."`
	Files       []exercise.File `json:"files"`
	Cases       [][]string      `json:"cases" doc:"For each test, what input() returns."`
}

func statementOf(id string, e *exercise.Exercise) Statement {
	s := Statement{headingOf(id, e), e.Version, e.Author, e.Description, e.Task, e.Milestones, e.Example, e.Goals, e.LearnerStarter.Text, e.Preload, e.Files, nil}
	for _, test := range e.Tests {
		s.Cases = append(s.Cases, append([]string{}, test.Inputs...))
	}
	return s
}

// Exercise is a statement, with its place in the picker.
type Exercise struct {
	Statement
	Module string `json:"module"`
}

func (t *Teach) getExercise(ctx context.Context, caller op.Caller, in catalogue.ID) (Exercise, error) {
	e, err := t.o.Catalogue.Find(ctx, caller.ID, in.Exercise)
	if err != nil {
		return Exercise{}, err
	}
	return Exercise{statementOf(e.ID, e.Exercise), e.Module}, nil
}
