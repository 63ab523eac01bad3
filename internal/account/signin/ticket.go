package signin

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// The purposes of tickets. They are stored. An invitation's purpose is the role that it gives.
const (
	verifying = "verify"
	resetting = "reset"
	phoning   = "phone"
)

// links gives each kind of link its page and its life.
var links = map[string]struct {
	page string
	life time.Duration
}{
	verifying:       {"/verify", 3 * 24 * time.Hour},
	resetting:       {"/reset", time.Hour},
	account.Teacher: {"/invitation", 14 * 24 * time.Hour},
	account.Owner:   {"/invitation", 14 * 24 * time.Hour},
}

// ticket is a link or a code that works once.
type ticket struct {
	purpose, accountID, subject string
}

var errTicket = op.Errorf(op.NotFound, "That link has been used, or is too old. Ask for a new one.")

func (t ticket) store(ctx context.Context, tx *db.Tx, secret string, now time.Time, life time.Duration) error {
	_, err := tx.Exec(ctx, `INSERT INTO tickets (hash, id, purpose, account_id, subject, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		account.Hash(secret), db.NewID(), t.purpose, db.NullIfEmpty(t.accountID), t.subject, now, now.Add(life))
	if err != nil {
		return fmt.Errorf("store a ticket: %w", err)
	}
	return nil
}

// link stores a ticket. Its secret goes after a #, where no proxy logs it.
func (d *Doors) link(ctx context.Context, t ticket) (string, error) {
	secret, kind := rand.Text(), links[t.purpose]
	err := d.o.DB.Write(ctx, func(tx *db.Tx) error { return t.store(ctx, tx, secret, d.o.Now(), kind.life) })
	return d.o.Site + kind.page + "#" + secret, err
}

const (
	peekTicket = `SELECT purpose, COALESCE(account_id, ''), subject FROM tickets WHERE hash = $1 AND expires_at > $2`
	takeTicket = `DELETE FROM tickets WHERE hash = $1 AND expires_at > $2 RETURNING purpose, COALESCE(account_id, ''), subject`
)

// ticket peeks at or takes a ticket that has one of the purposes.
func (d *Doors) ticket(ctx context.Context, from db.Reader, statement, secret string, purposes ...string) (t ticket, err error) {
	err = from.Row(ctx, statement, account.Hash(secret), d.o.Now()).Scan(&t.purpose, &t.accountID, &t.subject)
	if err == nil && !slices.Contains(purposes, t.purpose) {
		err = errTicket
	}
	return t, op.Found(err, errTicket)
}
