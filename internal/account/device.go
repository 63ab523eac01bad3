package account

import (
	"context"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Device is one place where an account is signed in.
type Device struct {
	ID         string    `json:"id"`
	Way        string    `json:"way" doc:"How it was signed in: guest, password, code, phone or a provider's id."`
	Current    bool      `json:"current" doc:"It is the one that is asking."`
	SignedInAt time.Time `json:"signed_in_at"`
	ExpiresAt  time.Time `json:"expires_at" doc:"Using it puts this off."`
}

// DeviceList holds an account's devices, newest first.
type DeviceList struct {
	Devices []Device `json:"devices"`
}

type deviceID struct {
	ID string `path:"id" doc:"The device's id, or others for all but this one."`
}

// A device's id is the start of its token's hash, which signs nobody in.
const (
	tokenIDChars   = 16
	deviceIDOfHash = `substr(hash, 1, 16)`
)

func (a *Accounts) listDevices(ctx context.Context, caller op.Caller, _ op.None) (DeviceList, error) {
	devices, err := db.All(ctx, a.db, func(row db.Row) (d Device, err error) {
		err = row.Scan(&d.ID, &d.Way, &d.Current, &d.SignedInAt, &d.ExpiresAt)
		return d, err
	}, `SELECT `+deviceIDOfHash+`, way, hash = $2, created_at, expires_at FROM tokens
		WHERE account_id = $1 AND expires_at > $3 AND way <> $4 ORDER BY created_at DESC`, caller.ID, Hash(caller.Token()), a.now(), accessWay)
	if err != nil {
		return DeviceList{}, fmt.Errorf("list devices: %w", err)
	}
	return DeviceList{devices}, nil
}

func (a *Accounts) signOutDevice(ctx context.Context, caller op.Caller, in deviceID) (op.None, error) {
	if in.ID == "others" {
		return op.None{}, a.db.Write(ctx, func(tx *db.Tx) error { return RevokeTokens(ctx, tx, caller.ID, caller.Token()) })
	}
	changed, err := a.db.Exec(ctx, `DELETE FROM tokens WHERE account_id = $1 AND `+deviceIDOfHash+` = $2`, caller.ID, in.ID)
	return op.Changed(changed, err, op.Errorf(op.NotFound, "That device is not signed in."))
}

func (a *Accounts) signOut(ctx context.Context, caller op.Caller, _ op.None) (op.None, error) {
	op.SetCookie(ctx, "", time.Time{})
	if _, err := a.db.Exec(ctx, `DELETE FROM tokens WHERE hash = $1`, Hash(caller.Token())); err != nil {
		return op.None{}, fmt.Errorf("sign out: %w", err)
	}
	return op.None{}, nil
}

// SweepTokens deletes expired tokens. A guest's stays, since it dates their last chance to come back.
func (a *Accounts) SweepTokens(ctx context.Context) error {
	_, err := a.db.Exec(ctx, `DELETE FROM tokens WHERE expires_at <= $1 AND way <> $2`, a.now(), Guest)
	if err != nil {
		return fmt.Errorf("delete expired tokens: %w", err)
	}
	return nil
}
