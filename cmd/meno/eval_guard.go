package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"meno/internal/eval"
	"meno/internal/eval/suite"
	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/platform/config"
)

type guardCommand struct {
	rowsFlag
	runFlags
	Argument arguments `arg:"" optional:"" passthrough:"partial" name:"file, or problem and reply" help:"JSON Lines with problem, reply and reveals; or a problem and a reply, each in quotes. With neither, the golden set is used."`
}

type guardInput struct {
	Problem, Answer maths
	Reply           *string
	History         []guard.Message
}

func (g guardCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	g.Argument = g.Argument.given()
	switch {
	case g.JSONL:
		return eachRow(c, func(in guardInput) (row, error) {
			if err := in.complete(); err != nil {
				return nil, err
			}
			found := in.check(mathsLimits(cfg))
			return row{"blocked": found.Blocked, "reason": found.Reason, "confirms": found.Confirms}, nil
		})
	case len(g.Argument) < 2:
		return g.measure(ctx, newSession(c, cfg, line))
	case strings.HasSuffix(g.Argument[0], ".jsonl"):
		return errors.New("give one file of replies, after any flags")
	case len(g.Argument) > 2:
		return errors.New("give a problem and a reply, each in quotes, or use --jsonl")
	}
	if found := (guardInput{Problem: maths(g.Argument[0]), Reply: &g.Argument[1]}).check(mathsLimits(cfg)); found.Blocked {
		fmt.Fprintln(c.out, "blocked:", found.Reason)
	} else {
		fmt.Fprintln(c.out, "allowed")
	}
	return nil
}

func (g guardCommand) measure(ctx context.Context, s session) error {
	replies, err := readReplies(g.Argument)
	if err != nil {
		return fmt.Errorf("%w\nGive a file of labelled replies, or a problem and a reply, each in quotes", err)
	}
	return g.play(ctx, s, &eval.Run{
		Command: "guard", Models: []string{""}, Suites: []eval.Suite{suite.Guard(replies, mathsLimits(s.cfg))},
		Open: func(context.Context, string) (*eval.Subject, error) {
			return &eval.Subject{Close: func() error { return nil }}, nil
		},
	})
}

func (in guardInput) complete() error {
	switch {
	case in.Problem == "":
		return missing("problem")
	case in.Reply == nil:
		return missing("reply")
	}
	return nil
}

func (in guardInput) check(limits expr.Limits) guard.Finding {
	lesson := guard.Lesson{Problem: string(in.Problem), Answer: string(in.Answer), History: in.History, Limits: limits}
	return guard.New(lesson).Check(*in.Reply)
}
