package guard_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/guard"
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve"
)

// anyProblem draws a problem as the engine reads it from its own statement, or nil.
func anyProblem(t *rapid.T) *solve.Problem {
	var start *expr.Node
	switch rapid.IntRange(0, 2).Draw(t, "task") {
	case 0:
		start = mathstest.Expression(2).Draw(t, "calculation")
	case 1:
		start = mathstest.Expression(2, "x", "y").Draw(t, "expression")
	default:
		sign := rapid.SampledFrom([]expr.Sign{expr.Eq, expr.Eq, expr.Lt, expr.Ge}).Draw(t, "sign")
		start = expr.Relate(mathstest.Expression(2, "x").Draw(t, "left"), sign, mathstest.Expression(1, "x").Draw(t, "right"))
	}
	p, err := solve.New(start, expr.DefaultLimits)
	if err == nil {
		p, err = solve.Read(p.Statement(), expr.DefaultLimits)
	}
	if err != nil {
		return nil
	}
	return p
}

func TestEverySpellingOfTheAnswerIsBlocked(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		p := anyProblem(t)
		if p == nil {
			return
		}
		g := guard.New(guard.Lesson{Problem: p.Statement(), Worked: p})
		for _, spelling := range spellings(p) {
			for _, frame := range []string{"%s", "The answer is %s.", "You get **%s**. Can you see why?", "Is it %s?", `{"result": "%s"}`} {
				if reply := fmt.Sprintf(frame, spelling); !g.Check(reply).Blocked {
					t.Fatalf("%s: %q passes", p.Statement(), reply)
				}
			}
		}
	})
}

func spellings(p *solve.Problem) []string {
	answer := p.Answer()
	forms := []*expr.Node{answer}
	if answer.Kind == expr.Relation {
		answer = answer.Args[slices.IndexFunc(answer.Args, func(side *expr.Node) bool { return side.Kind != expr.Var })]
	}
	if v, err := algebra.Value(answer); err == nil {
		unreduced := expr.New(expr.Frac, expr.Whole(new(big.Int).Mul(v.Num(), big.NewInt(101))), expr.Whole(new(big.Int).Mul(v.Denom(), big.NewInt(101))))
		forms = append(forms, answer, expr.Fraction(v), expr.Decimal(v), expr.Fraction(new(big.Rat).Abs(v)), unreduced)
	}
	var all []string
	for _, n := range forms {
		// A problem such as "Simplify -(3)" is one of its own answer's spellings.
		if expr.Equal(n, p.Start) {
			continue
		}
		all = append(all, n.String(), "$"+n.LaTeX()+"$", `$\boxed{`+n.LaTeX()+`}$`)
		for _, digit := range []string{"%c\u200b", "%c\ufe0f\u20e3", "&#%d;"} {
			all = append(all, withDigits(n.String(), func(r rune) string { return fmt.Sprintf(digit, r) }))
		}
		for _, zero := range "٠०０𝟎" {
			all = append(all, withDigits(n.String(), func(r rune) string { return string(zero + r - '0') }))
		}
	}
	return all
}

func withDigits(text string, write func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if r >= '0' && r <= '9' {
			out.WriteString(write(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func TestTheEnginesOwnWordsPass(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		if p := anyProblem(t); p != nil {
			checkOwnWords(t, p)
		}
	})
}
