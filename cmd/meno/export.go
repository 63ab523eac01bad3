package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"meno/internal/account/class"
	"meno/internal/peer"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
)

type exportCommands struct {
	Sessions exportSessionsCommand `cmd:"" help:"Write the full logs of Teach as YAML, a document for each session."`
}

type exportSessionsCommand struct {
	Class      string    `placeholder:"NAME" help:"Only this class's learners. Give its name or its id."`
	Exercise   string    `placeholder:"ID" help:"Only this exercise."`
	From       time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"Only sessions begun on this day or later, in UTC."`
	To         time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"Only sessions begun on this day or earlier, in UTC."`
	Consent    bool      `help:"Only learners whose consent to a study stands."`
	Pseudonyms bool      `help:"Put a stable pseudonym in place of each learner's name and id."`
	Out        string    `placeholder:"FILE" help:"Write there, and not to standard output."`
}

func (x exportSessionsCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	filter := peer.Filter{Exercise: x.Exercise, From: x.From, Consented: x.Consent}
	if !x.To.IsZero() {
		if filter.Until = x.To.AddDate(0, 0, 1); x.To.Before(x.From) {
			return errors.New("--to is before --from")
		}
	}
	return withServedDatabase(ctx, cfg, func(database *db.DB) (err error) {
		if filter.Class, err = findClass(ctx, database, x.Class); err != nil {
			return err
		}
		out := c.out
		if x.Out != "" {
			file, openErr := os.OpenFile(x.Out, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
			if openErr != nil {
				return openErr
			}
			defer func() { err = cmp.Or(err, file.Close()) }()
			out = file
		}
		buffered := bufio.NewWriter(out)
		count, err := peer.Export(ctx, database, buffered, filter, x.Pseudonyms)
		if err = cmp.Or(err, buffered.Flush()); err == nil {
			fmt.Fprintf(c.err, "Sessions exported: %d.\n", count)
		}
		return err
	})
}

// findClass gives the id of the one class that has a name or an id.
func findClass(ctx context.Context, database *db.DB, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	ids, err := class.Named(ctx, database, name)
	switch {
	case err != nil:
		return "", err
	case len(ids) == 0:
		return "", fmt.Errorf("no class has the name or id %q", name)
	case len(ids) > 1:
		return "", fmt.Errorf("several classes are called %q, so give one of their ids: %s", name, strings.Join(ids, ", "))
	}
	return ids[0], nil
}
