package quiz_test

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/maths/expr"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/quiz"
)

var limits = expr.DefaultLimits

func draft(right string, wrong ...string) quiz.Draft {
	d := quiz.Draft{Prompt: "Which?", Right: right, Why: "the secret reason", Skill: "addition"}
	for _, text := range wrong {
		d.Wrong = append(d.Wrong, quiz.Distractor{Text: text, Remark: "the secret remark", Mistake: "secret-slip"})
	}
	return d
}

func TestAlike(t *testing.T) {
	alike := [][2]string{
		{"1/2", "0.5"}, {`$\frac{1}{2}$`, "50%"}, {"x = 4", "4 = x"}, {"x=4", "X = 4"}, {"Add them", " add  THEM. "}, {"four", "4"},
		{"2(x + 1)", "2x + 2"}, {"Divide by 1/2", "divide by $0.5$"}, {"1 m", "100 cm"}, {"2 + 3 = 5", "5 = 3 + 2"},
		{"x < 3", "3 > x"}, {"x = 1 or x = 2", "x = 2 or x = 1"}, {"1/0", "1 / 0"}, {"Перенести", "перенести!"}, {"1,000", "1000"},
	}
	unlike := [][2]string{
		{"1/2", "0.2"}, {"4", "-4"}, {"1.5", "15"}, {"x < 3", "x ≤ 3"}, {"5 cm", "5 m"}, {"Add 5", "Subtract 5"}, {"2 + 3 = 6", "2 + 3 = 7"},
		{"(1, 2)", "(2, 1)"}, {"Add, then halve", "Halve, then add"}, {"5 apples", "5 pears"}, {"9^9^9^9", "8^9^9^9"}, {"+", "-"}, {"1 1/2", "11/2"},
	}
	for want, pairs := range map[bool][][2]string{true: alike, false: unlike} {
		for _, pair := range pairs {
			if quiz.Alike(pair[0], pair[1], limits) != want || quiz.Alike(pair[1], pair[0], limits) != want {
				t.Errorf("Alike(%q, %q) is not %v", pair[0], pair[1], want)
			}
		}
	}
}

func TestVetting(t *testing.T) {
	vetted, err := draft("3\x00", "1/2", "0.5", "4", "\u200b4", "5", "6").Vetted(limits)
	var kept []string
	for _, wrong := range vetted.Wrong {
		kept = append(kept, wrong.Text)
	}
	if err != nil || vetted.Right != "3" || !slices.Equal(kept, []string{"1/2", "4", "5"}) {
		t.Errorf("kept %q and %q, with %v", vetted.Right, kept, err)
	}
	for complaint, d := range map[string]quiz.Draft{
		"says the same": draft("1/2", "3", "0.5"), "no wrong option": draft("1"), "is empty": draft(" ", "2"), "is over": draft("1", strings.Repeat("a", 601)),
	} {
		if _, err := d.Vetted(limits); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("wanted %q, got %v", complaint, err)
		}
	}
}

func TestPassing(t *testing.T) {
	for score, want := range map[quiz.Score]bool{
		{2, 3, 0, 3}: true, {1, 3, 0, 3}: false, {2, 2, 0, 2}: true, {1, 2, 0, 2}: false, {2, 2, 0, 3}: false, {}: false, {1, 3, 2, 3}: true, {0, 1, 1, 1}: false,
	} {
		if score.Passed() != want {
			t.Errorf("%+v: passed is not %v", score, want)
		}
	}
}

func TestNeitherPlaceNorIDBetraysTheKey(t *testing.T) {
	const quizzes = 300
	var byPlace, byID [3]int
	for range quizzes {
		q, err := quiz.New("learner", "source", []quiz.Draft{draft("yes", "no", "maybe")}, limits, db.Now())
		if err != nil {
			t.Fatal(err)
		}
		var ids []string
		for _, option := range q.Questions[0].Options {
			ids = append(ids, option.ID)
		}
		byPlace[slices.Index(ids, q.Questions[0].Key)]++
		byID[slices.Index(slices.Sorted(slices.Values(ids)), q.Questions[0].Key)]++
	}
	if slices.Min(byPlace[:]) < quizzes/6 || slices.Min(byID[:]) < quizzes/6 { // six standard deviations
		t.Errorf("the key's place was %v, and its id's rank %v", byPlace, byID)
	}
}

