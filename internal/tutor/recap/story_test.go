package recap

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
)

func TestStories(t *testing.T) {
	for _, c := range []struct {
		text, answer, steps string
		retold              bool
	}{
		{"Pens cost $3 each. Sam buys 4 pens and pays with $20. How much change is there?", "8", "How much do the pens cost? 3 * 4 = 12\nHow much change is there? 20 - 12", true},
		{"Ann has 7 apples and picks 5 more. How many has she now?", "12", "7 + 5", true},
		{"36 sweets are shared among 4 children. Each eats 2. How many has each left?", "7", "36 ÷ 4 = 9\n9 - 2", true},
		{"A book costs $2.50. What do 6 cost?", "15", "2.50 * 6", true},
		{"A tap fills 5 litres a minute. How much does it fill in 2 hours?", "600", "How many minutes is that? 2 * 60 = 120\nHow many litres? 120 * 5", false},
		{"3 rows hold 3 chairs each. How many chairs are there?", "9", "3 * 3", false},
		{"A taxi costs 5 pounds and 2 pounds a mile. A ride costs 19 pounds. How long is it?", "7", "Which equation fits? 2x + 5 = 19", false},
	} {
		k, err := key.FromTeacher(c.text, c.answer, strings.Split(c.steps, "\n"), limits)
		if err != nil {
			t.Fatal(err)
		}
		recap := OfKey(c.text, k, limits, rand.New(rand.NewPCG(*seed, 2)))
		t.Logf("%s → %s%s", c.text, recap.Transfer, show(recap.Questions))
		if len(recap.Questions) < FewestQuestions || (recap.Transfer != "") != c.retold {
			t.Errorf("%s has %d questions, and the transfer problem %q", c.text, len(recap.Questions), recap.Transfer)
		}
		if recap.Transfer == "" {
			continue
		}
		whole := story{text: recap.Transfer, key: recap.TransferKey}.whole(limits)
		for _, number := range key.Numbers(whole) {
			if !key.Among(key.Given(recap.Transfer, limits), number) || recap.TransferKey.Answer == k.Answer {
				t.Errorf("%q has the key %+v", recap.Transfer, recap.TransferKey)
			}
		}
	}
}

func TestAStorysDistractorsAreOnesThatAChildMightWrite(t *testing.T) {
	for _, text := range []string{"20 - 2 * 4.50", "(36 - 6) ÷ 5", "3 * 4", "7 + 5", "5 * 3 + 2 * 4"} {
		right, err := expr.Parse(text, limits)
		if err != nil {
			t.Fatal(err)
		}
		for n := range uint64(10) {
			w := writer{limits: limits, random: rand.New(rand.NewPCG(*seed, n))}
			draft, ok := w.amongOperations(right, quiz.Draft{Prompt: "Which?", Why: "So."})
			if !ok {
				t.Fatalf("%s has too few distractors: %+v", text, draft)
			}
			if n == 0 {
				t.Logf("%s: %v", text, draft.Wrong)
			}
			for _, wrong := range draft.Wrong {
				turned := slices.ContainsFunc(misread(right)[wrongWayRound], func(n *expr.Node) bool { return written(n) == wrong.Text })
				if !turned && mathsOf(wrong.Text, limits)[0].Has(isNotPositive) {
					t.Errorf("%s is offered beside %s", wrong.Text, text)
				}
			}
		}
	}
}

func TestMark(t *testing.T) {
	for _, c := range []struct {
		problem, answer, given string
		want                   solve.Verdict
	}{
		{"Solve 2n + 1 = 9", "", "n = 4", solve.Correct}, {"Solve 2n + 1 = 9", "", "2n = 8", solve.Valid}, {"Solve 2n + 1 = 9", "", "5", solve.Wrong},
		{"Solve 2n + 1 = 9", "", "help", solve.Unreadable}, {"1/2 + 1/4", "", "6/8", solve.Valid},
		{"story", "19", "can i have 5 minutes", solve.Unreadable}, {"story", "15", "I am 15 years old", solve.Unreadable}, {"story", "19", "I think it is 19", solve.Correct},
		{"story", "3, 4", "3 and 4", solve.Correct}, {"story", "3, 4", "3", solve.Valid}, {"A rope is cut. How many metres are left?", "1.5", "150 cm", solve.Correct},
		{"story", "19", "19 buns", solve.Correct}, {"story", "19", "nineteen", solve.Correct}, {"story", "19", "30 - 11 = 19", solve.Correct},
		{"story", "0.5", "1/2", solve.Correct}, {"story", "19", "18", solve.Wrong}, {"story", "19", "30 - 11", solve.Valid},
		{"story", "19", "6 * 5", solve.Valid}, {"story", "19", "no idea", solve.Unreadable}, {"story", "19", "9^9^9^9", solve.Unreadable},
	} {
		if got := Mark(c.problem, c.answer, c.given, limits); got != c.want {
			t.Errorf("%q for %s %s is %s, want %s", c.given, c.problem, c.answer, got, c.want)
		}
	}
}

func TestAModelsQuestionsAreVetted(t *testing.T) {
	good := ModelQuestion{"Why halve it?", "A) To share it", []string{"B) To double it", "C) To square it"}, "It is shared."}
	for complaint, bad := range map[string]ModelQuestion{
		"says the same":       {"Which?", "1/2", []string{"0.5", "2", "3"}, "So."},
		"at least two":        {"Which?", "1", []string{"2", "two"}, "So."},
		"shuffled":            {"Which?", "Add", []string{"Halve", "All of the above"}, "So."},
		"much longer":         {"Which?", "Because both sides must stay in balance", []string{"Luck", "Habit"}, "So."},
		"arithmetic is false": {"Which?", "3 × 4 = 13", []string{"3 + 4 = 8", "3 - 4 = 1"}, "So."},
		"different questions": good,
	} {
		if _, err := (ModelQuiz{[]ModelQuestion{good, bad}}).Drafts(limits); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("wanted %q, got %v", complaint, err)
		}
	}
}

func TestTouches(t *testing.T) {
	open := []quiz.Question{{Options: []quiz.Option{{Text: "Flip the second fraction"}, {Text: "$n = 6$"}, {Text: `$\frac{1}{2}$`}}}}
	for text, want := range map[string]bool{
		"Try flipping the fraction.": true, "is it 6?": true, "6 = n": true, "It is 0.5": true, "Go for the last one.": true, "Option B": true,
		"The denominator is the number underneath.": false, "Take it one step at a time.": false,
	} {
		if Touches(text, open, limits) != want {
			t.Errorf("Touches(%q) is not %v", text, want)
		}
	}
}
