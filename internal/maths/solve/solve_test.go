package solve_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve"
)

func read(t *testing.T, text string) *solve.Problem {
	t.Helper()
	p, err := solve.Read(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func TestReading(t *testing.T) {
	reasons := map[solve.Reason]string{solve.Beyond: "beyond", solve.Story: "story"}
	mathstest.Rows(t, "testdata/problems.txt", func(in []string) string {
		p, err := solve.Read(in[0], expr.DefaultLimits)
		if refusal, ok := errors.AsType[*solve.RefusalError](err); ok {
			if refusal.Reason == solve.Malformed {
				return refusal.Sentence
			}
			return reasons[refusal.Reason]
		}
		if again := read(t, p.Statement()); !expr.Equal(again.Answer(), p.Answer()) {
			t.Errorf("%s, restated as %s, gives %s", in[0], p.Statement(), again.Answer())
		}
		return p.Answer().String()
	})
}

func TestSteps(t *testing.T) {
	mathstest.Blocks(t, "testdata/steps.txt", func(t *testing.T, lines []string) []string {
		t.Helper()
		out := lines[:1:1]
		for _, s := range read(t, lines[0]).Steps() {
			out = append(out, fmt.Sprintf("  %-34s %s", s.After, s.Name()))
		}
		return out
	})
}

func TestAnswers(t *testing.T) {
	mathstest.Rows(t, "testdata/answers.txt", func(in []string) string {
		return string(read(t, in[0]).Check(in[1]))
	})
}

func TestMistakes(t *testing.T) {
	mathstest.Rows(t, "testdata/mistakes.txt", func(in []string) string {
		p := read(t, in[0])
		j := p.Judge(solve.Position{Line: p.Start}, in[1])
		if j.Mistake == nil {
			return string(j.Verdict)
		}
		return j.Mistake.Name
	})
}

func TestRepliesToTheQuestion(t *testing.T) {
	mathstest.Rows(t, "testdata/replies.txt", func(in []string) string {
		p := read(t, in[0])
		j := solve.Judgement{At: solve.Position{Line: p.Start}}
		for _, reply := range in[1:] {
			j = p.Judge(j.At, reply)
		}
		result := string(j.Verdict)
		if !expr.Equal(j.At.Line, p.Start) {
			result += " at " + j.At.Line.String()
		}
		if j.At.Plan != (solve.Plan{}) {
			result += ", then: " + p.Next(j.At).Question()
		}
		return result
	})
}

func TestCompare(t *testing.T) {
	mathstest.Rows(t, "testdata/values.txt", func(in []string) string {
		verdict, err := solve.Compare(in[0], in[1], expr.DefaultLimits)
		if err != nil {
			return "error"
		}
		return string(verdict)
	})
}

func TestCheckWorking(t *testing.T) {
	mathstest.Rows(t, "testdata/working.txt", func(in []string) string {
		w, err := solve.CheckWorking(in, expr.DefaultLimits)
		switch {
		case err != nil:
			return err.Error()
		case w.FirstWrong >= 0:
			return "wrong: " + in[w.FirstWrong]
		case w.FirstUnsure >= 0:
			return "unsure: " + in[w.FirstUnsure]
		default:
			return "sound"
		}
	})
}

func anyProblem(t *rapid.T) *expr.Node {
	switch rapid.IntRange(0, 2).Draw(t, "task") {
	case 0:
		return mathstest.Expression(3).Draw(t, "calculation")
	case 1:
		return mathstest.Expression(3, "x", "y").Draw(t, "expression")
	default:
		sign := rapid.SampledFrom([]expr.Sign{expr.Eq, expr.Eq, expr.Lt, expr.Ge}).Draw(t, "sign")
		return expr.Relate(mathstest.Expression(2, "x").Draw(t, "left"), sign, mathstest.Expression(2, "x").Draw(t, "right"))
	}
}

func TestEveryStepIsValidProgressAndTheLastIsCorrect(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		p, err := solve.New(anyProblem(t), expr.DefaultLimits)
		if err != nil {
			return
		}
		at := solve.Position{Line: p.Start}
		for turn := 0; !p.Finished(at.Line); turn++ {
			step := p.Next(at)
			for _, text := range []string{step.Question(), step.Again(), step.Nudge(), step.Method(), step.Action(), p.Next(p.Told(at)).Question()} {
				if text == "" || strings.Contains(text, "{a}") && !strings.Contains(step.Before.LaTeX(), "{a}") || strings.Contains(text, "{move}") {
					t.Fatalf("%s is worded as %q", step.Name(), text)
				}
			}
			j := p.Judge(at, "$"+step.After.LaTeX()+"$")
			if j.Verdict != solve.Valid && j.Verdict != solve.Correct || turn > 200 || j.Verdict == solve.Valid && p.Effort(j.At.Line) >= p.Effort(at.Line) {
				t.Fatalf("from %s, %s gives %s, which is %s (%s) at %s", at.Line, step.Name(), step.After, j.Verdict, j.Note, j.At.Line)
			}
			at = j.At
		}
	})
}

func TestEveryExactCalculationIsSolved(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := mathstest.Expression(3).Draw(t, "calculation")
		want, err := algebra.Value(n)
		if err != nil || n.IsNumeral() {
			return
		}
		p, err := solve.New(n, expr.DefaultLimits)
		if err != nil {
			t.Fatalf("%s: %v", n, err)
		}
		if got, _ := algebra.Value(p.Answer()); got.Cmp(want) != 0 {
			t.Fatalf("%s gives %s", n, p.Answer())
		}
		if changed := expr.New(expr.Add, p.Answer(), expr.Int(1)); p.Check(changed.String()) != solve.Wrong {
			t.Fatalf("%s accepts %s", n, changed)
		}
	})
}

func TestEveryLinearRelationIsSolved(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := expr.Relate(mathstest.Expression(2, "x").Draw(t, "left"), expr.Le, mathstest.Expression(2, "x").Draw(t, "right"))
		want, err := algebra.Solutions(n, "x")
		if err != nil || !n.HasKind(expr.Var) || n.HasKind(expr.Pow) || n.Args[0].Kind == expr.Var || n.Args[1].Kind == expr.Var {
			return
		}
		p, err := solve.New(n, expr.DefaultLimits)
		if err != nil {
			t.Fatalf("%s: %v", n, err)
		}
		if got, _ := algebra.SetOf(p.Answer(), "x"); !got.Equal(want) {
			t.Fatalf("%s gives %s", n, p.Answer())
		}
	})
}

func FuzzJudge(f *testing.F) {
	for _, seed := range [][2]string{
		{"Solve 2x + 5 = 13", "subtract 5"}, {"3/4 + 1 1/2", "3/4 = 6/8"}, {"Expand (x+1)^2", "x^2 + 1"}, {"-2(x-1) > 6", "(-inf, -2)"},
		{"Evaluate 2x when x = 3", "2(3) = 6"}, {"17 ÷ 5", "3 r 2"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, problem, reply string) {
		p, err := solve.Read(problem, expr.DefaultLimits)
		if err != nil {
			return
		}
		j := p.Judge(solve.Position{Line: p.Start}, reply)
		if j.Verdict == solve.Correct != p.Finished(j.At.Line) {
			t.Fatalf("%s at %s", j.Verdict, j.At.Line)
		}
		if j.Verdict != solve.Correct && p.Next(j.At).Question() == "" {
			t.Fatal("no question")
		}
	})
}
