package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/safety"
)

type alertsCommands struct {
	List alertsListCommand `cmd:"" default:"withargs" help:"List the open alerts. This is what meno alerts does with no command."`
	Ack  alertsAckCommand  `cmd:"" aliases:"acknowledge" help:"Acknowledge an alert, once somebody has acted on it."`
}

type alertsListCommand struct {
	All     bool   `help:"List acknowledged alerts too."`
	Learner string `placeholder:"ID" help:"List all of one learner's alerts, and not only the newest."`
}

// alertsShown is how many of each learner's alerts a list of everybody's holds.
const alertsShown = 5

func (l alertsListCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	filter := safety.Filter{Acknowledged: l.All, Learner: l.Learner}
	if l.Learner == "" {
		filter.Newest = alertsShown
	}
	return withAlerts(ctx, cfg, func(alerts *safety.Safety) error {
		learners, err := alerts.Alerts(ctx, filter)
		if err != nil {
			return err
		}
		for _, learner := range learners {
			l.printLearner(c.out, learner)
		}
		if len(learners) == 0 && l.Learner != "" {
			fmt.Fprintf(c.out, "There are none for a learner with the id %q.\n", l.Learner)
		}
		return printOpenCount(ctx, c.out, alerts)
	})
}

func (l alertsListCommand) printLearner(w io.Writer, learner safety.LearnerAlerts) {
	fmt.Fprintf(w, "Learner %s\n", learner.Learner)
	if learner.More > 0 {
		command := "meno alerts --learner " + learner.Learner
		if l.All {
			command += " --all"
		}
		fmt.Fprintf(w, "  %d more: %s\n", learner.More, command)
	}
	for _, a := range learner.Alerts {
		fmt.Fprintf(w, "  %s  %s, in %s  %s", localTime(a.RaisedAt), a.Concern, a.Place, a.ID)
		if !a.AcknowledgedAt.IsZero() {
			fmt.Fprintf(w, "  acknowledged %s", localTime(a.AcknowledgedAt))
		}
		fmt.Fprintf(w, "\n%s\n", quoteForTerminal(a.Text))
	}
	fmt.Fprintln(w)
}

type alertsAckCommand struct {
	ID      string `arg:"" help:"The alert's id, from meno alerts."`
	Earlier bool   `help:"Acknowledge the same learner's earlier alerts too."`
}

func (a alertsAckCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	return withAlerts(ctx, cfg, func(alerts *safety.Safety) error {
		closed, err := alerts.Acknowledge(ctx, a.ID, "", a.Earlier)
		switch {
		case errors.Is(err, safety.ErrNoAlert):
			return fmt.Errorf("no alert has the id %q; meno alerts shows each one's id after its time", a.ID)
		case err != nil:
			return err
		case closed == 0:
			fmt.Fprintln(c.out, "That alert was already acknowledged.")
		default:
			fmt.Fprintf(c.out, "Acknowledged %d.\n", closed)
		}
		return printOpenCount(ctx, c.out, alerts)
	})
}

func printOpenCount(ctx context.Context, w io.Writer, alerts *safety.Safety) error {
	switch open, err := alerts.CountOpen(ctx); {
	case err != nil:
		return err
	case open == 0:
		fmt.Fprintln(w, "No alerts are open.")
	default:
		fmt.Fprintf(w, "Open alerts: %d. Once somebody has acted on one, run: meno alerts ack ID\n", open)
	}
	return nil
}

func withAlerts(ctx context.Context, cfg config.Config, use func(*safety.Safety) error) error {
	return withServedDatabase(ctx, cfg, func(database *db.DB) error { return use(safety.New(safety.Options{DB: database})) })
}
