package signin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/mail"
	"meno/internal/platform/op"
)

// letter is the job that mails a link. The link is made as it is sent, so the queue holds no secret.
type letter struct {
	AccountID string `json:"account_id"`
	Purpose   string `json:"purpose"`
}

// No letter quotes a name, which a stranger could choose.
var letterTexts = map[string]struct{ subject, text string }{
	verifying: {"Confirm your email address for Meno", "Open this link within three days to confirm that this address is yours:\n\n%s\n\n" +
		"If you did not give it to Meno, ignore this message.\n"},
	resetting: {"Choose a new password for Meno", "Open this link within an hour to choose a new password:\n\n%s\n\n" +
		"If you did not ask for it, ignore this message. Your password has not changed.\n"},
}

func letters(subject string) allowance {
	return allowance{subject, "letters", 5, time.Hour, "emails an hour"}
}

func (d *Doors) mailLink(ctx context.Context, job letter) error {
	var email string
	err := d.o.DB.Row(ctx, `SELECT email FROM accounts WHERE id = $1 AND email IS NOT NULL`, job.AccountID).Scan(&email)
	if err != nil || d.o.Mail == nil {
		return op.Found(err, nil)
	}
	link, err := d.link(ctx, ticket{job.Purpose, job.AccountID, email})
	if err != nil {
		return err
	}
	words := letterTexts[job.Purpose]
	return d.o.Mail.Send(ctx, email, words.subject, fmt.Sprintf(words.text, link))
}

// LinkToken is the part of a link after its #.
type LinkToken struct {
	Token string `json:"token" maxLength:"100" doc:"The part of the link after its #."`
}

type resetRequest struct {
	Email string `json:"email" maxLength:"254"`
}

type passwordReset struct {
	LinkToken
	Password string `json:"password" maxLength:"256"`
	account.Sharing
}

var errNoMail = op.Errorf(op.Conflict, "This Meno cannot send email. Ask your teacher, or the adult who runs it.")

// requestReset answers alike whether or not the address has an account.
func (d *Doors) requestReset(ctx context.Context, caller op.Caller, in resetRequest) (op.None, error) {
	email := mail.Address(in.Email)
	switch {
	case d.o.Mail == nil:
		return op.None{}, errNoMail
	case email == "":
		return op.None{}, errAddress
	}
	if err := d.spend(ctx, d.fromAddress(caller), letters(email)); err != nil {
		return op.None{}, err
	}
	return op.None{}, d.o.DB.Write(ctx, func(tx *db.Tx) error {
		var id string
		if err := tx.Row(ctx, `SELECT COALESCE(MAX(id), '') FROM accounts WHERE email = $1`, email).Scan(&id); err != nil {
			return fmt.Errorf("look up an address: %w", err)
		}
		return d.letters.Queue(ctx, tx, letter{AccountID: id, Purpose: resetting})
	})
}

func (d *Doors) resetPassword(ctx context.Context, caller op.Caller, in passwordReset) (account.SignIn, error) {
	t, err := d.ticket(ctx, d.o.DB, peekTicket, in.Token, resetting)
	if err != nil {
		return account.SignIn{}, err
	}
	hash, err := hashPassword(in.Password, t.subject)
	if err != nil {
		return account.SignIn{}, err
	}
	return d.enter(ctx, caller, Entry{Sharing: in.Sharing}, proof{way: "password", find: func(tx *db.Tx) (string, error) {
		if _, err := d.ticket(ctx, tx, takeTicket, in.Token, resetting); err != nil {
			return "", err
		}
		var email string
		// A link that came by mail shows whose the address is. One from the command line has no subject.
		err := tx.Row(ctx, `UPDATE accounts SET email_verified = email_verified OR email = $2 WHERE id = $1 RETURNING email`, t.accountID, t.subject).Scan(&email)
		if err != nil {
			return "", fmt.Errorf("reset a password: %w", err)
		}
		_, err = tx.Exec(ctx, `DELETE FROM throttles WHERE subject = $1 AND kind <> 'letters'`, account.Hash(email))
		// Whoever made the account, or broke into it, may have added ways in of their own.
		return t.accountID, cmp.Or(err, account.Disarm(ctx, tx, t.accountID), setPassword(ctx, tx, t.accountID, hash))
	}})
}

func (d *Doors) resendVerification(ctx context.Context, caller op.Caller, _ op.None) (op.None, error) {
	if d.o.Mail == nil {
		return op.None{}, errNoMail
	}
	if err := d.spend(ctx, letters(caller.ID)); err != nil {
		return op.None{}, err
	}
	return op.None{}, d.o.DB.Write(ctx, func(tx *db.Tx) error {
		return d.letters.Queue(ctx, tx, letter{AccountID: caller.ID, Purpose: verifying})
	})
}

// verifyEmail needs the account as well as the link. Otherwise the real holder of an address could be led to
// vouch for an account that a stranger had made with it.
func (d *Doors) verifyEmail(ctx context.Context, caller op.Caller, in LinkToken) (op.None, error) {
	return op.None{}, d.o.DB.Write(ctx, func(tx *db.Tx) error {
		t, err := d.ticket(ctx, tx, takeTicket, in.Token, verifying)
		if err != nil {
			return err
		}
		changed, err := tx.Exec(ctx, `UPDATE accounts SET email_verified = TRUE WHERE id = $1 AND id = $2 AND email = $3`, caller.ID, t.accountID, t.subject)
		_, err = op.Changed(changed, err, op.Errorf(op.NotFound, "That link is for another account. Sign in to that one, and open the link again."))
		return err
	})
}

// ErrNoAccount means that nobody has the address that was given.
var ErrNoAccount = errors.New("no account has this email address")

// ResetLink gives a link that sets a new password, for whoever can run commands on the server.
func (d *Doors) ResetLink(ctx context.Context, email string) (string, error) {
	var id string
	if err := d.o.DB.Row(ctx, `SELECT id FROM accounts WHERE email = $1`, mail.Address(email)).Scan(&id); err != nil {
		return "", op.Found(err, ErrNoAccount)
	}
	return d.link(ctx, ticket{purpose: resetting, accountID: id})
}

// OwnersAddress gives the address that the owner signs in with, after changing it if another is given.
// It is empty if they have none.
func (d *Doors) OwnersAddress(ctx context.Context, change string) (email string, err error) {
	if change != "" && mail.Address(change) == "" {
		return "", errAddress
	}
	err = d.o.DB.Write(ctx, func(tx *db.Tx) error {
		var id string
		err := tx.Row(ctx, `SELECT id, COALESCE(email, '') FROM accounts WHERE role = 'owner'`).Scan(&id, &email)
		if err != nil || change == "" || mail.Address(change) == email {
			return err
		}
		email = mail.Address(change)
		return d.setEmail(ctx, tx, id, email)
	})
	return email, err
}
