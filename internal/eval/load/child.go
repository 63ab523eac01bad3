package load

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"meno/internal/platform/db"
)

// patience bounds each wait for the server.
const patience = 30 * time.Second

// roomy keeps the rates and caps on, so that their cost is measured, but out of reach.
var roomy = []string{
	"MENO_LIMIT_TURNS=1000000", "MENO_LIMIT_GUESTS=1000000", "MENO_LIMIT_LEARNER_CALLS=1000000", "MENO_LIMIT_INSTALL_CALLS=1000000000",
}

// child is a running meno, with data that is thrown away.
type child struct {
	url, folder string
	cmd         *exec.Cmd
	dropSchema  func() error
}

// startChild runs meno with none of the caller's environment and away from any .env, so it can reach nothing of the owner's.
func startChild(ctx context.Context, o Options, modelURL string) (_ *child, err error) {
	c := &child{dropSchema: func() error { return nil }}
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
	return c, c.start(cmd)
}

func (c *child) start(cmd *exec.Cmd) error {
	log, err := os.Create(filepath.Join(c.folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stderr = log
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("start the server: %w", err)
	}
	c.cmd = cmd
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	greeting, _ := bufio.NewReader(out).ReadString('\n')
	var ready bool
	if c.url, ready = strings.CutPrefix(strings.TrimSpace(greeting), "Meno is ready at "); !ready {
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("the server did not start: %s%s", greeting, said)
	}
	return nil
}

func (c *child) stop() error {
	if c.cmd != nil {
		_ = c.cmd.Process.Kill() // its data is not wanted
		_ = c.cmd.Wait()
	}
	return errors.Join(c.dropSchema(), os.RemoveAll(c.folder))
}
