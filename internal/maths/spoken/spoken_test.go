package spoken_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/spoken"
)

func TestMathsIsSaidInWords(t *testing.T) {
	for maths, want := range map[string]string{
		"x^2 + 2x - 1 = 0":            "x squared plus 2 x minus 1 equals 0",
		`\frac{3}{4}`:                 "3 quarters",
		`2\frac{1}{2}`:                "2 and 1 half",
		`\frac{x + 1}{12}`:            "open bracket, x plus 1, close bracket over 12",
		`3(x - 2) \le 9`:              "3 times open bracket, x minus 2, close bracket is less than or equal to 9",
		`\sqrt{2} \times 10^{-4}`:     "the square root of 2 times 10 to the power minus 4",
		`\sin(\theta)`:                "sine of theta",
		`\int_0^1 x\,dx`:              "the integral from 0 to 1 of x, d x",
		`6\text{CO}_2 \to \text{gas}`: "6 CO 2 gives gas",
		`= 50\%`:                      "equals 50 percent",
	} {
		if got := spoken.Say(maths, expr.DefaultLimits); got != want {
			t.Errorf("%s is said as %q, want %q", maths, got, want)
		}
	}
}

func TestSpokenMathsIsWrittenDown(t *testing.T) {
	for said, want := range map[string]string{
		"Solve two X plus five equals thirteen.":    "Solve 2x + 5 = 13",
		"x equals 2 or x equals minus 3":            "x = 2 or x = -3",
		"X squared, minus 4x, equals twenty-one":    "x^2 - 4x = 21",
		"three quarters":                            "3/4",
		"Three and a half.":                         "3 1/2",
		"I think it's negative zero point two five": "I think it's -0.25",
		"a hundred and five":                        "105",
		"one thousand two hundred and thirty four":  "1234",
		"1,250.":                  "1250",
		"fifty percent of eighty": "50% of 80",
		"y to the fourth power":   "y^4",
		"three times open bracket x plus one close bracket": "3 × (x + 1)",
		"y equals x plus one all over two":                  "y = (x + 1)/(2)",
		"the square root of nine":                           "√9",
		"one":                                               "1",
		"two, three":                                        "2, 3",
		"The second one.":                                   "",
		"I saw a plant take in light over time, a lot of it.": "",
		"Option B.":         "",
		"nineteen fourteen": "1914",
		"ten sixty six":     "1066",
		"nineteen oh five":  "1905",
		"point five":        "0.5",
		"3 x 4":             "3 × 4",
		"the twenty fifth":  "",
		"H2O":               "",
	} {
		got, hasMaths := spoken.Hear(said, expr.DefaultLimits)
		if hasMaths != (want != "") || hasMaths && got != want || !hasMaths && got != said {
			t.Errorf("%q is heard as %q, want %q", said, got, want)
		}
	}
}

func TestNothingSaidHoldsASign(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := mathstest.Expression(3, "x", "y").Draw(t, "maths")
		if said := spoken.Say(n.LaTeX(), expr.DefaultLimits); said == "" || strings.ContainsAny(said, `\^{}()+=/-`) {
			t.Fatalf("%s is said as %q", n, said)
		}
	})
}