func TestASheetHoldsNoOpenKey(t *testing.T) {
	later := draft("3", "4")
	later.Prompt = "a secret for later"
	q, err := quiz.New("learner", "source", []quiz.Draft{draft("1", "2"), later}, limits, db.Now())
	if err != nil {
		t.Fatal(err)
	}
	sent, _ := json.Marshal(q.Sheet(limits))
	if strings.Contains(string(sent), "secret") || strings.Count(string(sent), q.Questions[0].Key) != 1 {
		t.Errorf("sent %s", sent)
	}
}

func TestOnlyTheFirstAnswerCounts(t *testing.T) {
	dbtest.Each(t, []fs.FS{account.Migrations, library.Migrations, memory.Migrations, quiz.Migrations}, func(t *testing.T, d *db.DB) {
		ctx := t.Context()
		q := stored(t, d)
		first, second := q.Questions[0], q.Questions[1]
		mark := func(learner, question, option string) (marked quiz.Quiz, counted bool, err error) {
			err = d.Write(ctx, func(tx *db.Tx) (err error) {
				marked, counted, err = quiz.Mark(ctx, tx, quiz.Answer{Learner: learner, QuizID: q.ID, QuestionID: question, Response: quiz.Response{OptionID: option}, At: db.Now()})
				return err
			})
			return marked, counted, err
		}
		for name, bad := range map[string][3]string{
			"a stranger": {"other", first.ID, first.Key}, "out of turn": {q.Learner, second.ID, second.Key}, "another's option": {q.Learner, first.ID, second.Key},
		} {
			if _, _, err := mark(bad[0], bad[1], bad[2]); err == nil {
				t.Errorf("%s was marked", name)
			}
		}

		var racers sync.WaitGroup
		var counts atomic.Int32
		given := make([]string, 6)
		for i := range given {
			racers.Go(func() {
				marked, counted, err := mark(q.Learner, first.ID, first.Options[i%2].ID)
				if err != nil {
					t.Error(err)
					return
				}
				if given[i] = marked.Questions[0].Given; counted {
					counts.Add(1)
				}
			})
		}
		racers.Wait()
		if counts.Load() != 1 || len(slices.Compact(given)) != 1 {
			t.Errorf("%d answers counted, and racers were told %q", counts.Load(), given)
		}

		marked, _, err := mark(q.Learner, second.ID, second.Key)
		if sheet := marked.Sheet(limits); err != nil || !sheet.Finished || sheet.Questions[1].Feedback.Why.Text != "the secret reason" {
			t.Errorf("ended with %+v, %v", sheet, err)
		}
		if err := d.Write(ctx, func(tx *db.Tx) error { return quiz.DeleteAbout(ctx, tx, q.Learner, "source") }); err != nil {
			t.Fatal(err)
		}
		var evidence, questions int
		err = d.Row(ctx, `SELECT (SELECT count(*) FROM evidence WHERE kind = 'quiz'), (SELECT count(*) FROM quiz_questions)`).Scan(&evidence, &questions)
		if err != nil || evidence != 2 || questions != 0 {
			t.Errorf("%d pieces of evidence and %d questions are left: %v", evidence, questions, err)
		}
	})
}

func stored(t *testing.T, d *db.DB) quiz.Quiz {
	t.Helper()
	q, err := quiz.New("learner", "source", []quiz.Draft{draft("1", "2"), draft("3", "4")}, limits, db.Now())
	if err != nil {
		t.Fatal(err)
	}
	err = d.Write(t.Context(), func(tx *db.Tx) error {
		if _, err := tx.Exec(t.Context(), `INSERT INTO accounts (id, role, created_at) VALUES ('learner', 'guest', 1)`); err != nil {
			return err
		}
		return quiz.Insert(t.Context(), tx, q)
	})
	if err != nil {
		t.Fatal(err)
	}
	return q
}
