package signin

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/mail"
	"meno/internal/platform/op"
)

// Login is an email address and a password.
type Login struct {
	Email    string `json:"email" maxLength:"254"`
	Password string `json:"password" maxLength:"256"`
}

type signUp struct {
	Name string `json:"name" maxLength:"80"`
	Login
	Entry
}

type passwordEntry struct {
	Login
	Entry
}

type loginChange struct {
	Email    string `json:"email" maxLength:"254"`
	Password string `json:"password,omitempty" maxLength:"256" doc:"The new password. Leave it out to change only the address."`
	Current  string `json:"current_password,omitempty" maxLength:"256" doc:"It is needed if the account has a password."`
}

var (
	errAddress       = op.Errorf(op.Invalid, "That doesn't look like an email address. It should be like name@example.org.")
	errAddressTaken  = op.Errorf(op.Conflict, "An account already uses that email address. Sign in to it, or reset its password.")
	errWrongPassword = op.Errorf(op.Unauthenticated, "That email address and password don't match. Check both, and try again.")
)

func (d *Doors) signUp(ctx context.Context, caller op.Caller, in signUp) (account.SignIn, error) {
	name, err := account.NeedName(in.Name)
	if err != nil {
		return account.SignIn{}, err
	}
	email := mail.Address(in.Email)
	if email == "" {
		return account.SignIn{}, errAddress
	}
	hash, err := hashPassword(in.Password, email)
	if err != nil {
		return account.SignIn{}, err
	}
	p := known("password", "")
	p.name, p.attach = name, func(tx *db.Tx, id string) error {
		return cmp.Or(d.setEmail(ctx, tx, id, email), setPassword(ctx, tx, id, hash))
	}
	return d.enter(ctx, caller, in.Entry, p)
}

func (d *Doors) signInByPassword(ctx context.Context, caller op.Caller, in passwordEntry) (account.SignIn, error) {
	var id, hash string
	email := mail.Address(in.Email)
	err := d.guess(ctx, func() error {
		err := d.o.DB.Row(ctx, `SELECT id, password_hash FROM accounts WHERE email = $1`, email).Scan(&id, &hash)
		if err != nil && !errors.Is(err, db.ErrNoRows) {
			return fmt.Errorf("look up an address: %w", err)
		}
		if !matches(hash, in.Password) {
			return errWrongPassword
		}
		return nil
	}, d.atPassword(caller, email)...)
	if err != nil {
		return account.SignIn{}, err
	}
	return d.enter(ctx, caller, in.Entry, proof{way: "password", find: func(tx *db.Tx) (string, error) {
		// The password may have been reset while this one was being checked.
		return id, op.Found(tx.Row(ctx, `SELECT id FROM accounts WHERE id = $1 AND password_hash = $2`, id, hash).Scan(new(string)), errWrongPassword)
	}})
}

func (d *Doors) setLogin(ctx context.Context, caller op.Caller, in loginChange) (op.None, error) {
	email := mail.Address(in.Email)
	if email == "" {
		return op.None{}, errAddress
	}
	var oldEmail, hash string
	err := d.o.DB.Row(ctx, `SELECT COALESCE(email, ''), password_hash FROM accounts WHERE id = $1`, caller.ID).Scan(&oldEmail, &hash)
	if err == nil && hash != "" {
		err = d.guess(ctx, func() error {
			if !matches(hash, in.Current) {
				return op.Errorf(op.Invalid, "That isn't your current password.")
			}
			return nil
		}, d.atPassword(caller, oldEmail)...)
	}
	changing := in.Password != "" || hash == ""
	if err == nil && changing {
		hash, err = hashPassword(in.Password, email)
	}
	if err == nil && email != oldEmail {
		err = d.spend(ctx, letters(caller.ID))
	}
	if err != nil {
		return op.None{}, err
	}
	return op.None{}, d.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if email != oldEmail {
			err = d.setEmail(ctx, tx, caller.ID, email)
		}
		if err != nil || !changing {
			return err
		}
		return cmp.Or(setPassword(ctx, tx, caller.ID, hash), account.RevokeTokens(ctx, tx, caller.ID, caller.Token()))
	})
}

// setEmail gives an account an address that is still to be verified. Links that went to its old one end.
func (d *Doors) setEmail(ctx context.Context, tx *db.Tx, id, email string) error {
	changed, err := tx.Exec(ctx, `
		UPDATE accounts SET email = $2, email_verified = FALSE WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM accounts WHERE email = $2)`, id, email)
	if _, err := op.Changed(changed, err, errAddressTaken); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM tickets WHERE account_id = $1`, id); err != nil || d.o.Mail == nil {
		return err
	}
	return d.letters.Queue(ctx, tx, letter{AccountID: id, Purpose: verifying})
}

// setPassword also ends any link that would reset it.
func setPassword(ctx context.Context, tx *db.Tx, id, hash string) error {
	_, err := tx.Exec(ctx, `UPDATE accounts SET password_hash = $2 WHERE id = $1`, id, hash)
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM tickets WHERE account_id = $1 AND purpose = $2`, id, resetting)
	}
	if err != nil {
		return fmt.Errorf("store a password: %w", err)
	}
	return nil
}
