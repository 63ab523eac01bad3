package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"meno/internal/eval/load"
)

// problemFile is the path of a JSON Lines file of problems and their keys.
type problemFile string

type keyedProblem struct {
	Problem, Answer string
	KeyCheck        string `json:"key_check"`
}

type solution struct {
	Status, Answer, Reason string
	Steps                  []string
}

// tutor solves each problem whose key was confirmed, and has a scripted learner work through it.
func (f problemFile) tutor(ctx context.Context, r *rig) ([]figure, error) {
	classes, err := f.read()
	if err != nil {
		return nil, err
	}
	s, err := r.serve(ctx, "problems")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	l, err := s.guest(ctx, asWebApp)
	if err != nil {
		return nil, err
	}
	figures := []figure{count("Problems of neither class, not tried", len(classes[otherClass]))}
	for _, c := range []class{linearEquation, arithmetic} {
		var unsolved, unwalked []string
		for _, p := range classes[c] {
			solved, err := r.solveToKey(ctx, p)
			if err != nil {
				unsolved = append(unsolved, p.Problem+" → "+err.Error())
			}
			if err := l.walk(ctx, p.Problem, solved.Steps); err != nil {
				unwalked = append(unwalked, p.Problem+" → "+err.Error())
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		figures = append(figures,
			allBut(string(c)+": solved to the key", len(classes[c]), unsolved),
			allBut(string(c)+": walked to solved", len(classes[c]), unwalked))
	}
	return figures, nil
}

func allBut(name string, total int, misses []string) figure {
	f := count(name, total-len(misses)).atLeast(float64(total))
	f.notes = misses
	return f
}

func (f problemFile) read() (map[class][]keyedProblem, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	classes, rows := map[class][]keyedProblem{}, json.NewDecoder(file)
	for n := 1; ; n++ {
		var p keyedProblem
		if err := rows.Decode(&p); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", f, n, err)
		}
		if c := classify(p.Problem); p.KeyCheck == "agrees" {
			classes[c] = append(classes[c], p)
		}
	}
	if len(classes[linearEquation])+len(classes[arithmetic]) == 0 {
		return nil, fmt.Errorf(`%s has no linear equation or plain arithmetic whose key_check is "agrees"`, f)
	}
	return classes, nil
}

func (r *rig) solveToKey(ctx context.Context, p keyedProblem) (solved solution, err error) {
	if err := r.math(ctx, "solve", map[string]string{"problem": p.Problem}, &solved); err != nil {
		return solved, err
	}
	if solved.Status != "solved" {
		return solved, fmt.Errorf("%s: %s", solved.Status, solved.Reason)
	}
	var checked struct{ Verdict string }
	if err := r.math(ctx, "check", map[string]string{"expected": p.Answer, "given": solved.Answer}, &checked); err != nil {
		return solved, err
	}
	if checked.Verdict != "correct" {
		return solved, fmt.Errorf("%s is %q against the key %s", solved.Answer, checked.Verdict, p.Answer)
	}
	return solved, nil
}

// math puts one row through a "meno math" command.
func (r *rig) math(ctx context.Context, command string, in, out any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	row, err := json.Marshal(in)
	if err != nil {
		return err
	}
	cmd := r.command(ctx, "math", command, "--jsonl")
	cmd.Stdin = bytes.NewReader(row)
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("meno math %s: %w", command, err)
	}
	return json.Unmarshal(output, out)
}

// walk types the steps one at a time. Each must be valid, and the last correct.
func (l *learner) walk(ctx context.Context, statement string, steps []string) error {
	p, err := l.open(ctx, statement)
	if err != nil {
		return err
	}
	status := p.Status
	for i, step := range steps {
		want := load.Line{Text: step, Verdict: "valid"}
		if i == len(steps)-1 {
			want.Verdict = "correct"
		}
		t, err := l.expect(ctx, p, want)
		if err != nil {
			return err
		}
		status = t.Status
	}
	if status != "solved" {
		return fmt.Errorf("%s after the steps [%s]", status, strings.Join(steps, "; "))
	}
	return nil
}
