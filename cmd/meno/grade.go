package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"meno/internal/account"
	"meno/internal/eval"
	"meno/internal/grader"
	"meno/internal/library/prose"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

type gradeCommand struct {
	Questions  string   `arg:"" help:"The question paper: a PDF, a photo or a text file."`
	Answers    []string `arg:"" help:"A file for each learner, or one long scan."`
	Key        string   `placeholder:"FILE" help:"A key or rubric, numbered as the questions are."`
	PagesEach  int      `placeholder:"N" help:"Cut a long scan, or a run of photos, into papers of so many pages."`
	FirstPages string   `placeholder:"1,3,6" help:"Or cut it where each paper starts."`
	Yes        bool     `help:"Make the model calls without asking."`
	JSON       bool     `name:"json" help:"Print every mark, with its feedback, as JSON."`
}

// marking is a class set in a Meno of its own, with a teacher who exists only for it.
type marking struct {
	*scratch
	console
	teacher op.Caller
	set     grader.Set
	bar     eval.Progress
}

// Run keeps nothing. It fails if any part could not be read or marked, after printing the rest.
func (g gradeCommand) Run(ctx context.Context, c console, cfg config.Config) (err error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM) // so that the learners' papers are not left in a temporary folder
	defer stop()
	s, err := openScratch(ctx, cfg, cfg.Model, "")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	m := &marking{scratch: s, console: c, bar: eval.Progress{Out: c.err, Terminal: isTerminal(c.err)}}
	unsent, err := m.handIn(ctx, g)
	for err == nil && m.set.Status == "waiting" {
		err = m.start(ctx, g.Yes)
	}
	for err == nil && m.set.Cost.Calls > 0 && isTerminal(c.in) && !g.Yes && m.start(ctx, false) == nil { // failed parts, for as long as the teacher likes
		continue
	}
	if err != nil || m.set.Status == "failed" {
		return cmp.Or(err, errors.New(m.set.Error))
	}
	if g.JSON {
		err = json.NewEncoder(c.out).Encode(m.set)
	} else {
		err = printMarks(c.out, m.set)
	}
	if m.set.Cost.Calls > 0 || slices.ContainsFunc(m.set.Scripts, func(s grader.Script) bool { return len(s.Faults) > 0 }) {
		err = cmp.Or(err, errors.New("some parts could not be read or marked"))
	}
	return errors.Join(append(unsent, err)...)
}

func (m *marking) call(ctx context.Context, name string, in map[string]any) error {
	id := m.set.ID
	in["id"], m.set = cmp.Or(in["id"], any(id)), grader.Set{}
	err := m.api.Call(ctx, m.teacher, name, in, &m.set)
	m.set.ID = cmp.Or(m.set.ID, id)
	return err
}

func readFiles(paths ...string) (files []op.File, err error) {
	for _, path := range paths {
		data, err := os.ReadFile(path) //nolint:gosec // the user names it
		if err != nil {
			return nil, err
		}
		files = append(files, op.File{Name: filepath.Base(path), Data: data})
	}
	return files, nil
}

// handIn also gives the errors of the answers that could not be sent, which do not stop the rest.
func (m *marking) handIn(ctx context.Context, g gradeCommand) (unsent []error, err error) {
	err = m.db.Write(ctx, func(tx *db.Tx) (err error) {
		m.teacher.ID, err = account.Create(ctx, tx, account.Person{Name: "Teacher"}, db.Now())
		return cmp.Or(err, account.SetRole(ctx, tx, m.teacher.ID, account.Teacher))
	})
	m.teacher.Role = account.Teacher
	var class struct{ ID string }
	questions, questionsErr := readFiles(g.Questions)
	key, keyErr := readFiles(slices.DeleteFunc([]string{g.Key}, func(path string) bool { return path == "" })...)
	if err := cmp.Or(err, questionsErr, keyErr, m.api.Call(ctx, m.teacher, "create_class", map[string]any{"name": "Class"}, &class)); err != nil {
		return nil, err
	}
	if err := m.call(ctx, "create_class_set", map[string]any{"id": class.ID, "questions": questions, "key": key}); err != nil {
		return nil, err
	}
	in, together := map[string]any{"first_pages": g.FirstPages}, 1
	if g.PagesEach != 0 {
		in["pages_each"] = g.PagesEach
	}
	if g.PagesEach != 0 || g.FirstPages != "" {
		together = len(g.Answers)
	}
	for paths := range slices.Chunk(g.Answers, together) {
		if in["answers"], err = readFiles(paths...); err == nil {
			err = m.call(ctx, "add_scripts", in)
		}
		if err != nil {
			unsent = append(unsent, fmt.Errorf("%s was not marked: %w", paths[0], err))
		}
	}
	return unsent, m.await(ctx, false)
}

// start shows the cost, and asks unless there is none.
func (m *marking) start(ctx context.Context, yes bool) error {
	if cost := m.set.Cost; cost.Calls > 0 {
		fmt.Fprintf(m.err, "This takes about %d model calls: %d to read pages, and %d to score answers.\n", cost.Calls, cost.Pages, cost.Answers)
		if !yes {
			if err := confirm(m.console, isTerminal(m.in)); err != nil {
				return err
			}
		}
	}
	if err := m.call(ctx, "start_marking", map[string]any{}); err != nil {
		return err
	}
	defer m.bar.End()
	return m.await(ctx, true)
}

func (m *marking) await(ctx context.Context, shown bool) error {
	var paused time.Time
	for {
		if err := m.call(ctx, "get_class_set", map[string]any{}); err != nil {
			return err
		}
		if shown {
			m.bar.Show(m.set.StepsDone, m.set.Steps)
		}
		if m.set.PausedUntil.After(paused) {
			paused = m.set.PausedUntil
			fmt.Fprintf(m.err, "\nThe model is used up. Waiting until %s.\n", localTime(paused))
		}
		if m.set.Status != "processing" {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// printMarks gives the table, and under it all that a teacher should look at.
func printMarks(out io.Writer, set grader.Set) error {
	const longest = 300
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range set.Table() {
		for _, cell := range row[:len(row)-1] {
			fmt.Fprint(table, cmp.Or(prose.Line(cell, longest), "-"), "\t")
		}
		fmt.Fprintln(table)
	}
	notes := set.Faults
	for _, s := range set.Scripts {
		if notes = append(notes, s.Faults...); s.Care != "" {
			notes = append(notes, s.File+": its words may be a sign of harm. Please read it yourself.")
		}
		for _, q := range s.Questions {
			if q.Reason != "" && s.Status != "failed" {
				notes = append(notes, s.File+", question "+q.Label+": "+q.Reason)
			}
		}
		for _, stray := range s.Unpaired {
			notes = append(notes, s.File+": this fits no question: "+stray.Label+" "+strings.Join(stray.Lines, "; "))
		}
	}
	err := table.Flush()
	for _, note := range notes {
		fmt.Fprintln(out, prose.Line(note, longest))
	}
	return err
}
