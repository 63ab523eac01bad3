package prompt

import (
	"context"
	"embed"
	"fmt"
	"log/slog"
	"maps"
	"sync"

	"meno/internal/platform/db"
)

// Migrations creates this package's table.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Overrides keeps a book in the owner's wording.
type Overrides struct {
	book    *Book
	db      *db.DB
	changed func()
	log     *slog.Logger

	mu      sync.Mutex
	applied stored
}

// stored is the table as it was read. An override that this version cannot use is kept, for the owner to mend.
type stored struct {
	texts    map[string]string
	unusable map[string]string // why
}

// NewOverrides does not use the database. It calls changed once an override has been stored or deleted.
func NewOverrides(book *Book, database *db.DB, changed func(), log *slog.Logger) *Overrides {
	return &Overrides{book: book, db: database, changed: changed, log: log}
}

// Apply puts the stored overrides in the book, if they are not what it has.
func (o *Overrides) Apply(ctx context.Context) error {
	_, err := o.read(ctx)
	return err
}

func (o *Overrides) read(ctx context.Context) (stored, error) {
	o.mu.Lock() // over the query too, or an older reading could replace a newer one
	defer o.mu.Unlock()
	type override struct{ name, text string }
	rows, err := db.All(ctx, o.db, func(row db.Row) (r override, err error) {
		err = row.Scan(&r.name, &r.text)
		return r, err
	}, `SELECT name, text FROM prompt_overrides`)
	if err != nil {
		return stored{}, fmt.Errorf("read the overrides of prompts: %w", err)
	}
	now, usable := stored{map[string]string{}, map[string]string{}}, map[string]string{}
	for _, row := range rows {
		now.texts[row.name] = row.text
	}
	if maps.Equal(now.texts, o.applied.texts) {
		return o.applied, nil
	}
	for name, text := range now.texts {
		if err := o.book.accepts(name, text); err != nil {
			now.unusable[name] = err.Error()
			o.log.WarnContext(ctx, "an override of a prompt cannot be used; mend or reset it on the settings page", "prompt", name, "error", err)
		} else {
			usable[name] = text
		}
	}
	o.applied = now
	o.book.current.Store(o.book.edit(usable))
	return now, nil
}

func (b *Book) accepts(name, text string) error {
	f := b.files[name]
	if f == nil {
		return errNoPrompt
	}
	_, err := b.check(f, text)
	return err
}
