// Package account owns who people are: their accounts, roles and profiles, the tokens that sign them
// in, and how much of the model each may spend. A learner's rows hang from accounts (id) by a cascading key.
package account

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"
	"time"
	"unicode"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Migrations creates the tables of this package and of those inside it.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Accounts is the store of accounts and tokens.
type Accounts struct {
	db  *db.DB
	now func() time.Time
}

// New returns the accounts in a database.
func New(d *db.DB, now func() time.Time) *Accounts { return &Accounts{db: d, now: now} }

// CreateGuest makes an account and signs it in.
func (a *Accounts) CreateGuest(ctx context.Context, on Sharing) (Token, error) {
	id, now := db.NewID(), a.now()
	var token Token
	err := a.db.Write(ctx, func(tx *db.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO accounts (id, role, created_at) VALUES ($1, $2, $3)`, id, Guest, now)
		if err != nil {
			return err
		}
		token, err = IssueToken(ctx, tx, Visit{AccountID: id, Way: Guest, Shared: on.Shared}, now)
		return err
	})
	if err != nil {
		return Token{}, fmt.Errorf("create a guest: %w", err)
	}
	return token, nil
}

// Person is what is known of somebody when their account is made. A number that is not known is 0.
type Person struct {
	Name       string
	Age, Grade int
}

// Create makes a learner's account, with no way to sign in yet.
func Create(ctx context.Context, tx *db.Tx, p Person, now time.Time) (id string, err error) {
	id = db.NewID()
	_, err = tx.Exec(ctx, `INSERT INTO accounts (id, role, name, age, grade, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, Learner, p.Name, p.Age, p.Grade, now)
	if err != nil {
		return "", fmt.Errorf("create an account: %w", err)
	}
	return id, nil
}

// Enrol gives the caller a learner's account. A guest's becomes one, with all their work, and its old tokens end.
func Enrol(ctx context.Context, tx *db.Tx, caller op.Caller, name string, now time.Time) (id string, err error) {
	id = cmp.Or(caller.ID, caller.Dormant)
	changed, err := tx.Exec(ctx, `UPDATE accounts SET role = $3, name = COALESCE($4, name) WHERE id = $1 AND role = $2`,
		id, Guest, Learner, db.NullIfEmpty(name))
	if err != nil {
		return "", fmt.Errorf("enrol a guest: %w", err)
	}
	if changed == 0 {
		return Create(ctx, tx, Person{Name: name}, now)
	}
	return id, RevokeTokens(ctx, tx, id, "")
}

// Delete removes an account with every row that hangs from it. Files are for the caller to remove.
func Delete(ctx context.Context, tx *db.Tx, id string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM accounts WHERE id = $1`, id); err != nil {
		return fmt.Errorf("delete an account: %w", err)
	}
	return AdoptClasses(ctx, tx)
}

// keptAfterExpiry is how long a guest's work outlives their token, so that a clock that was
// briefly wrong destroys nothing.
const keptAfterExpiry = 30 * 24 * time.Hour

// Lapsed lists the guests who can no longer come back, and the learners in no class who have not come
// since a time, which may be zero for never.
func (a *Accounts) Lapsed(ctx context.Context, unseenSince time.Time) ([]string, error) {
	ids, err := db.All(ctx, a.db, db.Column[string], `
		SELECT id FROM accounts a
		WHERE role = $1 AND NOT EXISTS (SELECT 1 FROM tokens WHERE account_id = a.id AND expires_at > $3)
		   OR role IN ($1, $2) AND COALESCE(seen_at, created_at) < $4 AND NOT EXISTS (
				SELECT 1 FROM class_members m JOIN classes c ON c.id = m.class_id WHERE m.account_id = a.id AND c.archived_at IS NULL)`,
		Guest, Learner, a.now().Add(-keptAfterExpiry), unseenSince)
	if err != nil {
		return nil, fmt.Errorf("find lapsed accounts: %w", err)
	}
	return ids, nil
}

// MostNameChars bounds the name of a person or a class.
const MostNameChars = 80

// TidyName puts a name on one line, and drops the characters that could disguise it.
func TidyName(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\uFEFF' || r == '\u200B' {
			return ' '
		}
		return r
	}, name)), " ")
}

// NeedName is TidyName for a name that must be given.
func NeedName(name string) (string, error) {
	if name = TidyName(name); name == "" {
		return "", op.Errorf(op.Invalid, "Type a name first.")
	}
	return name, nil
}

// AnyExist reports whether a database, which may have no tables yet, has an account.
func AnyExist(ctx context.Context, database *db.DB) (exist bool, err error) {
	err = database.Snapshot(ctx, func(s *db.Snapshot) error {
		if len(s.Migrations) == 0 {
			return nil
		}
		return s.Row(ctx, `SELECT EXISTS (SELECT 1 FROM accounts)`).Scan(&exist)
	})
	return exist, err
}
