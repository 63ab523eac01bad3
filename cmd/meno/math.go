package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/platform/config"
)

type mathCommands struct {
	Solve solveCommand `cmd:"" help:"Solve a problem, and show the steps."`
	Check checkCommand `cmd:"" help:"Judge an answer to a problem."`
	Steps stepsCommand `cmd:"" help:"Find the first wrong line in some working."`
}

// rowsFlag is shared by the commands that scripts drive.
type rowsFlag struct {
	JSONL bool `name:"jsonl" help:"Read one JSON object a line from standard input, and print one for each."`
}

// arguments may start with a minus sign: the first of them after "--", the others freely.
type arguments []string

func (a arguments) given() arguments {
	if len(a) > 0 && a[0] == "--" {
		return a[1:]
	}
	return a
}

func mathsLimits(cfg config.Config) expr.Limits {
	return expr.Limits{Chars: cfg.Limits.ExpressionChars, Depth: cfg.Limits.ExpressionDepth, Digits: cfg.Limits.ExpressionDigits}
}

type solveCommand struct {
	rowsFlag
	Problem arguments `arg:"" optional:"" passthrough:"partial" help:"The problem, such as \"Solve 2x + 5 = 13\"."`
}

func (s solveCommand) Run(c console, cfg config.Config) error {
	s.Problem = s.Problem.given()
	if s.JSONL {
		return eachRow(c, func(in struct{ Problem maths }) (row, error) { return solveRow(string(in.Problem), mathsLimits(cfg)) })
	}
	if len(s.Problem) == 0 {
		return errors.New("give a problem, or use --jsonl")
	}
	p, err := solve.Read(strings.Join(s.Problem, " "), mathsLimits(cfg))
	if err != nil {
		return err
	}
	fmt.Fprintln(c.out, p.Start)
	for _, step := range p.Steps() {
		fmt.Fprintf(c.out, "%-32s %s\n", step.After, step.Name())
	}
	return nil
}

func solveRow(text string, limits expr.Limits) (row, error) {
	if text == "" {
		return nil, missing("problem")
	}
	p, err := solve.Read(text, limits)
	if err != nil {
		return row{"status": "unsupported", "answer": nil, "steps": []string{}, "reason": err.Error()}, nil //nolint:nilerr // a refusal is a result
	}
	var lines, rules, questions []string
	for _, step := range p.Steps() {
		lines, rules, questions = append(lines, step.After.String()), append(rules, step.Name()), append(questions, step.Question())
	}
	return row{"status": "solved", "answer": p.Answer().String(), "steps": lines, "rules": rules, "questions": questions}, nil
}

type checkCommand struct {
	rowsFlag
	Value    bool      `help:"Take the first argument as the expected answer, and compare values only."`
	Argument arguments `arg:"" optional:"" passthrough:"partial" name:"problem and answer" help:"The problem and the answer given, each in quotes."`
}

type checkInput struct {
	Problem, Expected maths
	Given             *maths
}

func (k checkCommand) Run(c console, cfg config.Config) error {
	k.Argument = k.Argument.given()
	check := func(in checkInput) (row, error) {
		verdict, err := in.verdict(mathsLimits(cfg))
		return row{"verdict": verdict}, err
	}
	if k.JSONL {
		return eachRow(c, check)
	}
	if len(k.Argument) != 2 {
		return errors.New("give a problem and an answer, each in quotes, or use --jsonl")
	}
	in := checkInput{Problem: maths(k.Argument[0]), Given: new(maths(k.Argument[1]))}
	if k.Value {
		in.Problem, in.Expected = "", in.Problem
	}
	result, err := check(in)
	if err == nil {
		fmt.Fprintln(c.out, result["verdict"])
	}
	return err
}

func (in checkInput) verdict(limits expr.Limits) (solve.Verdict, error) {
	switch {
	case in.Given == nil:
		return "", missing("given")
	case in.Problem == "" && in.Expected == "":
		return "", errors.New(`"problem" or "expected" is missing`)
	case in.Problem == "":
		return solve.Compare(string(in.Expected), string(*in.Given), limits)
	}
	p, err := solve.Read(string(in.Problem), limits)
	if err != nil {
		return solve.Unknown, nil //nolint:nilerr // beyond the engine is a verdict
	}
	return p.Check(string(*in.Given)), nil
}

type stepsCommand struct {
	rowsFlag
	Line arguments `arg:"" optional:"" passthrough:"partial" help:"The lines of working, each in quotes."`
}

func (s stepsCommand) Run(c console, cfg config.Config) error {
	s.Line = s.Line.given()
	if s.JSONL {
		return eachRow(c, func(in struct{ Steps []maths }) (row, error) { return stepsRow(in.Steps, mathsLimits(cfg)) })
	}
	if len(s.Line) == 0 {
		return errors.New("give some lines of working, each in quotes, or use --jsonl")
	}
	w, err := solve.CheckWorking(s.Line, mathsLimits(cfg))
	switch {
	case err != nil:
		return err
	case w.FirstWrong >= 0:
		fmt.Fprint(c.out, wrongLine(w, s.Line[w.FirstWrong]))
	case w.FirstUnsure >= 0:
		fmt.Fprintf(c.out, "Line %d could not be checked: %s\n", w.FirstUnsure+1, s.Line[w.FirstUnsure])
	default:
		fmt.Fprintln(c.out, "Every line follows from the one before.")
	}
	return nil
}

// wrongLine says what is wrong with a line, and what that does to the solutions.
func wrongLine(w solve.Working, line string) string {
	verdict := "is wrong"
	if w.ToCheck {
		verdict = "is a sound step, but is not equivalent to the one before"
	}
	text := fmt.Sprintf("Line %d %s: %s\n", w.FirstWrong+1, verdict, line)
	if w.Loses {
		text += "It loses " + cmp.Or(written(w.Lost), "some solutions") + ".\n"
	}
	if w.Gains {
		text += "It gains " + cmp.Or(written(w.Gained), "some solutions") + ".\n"
	}
	if w.ToCheck {
		text += "Check each solution in the original equation.\n"
	}
	if w.Mistake != nil {
		text += strings.ReplaceAll(w.Mistake.Remark, "$", "") + "\n"
	}
	return text
}

func written(n *expr.Node) string {
	if n == nil {
		return ""
	}
	return n.String()
}

func stepsRow(steps []maths, limits expr.Limits) (row, error) {
	if steps == nil {
		return nil, missing("steps")
	}
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = string(step)
	}
	w, err := solve.CheckWorking(lines, limits)
	index := func(i int) *int {
		if i < 0 {
			return nil
		}
		return &i
	}
	result := row{"first_wrong": index(w.FirstWrong), "first_unsure": index(w.FirstUnsure)}
	if w.Loses || w.Gains {
		result["roots_lost"], result["roots_gained"], result["to_check"] = w.Loses, w.Gains, w.ToCheck
	}
	if w.Lost != nil {
		result["lost"] = w.Lost.String()
	}
	if w.Gained != nil {
		result["gained"] = w.Gained.String()
	}
	if w.Mistake != nil {
		result["mistake"], result["remark"] = w.Mistake.Name, w.Mistake.Remark
	}
	return result, err
}
