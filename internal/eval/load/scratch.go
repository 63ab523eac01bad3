package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"meno/internal/eval/child"
	"meno/internal/platform/db"
)

// patience bounds each wait for the server.
const patience = 30 * time.Second

// roomy keeps the rates and caps on, so that their cost is measured, but out of reach.
var roomy = []string{
	"MENO_LIMIT_TURNS=1000000", "MENO_LIMIT_GUESTS=1000000", "MENO_LIMIT_LEARNER_CALLS=1000000", "MENO_LIMIT_INSTALL_CALLS=1000000000",
}

// scratch is a running meno, with data that is thrown away.
type scratch struct {
	*child.Server
	folder     string
	dropSchema func() error
}

// startScratch runs meno with none of the caller's environment and away from any .env, so it can reach nothing of the owner's.
func startScratch(ctx context.Context, o Options, modelURL string) (_ *scratch, err error) {
	c := &scratch{dropSchema: func() error { return nil }}
	if c.folder, err = os.MkdirTemp(o.Folder, "meno-load-"); err != nil {
		return nil, fmt.Errorf("make a scratch folder: %w", err)
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, c.stop())
		}
	}()
	settings := append([]string{"MENO_ADDR=127.0.0.1:0", "MENO_DATA=data", "MENO_MODEL=stand-in", "MENO_MODEL_URL=" + modelURL}, roomy...)
	if o.Postgres != "" {
		address, drop, err := db.Scratch(ctx, o.Postgres)
		if err != nil {
			return nil, err
		}
		c.dropSchema, settings = drop, append(settings, "MENO_DATABASE_URL="+address)
	}
	cmd := exec.CommandContext(ctx, o.Binary, "serve") //nolint:gosec // this same program
	cmd.Dir, cmd.Env = c.folder, settings
	c.Server, err = child.Start(cmd, filepath.Join(c.folder, "log"))
	return c, err
}

func (c *scratch) stop() error {
	if c.Server != nil {
		c.Kill() // its data is not wanted
	}
	return errors.Join(c.dropSchema(), os.RemoveAll(c.folder))
}
