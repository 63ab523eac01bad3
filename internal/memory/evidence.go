// Package memory owns what Meno knows of a learner's skills: an append-only log of evidence.
package memory

import (
	"context"
	"embed"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Kind is the activity that evidence came from.
type Kind string

// The kinds of evidence.
const (
	Step     Kind = "step"     // a step of a problem in Solve
	Quiz     Kind = "quiz"     // a question of a quiz
	Transfer Kind = "transfer" // a problem like one just solved, tried once with no help
)

// Evidence is one thing that a learner showed of one skill. It holds none of
// their text, so it outlives the record that it came from.
type Evidence struct {
	Learner  string
	Kind     Kind
	SourceID string
	Skill    string
	Outcome  string // right, wrong or stuck
	// HintLevel is the strongest hint that had been given on the step.
	HintLevel int
	Mistake   string
	At        time.Time
}

// Record adds evidence, in the transaction that stores its cause.
func Record(ctx context.Context, tx *db.Tx, e Evidence) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO evidence (id, account_id, kind, source_id, skill, outcome, hint_level, mistake, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		db.NewID(), e.Learner, string(e.Kind), e.SourceID, e.Skill, e.Outcome, e.HintLevel, e.Mistake, e.At)
	if err != nil {
		return fmt.Errorf("record evidence: %w", err)
	}
	return nil
}

// Withdraw removes the evidence of a record that a teacher has deleted, which is their word that it should not count.
func Withdraw(ctx context.Context, database *db.DB, learner, sourceID string) error {
	if _, err := database.Exec(ctx, `DELETE FROM evidence WHERE account_id = $1 AND source_id = $2`, learner, sourceID); err != nil {
		return fmt.Errorf("withdraw evidence: %w", err)
	}
	return nil
}

// Holdings are this package's tables.
var Holdings = []account.Holding{{
	Table: "evidence", Whose: account.Own, Old: "created_at < $1", Key: "id",
	Shown: "id account_id kind source_id skill outcome hint_level mistake created_at",
}}
