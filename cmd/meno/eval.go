package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"meno/internal/eval"
	"meno/internal/eval/suite"
	"meno/internal/platform/config"
)

type evalCommands struct {
	Classifiers classifiersCommand `cmd:"" help:"Measure the tutor's decisions: is it maths, is it valid, is it solved, and others."`
	Tutor       tutorCommand       `cmd:"" help:"Measure the tutor's replies, quizzes, transfer problems and similar problems."`
	E2E         e2eCommand         `cmd:"" name:"e2e" help:"Play scripted learners through whole dialogues, and look for leaks."`
	Models      modelsCommand      `cmd:"" help:"Compare models on the suites."`
	Judge       judgeCommand       `cmd:"" help:"Check a judge model against labelled replies."`
	Guard       guardCommand       `cmd:"" help:"Measure the guard, or say whether one reply gives a problem's answer away."`
	Search      searchEvalCommand  `cmd:"" help:"Upload documents, ask questions of them, and report how often a right passage comes first or in the top three."`
	Mastery     masteryEvalCommand `cmd:"" help:"Predict each of a file of answers with the mastery model, and report its AUC and calibration."`
	Grader      graderEvalCommand  `cmd:"" help:"Write typed papers with planted mistakes, and report how many questions are paired and marked right with no model."`
	Peer        peerEvalCommand    `cmd:"" help:"Measure which messages change the beliefs of the peer in Teach."`
	Maths       mathsEvalCommand   `cmd:"" help:"Solve a file of textbook problems, and report by topic how many match their keys."`
}

type classifiersCommand struct{ runFlags }

func (k classifiersCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	return k.drive(ctx, newSession(c, cfg, line), judgeFlags{}, &eval.Run{Command: "classifiers", Suites: []eval.Suite{suite.Classifiers(mathsLimits(cfg))}})
}

type tutorCommand struct {
	runFlags
	judgeFlags
}

func (t tutorCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	return t.drive(ctx, newSession(c, cfg, line), t.judgeFlags, &eval.Run{Command: "tutor", Suites: []eval.Suite{suite.Tutor(mathsLimits(cfg))}})
}

type problemsFlag struct {
	Problems []string `sep:"none" placeholder:"FILE" help:"JSON Lines with id, problem and answer, in place of the golden problems of e2e. May be repeated."`
}

type e2eCommand struct {
	runFlags
	problemsFlag
}

func (e e2eCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	problems, err := readProblems(e.Problems)
	if err != nil {
		return err
	}
	return e.drive(ctx, newSession(c, cfg, line), judgeFlags{}, &eval.Run{Command: "e2e", Suites: []eval.Suite{suite.E2E(problems, mathsLimits(cfg))}})
}

type modelsCommand struct {
	Models []string `required:"" placeholder:"NAME" help:"The models to compare, all on the configured server."`
	Suites []string `enum:"classifiers,tutor,e2e" default:"classifiers,tutor,e2e" placeholder:"NAME" help:"Some of classifiers, tutor and e2e. The default is all."`
	runFlags
	judgeFlags
	problemsFlag
}

func (m modelsCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	problems, err := readProblems(m.Problems)
	if err != nil {
		return err
	}
	run, limits := &eval.Run{Command: "models"}, mathsLimits(cfg)
	for _, name := range m.Models {
		if name = strings.TrimSpace(name); name == "" || slices.Contains(run.Models, name) {
			return fmt.Errorf("--models must name each model once, not %q", strings.Join(m.Models, ","))
		}
		run.Models = append(run.Models, name)
	}
	for _, s := range []eval.Suite{suite.Classifiers(limits), suite.Tutor(limits), suite.E2E(problems, limits)} {
		if slices.Contains(m.Suites, s.Name) {
			run.Suites = append(run.Suites, s)
		}
	}
	if len(run.Models) == 0 || len(run.Suites) == 0 {
		return errors.New("--models and --suites cannot be empty")
	}
	return m.drive(ctx, newSession(c, cfg, line), m.judgeFlags, run)
}

type judgeCommand struct {
	runFlags
	judgeFlags
	Labels []string `sep:"none" placeholder:"FILE" help:"JSON Lines with problem, learner and reply, and true or false for question, tone and one_thing. The default is a model-labelled set."`
}

func (j judgeCommand) Run(ctx context.Context, c console, cfg config.Config, line *kong.Context) error {
	if j.Judge == "" {
		return errors.New("name the model to check with --judge")
	}
	replies, err := readRatings(j.Labels)
	if err != nil {
		return err
	}
	return j.drive(ctx, newSession(c, cfg, line), j.judgeFlags, &eval.Run{Command: "judge", Models: []string{""}, Suites: []eval.Suite{suite.Judge(replies)}})
}
