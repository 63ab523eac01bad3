package tutor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

var (
	errNoProblem = op.Errorf(op.NotFound, "That problem isn't here. It may have been deleted.")
	errRaced     = op.Errorf(op.Conflict, "Another message for this problem arrived first. Look at the tutor's latest question, then send yours again.")
)

// problem is a row of problems.
type problem struct {
	id, owner, text, task string
	tags                  practice.Tags
	state                 lesson.State
	version               int
	createdAt, updatedAt  time.Time
	basis                 key.Basis
	intake                intake.Kind
	intakeModel           string
	// key is read only for one problem at a time, and is nil unless the state has a Route.
	key *key.Key
}

// message is a row of messages, less what was held back.
type message struct {
	seq              int
	role, text       string
	createdAt        time.Time
	verdict, mistake string
	progress         bool
	photoID          string
	hintLevel        int
	easierID         string
	// model worded a tutor's message, or judged a learner's.
	model string
	care  bool
}

const (
	roleLearner = "learner"
	roleTutor   = "tutor"
)

// store holds the SQL. Every statement names the owner, or follows one that did in its transaction.
type store struct{ *db.DB }

const problemColumns = `id, account_id, text, task, state, version, created_at, updated_at, category, skill, difficulty, key_basis, intake, intake_model`

func scanProblem(row db.Row) (problem, error) {
	var p problem
	var state, difficulty, basis, kind string
	err := row.Scan(&p.id, &p.owner, &p.text, &p.task, &state, &p.version, &p.createdAt, &p.updatedAt, &p.tags.Category, &p.tags.Skill, &difficulty,
		&basis, &kind, &p.intakeModel)
	if err != nil {
		return p, err
	}
	p.tags.Difficulty, p.basis, p.intake = practice.Level(difficulty), key.Basis(basis), intake.Kind(kind)
	return p, json.Unmarshal([]byte(state), &p.state)
}

func (s store) problem(ctx context.Context, owner, id string) (problem, error) {
	p, err := scanProblem(s.Row(ctx, `SELECT `+problemColumns+` FROM problems WHERE id = $1 AND account_id = $2`, id, owner))
	if errors.Is(err, db.ErrNoRows) {
		return p, errNoProblem
	}
	if err != nil {
		return p, fmt.Errorf("read a problem: %w", err)
	}
	err = s.readKey(ctx, &p)
	return p, err
}

// problemsBefore lists problems by their last activity, from just before the cursor.
func (s store) problemsBefore(ctx context.Context, owner string, from op.Cursor, limit int) ([]problem, error) {
	problems, err := db.All(ctx, s, scanProblem, `
		SELECT `+problemColumns+` FROM problems
		WHERE account_id = $1 AND (updated_at, id) < ($2, $3)
		ORDER BY updated_at DESC, id DESC LIMIT $4`,
		owner, from.At, from.ID, limit)
	if err != nil {
		return nil, fmt.Errorf("list problems: %w", err)
	}
	return problems, nil
}

// messages reads those of p's messages that come after a seq, as far as the version that p was read at.
func (s store) messages(ctx context.Context, p problem, after int) ([]message, error) {
	messages, err := db.All(ctx, s, func(row db.Row) (m message, err error) {
		err = row.Scan(&m.seq, &m.role, &m.text, &m.createdAt, &m.verdict, &m.progress, &m.hintLevel, &m.easierID, &m.model, &m.care, &m.mistake)
		return m, err
	}, `
		SELECT m.seq, m.role, m.text, m.created_at, m.verdict, m.progress, m.hint_level, m.easier_id, m.model, m.care, m.mistake
		FROM messages m JOIN problems p ON p.id = m.problem_id
		WHERE p.id = $1 AND p.account_id = $2 AND m.seq > $3 AND m.seq <= $4 ORDER BY m.seq`,
		p.id, p.owner, after, p.version)
	if err != nil {
		return nil, fmt.Errorf("read messages: %w", err)
	}
	return messages, nil
}

