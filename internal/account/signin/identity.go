package signin

import (
	"context"
	"errors"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// identity is who a provider, or a phone, says that somebody is.
type identity struct {
	way, issuer, subject, name string
	// email is empty unless the provider has verified it.
	email string
	// scope is an access token's.
	scope string
}

// OutsideEntry is what a provider's or a phone's way in may be sent with.
type OutsideEntry struct {
	Entry
	Link bool `json:"link,omitempty" doc:"Add this way in to the account that is signed in."`
}

func (d *Doors) enterAs(ctx context.Context, caller op.Caller, e OutsideEntry, who identity) (account.SignIn, error) {
	p := d.proofOf(ctx, who)
	if e.Link {
		if !account.IsMember(caller) {
			return account.SignIn{}, op.Errorf(op.Unauthenticated, "Sign in to your account before you add another way in to it.")
		}
		p.find = func(tx *db.Tx) (string, error) { return caller.ID, d.attach(ctx, tx, caller.ID, who) }
	}
	return d.enter(ctx, caller, e.Entry, p)
}

func (d *Doors) proofOf(ctx context.Context, who identity) proof {
	return proof{
		way: who.way, name: who.name,
		find:   func(tx *db.Tx) (string, error) { return d.holderOf(ctx, tx, who) },
		attach: func(tx *db.Tx, id string) error { return d.attach(ctx, tx, id, who) },
	}
}

const findIdentity = `SELECT account_id FROM identities WHERE issuer = $1 AND subject = $2`

// holderOf goes by issuer and subject. An address joins two ways in only when both sides have verified it.
func (d *Doors) holderOf(ctx context.Context, tx *db.Tx, who identity) (id string, err error) {
	if err := tx.Row(ctx, findIdentity, who.issuer, who.subject).Scan(&id); !errors.Is(err, db.ErrNoRows) {
		return id, err
	}
	var verified bool
	if err := tx.Row(ctx, `SELECT id, email_verified FROM accounts WHERE email = $1`, who.email).Scan(&id, &verified); err != nil {
		return "", op.Found(err, nil)
	}
	if !verified {
		return "", op.Errorf(op.Conflict, "An account already uses your email address. Sign in with its password, or reset that, "+
			"and then add this way in from your profile.")
	}
	return id, d.attach(ctx, tx, id, who)
}

var errLinkedElsewhere = op.Errorf(op.Conflict, "That already signs in to another account here.")

func (d *Doors) attach(ctx context.Context, tx *db.Tx, id string, who identity) error {
	changed, err := tx.Exec(ctx, `
		INSERT INTO identities AS i (issuer, subject, account_id, way, created_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (issuer, subject) DO UPDATE SET way = $4 WHERE i.account_id = $3`, who.issuer, who.subject, id, who.way, d.o.Now())
	if _, err := op.Changed(changed, err, errLinkedElsewhere); err != nil || who.email == "" {
		return err
	}
	_, err = tx.Exec(ctx, `
		UPDATE accounts SET email = $2, email_verified = TRUE
		WHERE id = $1 AND (email = $2 OR email IS NULL AND NOT EXISTS (SELECT 1 FROM accounts WHERE email = $2))`, id, who.email)
	return err
}

// unavailable logs why an outside service failed, and tells the caller only that it did.
func (d *Doors) unavailable(ctx context.Context, service string, cause error) error {
	d.o.Log.WarnContext(ctx, "a sign-in service failed; run meno doctor", "service", service, "error", cause)
	return op.Errorf(op.Unavailable, "%s is not answering just now. Try again in a minute, or sign in another way.", service)
}
