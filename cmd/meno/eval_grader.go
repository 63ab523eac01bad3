package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"meno/internal/eval/papers"
	"meno/internal/platform/config"
	"meno/internal/platform/llm"
)

type graderEvalCommand struct {
	Papers  int     `default:"100" help:"How many papers to write."`
	Seed    uint64  `default:"1" help:"Another seed gives other papers."`
	AtLeast float64 `default:"98" placeholder:"PERCENT" help:"Fail if fewer questions than this are paired and marked right."`
	Keep    string  `placeholder:"FOLDER" help:"Save the papers there as PDFs."`
	JSON    bool    `name:"json" help:"Print the report as JSON."`
}

// Run connects no model, whatever is configured.
func (g graderEvalCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	if g.Papers < 1 || g.Papers > 5000 {
		return errors.New("--papers must be from 1 to 5000")
	}
	all := papers.Generate(g.Papers, g.Seed, mathsLimits(cfg))
	if err := g.keep(all); err != nil {
		return err
	}
	subject, err := openSubject(ctx, cfg, llm.Config{}, "")
	if err != nil {
		return err
	}
	report, err := papers.Measure(ctx, subject, all)
	if err := errors.Join(err, subject.Close()); err != nil {
		return err
	}
	if g.JSON {
		err = json.NewEncoder(c.out).Encode(report)
	} else {
		printPapers(c.out, report)
	}
	switch {
	case report.Undeserved > 0:
		return errors.New("a wrong answer got full marks")
	case report.Percent() < g.AtLeast:
		return fmt.Errorf("that is below %g%%", g.AtLeast)
	}
	return err
}

func (g graderEvalCommand) keep(all []papers.Paper) error {
	if g.Keep == "" {
		return nil
	}
	err := os.MkdirAll(g.Keep, 0o750)
	for _, p := range all {
		for ending, data := range map[string][]byte{"-questions.pdf": p.Questions, "-answers.pdf": p.Answers} {
			if data != nil {
				err = cmp.Or(err, os.WriteFile(filepath.Join(g.Keep, p.Name+ending), data, 0o600))
			}
		}
	}
	return err
}

func printPapers(out io.Writer, r papers.Report) {
	for _, m := range r.Misses {
		fmt.Fprintf(out, "%s (%s), question %s: %s\n  %s: %q\n  %s\n", m.Paper, m.Layout, m.Label, m.Question, m.Plant, m.Written, m.Fault)
	}
	fmt.Fprintf(out, "\n%-34s %9s %6s\n", "Planted", "Questions", "Right")
	for _, plant := range papers.Plants {
		fmt.Fprintf(out, "%-34s %9d %6d\n", plant, r.ByPlant[plant].Questions, r.ByPlant[plant].Right)
	}
	fmt.Fprintf(out, "\n%d papers with %d pages of answers, and no model.\n%d of %d questions (%.1f%%) were paired and marked right. Wrong answers with full marks: %d.\n",
		r.Papers, r.Pages, r.Right, r.Questions, r.Percent(), r.Undeserved)
}
