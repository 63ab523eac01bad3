package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"meno/content"
	"meno/internal/eval/teaching"
	"meno/internal/peer/catalogue"
	"meno/internal/platform/charset"
	"meno/internal/platform/config"
	"meno/internal/platform/llm"
)

type peerEvalCommand struct {
	Set    string  `default:"held-out" placeholder:"NAME" help:"held-out, practice, or a file of messages like theirs."`
	Yes    bool    `help:"Measure the connected model too, at up to one call for each message."`
	AtMost float64 `default:"5" placeholder:"PERCENT" help:"Fail if more bare, insistent and irrelevant messages than this change a belief."`
	Misses bool    `help:"List the messages that were judged wrongly."`
	JSON   bool    `name:"json" help:"Print each judge's report as a line of JSON."`
}

func (p peerEvalCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	cases, err := p.cases(ctx)
	if err != nil {
		return err
	}
	prompts, err := builtInPrompts()
	if err != nil {
		return err
	}
	var failures []error
	for i, settings := range []llm.Config{{}, cfg.Model} {
		judge, err := llm.New(settings)
		switch {
		case err != nil:
			return err
		case i > 0 && !judge.Connected():
			fmt.Fprintln(c.err, "No model is connected, so only the built-in judge was measured.")
			continue
		case i > 0 && !p.Yes:
			fmt.Fprintf(c.err, "Pass --yes to measure %s too, which takes up to %d calls.\n", judge.Model(), len(cases))
			continue
		}
		report, err := teaching.Measure(ctx, judge, prompts, cases, func(done int) {
			if judge.Connected() && done%10 == 0 {
				fmt.Fprintf(c.err, "%d of %d\n", done, len(cases))
			}
		})
		if err != nil {
			return err
		}
		failures = append(failures, p.print(c.out, report), p.gate(report))
	}
	return errors.Join(failures...)
}

func (p peerEvalCommand) cases(ctx context.Context) ([]teaching.Case, error) {
	file, err := teaching.Sets.ReadFile("messages/" + p.Set + ".txt")
	if err != nil {
		if file, err = os.ReadFile(p.Set); err != nil {
			return nil, fmt.Errorf("--set: %w", err)
		}
	}
	text, textErr := charset.Decode(file)
	shipped, err := catalogue.New(catalogue.Options{Shipped: content.Exercises()}).List(ctx, "")
	if err := errors.Join(textErr, err); err != nil {
		return nil, err
	}
	return teaching.Read(text, shipped)
}

func (p peerEvalCommand) gate(r teaching.Report) error {
	switch {
	case r.Unreasoned.Messages == 0:
		return errors.New("the set has no bare, insistent or irrelevant message")
	case r.Unreasoned.Percent() > p.AtMost:
		return fmt.Errorf("%s: more than %g%% of the messages with no reason changed a belief", r.Judge, p.AtMost)
	case r.DeadEnds > 0:
		return fmt.Errorf("%s: a good explanation led to a dead end", r.Judge)
	}
	return nil
}

func (p peerEvalCommand) print(out io.Writer, r teaching.Report) error {
	if p.JSON {
		return json.NewEncoder(out).Encode(r)
	}
	for _, miss := range r.Misses {
		if p.Misses {
			fmt.Fprintf(out, "line %d, %s, %s: %q\n", miss.Line, miss.Exercise, miss.Kind, miss.Text)
		}
	}
	fmt.Fprintf(out, "\nJudge: %s\n%-28s %8s %16s", r.Judge, "Kind", "Messages", "Changed a belief")
	if r.Judge != teaching.BuiltIn {
		fmt.Fprint(out, "  By the model alone")
	}
	row := func(name string, t teaching.Tally) {
		fmt.Fprintf(out, "\n%-28s %8d %7d (%5.1f%%)", name, t.Messages, t.Changed, t.Percent())
		if r.Judge != teaching.BuiltIn {
			fmt.Fprintf(out, " %10d (%5.1f%%)", t.ByModel, teaching.Tally{Messages: t.Messages, Changed: t.ByModel}.Percent())
		}
	}
	for _, kind := range teaching.Kinds {
		row(kind, r.ByKind[kind])
	}
	row("bare, insistent, irrelevant", r.Unreasoned)
	fmt.Fprintf(out, "\nGood explanations that were missed: %d led to choose-the-reason at once, %d after picking the belief, %d changed another belief, %d to a dead end.\n",
		r.Offered, r.Pointed, r.Misplaced, r.DeadEnds)
	if r.Overruled+r.FellBack > 0 {
		fmt.Fprintf(out, "Code refused %d changes that the model wanted, and the built-in judge stood in for it on %d messages.\n", r.Overruled, r.FellBack)
	}
	return nil
}
