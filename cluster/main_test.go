//go:build cluster

// Package cluster tests the built binary as a school runs it: several processes on PostgreSQL and S3 behind a load
// balancer, with things going wrong. Run it with `make test-cluster`.
package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	folder, err := os.MkdirTemp("", "meno-cluster-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "meno")
	if out, err := exec.Command("go", "build", "-o", binary, "meno/cmd/meno").CombinedOutput(); err != nil {
		return fmt.Errorf("build meno: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patience is far more than anything here needs, so that a busy machine fails nothing.
const patience = 2 * time.Minute

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func await(t *testing.T, what string, happened <-chan struct{}) {
	t.Helper()
	select {
	case <-happened:
	case <-time.After(patience):
		t.Fatalf("gave up waiting for %s", what)
	}
}

// soon is for what a notification brings about. It counts tries and not time, since a busy machine slows both alike.
func soon(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for range 20 {
		if happened() {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("%s did not reach another replica", what)
}
