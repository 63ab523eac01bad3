package expr_test

import (
	"testing"

	"meno/internal/maths/expr"
)

var typical = []struct{ name, text string }{
	{"plain", "3x^2 - 11x + 10"},
	{"equation", "5(n - 2) - 7 = 3n + 1"},
	{"latex", `\frac{3x}{x^2-4}-\frac{2}{x+2}`},
	{"factors", `3\left(k+7\right) \left(k-2\right)`},
	{"functions", `2\sqrt{7}+\log_{3}\left(x\right)-sin(2x)`},
}

func BenchmarkParse(b *testing.B) {
	for _, c := range typical {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := expr.Parse(c.text, expr.DefaultLimits); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkScan(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"answer", "x = 4"},
		{"sentence", "i think its x = 3 or x = -2"},
		{"problem", `Solve the equation, and check your answer: $4\left(y-1\right)+\frac{2}{3}=18$`},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				expr.Scan(c.text, expr.DefaultLimits)
			}
		})
	}
}
