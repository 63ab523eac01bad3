package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// TokenPrefix starts every token of Meno's own. It lets people and secret scanners recognise one.
const TokenPrefix = "meno_"

const day = 24 * time.Hour

// lifetime is how long a token lasts after its last use, and how often a use is written down.
func lifetime(role string, shared bool) (idle, renewEvery time.Duration) {
	switch {
	case shared:
		return 30 * time.Minute, time.Minute
	case role == Teacher || role == Owner:
		return 30 * day, day
	}
	return 180 * day, day // outlasts the longest school holiday
}

// Sharing is the part of an input that says what kind of device is signing in.
type Sharing struct {
	Shared bool `json:"shared,omitempty" doc:"Others use this device, so the token ends after 30 idle minutes."`
}

// Visit is one signing in.
type Visit struct {
	AccountID string
	// Way is guest, password, code, phone or a provider's id.
	Way string
	// Shared says that others use the device.
	Shared bool
}

// Token signs an account in. Only a hash of its secret is stored.
type Token struct {
	Visit
	Secret  string
	Expires time.Time
}

// SignIn is the result of signing in.
type SignIn struct {
	Token string `json:"token" doc:"Send this as “Authorization: Bearer …”. It is shown only once, and using it keeps it alive."`
}

// Hand gives the token to the caller, as a cookie too. On a shared device that ends with the browser.
func (t Token) Hand(ctx context.Context) SignIn {
	if t.Shared {
		t.Expires = time.Time{}
	}
	op.SetCookie(ctx, t.Secret, t.Expires)
	return SignIn{Token: t.Secret}
}

// IssueToken signs an account in.
func IssueToken(ctx context.Context, tx *db.Tx, v Visit, now time.Time) (Token, error) {
	var role string
	if err := tx.Row(ctx, `UPDATE accounts SET seen_at = $2 WHERE id = $1 RETURNING role`, v.AccountID, now).Scan(&role); err != nil {
		return Token{}, fmt.Errorf("note a visit: %w", err)
	}
	idle, _ := lifetime(role, v.Shared)
	token := Token{Visit: v, Secret: TokenPrefix + rand.Text(), Expires: now.Add(idle)}
	_, err := tx.Exec(ctx, `INSERT INTO tokens (hash, account_id, created_at, expires_at, way, shared) VALUES ($1, $2, $3, $4, $5, $6)`,
		Hash(token.Secret), v.AccountID, now, token.Expires, v.Way, v.Shared)
	if err != nil {
		return Token{}, fmt.Errorf("issue a token: %w", err)
	}
	return token, nil
}

// RevokeTokens signs an account out everywhere, but for the one token to keep, if that is given.
func RevokeTokens(ctx context.Context, tx *db.Tx, id, keep string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM tokens WHERE account_id = $1 AND hash <> $2`, id, Hash(keep)); err != nil {
		return fmt.Errorf("revoke tokens: %w", err)
	}
	return nil
}

// Hash is how a random secret is stored and looked up. It is no way to store a password.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Authenticate says whose token this is, and renews it. An unknown or expired one is nobody's.
func (a *Accounts) Authenticate(ctx context.Context, secret string) (op.Session, error) {
	var (
		session        op.Session
		expires, used  time.Time
		way, scopes    string
		shared, guests bool
	)
	hash, now := Hash(secret), a.now()
	err := a.db.Row(ctx, `
		SELECT accounts.id, accounts.role, tokens.expires_at, tokens.shared, tokens.way, tokens.scopes, tokens.used_at, (SELECT guests FROM policy)
		FROM tokens JOIN accounts ON accounts.id = tokens.account_id
		WHERE tokens.hash = $1 AND tokens.expires_at > $2`,
		hash, now).Scan(&session.AccountID, &session.Role, &expires, &shared, &way, &scopes, &used, &guests)
	switch {
	case errors.Is(err, db.ErrNoRows), way == accessWay && session.Role == Guest && !guests:
		return op.Session{}, nil
	case err != nil:
		return op.Session{}, fmt.Errorf("look up a token: %w", err)
	case session.Role == Guest && !guests: // they can still sign up and keep their work
		return op.Session{Dormant: session.AccountID}, nil
	case way == accessWay:
		if session.Scopes = op.ReadScopes(scopes); now.Sub(used) >= time.Hour {
			_ = a.noteUse(ctx, hash, session.AccountID) // as for a renewal, below
		}
		return session, nil
	}
	idle, renewEvery := lifetime(session.Role, shared)
	// A full disk must not stop a learner reading. The next request tries again.
	if renewed := now.Add(idle); renewed.Sub(expires) >= renewEvery && a.renew(ctx, hash, session.AccountID, renewed) == nil && !shared {
		session.RenewedUntil = renewed
	}
	return session, nil
}

func (a *Accounts) renew(ctx context.Context, hash, id string, until time.Time) error {
	return a.db.Write(ctx, func(tx *db.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE accounts SET seen_at = $2 WHERE id = $1`, id, a.now()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE tokens SET expires_at = $2 WHERE hash = $1`, hash, until)
		return err
	})
}
