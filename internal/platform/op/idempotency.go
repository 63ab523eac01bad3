package op

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"time"

	"meno/internal/platform/db"
)

// Migrations creates the table of idempotency keys, which hangs from accounts (id).
//
//go:embed migrations/*.sql
var Migrations embed.FS

const (
	keyHeader   = "Idempotency-Key"
	keyLifetime = 24 * time.Hour
	// A repeat waits for the first request's response until the first is this old.
	patience     = 30 * time.Second
	pollInterval = 50 * time.Millisecond
)

var (
	errKeyTaken   = errors.New("another request has this idempotency key")
	errKeyReused  = Errorf(Invalid, "That Idempotency-Key was used for a different request. Send a new key with each new request.")
	errNoResponse = Errorf(Conflict, "That was already received, so it was not repeated. Reload to see how things stand.")
)

// claim is one caller's use of one key.
type claim struct {
	accountID, keyHash, fingerprint, records string
}

// once runs a write unless this caller has sent its key before. The claim on the key rides in the
// handler's own first transaction, so no crash can leave the write without the claim.
func (a *API) once(ctx context.Context, c *call, in any, run func(context.Context) ([]byte, error)) ([]byte, error) {
	claim, err := newClaim(c, in)
	if err != nil {
		return nil, err
	}
	if output, err := a.replay(ctx, claim); !errors.Is(err, db.ErrNoRows) {
		return output, err
	}
	riding, rider := db.WithRider(ctx, func(tx *db.Tx) error { return claim.insert(ctx, tx, a.options.Now()) })
	output, runErr := run(riding)
	if rider.Committed() {
		a.settle(context.WithoutCancel(ctx), claim, output)
		return output, runErr
	}
	// Nothing was written. If that is because a twin got there first, its response is the answer.
	if output, err := a.replay(ctx, claim); !errors.Is(err, db.ErrNoRows) {
		return output, err
	}
	return output, runErr
}

func newClaim(c *call, in any) (claim, error) {
	request, records := []any{c.Name}, ""
	for _, f := range c.input.fields {
		value := fingerprint(reflect.ValueOf(in).FieldByIndex(f.index))
		request = append(request, value)
		if f.in == inPath {
			records += fmt.Sprint("/", value)
		}
	}
	data, err := encode(request)
	return claim{accountID: c.caller.ID, keyHash: hash(c.key), fingerprint: hash(c.key + string(data)), records: records}, err
}

// hash lets a key be of any length and any bytes.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func (c claim) insert(ctx context.Context, tx *db.Tx, now time.Time) error {
	changed, err := tx.Exec(ctx, `
		INSERT INTO idempotency_keys (account_id, key_hash, fingerprint, records, settled, response, created_at)
		VALUES ($1, $2, $3, $4, FALSE, '', $5)
		ON CONFLICT (account_id, key_hash) DO UPDATE
		SET fingerprint = $3, records = $4, settled = FALSE, response = '', created_at = $5
		WHERE idempotency_keys.created_at <= $6`,
		c.accountID, c.keyHash, c.fingerprint, c.records, now, now.Add(-keyLifetime))
	if err == nil && changed == 0 {
		return errKeyTaken
	}
	return err
}

// settle stores the response, which is empty after a failure. The write itself is done either
// way, so a failure here is only logged.
func (a *API) settle(ctx context.Context, c claim, output []byte) {
	_, err := a.options.DB.Exec(ctx, `
		UPDATE idempotency_keys SET settled = TRUE, response = $3
		WHERE account_id = $1 AND key_hash = $2 AND NOT settled`,
		c.accountID, c.keyHash, string(output))
	if err != nil {
		a.options.Log.ErrorContext(ctx, "could not store a response for its idempotency key", "error", err)
	}
}

// replay returns the response of the request that claimed this key, or db.ErrNoRows if none has.
func (a *API) replay(ctx context.Context, c claim) ([]byte, error) {
	for {
		var (
			fingerprint, response string
			settled               bool
			created               time.Time
		)
		now := a.options.Now()
		err := a.options.DB.Row(ctx, `
			SELECT fingerprint, settled, response, created_at FROM idempotency_keys
			WHERE account_id = $1 AND key_hash = $2 AND created_at > $3`,
			c.accountID, c.keyHash, now.Add(-keyLifetime)).Scan(&fingerprint, &settled, &response, &created)
		switch {
		case err != nil:
			return nil, fmt.Errorf("look up an idempotency key: %w", err)
		case fingerprint != c.fingerprint:
			return nil, errKeyReused
		case response != "":
			return []byte(response), nil
		case settled || now.Sub(created) > patience:
			return nil, errNoResponse
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// Forget erases an account's stored responses that are about a record: those with its id in the
// path or in the body. Call it in the transaction that deletes the record. The keys stay claimed,
// so a late retry cannot bring the record back.
func Forget(ctx context.Context, tx *db.Tx, accountID, recordID string) error {
	ownKey := "" // the deleting request may itself be retried
	if c, ok := ctx.Value(callKey{}).(*call); ok {
		ownKey = hash(c.key)
	}
	_, err := tx.Exec(ctx, `
		UPDATE idempotency_keys SET settled = TRUE, response = ''
		WHERE account_id = $1 AND key_hash <> $2 AND (records LIKE $3 OR response LIKE $3)`,
		accountID, ownKey, "%"+recordID+"%")
	if err != nil {
		return fmt.Errorf("forget stored responses: %w", err)
	}
	return nil
}

// Sweep deletes the idempotency keys that have expired.
func (a *API) Sweep(ctx context.Context) error {
	_, err := a.options.DB.Exec(ctx, `DELETE FROM idempotency_keys WHERE created_at <= $1`, a.options.Now().Add(-keyLifetime))
	if err != nil {
		return fmt.Errorf("delete expired idempotency keys: %w", err)
	}
	return nil
}
