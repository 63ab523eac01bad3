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

// Invitation is what a link offers.
type Invitation struct {
	Role string `json:"role" enum:"teacher,owner"`
}

// InvitationLink is shown once.
type InvitationLink struct {
	Link   string `json:"link" doc:"It works once, within 14 days."`
	Mailed bool   `json:"mailed" doc:"It was also sent to the address that was given."`
}

// OpenInvitation is one that nobody has used yet.
type OpenInvitation struct {
	ID        string    `json:"id"`
	For       string    `json:"for"`
	ExpiresAt time.Time `json:"expires_at"`
}

// InvitationList holds the open invitations, newest first.
type InvitationList struct {
	Invitations []OpenInvitation `json:"invitations"`
}

type invitee struct {
	For string `json:"for" maxLength:"254" doc:"Who it is for: a name, or an email address to send it to."`
}

type recordID struct {
	ID string `path:"id"`
}

// OwnerLink gives a link that makes the owner, in place of any earlier one, or "" if there is an owner.
func (d *Doors) OwnerLink(ctx context.Context) (string, error) {
	if owner, err := account.FindOwner(ctx, d.o.DB); err != nil || owner != "" {
		return "", err
	}
	ended := d.o.Now()
	if d.o.DB.Shared() {
		ended = ended.Add(-time.Hour) // replicas that start together each print one, and any of them may be read
	}
	if _, err := d.o.DB.Exec(ctx, `DELETE FROM tickets WHERE purpose = $1 AND created_at <= $2`, account.Owner, ended); err != nil {
		return "", fmt.Errorf("end the last link for an owner: %w", err)
	}
	return d.link(ctx, ticket{purpose: account.Owner})
}

func (d *Doors) invite(ctx context.Context, _ op.Caller, in invitee) (InvitationLink, error) {
	name, err := account.NeedName(in.For)
	if err != nil {
		return InvitationLink{}, err
	}
	link, err := d.link(ctx, ticket{purpose: account.Teacher, subject: name})
	if email := mail.Address(name); err == nil && email != "" && d.o.Mail != nil {
		failure := d.o.Mail.Send(ctx, email, "You are invited to teach with Meno", "Open this link within 14 days to make your teacher's account:\n\n"+link+"\n")
		if failure == nil {
			return InvitationLink{Link: link, Mailed: true}, nil
		}
		d.o.Log.WarnContext(ctx, "an invitation could not be mailed; run meno doctor", "error", failure)
	}
	return InvitationLink{Link: link}, err
}

func (d *Doors) listInvitations(ctx context.Context, _ op.Caller, _ op.None) (InvitationList, error) {
	open, err := db.All(ctx, d.o.DB, func(row db.Row) (i OpenInvitation, err error) {
		err = row.Scan(&i.ID, &i.For, &i.ExpiresAt)
		return i, err
	}, `SELECT id, subject, expires_at FROM tickets WHERE purpose = $1 AND expires_at > $2 ORDER BY id DESC`, account.Teacher, d.o.Now())
	return InvitationList{open}, err
}

func (d *Doors) withdrawInvitation(ctx context.Context, _ op.Caller, in recordID) (op.None, error) {
	changed, err := d.o.DB.Exec(ctx, `DELETE FROM tickets WHERE id = $1 AND purpose = $2`, in.ID, account.Teacher)
	return op.Changed(changed, err, op.Errorf(op.NotFound, "That invitation has been used or withdrawn."))
}

var errInvitation = op.Errorf(op.NotFound, "That link has been used, or is too old. An invitation comes from Meno's owner, "+
	"and until there is an owner Meno prints a new link each time that it starts.")

func (d *Doors) invitation(ctx context.Context, from db.Reader, statement, secret string) (role string, err error) {
	t, err := d.ticket(ctx, from, statement, secret, account.Teacher, account.Owner)
	if errors.Is(err, errTicket) {
		err = errInvitation
	}
	return t.purpose, err
}

func (d *Doors) readInvitation(ctx context.Context, _ op.Caller, in LinkToken) (Invitation, error) {
	role, err := d.invitation(ctx, d.o.DB, peekTicket, in.Token)
	return Invitation{role}, err
}

// takeInvitation gives the role that a secret offers, or "" if no secret was sent.
func (d *Doors) takeInvitation(ctx context.Context, tx *db.Tx, secret string) (role string, err error) {
	if secret == "" {
		return "", nil
	}
	if role, err = d.invitation(ctx, tx, takeTicket, secret); role == account.Owner && err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM tickets WHERE purpose = $1`, account.Owner) // the other replicas' links
	}
	return role, err
}

func (d *Doors) acceptInvitation(ctx context.Context, caller op.Caller, in LinkToken) (account.SignIn, error) {
	if in.Token == "" {
		return account.SignIn{}, errInvitation
	}
	return d.enter(ctx, caller, Entry{Invitation: in.Token}, known("invitation", caller.ID))
}

// promote refuses an account that its teacher could get in to, or that has no lasting way in.
func promote(ctx context.Context, tx *db.Tx, id, role string) error {
	var fit bool
	err := tx.Row(ctx, `
		SELECT (password_hash <> '' OR EXISTS (SELECT 1 FROM identities WHERE account_id = $1))
			AND NOT EXISTS (SELECT 1 FROM class_members WHERE account_id = $1 AND managed)
		FROM accounts WHERE id = $1`, id).Scan(&fit)
	owner, ownerErr := account.FindOwner(ctx, tx)
	switch {
	case err != nil || ownerErr != nil:
		return cmp.Or(err, ownerErr)
	case !fit:
		return op.Errorf(op.Conflict, "This account was made for a learner in a class. Make a new account with the invitation instead.")
	case owner == id:
		return op.Errorf(op.Conflict, "You are the owner already. Pass this link to the person that it is for.")
	case role == account.Owner && owner != "":
		return errInvitation
	}
	return account.SetRole(ctx, tx, id, role)
}

func (d *Doors) removeTeacher(ctx context.Context, _ op.Caller, in recordID) (op.None, error) {
	return op.None{}, d.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := tx.Row(ctx, `SELECT id FROM accounts WHERE id = $1 AND role = $2`, in.ID, account.Teacher).Scan(new(string)); err != nil {
			return op.Found(err, op.Errorf(op.NotFound, "There is no such teacher."))
		}
		return account.SetRole(ctx, tx, in.ID, account.Learner)
	})
}
