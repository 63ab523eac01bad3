package op_test

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

// This file is a small feature, notes, on which the other tests exercise the package.

var migrations = []fs.FS{op.Migrations, fstest.MapFS{"migrations/0001_notes.sql": {Data: []byte(`-- +goose Up
CREATE TABLE accounts (id TEXT PRIMARY KEY);
CREATE TABLE notes (id TEXT PRIMARY KEY, owner TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, text TEXT NOT NULL);
INSERT INTO accounts VALUES ('ada'), ('bob');`)}}}

type Record struct {
	ID string `json:"id"`
}

type Note struct {
	Record
	Text string   `json:"text" doc:"What <it> says."`
	Tags []string `json:"tags"`
}

type NoteList struct {
	Notes []Note `json:"notes"`
}

type Saved struct {
	Seen []string `json:"seen"`
}

type newNote struct {
	Text string   `json:"text" minLength:"1" limit:"message"`
	Tags []string `json:"tags,omitempty" enum:"red,blue"`
}

type noteQuery struct {
	Text  string `query:"text"`
	Limit int    `query:"limit" default:"2" minimum:"1" maximum:"50"`
}

type noteID struct {
	ID string `path:"id"`
}

const (
	addRoute  = "POST /api/notes"
	listRoute = "GET /api/notes"
)

type notes struct {
	db               *db.DB
	api              *op.API
	nobody, ada, bob optest.Client
	skipped          atomic.Int64 // how far the clock has been put forward
	// before and after, if set, run on either side of the write that adds a note.
	before, after func() error

	logMu sync.Mutex
	log   strings.Builder
}

func eachNotes(t *testing.T, test func(t *testing.T, n *notes)) {
	t.Helper()
	dbtest.Each(t, migrations, func(t *testing.T, d *db.DB) {
		n := &notes{db: d}
		n.api = op.New(op.Options{
			DB: d, Authenticate: n.authenticate, MessageChars: 20, Now: n.now,
			Log: slog.New(slog.NewJSONHandler(n, &slog.HandlerOptions{Level: slog.LevelDebug})),
		})
		n.register()
		server := httptest.NewServer(n.api)
		t.Cleanup(server.Close)
		n.nobody = optest.Client{URL: server.URL}
		n.ada = optest.Client{URL: server.URL, Token: "token-ada"}
		n.bob = optest.Client{URL: server.URL, Token: "token-bob"}
		test(t, n)
	})
}

func (n *notes) register() {
	spec := func(name, route string) op.Spec {
		return op.Spec{Name: name, Route: route, Summary: "Summary of " + name, Description: "About " + name, Who: op.SignedIn}
	}
	add := spec("add_note", addRoute)
	add.Status, add.Limit, add.Events = 201, op.PerLearner(10, "notes"), map[string]any{"saved": Saved{}}
	op.Register(n.api, add, n.add)
	op.Register(n.api, spec("list_notes", listRoute), n.list)
	op.Register(n.api, spec("delete_note", "DELETE /api/notes/{id}"), n.delete)

	bobOnly := spec("tidy", "POST /api/tidy")
	bobOnly.Who = func(c op.Caller) bool { return c.ID == "bob" }
	op.Register(n.api, bobOnly, func(context.Context, op.Caller, op.None) (op.None, error) { return op.None{}, nil })

	signIn := spec("sign_in", "POST /api/sign-in")
	signIn.Who, signIn.NoTool = op.Anyone, "it comes first"
	op.Register(n.api, signIn, func(ctx context.Context, _ op.Caller, _ op.None) (Record, error) {
		op.SetCookie(ctx, "token-ada", n.now().Add(time.Hour+time.Second/2))
		return Record{ID: db.NewID()}, n.db.Write(ctx, func(*db.Tx) error { return nil })
	})
}

func (n *notes) authenticate(_ context.Context, token string) (op.Session, error) {
	switch token {
	case "token-ada":
		return op.Session{AccountID: "ada"}, nil
	case "token-bob":
		return op.Session{AccountID: "bob", RenewedUntil: n.now().Add(time.Hour)}, nil
	}
	return op.Session{}, nil
}

func (n *notes) add(ctx context.Context, caller op.Caller, in newNote) (Note, error) {
	note := Note{Record: Record{ID: db.NewID()}, Text: in.Text, Tags: in.Tags}
	if err := try(n.before); err != nil {
		return Note{}, err
	}
	if _, err := n.db.Exec(ctx, `INSERT INTO notes VALUES ($1, $2, $3)`, note.ID, caller.ID, in.Text); err != nil {
		return Note{}, err
	}
	op.Emit(ctx, "saved", Saved{})
	return note, try(n.after)
}

func try(hook func() error) error {
	if hook == nil {
		return nil
	}
	return hook()
}

func (n *notes) list(ctx context.Context, caller op.Caller, in noteQuery) (NoteList, error) {
	all, err := db.All(ctx, n.db, func(row db.Row) (note Note, err error) {
		err = row.Scan(&note.ID, &note.Text)
		return note, err
	}, `SELECT id, text FROM notes WHERE owner = $1 AND ($2 = '' OR text = $2) ORDER BY id LIMIT $3`, caller.ID, in.Text, in.Limit)
	return NoteList{Notes: all}, err
}

func (n *notes) delete(ctx context.Context, caller op.Caller, in noteID) (op.None, error) {
	return op.None{}, n.db.Write(ctx, func(tx *db.Tx) error {
		deleted, err := tx.Exec(ctx, `DELETE FROM notes WHERE id = $1 AND owner = $2`, in.ID, caller.ID)
		if err == nil && deleted == 0 {
			return op.Errorf(op.NotFound, "There is no such note.")
		}
		return errors.Join(err, op.Forget(ctx, tx, caller.ID, in.ID))
	})
}

func (n *notes) now() time.Time { return db.Now().Add(time.Duration(n.skipped.Load())) }

func (n *notes) skip(d time.Duration) { n.skipped.Add(int64(d)) }

func (n *notes) Write(line []byte) (int, error) {
	n.logMu.Lock()
	defer n.logMu.Unlock()
	return n.log.Write(line)
}

func (n *notes) logged() string {
	n.logMu.Lock()
	defer n.logMu.Unlock()
	return n.log.String()
}

// wantRows checks how many rows there are in "table WHERE condition".
func (n *notes) wantRows(t *testing.T, from string, want int) {
	t.Helper()
	var got int
	if err := n.db.Row(t.Context(), `SELECT count(*) FROM `+from).Scan(&got); err != nil || got != want {
		t.Errorf("%s: %d rows (%v), want %d", from, got, err, want)
	}
}
