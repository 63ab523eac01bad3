package practice

import (
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// gentlest is each skill at its simplest, in a second way where a fixed number in
// the first could be the learner's answer. A, B and C are different small
// numbers, S is A + B, P is A × B and Q is A × A.
var gentlest = map[string]string{
	"addition":                "Work out A + B",
	"subtraction":             "Work out S - A",
	"multiplication":          "Work out A × B",
	"division":                "Work out P ÷ A",
	"order-of-operations":     "Work out C + A × B",
	"negative-numbers":        "Work out A - S",
	"decimals":                "Work out 0.A + 0.B",
	"percents":                "Work out 10% of A0 | Work out 50% of A00",
	"absolute-value":          "Work out abs(-A)",
	"substitution":            "Work out n + A if n = B",
	"powers":                  "Work out A^2 | Work out 10^A",
	"roots":                   "Work out sqrt(Q)",
	"exponent-laws":           "Simplify 10^A × 10^B",
	"mixed-numbers":           "Work out 1 1/A + 1/A | Work out A 2/7 + 3/7",
	"adding-fractions":        "Work out A/11 + B/11 | Work out 1/2 + 1/4",
	"multiplying-fractions":   "Work out 1/A × 1/B | Work out B/7 × A",
	"dividing-fractions":      "Work out B ÷ 1/A | Work out P/7 ÷ A",
	"simplifying-fractions":   "Simplify A/P",
	"like-terms":              "Simplify An + Bn",
	"distributing":            "Simplify A(n + B)",
	"multiplying-monomials":   "Simplify A × Bn",
	"multiplying-polynomials": "Simplify (n + 1)(n + A)",
	"undoing-addition":        "Solve n + A = S",
	"balancing":               "Solve n + A = S",
	"undoing-multiplication":  "Solve An = P",
	"turning-inequalities":    "Solve -n > A",
	"letters-on-both-sides":   "Solve 2n = n + A | Solve 7n = 6n + A",
	"clearing-fractions":      "Solve n/A = B",
	"special-solutions":       "Solve 3n + A = 2n + S",
}

// Easier yields small problems that need only the skill, and whose answers differ from p's.
func Easier(p *solve.Problem, skill string, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		const draws = 20
		templates := strings.Split(gentlest[skill], " | ")
		for i := range draws * len(templates) {
			text := filled(templates[i/draws], otherLetter(p), random)
			easier, err := solve.Read(text, expr.DefaultLimits)
			if err == nil && !hasAnswerOf(p, easier) && !yield(easier) {
				return
			}
		}
	}
}

// EasierStory is a word problem of one small step.
func EasierStory(random *rand.Rand) string {
	return filled("There are A bags with B apples in each bag. How many apples are there altogether?", "n", random)
}

func filled(template, letter string, random *rand.Rand) string {
	const least, choices = 2, 4
	small := random.Perm(choices)
	a, b, c := least+small[0], least+small[1], least+small[2]
	verb, rest, _ := strings.Cut(template, " ")
	text := strconv.Itoa
	return verb + " " + strings.NewReplacer(
		"n", letter, "A", text(a), "B", text(b), "C", text(c), "S", text(a+b), "P", text(a*b), "Q", text(a*a),
	).Replace(rest)
}
