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

const (
	tokenLifetime = 180 * 24 * time.Hour // outlasts the longest school holiday
	renewEvery    = 24 * time.Hour       // so that only a day's first request writes
	tokenPrefix   = "meno_"              // lets people and secret scanners recognise one
)

// Token signs an account in. Only a hash of its secret is stored.
type Token struct {
	AccountID string
	Secret    string
	Expires   time.Time
}

func issueToken(ctx context.Context, tx *db.Tx, accountID string, now time.Time) (Token, error) {
	token := Token{AccountID: accountID, Secret: tokenPrefix + rand.Text(), Expires: now.Add(tokenLifetime)}
	_, err := tx.Exec(ctx, `INSERT INTO tokens (hash, account_id, created_at, expires_at) VALUES ($1, $2, $3, $4)`,
		hashToken(token.Secret), accountID, now, token.Expires)
	return token, err
}

// hashToken needs no salt or stretching, because a token is 130 random bits.
func hashToken(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Authenticate says whose token this is, and renews it. An unknown or expired one is nobody's.
func (a *Accounts) Authenticate(ctx context.Context, secret string) (op.Session, error) {
	var (
		session op.Session
		expires time.Time
	)
	hash, now := hashToken(secret), a.now()
	err := a.db.Row(ctx, `
		SELECT accounts.id, accounts.role, tokens.expires_at
		FROM tokens JOIN accounts ON accounts.id = tokens.account_id
		WHERE tokens.hash = $1 AND tokens.expires_at > $2`,
		hash, now).Scan(&session.AccountID, &session.Role, &expires)
	if errors.Is(err, db.ErrNoRows) {
		return op.Session{}, nil
	}
	if err != nil {
		return op.Session{}, fmt.Errorf("look up a token: %w", err)
	}
	if renewed := now.Add(tokenLifetime); renewed.Sub(expires) >= renewEvery {
		// A full disk must not stop a learner reading. The next request tries again.
		if _, err := a.db.Exec(ctx, `UPDATE tokens SET expires_at = $2 WHERE hash = $1`, hash, renewed); err == nil {
			session.RenewedUntil = renewed
		}
	}
	return session, nil
}
