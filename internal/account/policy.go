package account

import (
	"context"
	"fmt"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Policy is what the owner has decided about accounts.
type Policy struct {
	Guests   bool `json:"guests" doc:"Anyone may use Meno without an account."`
	SignUp   bool `json:"sign_up" doc:"Anyone may make an account. Invitations and class codes work either way."`
	KeepDays int  `json:"keep_days" minimum:"0" maximum:"36500" doc:"Learners' work is deleted once it is this old. 0 keeps it."`
}

// ReadPolicy gives the policy as it stands.
func ReadPolicy(ctx context.Context, from db.Reader) (p Policy, err error) {
	if err := from.Row(ctx, `SELECT guests, sign_up, keep_days FROM policy`).Scan(&p.Guests, &p.SignUp, &p.KeepDays); err != nil {
		return Policy{}, fmt.Errorf("read the policy: %w", err)
	}
	return p, nil
}

func (a *Accounts) getPolicy(ctx context.Context, _ op.Caller, _ op.None) (Policy, error) {
	return ReadPolicy(ctx, a.db)
}

func (a *Accounts) setPolicy(ctx context.Context, _ op.Caller, in Policy) (Policy, error) {
	if _, err := a.db.Exec(ctx, `UPDATE policy SET guests = $1, sign_up = $2, keep_days = $3`, in.Guests, in.SignUp, in.KeepDays); err != nil {
		return Policy{}, fmt.Errorf("change the policy: %w", err)
	}
	return in, nil
}
