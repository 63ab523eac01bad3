// Package catalogue owns which exercises there are, and who may see each: those that ship inside, those of the
// owner's folder and bucket, and teachers' uploads.
package catalogue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"time"

	"meno/internal/peer/exercise"
	"meno/internal/peer/source"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Options are what [New] needs.
type Options struct {
	DB      *db.DB
	Shipped fs.FS
	// Sources are by the name that starts their exercises' ids.
	Sources map[string]source.Source
	Now     func() time.Time
	Log     *slog.Logger
}

// Catalogue is safe for concurrent use.
type Catalogue struct {
	o       Options
	shipped func() []Entry
	watched []*watched
	parsed  cache
}

// The origins that are not among [Options.Sources].
const (
	Shipped  = "shipped"
	Uploaded = "upload"
)

// Entry is a file, and the exercise in it unless it has faults.
type Entry struct {
	ID, Module, Origin, Path string
	// Uploader is an upload's.
	Uploader string
	*exercise.Exercise
	Faults exercise.Faults
}

// New reads nothing.
func New(o Options) *Catalogue {
	c := &Catalogue{o: o}
	c.shipped = sync.OnceValue(func() []Entry {
		files, _ := source.Folder{FS: o.Shipped}.Files(context.Background()) // which is in memory
		return c.entries(Shipped, files)
	})
	for name, from := range o.Sources {
		c.watched = append(c.watched, &watched{name: name, from: from})
	}
	slices.SortFunc(c.watched, func(a, b *watched) int { return cmp.Compare(b.name, a.name) })
	return c
}

// Files lists every file that a person may see, with or without faults. A visitor sees only what ships inside.
func (c *Catalogue) Files(ctx context.Context, viewer string) ([]Entry, error) {
	all := slices.Clone(c.shipped())
	if viewer == "" {
		return all, nil
	}
	for _, w := range c.watched {
		all = append(all, w.entries()...)
	}
	uploads, err := c.uploads(ctx, viewer)
	all = append(all, uploads...)
	for i, entry := range all {
		if err == nil && entry.Exercise != nil && !entry.Frozen() {
			all[i].Exercise, err = c.withOutputs(ctx, entry.Exercise)
		}
	}
	return all, err
}

// List lists the exercises that a person may see.
func (c *Catalogue) List(ctx context.Context, viewer string) ([]Entry, error) {
	all, err := c.Files(ctx, viewer)
	return slices.DeleteFunc(all, func(e Entry) bool { return e.Exercise == nil }), err
}

// ErrNoExercise is also for one that the caller may not see.
var ErrNoExercise = op.Errorf(op.NotFound, "That exercise isn't here. It may have been taken away.")

// Find gives one exercise of [Catalogue.List].
func (c *Catalogue) Find(ctx context.Context, viewer, id string) (Entry, error) {
	all, err := c.List(ctx, viewer)
	i := slices.IndexFunc(all, func(e Entry) bool { return e.ID == id })
	if err != nil || i < 0 {
		return Entry{}, cmp.Or(err, ErrNoExercise)
	}
	return all[i], nil
}

// withOutputs writes in the tests that a teacher's browser has frozen, if one has.
func (c *Catalogue) withOutputs(ctx context.Context, e *exercise.Exercise) (*exercise.Exercise, error) {
	frozen, err := c.parsed.get("frozen "+e.Version, func() (*exercise.Exercise, error) {
		var stored []byte
		var tests []exercise.Test
		if err := c.o.DB.Row(ctx, `SELECT tests FROM exercise_outputs WHERE basis = $1`, e.Basis()).Scan(&stored); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(stored, &tests); err != nil {
			return nil, fmt.Errorf("read frozen outputs: %w", err)
		}
		return e.Freeze(tests)
	})
	if errors.Is(err, db.ErrNoRows) {
		return e, nil
	}
	return frozen, err
}

// Keep stores an exercise as it is now, so that work can stay on it whatever becomes of its file.
func (c *Catalogue) Keep(ctx context.Context, tx *db.Tx, e *exercise.Exercise) error {
	_, err := tx.Exec(ctx, `INSERT INTO exercise_versions (version, source, used_at) VALUES ($1, $2, $3) ON CONFLICT (version) DO UPDATE SET used_at = $3`,
		e.Version, e.Source, c.o.Now())
	return err
}

// Kept gives a version that was kept.
func (c *Catalogue) Kept(ctx context.Context, version string) (*exercise.Exercise, error) {
	return c.stored(ctx, version, `SELECT source FROM exercise_versions WHERE version = $1`)
}

func (c *Catalogue) stored(ctx context.Context, version, query string) (*exercise.Exercise, error) {
	return c.parsed.get(version, func() (*exercise.Exercise, error) {
		var text string
		if err := c.o.DB.Row(ctx, query, version).Scan(&text); err != nil {
			return nil, fmt.Errorf("read an exercise: %w", err)
		}
		return exercise.Parse(text)
	})
}

// Sweep deletes the kept versions that nobody's work is on any more.
func (c *Catalogue) Sweep(ctx context.Context) error {
	_, err := c.o.DB.Exec(ctx, `DELETE FROM exercise_versions WHERE used_at < $1 AND version NOT IN (SELECT version FROM peer_sessions)`, c.o.Now().Add(-time.Hour))
	return err
}

// cache holds exercises, which never change, by a key that follows from their text.
type cache struct {
	mu    sync.Mutex
	held  map[string]*exercise.Exercise
	bytes int
}

func (c *cache) get(key string, load func() (*exercise.Exercise, error)) (*exercise.Exercise, error) {
	const mostBytes = 16 << 20
	c.mu.Lock()
	e := c.held[key]
	c.mu.Unlock()
	if e != nil {
		return e, nil
	}
	e, err := load()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += len(e.Source); c.held == nil || c.bytes > mostBytes {
		c.held, c.bytes = map[string]*exercise.Exercise{}, len(e.Source)
	}
	c.held[key] = e
	return e, nil
}
