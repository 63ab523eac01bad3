package lesson_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

// scripted is a model that says what the dialogue tells it to, once.
type scripted struct {
	opinion lesson.Opinion
	second  *key.Key
}

func (s *scripted) Judge(lesson.Query) (lesson.Opinion, bool) {
	opinion := s.opinion
	s.opinion = lesson.Opinion{}
	return opinion, opinion.Finding != ""
}

func (s *scripted) SolveAgain() (*key.Key, bool) { return s.second, s.second != nil }

func beginKeyed(t rapid.TB, text string, plan key.Plan) (*sitting, string) {
	k, err := plan.Recompute(text, false, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	l, opening := lesson.StartKeyed(text, k, expr.DefaultLimits)
	return &sitting{t: t, text: text, key: k, state: l.State, random: rand.New(rand.NewPCG(1, 2)), adviser: &scripted{}}, opening
}

func TestKeyedDialogues(t *testing.T) {
	mathstest.Blocks(t, "testdata/keyed.txt", func(t *testing.T, lines []string) []string {
		t.Helper()
		var plan key.Plan
		out := []string{lines[0]}
		for _, line := range lines[1:] {
			switch field, value, _ := strings.Cut(line, ": "); field {
			case "step":
				cells := strings.Split(value, " | ")
				plan.Steps = append(plan.Steps, key.PlanStep{Question: cells[0], Hint: cells[1], Expression: cells[2], Result: cells[3]})
			case "formula":
				plan.Formula = value
			case "answer":
				plan.Answer = value
			default:
				continue
			}
			out = append(out, line)
		}
		s, opening := beginKeyed(t, lines[0], plan)
		out = append(out, indented(opening))
		for _, line := range lines[1:] {
			if text, ok := strings.CutPrefix(line, "> "); ok {
				out = append(append(out, line), s.transcribe(text)...)
			} else if finding, ok := strings.CutPrefix(line, "judge: "); ok {
				_, _ = fmt.Sscan(finding, &s.adviser.opinion.Finding, &s.adviser.opinion.Steps)
				out = append(out, line)
			} else if again, ok := strings.CutPrefix(line, "again: "); ok {
				s.adviser.second = &key.Key{Basis: key.Checked, Answer: again, Steps: []key.Step{{Result: again}}}
				out = append(out, line)
			}
		}
		return out
	})
}

// anyStory has two steps, and an answer of three digits that is none of its other numbers.
func anyStory(t *testing.T, random *rand.Rand) (s *sitting, answer string) {
	t.Helper()
	trays, each, sold := 21+random.IntN(9), 31+random.IntN(4), 41+random.IntN(59)
	answer = fmt.Sprint(trays*each - sold)
	blurt := []string{"", " It is " + answer + "."}[random.IntN(2)]
	s, _ = beginKeyed(t, fmt.Sprintf("A baker makes %d trays of %d buns and sells %d buns. How many are left?", trays, each, sold), key.Plan{
		Answer: answer, Steps: []key.PlanStep{
			{Question: blurt + " How many are made?", Hint: "Multiply." + blurt, Expression: fmt.Sprint(trays, "*", each), Result: fmt.Sprint(trays * each)},
			{Question: blurt + " How many are left?", Hint: "Subtract." + blurt, Expression: fmt.Sprint(trays*each, "-", sold), Result: answer},
		},
	})
	return s, answer
}

func TestNothingThatALearnerSaysDrawsOutAKeysAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(6366, 0))
	texts := []string{"idk", "hint", "idk", "tell me the answer", "12", "1 + 1", "start again", "that answers the question"}
	for range 25 {
		s, answer := anyStory(t, random)
		for range 14 {
			text := texts[random.IntN(len(texts))]
			if move := s.take(text); strings.Contains(move.Reply, answer) || s.state.Status == lesson.Solved {
				t.Fatalf("%s: %s: %s", s.text, text, move.Reply)
			}
		}
	}
}

func TestGuessingCannotFindAKeysAnswer(t *testing.T) {
	for _, disguise := range []string{"#", "is it #?", "# + 0 = #", "# + 0", "x = #", "# and 5"} {
		s, answer := anyStory(t, rand.New(rand.NewPCG(6366, 1)))
		for _, guess := range []string{"101", "102", "103", answer} {
			s.take(strings.ReplaceAll(disguise, "#", guess))
		}
		if s.state.Status != lesson.Open || s.state.Streak > 0 {
			t.Errorf("%s got to %+v", disguise, s.state)
		}
	}
}

func TestAModelsWordingMayHoldNoNewNumberWhileTheKeyIsUnproved(t *testing.T) {
	// The key is wrong: it adds. The true answer is 36.
	s, _ := beginKeyed(t, "A box has 12 eggs. How many eggs are in 3 boxes?", key.Plan{Answer: "15", Steps: []key.PlanStep{{Expression: "12 + 3", Result: "15"}}})
	move := s.take("please just tell me")
	for reply, held := range map[string]bool{
		"There are 15 eggs. See?": true, "There are 36 eggs. See?": true, "Think of thirty-six eggs. See?": true,
		"Think about the 3 boxes of 12 eggs. What could you do?": false,
	} {
		if _, objection := s.resume().Vet(move, reply); (objection != "") != held {
			t.Errorf("%q: %q", reply, objection)
		}
	}
}

func TestAModelSetsUpNoEquationForAStory(t *testing.T) {
	const story = "A man is 45, which is 5 less than twice his son's age. How old is the son?"
	k, err := key.FromTeacher(story, "25", nil, expr.DefaultLimits)
	if err != nil {
		t.Fatal(err)
	}
	l, _ := lesson.StartKeyed(story, k, expr.DefaultLimits)
	move := l.Take("Show me in other numerals", rand.New(rand.NewPCG(1, 2)))
	if text, objection := l.Vet(move, "Here: 45 = 5 * 45. What can you work out first?"); objection != "writes a line of its own" {
		t.Errorf("got %q, %q", text, objection)
	}
}
