package python

import (
	"bufio"
	"bytes"
	"context"
	_ "embed" // for runner.py
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed runner.py
var runner []byte

const (
	importTime = 2 * time.Minute
	maxMessage = 16 << 20
)

// ErrNoPython is in the error when Python itself could not be run.
var ErrNoPython = errors.New("could not run Python 3.11 or later")

type request struct {
	Job
	Cases bool `json:"cases"`
}

// message is one line from runner.py.
type message struct {
	Result
	Type  string     `json:"type"`
	Text  string     `json:"text"`
	Cases [][]string `json:"cases"`
	Stuck bool       `json:"stuck"`
}

// interpreter is a process that runs one job after another. It starts when needed, and again after a job that had to be ended.
type interpreter struct {
	program  string
	folder   string
	cmd      *exec.Cmd
	jobs     io.Writer
	messages io.ReadCloser
	lines    *bufio.Scanner
	stderr   bytes.Buffer
}

func (p *interpreter) start(ctx context.Context) (err error) {
	program, err := exec.LookPath(p.program)
	if err != nil {
		return err
	}
	if program, err = filepath.Abs(program); err != nil {
		return err
	}
	if p.folder, err = os.MkdirTemp("", "meno-python-"); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(p.folder, "runner.py"), runner, 0o600); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program, "runner.py") //nolint:gosec // the user names their own Python
	p.stderr.Reset()
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = p.folder, environment(p.folder), capped{&p.stderr}, time.Second
	if p.jobs, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if p.messages, err = cmd.StdoutPipe(); err != nil {
		return err
	}
	p.lines = bufio.NewScanner(p.messages)
	p.lines.Buffer(nil, maxMessage)
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd = cmd
	return nil
}

func (p *interpreter) stop() {
	if p.cmd != nil {
		_ = p.cmd.Process.Kill()
		_ = p.cmd.Wait()
	}
	_ = os.RemoveAll(p.folder)
	p.cmd, p.folder = nil, ""
}

func (p *interpreter) do(ctx context.Context, job request, patience time.Duration) (message, error) {
	if p.cmd == nil {
		if err := p.start(ctx); err != nil {
			return message{}, fmt.Errorf("%w: %w", ErrNoPython, err)
		}
	}
	// Closing the pipe ends the wait, even if the program has handed it to a child.
	pipe := p.messages
	clock := time.AfterFunc(importTime, func() { _ = pipe.Close() })
	_ = json.NewEncoder(p.jobs).Encode(job) // If Python has gone, reading says so.
	done, started := p.read(func() { clock.Reset(patience) })
	late := !clock.Stop()
	if late || done.Type != "done" || done.Stuck {
		p.stop()
	}
	switch {
	case ctx.Err() != nil:
		return message{}, ctx.Err()
	case !started:
		return message{}, fmt.Errorf("%w: %s stopped: %s", ErrNoPython, p.program, strings.TrimSpace(p.stderr.String()))
	case done.Type == "done":
	case late:
		done.End = Timeout
	default:
		done.End, done.Error = Failed, "The program made Python itself stop."
	}
	return done, nil
}

// read gathers one job's output, until the job is done or the pipe closes.
func (p *interpreter) read(begin func()) (done message, started bool) {
	var output strings.Builder
	for done.Type == "" && p.lines.Scan() {
		var m message
		if json.Unmarshal(p.lines.Bytes(), &m) != nil {
			continue
		}
		switch m.Type {
		case "started":
			started = true
			begin()
		case "stdout":
			output.WriteString(m.Text)
		case "done":
			done = m
		}
	}
	done.Output = output.String()
	return done, started
}

// environment passes on what Python needs to start, and so no key or password.
func environment(scratch string) []string {
	needed := []string{"PATH", "HOME", "LD_LIBRARY_PATH", "PYENV_ROOT", "PYENV_VERSION", "PYTHONPATH", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA"}
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(needed, strings.ToUpper(name))
	})
	return append(kept, "TMPDIR="+scratch, "PYTHONHASHSEED=0", "PYTHONUTF8=1")
}

// capped keeps the start of what is written to it.
type capped struct{ kept *bytes.Buffer }

func (c capped) Write(text []byte) (int, error) {
	c.kept.Write(text[:min(len(text), 4000-c.kept.Len())])
	return len(text), nil
}
