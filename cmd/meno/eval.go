package main

import (
	"errors"
	"fmt"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/platform/config"
)

type evalCommands struct {
	Maths mathsEvalCommand `cmd:"" help:"Solve a file of textbook problems, and report by topic how many match their keys."`
	Guard guardCommand     `cmd:"" help:"Say whether a tutor's reply gives a problem's answer away."`
}

type guardCommand struct {
	rowsFlag
	Argument arguments `arg:"" optional:"" passthrough:"partial" name:"problem and reply" help:"The problem and the reply, each in quotes."`
}

type guardInput struct {
	Problem, Answer maths
	Reply           *string
	History         []guard.Message
}

func (g guardCommand) Run(c console, cfg config.Config) error {
	g.Argument = g.Argument.given()
	if g.JSONL {
		return eachRow(c, func(in guardInput) (row, error) {
			switch {
			case in.Problem == "":
				return nil, missing("problem")
			case in.Reply == nil:
				return nil, missing("reply")
			}
			found := in.check(mathsLimits(cfg))
			return row{"blocked": found.Blocked, "reason": found.Reason}, nil
		})
	}
	if len(g.Argument) != 2 {
		return errors.New("give a problem and a reply, each in quotes, or use --jsonl")
	}
	if found := (guardInput{Problem: maths(g.Argument[0]), Reply: &g.Argument[1]}).check(mathsLimits(cfg)); found.Blocked {
		fmt.Fprintln(c.out, "blocked:", found.Reason)
	} else {
		fmt.Fprintln(c.out, "allowed")
	}
	return nil
}

func (in guardInput) check(limits expr.Limits) guard.Finding {
	lesson := guard.Lesson{Problem: string(in.Problem), Answer: string(in.Answer), History: in.History, Limits: limits}
	return guard.New(lesson).Check(*in.Reply)
}
