// Package solvetest holds the checks that every topic of the engine must pass.
package solvetest

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve"
)

// Run checks those of steps.txt, problems.txt, answers.txt, mistakes.txt and
// replies.txt that are in testdata/. Each file's first comment gives its form.
func Run(t *testing.T) {
	t.Helper()
	t.Run("steps", func(t *testing.T) { mathstest.Blocks(t, "testdata/steps.txt", steps) })
	for name, row := range map[string]func(*testing.T, []string) string{"problems": answer, "answers": verdict, "mistakes": mistake, "replies": replies} {
		path := "testdata/" + name + ".txt"
		if _, err := os.Stat(path); err == nil {
			t.Run(name, func(t *testing.T) { mathstest.Rows(t, path, func(in []string) string { return row(t, in) }) })
		}
	}
}

// Read stops the test if the engine refuses the problem.
func Read(t *testing.T, text string) *solve.Problem {
	t.Helper()
	p, err := solve.Read(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func steps(t *testing.T, lines []string) []string {
	t.Helper()
	p, out := Read(t, lines[0]), lines[:1:1]
	if err := Walk(p); err != nil {
		t.Errorf("%s: %v", lines[0], err)
	}
	for _, s := range p.Steps() {
		out = append(out, fmt.Sprintf("  %-34s %s", s.After, s.Name()))
	}
	return out
}

func answer(t *testing.T, in []string) string {
	t.Helper()
	p, err := solve.Read(in[0], expr.DefaultLimits)
	if refusal, ok := errors.AsType[*solve.RefusalError](err); ok {
		return map[solve.Reason]string{solve.Beyond: "beyond", solve.NoMaths: "beyond", solve.Settled: "beyond", solve.Story: "story", solve.Malformed: refusal.Sentence}[refusal.Reason]
	}
	if err := Walk(p); err != nil {
		t.Errorf("%s: %v", in[0], err)
	}
	return strings.TrimSpace(p.Answer().String())
}

func verdict(t *testing.T, in []string) string {
	t.Helper()
	return string(Read(t, in[0]).Check(in[1]))
}

func converse(p *solve.Problem, messages []string) solve.Judgement {
	j := solve.Judgement{At: p.Beginning()}
	for _, message := range messages {
		j = p.Judge(j.At, message)
	}
	return j
}

func mistake(t *testing.T, in []string) string {
	t.Helper()
	j := converse(Read(t, in[0]), in[1:])
	if j.Mistake == nil {
		return string(j.Verdict)
	}
	return j.Mistake.Name
}

func replies(t *testing.T, in []string) string {
	t.Helper()
	p := Read(t, in[0])
	j := converse(p, in[1:])
	result := string(j.Verdict)
	if !expr.Equal(j.At.Line, p.Start) {
		result += " at " + strings.TrimSpace(j.At.Line.String())
	}
	if j.At.Plan != (solve.Plan{}) {
		result += ", then: " + p.Next(j.At).Question()
	}
	return result
}
