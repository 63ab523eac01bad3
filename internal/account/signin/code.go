package signin

import (
	"context"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// TypedCode is a class's code or a learner's own.
type TypedCode struct {
	Code string `json:"code" maxLength:"40" doc:"Case, spaces and hyphens do not matter."`
}

type codeEntry struct {
	TypedCode
	account.Sharing
}

type joining struct {
	TypedCode
	Name string `json:"name,omitempty" maxLength:"80" doc:"It is needed unless the caller's account has one."`
	account.Sharing
}

// Joined is the result of joining a class.
type Joined struct {
	Token string      `json:"token,omitempty" doc:"A new account's token. A learner who was signed in keeps theirs."`
	Card  *class.Card `json:"card,omitempty" doc:"A new account's way back in. It is shown only once."`
}

func (d *Doors) findClass(ctx context.Context, caller op.Caller, in TypedCode) (found class.Welcome, err error) {
	err = d.guess(ctx, func() (err error) {
		found, err = class.ByCode(ctx, d.o.DB, in.Code)
		return err
	}, d.fromAddress(caller))
	return found, err
}

func (d *Doors) joinClass(ctx context.Context, caller op.Caller, in joining) (joined Joined, err error) {
	found, err := d.findClass(ctx, caller, in.TypedCode)
	switch {
	case err != nil:
		return Joined{}, err
	case account.IsTeacher(caller):
		return Joined{}, op.Errorf(op.Conflict, "You are signed in as a teacher. Sign out before a learner joins on this device.")
	case caller.Role == account.Learner:
		return Joined{}, d.o.DB.Write(ctx, func(tx *db.Tx) error { return found.Admit(ctx, tx, caller.ID, in.Name, d.o.Now()) })
	}
	p := known("code", "")
	p.name, p.welcome = account.TidyName(in.Name), true
	p.attach = func(tx *db.Tx, id string) error {
		if err := found.Admit(ctx, tx, id, p.name, d.o.Now()); err != nil {
			return err
		}
		card, err := class.IssueCard(ctx, tx, id, p.name, d.o.Site, d.o.Now())
		if joined.Card = &card; err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE personal_codes SET used_at = created_at WHERE account_id = $1`, id) // so that no printing replaces it
		return err
	}
	signedIn, err := d.enter(ctx, caller, Entry{Sharing: in.Sharing}, p)
	joined.Token = signedIn.Token
	return joined, err
}

func (d *Doors) signInByCode(ctx context.Context, caller op.Caller, in codeEntry) (signedIn account.SignIn, err error) {
	code, _ := account.ReadCode(in.Code)
	err = d.guess(ctx, func() (err error) {
		signedIn, err = d.enter(ctx, caller, Entry{Sharing: in.Sharing}, proof{way: "code", find: func(tx *db.Tx) (id string, err error) {
			err = tx.Row(ctx, `UPDATE personal_codes SET used_at = $2 WHERE hash = $1 RETURNING account_id`, account.Hash(code), d.o.Now()).Scan(&id)
			return id, op.Found(err, op.Errorf(op.Unauthenticated, "That code isn't anyone's. Check it against your card, or ask your teacher for a new one."))
		}})
		return err
	}, d.fromAddress(caller))
	return signedIn, err
}

func (d *Doors) makeOwnCard(ctx context.Context, caller op.Caller, _ op.None) (card class.Card, err error) {
	err = d.o.DB.Write(ctx, func(tx *db.Tx) error {
		var name string
		if err := tx.Row(ctx, `SELECT name FROM accounts WHERE id = $1`, caller.ID).Scan(&name); err != nil {
			return err
		}
		card, err = class.IssueCard(ctx, tx, caller.ID, name, d.o.Site, d.o.Now())
		return err
	})
	return card, err
}
