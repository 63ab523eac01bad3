//go:build limits

package limits

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"meno/internal/eval/child"
)

var built = flag.String("meno", "", "the full path of a program to try, such as a release, in place of building one")

func build(t *testing.T) (binary string) {
	t.Helper()
	if *built != "" {
		return *built
	}
	binary = filepath.Join(t.TempDir(), "meno")
	if said, err := exec.Command("go", "build", "-o", binary, "../cmd/meno").CombinedOutput(); err != nil {
		t.Fatalf("build meno: %v\n%s", err, said)
	}
	return binary
}

// server is a Meno of the test's own, on a loopback port.
type server struct{ *child.Server }

// serve gives Meno none of the caller's environment and no .env, so it knows of nothing outside the test.
func serve(t *testing.T, binary, data string, settings ...string) server {
	t.Helper()
	cmd := exec.Command(binary)
	cmd.Dir = t.TempDir()
	cmd.Env = append([]string{"MENO_ADDR=127.0.0.1:0", "MENO_PYTHON_MIRROR=off", "MENO_LOG_LEVEL=error", "MENO_DATA=" + data}, settings...)
	log := filepath.Join(cmd.Dir, "log")
	started, err := child.Start(cmd, log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		started.Kill()
		if said := must(os.ReadFile(log)); t.Failed() && len(said) > 0 {
			t.Logf("Meno logged:\n%.20000s", said)
		}
	})
	return server{started}
}

// cost is a process's peak of resident memory, and its processor time, which other work on the machine does not stretch.
type cost struct {
	megabytes int
	work      time.Duration
}

func (c cost) String() string { return fmt.Sprintf("%d MB and %v", c.megabytes, c.work) }

func (s server) cost() (c cost, err error) {
	const tick = 10 * time.Millisecond
	read := func(file, after string, skip int, values ...any) {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.Process().Pid, file))
		_, rest, _ := strings.Cut(string(text), after)
		fields := strings.Fields(rest)
		if _, scanErr := fmt.Sscan(strings.Join(fields[min(skip, len(fields)):], " "), values...); scanErr != nil {
			err = fmt.Errorf("the server has died, or this is not Linux: %w", scanErr)
		}
	}
	var kilobytes, user, system int
	read("status", "VmHWM:", 0, &kilobytes)
	read("stat", ") ", 11, &user, &system)
	return cost{kilobytes >> 10, time.Duration(user+system) * tick}, err
}

// hold kills the server if from now on it passes a cap. By the clock it may take twenty times as long, since the
// test needs time to make its files.
func (s server) hold(t *testing.T, most cost) {
	start, err := s.cost()
	deadline, stopped := time.Now().Add(20*most.work), make(chan struct{})
	t.Cleanup(func() { <-stopped })
	go func() {
		defer close(stopped)
		for ended := false; err == nil && !ended; time.Sleep(20 * time.Millisecond) {
			ended = t.Context().Err() != nil
			var now cost
			now, err = s.cost()
			if now.work -= start.work; now.megabytes > most.megabytes || now.work > most.work || time.Now().After(deadline) {
				err = fmt.Errorf("killed at %v, with a cap of %v", now, most)
			} else if ended {
				t.Log(now)
			}
		}
		if err != nil {
			t.Error(err)
			_ = s.Process().Kill()
		}
	}()
}

// must is for what only a broken machine would fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
