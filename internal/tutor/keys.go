package tutor

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/tutor/lesson"
)

// readKey fills in the key of a problem that follows one.
func (s store) readKey(ctx context.Context, p *problem) error {
	if p.state.Route == nil {
		return nil
	}
	var content string
	err := s.Row(ctx, `
		SELECT k.content FROM problem_keys k JOIN problems p ON p.id = k.problem_id
		WHERE p.id = $1 AND p.account_id = $2`, p.id, p.owner).Scan(&content)
	if err != nil {
		return fmt.Errorf("read a key: %w", err)
	}
	return json.Unmarshal([]byte(content), &p.key)
}

// storeKey stores p's key, if it has one, in place of any other.
func storeKey(ctx context.Context, tx *db.Tx, p problem) error {
	if p.key == nil {
		return nil
	}
	content, err := json.Marshal(p.key)
	if err == nil {
		_, err = tx.Exec(ctx, `
			INSERT INTO problem_keys (problem_id, content) VALUES ($1, $2)
			ON CONFLICT (problem_id) DO UPDATE SET content = $2`, p.id, string(content))
	}
	if err != nil {
		return fmt.Errorf("store a key: %w", err)
	}
	return nil
}

// raiseFlag asks a teacher to look at a problem. A flag is raised once, however often it is earned.
func raiseFlag(ctx context.Context, tx *db.Tx, problemID string, flag lesson.Flag, detail string, at time.Time) error {
	_, err := tx.Exec(ctx, `INSERT INTO problem_flags (problem_id, kind, detail, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		problemID, string(flag), detail, at)
	if err != nil {
		return fmt.Errorf("raise a flag: %w", err)
	}
	return nil
}
