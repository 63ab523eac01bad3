// Package account owns who people are: their accounts, the tokens that sign them in, and how
// much of the model each may spend. A learner's rows hang from accounts (id) by a cascading key.
package account

import (
	"context"
	"embed"
	"fmt"
	"time"

	"meno/internal/platform/db"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Guest is the role of an account that has only its token to show for itself.
const Guest = "guest"

// keptAfterExpiry is how long a guest's work outlives their token, so that a clock that was
// briefly wrong destroys nothing.
const keptAfterExpiry = 30 * 24 * time.Hour

// Accounts is the store of accounts and tokens.
type Accounts struct {
	db  *db.DB
	now func() time.Time
}

// New returns the accounts in a database.
func New(d *db.DB, now func() time.Time) *Accounts { return &Accounts{db: d, now: now} }

// CreateGuest makes an account and signs it in.
func (a *Accounts) CreateGuest(ctx context.Context) (Token, error) {
	id, now := db.NewID(), a.now()
	var token Token
	err := a.db.Write(ctx, func(tx *db.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO accounts (id, role, created_at) VALUES ($1, $2, $3)`, id, Guest, now)
		if err != nil {
			return err
		}
		token, err = issueToken(ctx, tx, id, now)
		return err
	})
	if err != nil {
		return Token{}, fmt.Errorf("create a guest: %w", err)
	}
	return token, nil
}

// Sweep deletes the guests who can no longer come back, with all that hangs from them.
func (a *Accounts) Sweep(ctx context.Context) error {
	gone, err := db.All(ctx, a.db, db.Column[string], `
		SELECT id FROM accounts
		WHERE role = $1 AND NOT EXISTS (SELECT 1 FROM tokens WHERE account_id = accounts.id AND expires_at > $2)`,
		Guest, a.now().Add(-keptAfterExpiry))
	if err != nil {
		return fmt.Errorf("find expired guests: %w", err)
	}
	// One at a time, so that learners' turns get in between.
	for _, id := range gone {
		if _, err := a.db.Exec(ctx, `DELETE FROM accounts WHERE id = $1 AND role = $2`, id, Guest); err != nil {
			return fmt.Errorf("delete an expired guest: %w", err)
		}
	}
	return nil
}
