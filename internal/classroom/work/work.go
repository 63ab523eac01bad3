// Package work owns the work that a teacher sets a class, and each learner's progress through it.
package work

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"meno/internal/account"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor"
)

// Options are what [New] needs.
type Options struct {
	DB     *db.DB
	Tutor  *tutor.Tutor
	Limits expr.Limits
	Now    func() time.Time
}

// Work is all that has been set.
type Work struct{ o Options }

// New does not use the database.
func New(o Options) *Work { return &Work{o} }

// Holdings are this package's tables of learners' data.
var Holdings = []account.Holding{{Table: "assignment_work", Whose: account.Own, Shown: "assignment_id position account_id problem_id"}}

// Register declares this package's operations. Starting a problem counts against turns.
func (w *Work) Register(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "set_work", Route: "POST /api/v1/classes/{id}/assignments", Summary: "Set work",
		Description: "Sets a class problems on skills, for which each learner gets their own numbers, or the teacher's own problems, with or without a key.",
		Who:         account.IsTeacher, Status: http.StatusCreated,
	}, w.set)
	op.Register(api, op.Spec{
		Name: "list_assignments", Route: "GET /api/v1/classes/{id}/assignments", Summary: "List a class's set work",
		Description: "Lists it newest first, with how many learners have finished each.", Who: account.IsTeacher,
	}, w.list)
	op.Register(api, op.Spec{
		Name: "get_progress", Route: "GET /api/v1/assignments/{id}", Summary: "See progress on set work",
		Description: "Says how each learner stands on each of its problems.", Who: account.IsTeacher,
	}, w.progress)
	op.Register(api, op.Spec{
		Name: "update_assignment", Route: "PUT /api/v1/assignments/{id}", Summary: "Change set work's title or due date",
		Description: "Its problems cannot be changed, since learners may have started them.", Who: account.IsTeacher,
	}, w.update)
	op.Register(api, op.Spec{
		Name: "delete_assignment", Route: "DELETE /api/v1/assignments/{id}", Summary: "Withdraw set work",
		Description: "Learners keep the problems that they have started.", Who: account.IsTeacher,
	}, w.withdraw)
	op.Register(api, op.Spec{
		Name: "list_my_work", Route: "GET /api/v1/me/assignments", Summary: "List the work that you were set",
		Description: "Lists the learner's set work, newest first, with how each of its problems stands.", Who: op.SignedIn,
	}, w.listOwn)
	op.Register(api, op.Spec{
		Name: "start_set_problem", Route: "POST /api/v1/me/assignments/{id}/problems/{position}", Summary: "Start a set problem",
		Description: "Opens one problem of set work, or returns it if it was started before. Go on with take_turn.", Who: op.SignedIn, Limit: turns,
	}, w.start)
}

// Heading is what set work is called, and when it is due.
type Heading struct {
	Title string     `json:"title" maxLength:"80"`
	DueAt *time.Time `json:"due_at,omitempty"`
}

// Assignment is set work, in brief.
type Assignment struct {
	ID      string `json:"id"`
	ClassID string `json:"class_id"`
	Heading
	Problems  int       `json:"problems"`
	CreatedAt time.Time `json:"created_at"`
}

type assignmentID struct {
	ID string `path:"id" doc:"The set work's id."`
}

const (
	assignmentColumns = `a.id, a.class_id, a.title, a.due_at, a.created_at, (SELECT COUNT(*) FROM assignment_items WHERE assignment_id = a.id)`
	isDone            = `p.status IN ('solved', 'finished')`
)

var errNoWork = op.Errorf(op.NotFound, "That work isn't here. It may have been withdrawn.")

func scanAssignment(row db.Row, more ...any) (a Assignment, err error) {
	var due time.Time
	if err = row.Scan(append([]any{&a.ID, &a.ClassID, &a.Title, &due, &a.CreatedAt, &a.Problems}, more...)...); !due.IsZero() {
		a.DueAt = &due
	}
	return a, err
}

// Item is one problem of set work as it is listed: a skill, or a text.
type Item struct {
	Position int           `json:"position"`
	Skill    string        `json:"skill,omitempty" doc:"The skill's name."`
	Problem  *quiz.Wording `json:"problem,omitempty"`
}

// Attempt is how one learner stands on one item.
type Attempt struct {
	Position  int    `json:"position"`
	State     string `json:"state" enum:"not_started,started,stuck,done"`
	ProblemID string `json:"problem_id,omitempty"`
}

const attemptState = `CASE WHEN ` + isDone + ` THEN 'done' WHEN p.stuck THEN 'stuck' ELSE 'started' END`

// attempts gives each learner's attempts at an assignment, or only one's. A learner who has started none gets the default.
func (w *Work) attempts(ctx context.Context, a Assignment, only string) (func(learner string) []Attempt, error) {
	type started struct {
		learner string
		Attempt
	}
	all, err := db.All(ctx, w.o.DB, func(row db.Row) (s started, err error) {
		err = row.Scan(&s.learner, &s.Position, &s.State, &s.ProblemID)
		return s, err
	}, `SELECT w.account_id, w.position, `+attemptState+`, p.id FROM assignment_work w JOIN problems p ON p.id = w.problem_id
		WHERE w.assignment_id = $1 AND ($2 = '' OR w.account_id = $2)`, a.ID, only)
	return func(learner string) []Attempt {
		attempts := make([]Attempt, a.Problems)
		for i := range attempts {
			attempts[i] = Attempt{Position: i + 1, State: "not_started"}
		}
		for _, s := range all {
			if s.learner == learner {
				attempts[s.Position-1] = s.Attempt
			}
		}
		return attempts
	}, err
}

func scanSet(row db.Row) (set tutor.Set, err error) {
	var content string
	if err = row.Scan(&content); err == nil {
		err = json.Unmarshal([]byte(content), &set)
	}
	return set, err
}

func (w *Work) items(ctx context.Context, id string) (items []Item, err error) {
	sets, err := db.All(ctx, w.o.DB, scanSet, `SELECT content FROM assignment_items WHERE assignment_id = $1 ORDER BY position`, id)
	for i, set := range sets {
		item := Item{Position: i + 1}
		if skill := practice.Find(set.Skill); skill != nil {
			item.Skill = skill.Name
		} else {
			item.Problem = new(quiz.Word(set.Text, w.o.Limits))
		}
		items = append(items, item)
	}
	return items, err
}
