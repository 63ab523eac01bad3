// Package memory owns what Meno knows of a learner's skills: an append-only log of evidence.
package memory

import (
	"context"
	"embed"
	"fmt"
	"strings"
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
// their answers, so it outlives the record that it came from.
type Evidence struct {
	Learner  string
	Kind     Kind
	SourceID string
	// Skill is one of the engine's, or comes from [Concept]. Document is where a concept was met, if in one.
	Skill, Document string
	Outcome         string // right, wrong or stuck
	// HintLevel is the strongest hint that had been given on the step.
	HintLevel int
	Mistake   string
	At        time.Time
}

// Concept is the skill for something outside the engine's graph, by its name.
func Concept(name string) string {
	if name = strings.Join(strings.Fields(strings.ToLower(name)), " "); name == "" {
		return ""
	}
	return "concept:" + name
}

// Record adds evidence, in the transaction that stores its cause.
func Record(ctx context.Context, tx *db.Tx, e Evidence) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO evidence (id, account_id, kind, source_id, skill, outcome, hint_level, mistake, created_at, document_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		db.NewID(), e.Learner, string(e.Kind), e.SourceID, e.Skill, e.Outcome, e.HintLevel, e.Mistake, e.At, db.NullIfEmpty(e.Document))
	if err != nil {
		return fmt.Errorf("record evidence: %w", err)
	}
	return nil
}

// Retract removes the evidence that a source gave at one moment, because a teacher has changed its mark.
func Retract(ctx context.Context, tx *db.Tx, learner, sourceID string, at time.Time) error {
	if _, err := tx.Exec(ctx, `DELETE FROM evidence WHERE account_id = $1 AND source_id = $2 AND created_at = $3`, learner, sourceID, at); err != nil {
		return fmt.Errorf("retract evidence: %w", err)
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
	Shown: "id account_id kind source_id skill outcome hint_level mistake created_at document_id",
}}
