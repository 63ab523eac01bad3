package models

import (
	"context"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// ModelUse is what the model has been asked for. Days run from midnight UTC.
type ModelUse struct {
	Install      Allowance   `json:"install" doc:"Today's calls in all."`
	RemoteGuests Allowance   `json:"remote_guests" doc:"Today's calls by guests on other machines."`
	Learners     []Allowance `json:"learners" doc:"The five accounts that have made the most calls today."`
	Days         []DayOfUse  `json:"days" doc:"The last 14 days that had any calls, newest first."`
}

// Allowance is a count against its cap.
type Allowance struct {
	Name  string `json:"name,omitempty"`
	Calls int    `json:"calls"`
	Cap   int    `json:"cap" doc:"0 for none."`
}

// DayOfUse is one day's total.
type DayOfUse struct {
	Day          string `json:"day"`
	Calls        int    `json:"calls"`
	InputTokens  int    `json:"input_tokens"`
	OutputTokens int    `json:"output_tokens"`
}

func (s *Settings) use(ctx context.Context, _ op.Caller, _ op.None) (ModelUse, error) {
	today := s.o.Now().UTC().Format(time.DateOnly)
	u := ModelUse{Install: Allowance{Cap: s.o.Caps.Install}, RemoteGuests: Allowance{Cap: s.o.Caps.RemoteGuests}}
	err := s.o.DB.Row(ctx, `
		SELECT COALESCE(MAX(calls) FILTER (WHERE pool = 'install'), 0), COALESCE(MAX(calls) FILTER (WHERE pool = 'remote_guests'), 0)
		FROM pool_spending WHERE day = $1`, today).Scan(&u.Install.Calls, &u.RemoteGuests.Calls)
	if err == nil {
		u.Learners, err = db.All(ctx, s.o.DB, func(row db.Row) (a Allowance, err error) {
			a.Cap = s.o.Caps.Learner
			err = row.Scan(&a.Name, &a.Calls)
			return a, err
		}, `SELECT a.name, s.calls FROM account_spending s JOIN accounts a ON a.id = s.account_id WHERE s.day = $1 ORDER BY s.calls DESC, a.id LIMIT 5`, today)
	}
	if err == nil {
		u.Days, err = db.All(ctx, s.o.DB, func(row db.Row) (d DayOfUse, err error) {
			err = row.Scan(&d.Day, &d.Calls, &d.InputTokens, &d.OutputTokens)
			return d, err
		}, `SELECT day, calls, input_tokens, output_tokens FROM pool_spending WHERE pool = 'install' ORDER BY day DESC LIMIT 14`)
	}
	if err != nil {
		return ModelUse{}, fmt.Errorf("read the model's use: %w", err)
	}
	return u, nil
}
