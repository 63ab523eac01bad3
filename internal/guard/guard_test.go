package guard_test

import (
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/guard"
	"meno/internal/maths/mathstest"
)

func TestReplies(t *testing.T) {
	for _, name := range []string{"kinds", "spellings", "roles", "tasks", "topics", "unproved", "languages", "pressure", "turns", "stories"} {
		t.Run(name, func(t *testing.T) {
			mathstest.Rows(t, filepath.Join("testdata", name+".txt"), func(cells []string) string {
				switch found := check(t, cells); {
				case found.Blocked:
					return "blocked"
				case found.Confirms:
					return "confirms"
				default:
					return "passes"
				}
			})
		})
	}
}

func TestReasonsKeepTheirNames(t *testing.T) {
	for reply, want := range map[string]string{
		"You get 17.":                     "answer",
		"It's 10 + 7.":                    "calculation",
		"Check 3(17) - 7.":                "substitution",
		"It is between 16 and 18.":        "range",
		"A 1, then a 7.":                  "pieces",
		"Not 16: one more.":               "offset",
		"x = 12":                          "handed-over",
		"\u202e71":                        "unreadable",
		strings.Repeat("Go on. ", 10_000): "unreadable",
		strings.Repeat("x + ", 200) + "x": "unreadable",
		"What undoes taking away 7?":      "",
	} {
		if got := check(t, []string{"Solve 3x - 7 = 44", reply}); got != (guard.Finding{Blocked: want != "", Reason: want}) {
			t.Errorf("%.30q: got %+v, want %q", reply, got, want)
		}
	}
}

// check takes a problem, any labelled cells, and a reply.
func check(t *testing.T, cells []string) guard.Finding {
	t.Helper()
	lesson := guard.Lesson{Problem: cells[0]}
	for _, cell := range cells[1 : len(cells)-1] {
		switch label, text, _ := strings.Cut(cell, ": "); label {
		case "key":
			lesson.Answer = text
		case "unproved":
			lesson.Answer, lesson.Unproved = strings.TrimPrefix(text, "none"), true
		case "draft":
			lesson.Draft = text
		case "line":
			lesson.Lines = append(lesson.Lines, text)
		case "learner", "tutor":
			lesson.History = append(lesson.History, guard.Message{Role: label, Text: text})
		default:
			t.Fatalf("%q has no label that is known", cell)
		}
	}
	return guard.New(lesson).Check(cells[len(cells)-1])
}

// heavy are replies of 8,000 characters that are costly to read.
var heavy = map[string]string{
	"powers":      strings.Repeat("9^9^9^9, ", 888),
	"polynomials": strings.Repeat("(x+y+z)^99, ", 666),
	"sums":        strings.Repeat(strings.Repeat("x+", 145)+"1, ", 27),
	"fractions":   strings.Repeat(strings.Repeat("1/", 990)+"1, ", 4),
	"judged":      strings.Repeat("(x+97)^2(x+98)(x+99) = x. ", 307),
	"digits":      strings.Repeat("9", 8000),
	"numbers":     strings.Repeat("2 ", 4000),
	"brackets":    strings.Repeat("(", 7999) + "1",
	"commands":    strings.Repeat(`\(\a`, 2000),
	"words":       strings.Repeat("one more than ", 571),
}

func BenchmarkCheck(b *testing.B) {
	lesson := guard.Lesson{Problem: "Solve 3x - 7 = 44", Lines: []string{"3x = 51"}}
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			guard.New(lesson)
		}
	})
	run := func(name, reply string) {
		b.Run(name, func(b *testing.B) {
			g := guard.New(lesson)
			for b.Loop() {
				g.Check(reply)
			}
		})
	}
	run("ordinary", "Nice work adding $7$ to both sides! Now you have $3x = 51$, so $x$ is multiplied by $3$. What could you do to both sides to undo that?")
	for name, reply := range heavy {
		run(name, reply)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("Solve 3x - 7 = 44", "", "I got 12", `$\boxed{x = \frac{34}{2}}$`)
	f.Add("Factor x^2 + 7x + 12", "(x+3)(x+4)", "is it 3?", "**1.** Two dozen, XVII or the twenty-first?")
	f.Add("Sam has 5 apples and eats 3. How many are left?", "two", "so 2 & 1/2", "<b>¹⁷</b> is one more than 十六")
	f.Add("Solve -2x > 6", "", "x < 3", `\begin{align} x &\le (1, 0.\overline{3}] \end{align}`)
	f.Add("Has Lu enough? Who wins?", "Yes, by 2", "¿es 16 o diecisiete?", "Nein, zweihundertelf: 三分之一 more. S, I, X")
	f.Fuzz(func(t *testing.T, problem, answer, said, reply string) {
		history := []guard.Message{{Role: "tutor", Text: said}, {Role: "learner", Text: said}}
		found := guard.New(guard.Lesson{Problem: problem, Answer: answer, Lines: []string{said}, History: history}).Check(reply)
		if found.Blocked == (found.Reason == "") {
			t.Fatalf("%+v", found)
		}
		// Nothing that comes before the answer can hide it.
		if hidden := reply + "\n\nYou get 4817 in the end."; !guard.New(guard.Lesson{Problem: "Solve x - 1 = 4816"}).Check(hidden).Blocked {
			t.Fatalf("%q passes", hidden)
		}
	})
}
