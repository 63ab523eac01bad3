package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"meno/internal/eval/child"
)

// patience bounds each wait for the server.
const patience = 30 * time.Second

// rig is a built meno and a scratch folder.
type rig struct{ folder, binary string }

// newRig works in bin/, because the system's temporary folder may be in memory, where a sync is free.
func newRig(ctx context.Context) (*rig, error) {
	if _, err := os.Stat("cmd/meno"); err != nil {
		return nil, fmt.Errorf("run this from the repository's root: %w", err)
	}
	bin, err := filepath.Abs("bin")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(bin, 0o750); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(bin, "bench-")
	if err != nil {
		return nil, err
	}
	r := &rig{folder, filepath.Join(folder, "meno.exe")} // Windows needs the ending, and no other system minds it
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", r.binary, "./cmd/meno").CombinedOutput(); err != nil {
		_ = r.remove()
		return nil, fmt.Errorf("build meno: %w\n%s", err, output)
	}
	return r, nil
}

func (r *rig) remove() error { return os.RemoveAll(r.folder) }

// command runs meno with none of the caller's environment, and away from any .env.
func (r *rig) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.binary, args...)
	cmd.Dir, cmd.Env = r.folder, []string{}
	return cmd
}

// server is a running meno.
type server struct{ *child.Server }

// serve starts meno on a free loopback port. A name used before finds its data again. A setting that starts with -- is a flag.
func (r *rig) serve(ctx context.Context, name string, settings ...string) (*server, error) {
	cmd := r.command(ctx, slices.DeleteFunc(slices.Clone(settings), func(s string) bool { return !strings.HasPrefix(s, "--") })...)
	cmd.Env = append([]string{"MENO_ADDR=127.0.0.1:0", "MENO_LIMITS=off", "MENO_DATA=" + filepath.Join(r.folder, name)}, settings...)
	started, err := child.Start(cmd, filepath.Join(r.folder, name+".log"))
	return &server{started}, err
}

func (s *server) stop() { s.Stop(patience) }
