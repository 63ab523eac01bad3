package python

import (
	"context"
	"errors"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// abandonedAfter is longer than a job may run.
const abandonedAfter = 11 * time.Minute

// PythonPack is the state of the optional libraries.
type PythonPack struct { //nolint:revive // this is its name in the API
	Status string        `json:"status" enum:"absent,installing,failed,installed"`
	Done   int           `json:"done" doc:"While it is installing, how many files of the total are stored."`
	Total  int           `json:"total"`
	Error  string        `json:"error,omitempty" doc:"Why it failed. Only the owner is told."`
	Wheels []PythonWheel `json:"wheels" doc:"Empty until it is installed."`
}

// PythonWheel is one file of the pack.
type PythonWheel struct { //nolint:revive // this is its name in the API
	Name      string   `json:"name"`
	URL       string   `json:"url"`
	Bytes     int      `json:"bytes"`
	Libraries []string `json:"libraries" doc:"The libraries that need it."`
}

// attempt is how the owner's latest try is going.
type attempt struct {
	Step
	At    time.Time
	Error string
}

// Register declares this package's operations.
func (p *Pack) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "get_python", Route: "GET /api/v1/python", Summary: "Get Python's optional libraries",
		Description: "Says whether numpy, pandas, matplotlib, seaborn and plotly are installed for the browser's Python, and where their files are.",
		Who:         op.SignedIn, NoTool: "Python runs only in the browser.",
	}, p.get)
	op.Register(api, op.Spec{
		Name: "install_python", Route: "POST /api/v1/settings/python", Summary: "Install Python's optional libraries",
		Description: "Starts downloading them, about 28 MB, from Pyodide's distribution and through pip. Follow it with get_python.",
		Who:         account.IsOwner, NoTool: account.NoToolSettings, Unkept: true,
	}, p.begin)
}

func (p *Pack) get(ctx context.Context, caller op.Caller, _ op.None) (PythonPack, error) {
	// The attempt is read first, since it is deleted only after the pack is whole.
	var last attempt
	if err := p.load(ctx, attemptKey, &last); err != nil {
		return PythonPack{}, err
	}
	wheels, err := p.stored(ctx)
	if last.Error == "" && p.o.Now().Sub(last.At) > abandonedAfter {
		last.Error = "it stopped before it had finished"
	}
	switch {
	case err != nil || len(wheels) > 0:
		return PythonPack{Status: "installed", Wheels: wheels}, err
	case last.At.IsZero():
		return PythonPack{Status: "absent"}, nil
	case last.Error == "":
		return PythonPack{Status: "installing", Done: last.Done, Total: last.Total}, nil
	case account.IsOwner(caller):
		return PythonPack{Status: "failed", Error: "The libraries were not installed: " + last.Error + "."}, nil
	}
	return PythonPack{Status: "failed"}, nil
}

func (p *Pack) begin(ctx context.Context, caller op.Caller, _ op.None) (PythonPack, error) {
	now, err := p.get(ctx, caller, op.None{})
	if err != nil || now.Status == "installed" || now.Status == "installing" {
		return now, err
	}
	if p.o.Mirror == mirrorOff {
		return now, op.Errorf(op.Conflict, "The libraries were not installed: %v.", errOff)
	}
	if err := p.save(ctx, attemptKey, attempt{At: p.o.Now()}); err != nil {
		return now, err
	}
	if err := p.o.DB.Write(ctx, func(tx *db.Tx) error { return p.job.Queue(ctx, tx, op.None{}) }); err != nil {
		return now, errors.Join(err, p.o.Blobs.Delete(context.WithoutCancel(ctx), attemptKey))
	}
	return PythonPack{Status: "installing"}, nil
}

// work leaves trying again to the owner, who is shown why it failed. What was stored is not fetched twice.
func (p *Pack) work(ctx context.Context, _ op.None) error {
	err := p.Install(ctx, "", func(step Step) {
		_ = p.save(ctx, attemptKey, attempt{Step: step, At: p.o.Now()}) // Only the bar depends on it.
	})
	switch {
	case err == nil:
		return p.o.Blobs.Delete(ctx, attemptKey)
	case errors.Is(ctx.Err(), context.Canceled): // It carries on after the restart.
		return err
	}
	return p.save(context.WithoutCancel(ctx), attemptKey, attempt{At: p.o.Now(), Error: err.Error()})
}
