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
type server struct {
	url string
	// ownerToken makes the owner, if there is none yet.
	ownerToken string
	cmd        *exec.Cmd
}

// serve starts meno on a free loopback port. A name used before finds its data again. A setting that starts with -- is a flag.
func (r *rig) serve(ctx context.Context, name string, settings ...string) (*server, error) {
	log, err := os.Create(filepath.Join(r.folder, name+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s := &server{cmd: r.command(ctx, slices.DeleteFunc(slices.Clone(settings), func(s string) bool { return !strings.HasPrefix(s, "--") })...)}
	s.cmd.Env = append([]string{"MENO_ADDR=127.0.0.1:0", "MENO_LIMITS=off", "MENO_DATA=" + filepath.Join(r.folder, name)}, settings...)
	s.cmd.Stderr = log
	out, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	defer time.AfterFunc(patience, s.kill).Stop()
	greeting := make([]byte, 4096)
	length, _ := out.Read(greeting) // it is one write
	line, rest, _ := strings.Cut(string(greeting[:length]), "\n")
	_, rest, _ = strings.Cut(rest, "#")
	s.ownerToken, _, _ = strings.Cut(rest, "\n")
	var ready bool
	if s.url, ready = strings.CutPrefix(strings.TrimSpace(line), "Meno is ready at "); !ready {
		s.stop()
		said, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("meno did not start: %s%s", line, said)
	}
	return s, nil
}

func (s *server) kill() { _ = s.cmd.Process.Kill() }

func (s *server) stop() {
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		s.kill()
	}
	defer time.AfterFunc(patience, s.kill).Stop()
	_ = s.cmd.Wait()
}
