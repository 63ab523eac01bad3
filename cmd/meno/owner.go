package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
)

// The owner's commands share these.

// withServedDatabase does not migrate. An older Meno may be serving from the database, and a mistyped
// folder must not be answered with an empty list.
func withServedDatabase(ctx context.Context, cfg config.Config, use func(*db.DB) error) (err error) {
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	pending, err := database.Pending(ctx, migrations...)
	if err != nil {
		return err
	}
	if pending > 0 {
		return errors.New("this version of Meno has not served from this database: check that MENO_DATA or MENO_DATABASE_URL is the server's, or start Meno once")
	}
	return use(database)
}

func withServedApp(ctx context.Context, cfg config.Config, use func(*app, *db.DB) error) error {
	return withServedDatabase(ctx, cfg, func(database *db.DB) error {
		app, err := wire(cfg, surroundings{db: database, log: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		return use(app, database)
	})
}

func localTime(at time.Time) string { return at.In(time.Local).Format("2006-01-02 15:04 MST") }

// quoteForTerminal marks each line as a learner's, so that none can pass for Meno's own, and spells
// out the characters that would move the cursor or turn the text round.
func quoteForTerminal(text string) string {
	const margin = "    | "
	var quoted strings.Builder
	quoted.WriteString(margin)
	for _, r := range strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }), "\n") {
		switch {
		case r == '\n':
			quoted.WriteString("\n" + margin)
		case r == '\t':
			quoted.WriteByte(' ')
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&quoted, "<%U>", r)
		default:
			quoted.WriteRune(r)
		}
	}
	return quoted.String()
}
