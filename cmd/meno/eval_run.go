package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"meno/internal/eval"
	"meno/internal/platform/config"
)

// runFlags are shared by the suites.
type runFlags struct {
	DryRun        bool     `help:"Show the number of cases and model calls, and stop."`
	Limit         int      `placeholder:"N" help:"Play a sample of this many cases of each suite, spread across their kinds."`
	Seed          int      `placeholder:"N" help:"Draw a different sample."`
	Filter        []string `placeholder:"TEXT" help:"Play only the cases whose id holds one of these texts."`
	RPM           *int     `name:"rpm" placeholder:"N" help:"Make at most this many calls a minute. The default is MENO_MODEL_RPM."`
	Resume        bool     `help:"Go on with the latest run of the same cases and models."`
	Yes           bool     `help:"Make the calls without asking."`
	Out           string   `default:"eval-runs" placeholder:"FOLDER" help:"Where each run's results and report go. The default is eval-runs."`
	Baseline      string   `placeholder:"FILE" help:"Fail if a measure is over 10 points worse than in this file."`
	WriteBaseline string   `placeholder:"FILE" help:"Save a finished run's results in this file."`
}

// session is where a suite's command runs.
type session struct {
	console
	cfg  config.Config
	args []string
}

func newSession(c console, cfg config.Config, line *kong.Context) session {
	return session{console: c, cfg: cfg, args: line.Args}
}

// play carries a run out, from choosing its cases to its exit status.
func (f runFlags) play(ctx context.Context, s session, run *eval.Run) error {
	if err := f.prepare(s, run); err != nil {
		return err
	}
	against, extended, err := f.baselines(run)
	if err != nil {
		return err
	}
	costs := showBudget(s.out, run)
	if f.DryRun {
		return nil
	}
	if costs && !f.Yes {
		if err := confirm(s.console, isTerminal(s.in)); err != nil {
			return err
		}
	}
	if err := run.Begin(f.Out, time.Now()); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	defer stop()
	stopped := run.Play(ctx, &eval.Progress{Out: s.err, Terminal: isTerminal(s.err)})

	results := run.Results(against)
	report, err := results.Save()
	if err := errors.Join(err, results.Print(s.out)); err != nil {
		return errors.Join(stopped, err)
	}
	fmt.Fprintln(s.out, "Report:", report)
	if results.Left > 0 {
		return &stoppedError{cause: stopped, resume: resumeCommand(s.args)}
	}
	if extended != nil && len(results.Drops) == 0 {
		stopped = errors.Join(stopped, extended.Write(f.WriteBaseline, run))
	}
	if !results.Passed() {
		return errors.Join(errors.New("the run failed"), stopped)
	}
	return stopped
}

func (f runFlags) prepare(s session, run *eval.Run) error {
	pace := *cmp.Or(f.RPM, &s.cfg.Model.CallsPerMinute)
	if f.Limit < 0 || pace < 0 {
		return errors.New("--limit and --rpm cannot be negative")
	}
	run.Meter = eval.NewMeter(pace)
	for i, suite := range run.Suites {
		run.Suites[i] = suite.Choose(eval.Choice{Filters: f.Filter, Limit: f.Limit, Seed: f.Seed})
	}
	example := run.Suites[0].Name
	if run.Suites = slices.DeleteFunc(run.Suites, func(s eval.Suite) bool { return len(s.Cases) == 0 }); len(run.Suites) == 0 {
		return fmt.Errorf("no case of %s has %q in its id; --dry-run lists the kinds", example, strings.Join(f.Filter, ","))
	}
	if f.Resume {
		return run.Resume(f.Out)
	}
	return nil
}

// baselines reads both files before anything is spent. Either may be nil.
func (f runFlags) baselines(run *eval.Run) (against, extended *eval.Baseline, err error) {
	if f.Baseline != "" {
		if against, err = eval.ReadBaseline(f.Baseline); err != nil {
			return nil, nil, err
		}
		if err := against.Covers(run); err != nil {
			return nil, nil, err
		}
	}
	if f.WriteBaseline != "" {
		extended, err = eval.ExtendBaseline(f.WriteBaseline)
	}
	return against, extended, err
}

// showBudget reports whether the run may call a model.
func showBudget(out io.Writer, run *eval.Run) (costs bool) {
	for _, s := range run.Suites {
		fmt.Fprintf(out, "%s: %s\n", s.Name, s.Kinds())
	}
	cases, done, most := run.Budget()
	fmt.Fprintf(out, "Cases to play: %d", cases)
	if done > 0 {
		fmt.Fprintf(out, ", with %d done already", done)
	}
	if most == (eval.Budget{}) {
		fmt.Fprintln(out, ". No model will be called.")
		return false
	}
	fmt.Fprintf(out, ". Budget: up to %d calls to %s", most.Tutor, cmp.Or(strings.Join(run.Models, " and "), "a tutor's model"))
	if run.Judge != "" {
		fmt.Fprintf(out, ", and %d to the judge, %s", most.Judge, run.Judge)
	}
	fmt.Fprintln(out, ". A call that fails may be tried again.")
	return true
}

func confirm(c console, terminal bool) error {
	if !terminal {
		return errors.New("there is no terminal to ask at: add --yes to make these calls")
	}
	fmt.Fprint(c.err, "Go ahead? [y/N] ")
	answer, _ := bufio.NewReader(c.in).ReadString('\n') // no answer is a no
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("no calls were made")
	}
	return nil
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
