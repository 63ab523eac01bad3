package solve_test

import (
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/solvetest"
)

func TestSheets(t *testing.T) { solvetest.Run(t) }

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
		if p, err = solve.Read(p.Statement(), expr.DefaultLimits); err != nil {
			return
		}
		if err := solvetest.Walk(p); err != nil {
			t.Fatalf("%s: %v", p.Statement(), err)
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
		want, err := solution.Of(n, "x")
		if p, beyond := algebra.Expand(expr.New(expr.Sub, n.Args...)); beyond != nil || p.Degree() > 1 {
			return
		}
		if err != nil || !n.HasKind(expr.Var) || n.HasKind(expr.Pow) || n.Args[0].Kind == expr.Var || n.Args[1].Kind == expr.Var {
			return
		}
		p, err := solve.New(n, expr.DefaultLimits)
		if err != nil {
			t.Fatalf("%s: %v", n, err)
		}
		if got, _ := solution.Of(p.Answer(), "x"); got.Equal(want) != algebra.Yes {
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
		j := p.Judge(p.Beginning(), reply)
		if j.Verdict == solve.Correct != p.Finished(j.At) {
			t.Fatalf("%s at %s", j.Verdict, j.At.Line)
		}
		if j.Verdict != solve.Correct && p.Next(j.At).Question() == "" {
			t.Fatal("no question")
		}
	})
}