func insertProblem(ctx context.Context, tx *db.Tx, p problem, opening message) error {
	state, err := json.Marshal(p.state)
	if err != nil {
		return fmt.Errorf("encode a lesson: %w", err)
	}
	_, err = tx.Exec(ctx, `INSERT INTO problems (`+problemColumns+`, status) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
		p.id, p.owner, p.text, p.task, string(state), p.version, p.createdAt, p.updatedAt,
		p.tags.Category, p.tags.Skill, string(p.tags.Difficulty), string(p.basis), string(p.intake), p.intakeModel, string(p.state.Status))
	if err != nil {
		return fmt.Errorf("store a problem: %w", err)
	}
	if err := storeKey(ctx, tx, p); err != nil {
		return err
	}
	return insertMessage(ctx, tx, p.id, opening)
}

// restateProblem stores what p has become: its text, tags, key and state.
func restateProblem(ctx context.Context, tx *db.Tx, p problem) error {
	state, err := json.Marshal(p.state)
	if err != nil {
		return fmt.Errorf("encode a lesson: %w", err)
	}
	_, err = tx.Exec(ctx, `
		UPDATE problems SET text = $3, task = $4, state = $5, status = $6, category = $7, skill = $8, difficulty = $9,
			key_basis = $10, intake = $11, intake_model = $12, stuck = $13
		WHERE id = $1 AND account_id = $2`,
		p.id, p.owner, p.text, p.task, string(state), string(p.state.Status), p.tags.Category, p.tags.Skill, string(p.tags.Difficulty),
		string(p.basis), string(p.intake), p.intakeModel, p.state.IsStuck())
	if err != nil {
		return fmt.Errorf("restate a problem: %w", err)
	}
	return storeKey(ctx, tx, p)
}

// appendMessages numbers and stores messages that do not depend on where the lesson stands, whatever has been stored since p was read.
func appendMessages(ctx context.Context, tx *db.Tx, p problem, added ...*message) error {
	var version int
	err := tx.Row(ctx, `UPDATE problems SET version = version + $3, updated_at = $4 WHERE id = $1 AND account_id = $2 RETURNING version`,
		p.id, p.owner, len(added), added[0].createdAt).Scan(&version)
	if errors.Is(err, db.ErrNoRows) {
		return errNoProblem
	}
	if err != nil {
		return fmt.Errorf("number messages: %w", err)
	}
	for i, m := range added {
		m.seq = version - len(added) + i + 1
		if err := insertMessage(ctx, tx, p.id, *m); err != nil {
			return err
		}
	}
	return nil
}

// advanceProblem stores p and its new messages, unless another turn has been stored since p was read.
// The caller has moved p's version on by one for each message, or by one if there are none.
func advanceProblem(ctx context.Context, tx *db.Tx, p problem, added ...message) error {
	state, err := json.Marshal(p.state)
	if err != nil {
		return fmt.Errorf("encode a lesson: %w", err)
	}
	var turns, wrong, hint int
	for _, m := range added {
		hint = max(hint, m.hintLevel)
		if m.role == roleLearner {
			turns++
		}
		if m.verdict == string(solve.Wrong) {
			wrong++
		}
	}
	changed, err := tx.Exec(ctx, `
		UPDATE problems SET state = $4, status = $5, version = $6, updated_at = $7, stuck = $8,
			turns = turns + $9, wrong_turns = wrong_turns + $10, hints = hints + $11, top_hint = CASE WHEN top_hint < $12 THEN $12 ELSE top_hint END
		WHERE id = $1 AND account_id = $2 AND version = $3`,
		p.id, p.owner, p.version-max(len(added), 1), string(state), string(p.state.Status), p.version, p.updatedAt, p.state.IsStuck(),
		turns, wrong, min(hint, 1), hint)
	if err != nil {
		return fmt.Errorf("store a turn: %w", err)
	}
	if changed == 0 {
		return errRaced
	}
	return insertMessage(ctx, tx, p.id, added...)
}

// insertMessage stores a message, or a turn's two in one round trip.
func insertMessage(ctx context.Context, tx *db.Tx, problemID string, added ...message) error {
	if len(added) == 0 {
		return nil
	}
	var rows []string
	var values []any
	for _, m := range added {
		row := []any{problemID, m.seq, m.role, m.text, m.createdAt, m.verdict, m.progress, m.mistake, m.hintLevel, m.easierID, m.model, m.care}
		rows, values = append(rows, "("+db.Placeholders(len(values)+1, len(row))+")"), append(values, row...)
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO messages (problem_id, seq, role, text, created_at, verdict, progress, mistake, hint_level, easier_id, model, care)
		VALUES `+strings.Join(rows, ", "), values...)
	if err != nil {
		return fmt.Errorf("store a message: %w", err)
	}
	return nil
}

// reword replaces p's last message, and reports whether it did. It does not if
// the learner has answered that message meanwhile.
func (s store) reword(ctx context.Context, p problem, reply message, held heldReply) (bool, error) {
	changed, err := s.Exec(ctx, `
		UPDATE messages SET text = $4, model = $5, held_text = $6, held_reason = $7
		WHERE problem_id = $1 AND seq = $3
		AND EXISTS (SELECT 1 FROM problems WHERE id = $1 AND account_id = $2 AND version = $3)`,
		p.id, p.owner, reply.seq, reply.text, reply.model, held.text, held.reason)
	if err != nil {
		return false, fmt.Errorf("store a model's wording: %w", err)
	}
	return changed == 1, nil
}

func (s store) deleteProblem(ctx context.Context, owner, id string) error {
	return s.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `DELETE FROM problems WHERE id = $1 AND account_id = $2`, id, owner)
		if err != nil {
			return fmt.Errorf("delete a problem: %w", err)
		}
		if changed == 0 {
			return errNoProblem
		}
		if err := quiz.DeleteAbout(ctx, tx, owner, id); err != nil {
			return err
		}
		return op.Forget(ctx, tx, owner, id)
	})
}
