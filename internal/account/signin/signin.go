// Package signin owns the ways in to an account: a password, a code, a phone, a provider, and the
// links that invite, verify and reset. Each proves who somebody is, and then all go through enter.
package signin

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"meno/internal/account"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/mail"
	"meno/internal/platform/op"
)

// Options are what [New] needs.
type Options struct {
	DB       *db.DB
	Accounts *account.Accounts
	Jobs     *jobs.Queue
	// Mail is nil if there is no mail server.
	Mail   *mail.Sender
	Config config.SignIn
	// Site is where links lead. A request's own Host is never used, since its sender chooses it.
	Site   string
	Limits config.Limits
	Now    func() time.Time
	Log    *slog.Logger
}

// Doors are the ways in.
type Doors struct {
	o         Options
	providers []*provider
	bearers   []bearer
	texter    texter // nil unless phones are
	letters   *jobs.Kind[letter]
}

// New checks the configuration, and calls nobody.
func New(o Options) (*Doors, error) {
	providers, err := newProviders(o.Config, o.Now)
	if err != nil {
		return nil, err
	}
	d := &Doors{o: o, providers: providers, texter: newTexter(o.Config.Phone)}
	if o.Config.TokenIssuer != "" {
		d.bearers = append(d.bearers, bearer{issuer: &issuer{url: o.Config.TokenIssuer, audience: o.Config.TokenAudience}})
	}
	for _, url := range d.Issuers() {
		d.bearers = append(d.bearers, bearer{&issuer{url: url, audience: o.Site + op.MCPPath}, true})
	}
	d.letters = jobs.Register(o.Jobs, "mail_link", d.mailLink)
	return d, nil
}

// Services says which of the ways that need an outside service are configured.
func (d *Doors) Services() account.Services {
	s := account.Services{Mail: d.o.Mail != nil, Phone: d.texter != nil}
	for _, p := range d.providers {
		s.Providers = append(s.Providers, p.Provider)
	}
	return s
}

// Entry is what any way in may be sent with.
type Entry struct {
	account.Sharing
	Invitation string `json:"invitation,omitempty" maxLength:"100" doc:"The token of an invitation, whose role the account is given."`
}

// proof is a way in that has been checked.
type proof struct {
	way string
	// find gives the account that it opens, or "" if there is none yet.
	find func(tx *db.Tx) (id string, err error)
	// name and attach make a new one. With welcome set, that needs no open sign-up.
	name    string
	attach  func(tx *db.Tx, id string) error
	welcome bool
}

func known(way, id string) proof {
	return proof{way: way, find: func(*db.Tx) (string, error) { return id, nil }}
}

var errClosed = op.Errorf(op.Forbidden, "This Meno makes new accounts only by invitation or with a class's code. Ask your teacher, or the adult who runs it.")

// enter signs the caller in by a proof, making their account first if need be.
func (d *Doors) enter(ctx context.Context, caller op.Caller, e Entry, p proof) (account.SignIn, error) {
	var token account.Token
	err := d.o.DB.Write(ctx, func(tx *db.Tx) error {
		role, err := d.takeInvitation(ctx, tx, e.Invitation)
		if err != nil {
			return err
		}
		p.welcome = p.welcome || role != ""
		id, err := d.admit(ctx, tx, caller, p)
		if err == nil && role != "" {
			err = promote(ctx, tx, id, role)
		}
		if err == nil {
			token, err = account.IssueToken(ctx, tx, account.Visit{AccountID: id, Way: p.way, Shared: e.Shared}, d.o.Now())
		}
		return err
	})
	if err != nil {
		return account.SignIn{}, err
	}
	return token.Hand(ctx), nil
}

func (d *Doors) admit(ctx context.Context, tx *db.Tx, caller op.Caller, p proof) (string, error) {
	id, err := p.find(tx)
	if err != nil || id != "" {
		return id, err
	}
	policy, err := account.ReadPolicy(ctx, tx)
	if err != nil {
		return "", err
	}
	if !policy.SignUp && !p.welcome {
		return "", errClosed
	}
	if id, err = account.Enrol(ctx, tx, caller, p.name, d.o.Now()); err != nil {
		return "", err
	}
	return id, p.attach(tx, id)
}

// Sweep deletes the tickets and counts that have expired.
func (d *Doors) Sweep(ctx context.Context) error {
	_, tickets := d.o.DB.Exec(ctx, `DELETE FROM tickets WHERE expires_at <= $1`, d.o.Now())
	_, throttles := d.o.DB.Exec(ctx, `DELETE FROM throttles WHERE ends_at <= $1`, d.o.Now())
	return errors.Join(tickets, throttles)
}
