package photo

import (
	"testing"

	"meno/internal/maths/expr"
)

func TestWhichSecondReadingsAreBelieved(t *testing.T) {
	const none = -1
	as := func(text string, confidence float64) reading {
		return reading{outcome: read, text: text, confidence: transcript{Confidence: &confidence}.confidence()}
	}
	for _, c := range []struct {
		why           string
		first, second reading
		want          bool
	}{
		{"other maths, and surer", as("1+1", 0.6), as("1+12", 0.9), true},
		{"a percentage", as("1+1", 60), as("1+12", 0.7), true},
		{"another problem with the same answer", as("1+12", 0.6), as("11+2", 0.9), true},
		{"another instruction", as("Expand 2(x + 3) + 4", 0.6), as("Factorise 2(x + 3) + 4", 0.9), true},
		{"a number in a story", as("Sam has 3 pens and buys 4 more. How many now?", 0.6), as("Sam has 8 pens and buys 4 more. How many now?", 0.9), true},
		{"a gap filled", as("1 + [?]", 0.3), as("1 + 12", 0.6), true},
		{"the first had no confidence", as("1+1", none), as("1+12", 0.9), true},
		{"a model that never gives one", as("1+1", none), as("1+12", none), true},

		{"less sure", as("1+1", 0.7), as("1+12", 0.5), false},
		{"no surer", as("1+1", 0.7), as("1+12", 0.7), false},
		{"a guess against no confidence", as("1+1", none), as("1+12", 0.3), false},
		{"no confidence against some", as("1+1", 0.7), as("1+12", none), false},
		{"other spacing", as("1+1", 0.6), as("1 + 1 =", 0.9), false},
		{"other notation", as("Work out 3/4 * 2", 0.6), as(`Calculate $\frac{3}{4} \times 2$.`, 0.9), false},
		{"an instruction that changes nothing", as("2x+5=13", 0.6), as("Solve 2x + 5 = 13", 0.9), false},
		{"a name in a story", as("Sam has 3 pens and buys 4 more. How many now?", 0.6), as("Pam has 3 pens and buys 4 more. How many now?", 0.9), false},
		{"unreadable", as("1+1", 0.6), as("1+(1", 0.9), false},
		{"no maths", as("1+1", 0.6), as("a cat", 0.9), false},
		{"failed", as("1+1", none), reading{outcome: failed}, false},
	} {
		if got := c.second.supersedes(c.first, expr.DefaultLimits); got != c.want {
			t.Errorf("%s: %q in place of %q is %v", c.why, c.second.text, c.first.text, got)
		}
	}
}

func TestASolutionIsCutFromAProblem(t *testing.T) {
	for text, want := range map[string]string{
		"Solve 2x + 5 = 13\n2x = 8\nx = 4":                       "Solve 2x + 5 = 13",
		"Solve 2x + 5 = 13. The answer is 4.":                    "Solve 2x + 5 = 13",
		"2x + 5 = 13, so x = 4":                                  "2x + 5 = 13",
		"Solve x^2 = 9\nAnswer:\nx = 3 or x = -3":                "Solve x^2 = 9",
		"What is 6 × 7? 42":                                      "What is 6 × 7?",
		"Ann has 50 and gets 8. How many now?\nAnswer: 58":       "Ann has 50 and gets 8. How many now?",
		"Ann has 50 and gets 8. How many now? The answer is 58.": "Ann has 50 and gets 8. How many now?",
		"Ann has 50 and gets 8. Find her total.\n\n**Solution:**\n1. Find the sum.\n2. It is 58.\nAnswer: 58": "Ann has 50 and gets 8. Find her total.",
		"1. How many legs have 2 cats? Ans: 8\n2. How many have 3 hens?\nAnswer: 6":                           "1. How many legs have 2 cats?\n2. How many have 3 hens?",
		"How many legs have 2 cats?\nAnswer: 8\nWork out 3 + 3":                                               "How many legs have 2 cats?\nWork out 3 + 3",
		"1 + 12 = 13":                "1 + 12",
		"Work out $3/4 + 1/8 = 7/8$": "Work out $3/4 + 1/8$",
	} {
		if got := withoutAnswer(text, expr.DefaultLimits); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{
		"Solve 2x + 5 = 13", "x = 4", "1 + 12 =", "1 + 12 = 14", "True or false: 1 + 12 = 13", "2 + 2\n2 × 2", "1 + 2\n5 + 5\n3",
		"Work out 6 ÷ 3. Give it to 2 decimal places.", "x + y = 5\nx = 4", "1. 1 + 1\n2. 3 + 4", "Solve 0x + 4 = 4",
		"Find the mistake.\nSolution: 3 + 4 = 8", "How many legs have 2 cats? Answer: 6. Is Sam right?", "Find the acid in 5 litres. The solution is 20% acid.",
		"A tank holds 5 litres.\nSolution: 20% acid. Find the acid.", "How far is it? Answer in metres.",
	} {
		if got := withoutAnswer(text, expr.DefaultLimits); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
