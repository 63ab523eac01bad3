package spoken_test

import (
	"testing"
	"unicode/utf8"

	"meno/internal/maths/expr"
	"meno/internal/maths/spoken"
)

func FuzzHearAndSay(f *testing.F) {
	for _, seed := range []string{
		"I think x squared plus two thirds equals minus one point five", "the square root of two hundred and six over open bracket y minus 1 close bracket",
		`\frac{1}{2}x^2 \le \sqrt[3]{|y|} + 5\%`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		heard, _ := spoken.Hear(text, expr.DefaultLimits)
		said := spoken.Say(text, expr.DefaultLimits)
		if utf8.ValidString(text) && (!utf8.ValidString(heard) || !utf8.ValidString(said)) {
			t.Errorf("%q or %q cuts a character in two", heard, said)
		}
	})
}
