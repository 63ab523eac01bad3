package jobs

import (
	"context"

	"meno/internal/platform/db"
)

// Unfinished gives the jobs that are still to be done, as JSON that [Requeue] takes on either database.
func Unfinished(ctx context.Context, s *db.Snapshot) ([]string, error) {
	args := `json(args)`
	if s.Kind == db.PostgreSQL {
		args = `args::text`
	}
	return db.All(ctx, s, db.Column[string], `SELECT `+args+` FROM river_job WHERE state NOT IN ('completed', 'cancelled', 'discarded') ORDER BY id`)
}

// Requeue makes those the only jobs, each with all its tries.
func Requeue(ctx context.Context, tx *db.Tx, jobs []string) error {
	_, err := tx.Exec(ctx, `DELETE FROM river_job`)
	for _, job := range jobs {
		if err == nil {
			err = insert(ctx, tx, job)
		}
	}
	return err
}
