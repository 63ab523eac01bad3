package main

import (
	"cmp"
	"context"
	"fmt"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/tutor"
)

type flagsCommand struct {
	Learner string `placeholder:"ID" help:"List only one learner's."`
	Newest  int    `default:"50" placeholder:"N" help:"How many to list. The default is 50."`
}

func (f flagsCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	if f.Newest < 1 {
		return fmt.Errorf("--newest must be at least 1, not %d", f.Newest)
	}
	return withServedDatabase(ctx, cfg, func(database *db.DB) error {
		flags, total, err := tutor.Flags(ctx, database, f.Learner, f.Newest)
		if err != nil {
			return err
		}
		for _, flag := range flags {
			fmt.Fprintf(c.out, "%s  %s  learner %s\n", localTime(flag.RaisedAt), flag.Flag, flag.Learner)
			fmt.Fprintf(c.out, "  Problem %s, key: %s\n%s\n", flag.ProblemID, cmp.Or(flag.Basis, "none"), quoteForTerminal(flag.Text))
			fmt.Fprintf(c.out, "  Detail\n%s\n\n", quoteForTerminal(flag.Detail)) // it may quote the learner
		}
		switch {
		case total == 0 && f.Learner != "":
			fmt.Fprintf(c.out, "There are none for a learner with the id %q.\n", f.Learner)
		case total == 0:
			fmt.Fprintln(c.out, "No problems are flagged.")
		case total > len(flags):
			fmt.Fprintf(c.out, "These are the newest %d of %d. For all of them, add --newest %d\n", len(flags), total, total)
		}
		return nil
	})
}
