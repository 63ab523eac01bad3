package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
)

type (
	header = optest.Header
	texts  = []string
)

// instance is `meno serve`, running inside the test.
type instance struct {
	nobody optest.Client
	place  dbtest.Place
	// greeting is all that it printed.
	greeting string
	// stop shuts it down as Ctrl-C would, and returns its log. The end of the test does too.
	stop func() (log string)
}

// eachMeno runs test against a new Meno on each database. Settings are NAME=value.
func eachMeno(t *testing.T, test func(t *testing.T, m instance), settings ...string) {
	t.Helper()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) { test(t, startMeno(t, place, settings...)) })
}

// startMeno serves on a free port. Start it again in the same place to test a restart. A setting that
// starts with -- is a flag.
func startMeno(t *testing.T, place dbtest.Place, settings ...string) instance {
	t.Helper()
	if file := filepath.Join(place.Folder, db.FileName); place.URL == "" {
		if _, err := os.Stat(file); err != nil {
			writeFile(t, file, migrated())
		}
	}
	ctx, interrupt := context.WithCancel(context.WithoutCancel(t.Context()))
	printed, out := io.Pipe()
	var log strings.Builder
	exited := make(chan int, 1)
	go func() {
		flags := slices.DeleteFunc(slices.Clone(settings), func(s string) bool { return !strings.HasPrefix(s, "--") })
		exited <- run(ctx, flags, console{out: out, err: &log, environ: environ(place, settings...)})
		_ = out.Close()
	}()
	stop := sync.OnceValue(func() string {
		interrupt()
		if status := <-exited; status != 0 {
			t.Errorf("meno exited with %d: %s", status, &log)
		}
		return log.String()
	})
	t.Cleanup(func() {
		if text := stop(); t.Failed() {
			t.Logf("the server's log:\n%s", text)
		}
	})

	greeting := make([]byte, 1<<16)
	length, _ := printed.Read(greeting) // it is one write
	line, _, _ := strings.Cut(string(greeting[:length]), "\n")
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Meno is ready at ")
	if !ok {
		t.Fatalf("meno printed %q", line)
	}
	return instance{nobody: optest.Client{URL: url}, place: place, greeting: string(greeting[:length]), stop: stop}
}

// migrated is the file of an empty SQLite database. Migrating one for each test is slow under the race detector.
var migrated = sync.OnceValue(func() string {
	folder, _ := os.MkdirTemp("", "meno-test-")
	defer func() { _ = os.RemoveAll(folder) }()
	database, err := db.Open(context.Background(), folder, "")
	if err == nil {
		err = errors.Join(database.Migrate(context.Background(), migrations...), database.Close())
	}
	file, readErr := os.ReadFile(filepath.Join(folder, db.FileName))
	if err := cmp.Or(err, readErr); err != nil {
		panic(err)
	}
	return string(file)
})

func environ(place dbtest.Place, settings ...string) []string {
	return append(texts{"MENO_ADDR=127.0.0.1:0", "MENO_DATA=" + place.Folder, "MENO_DATABASE_URL=" + place.URL, "MENO_PYTHON_MIRROR=off"}, settings...)
}

// guest signs a new guest in.
func (m instance) guest(t *testing.T) optest.Client {
	t.Helper()
	signIn := optest.Decode[account.SignIn](t, m.nobody.Do(t, "POST /api/v1/auth/guest", "", nil))
	return optest.Client{URL: m.nobody.URL, Token: signIn.Token}
}

// outcome is what a command that ends by itself did.
type outcome struct {
	status   int
	out, err string
}

// runMeno runs a command line such as "math solve --jsonl".
func runMeno(t *testing.T, line, stdin string, settings ...string) outcome {
	t.Helper()
	var out, err strings.Builder
	status := run(t.Context(), strings.Fields(line), console{in: strings.NewReader(stdin), out: &out, err: &err, environ: settings})
	return outcome{status, out.String(), err.String()}
}

// want checks the exit status, and that each piece was printed.
func (o outcome) want(t *testing.T, status int, pieces ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("exit status %d, want %d:\n%s%s", o.status, status, o.out, o.err)
	}
	for _, piece := range pieces {
		if !strings.Contains(o.out+o.err, piece) {
			t.Errorf("%q was not printed:\n%s%s", piece, o.out, o.err)
		}
	}
}
