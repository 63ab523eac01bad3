package signin

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// bearer is an issuer whose tokens are taken in place of Meno's own.
type bearer struct {
	*issuer
	// forMCP says that they are access tokens whose audience is the MCP address. Those reach only tools.
	forMCP bool
}

// Issuers lists the OAuth servers at which an MCP client can get a token.
func (d *Doors) Issuers() []string {
	return slices.DeleteFunc(slices.Compact([]string{d.o.Config.OIDC.Issuer, d.o.Config.TokenIssuer}), func(url string) bool { return url == "" })
}

// bearerOf tries each issuer. An access token that names none of Meno's scopes gets them all, since few issuers will have been told of them.
func (d *Doors) bearerOf(ctx context.Context, token string) (identity, op.Scopes, error) {
	var refusals error
	for _, b := range d.bearers {
		who, _, err := b.identify(ctx, token)
		switch scopes := op.ReadScopes(who.scope); {
		case err != nil:
			refusals = errors.Join(refusals, err)
		case !b.forMCP:
			return who, nil, nil
		case len(scopes) == 0:
			return who, op.AllScopes(), nil
		default:
			return who, scopes, nil
		}
	}
	return identity{}, nil, refusals
}

// Authenticate says whose bearer token this is: one of Meno's own, or a token from a configured
// issuer. The first use of one of those makes its account.
func (d *Doors) Authenticate(ctx context.Context, token string) (op.Session, error) {
	if len(d.bearers) == 0 || strings.Count(token, ".") != 2 {
		return d.o.Accounts.Authenticate(ctx, token)
	}
	who, scopes, err := d.bearerOf(ctx, token)
	switch {
	case errors.Is(err, errIssuerDown):
		return op.Session{}, d.unavailable(ctx, "The sign-in service", err)
	case err != nil:
		d.o.Log.DebugContext(ctx, "an issuer's token was refused", "error", err)
		return op.Session{}, nil
	}
	who.way = "token"
	s := op.Session{Scopes: scopes}
	var seen time.Time
	err = d.o.DB.Row(ctx, `SELECT id, role, seen_at FROM accounts WHERE id = (`+findIdentity+`)`, who.issuer, who.subject).Scan(&s.AccountID, &s.Role, &seen)
	if now := d.o.Now(); errors.Is(err, db.ErrNoRows) || err == nil && now.Sub(seen) >= 24*time.Hour {
		err = d.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
			if s.AccountID, err = d.admit(ctx, tx, op.Caller{}, d.proofOf(ctx, who)); err != nil {
				return err
			}
			return tx.Row(ctx, `UPDATE accounts SET seen_at = $2 WHERE id = $1 RETURNING role`, s.AccountID, now).Scan(&s.Role)
		})
	}
	if errors.Is(err, errLinkedElsewhere) { // a request beside this one has just made the account
		return d.Authenticate(ctx, token)
	}
	return s, err
}
