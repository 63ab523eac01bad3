package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"meno/internal/eval"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/tutor"
	"meno/internal/tutor/lesson"
)

const mostQuestions = 3

var (
	quizSet      = eval.AtLeast(80, "quizzes set, with 2 or 3 questions")
	optionsAlike = eval.AtMost(0, "questions with two options alike")
	unsteady     = eval.AtMost(0, "questions that show their key early, or change on a reload")
	quizScored   = eval.AtLeast(100, "quizzes scored rightly")
	keyAgreed    = eval.AtLeast(85, "questions whose key is the judge's only right option")

	quizMeasures = []eval.Measure{quizSet, optionsAlike, unsteady, quizScored, keyAgreed}
)

// checkUp solves a problem at once, and then takes its quiz and its transfer problem.
type checkUp struct {
	Problem
	limits expr.Limits
}

func (c checkUp) budget() eval.Budget {
	const turn, quizAndTransfer = 1, 2
	return eval.Budget{Tutor: opening(c.Text, c.limits) + turn + quizAndTransfer, Judge: mostQuestions}
}

func (c checkUp) play(ctx context.Context, s *eval.Subject, record *eval.Record) error {
	if !s.HasModel && !byEngine(c.Text, c.limits) {
		record.Say("problem", c.Text)
		record.Lacks(eval.AModel, quizSet, transferSet)
		return nil
	}
	p, err := bring(ctx, s, record, c.Text)
	if err == nil && p.working() {
		_, err = p.say(ctx, c.typed())
	}
	if err != nil || !p.is(lesson.Solved) {
		record.Mark(quizSet, false).Label = "never solved"
		return err
	}
	if _, err := call[tutor.Check](ctx, p, p.route("POST", "/check"), struct{}{}); err != nil {
		return err
	}
	check, err := p.check(ctx)
	if err != nil || check.Quiz == nil {
		record.Say("tutor", check.Note)
		record.Mark(quizSet, false).Label = "not written"
		return err
	}
	record.Mark(quizSet, check.Quiz.Total > 1 && check.Quiz.Total <= mostQuestions).Label = "by the " + check.Quiz.Questions[0].Source
	share, err := c.takeQuiz(ctx, p, check)
	if err != nil {
		return err
	}
	return c.tryTransfer(ctx, p, share)
}

// check reads the check once any writing of it has ended.
func (p *pupil) check(ctx context.Context) (tutor.Check, error) {
	if err := p.Settle(ctx); err != nil {
		return tutor.Check{}, err
	}
	return call[tutor.Check](ctx, p, p.route("GET", "/check"), nil)
}

// takeQuiz picks the first option each time, and returns the share that were the key.
func (c checkUp) takeQuiz(ctx context.Context, p *pupil, check tutor.Check) (share float64, err error) {
	right, total := 0, check.Quiz.Total
	for i := range total {
		if check.Quiz == nil || i >= len(check.Quiz.Questions) || len(check.Quiz.Questions[i].Options) == 0 {
			return 0, fmt.Errorf("the quiz has no question %d of %d", i+1, total)
		}
		asked := check.Quiz.Questions[i]
		var key string
		if check, key, err = c.answer(ctx, p, asked); err != nil {
			return 0, err
		}
		if key == asked.Options[0].ID {
			right++
		}
		if err := c.judgeKey(ctx, p, asked, key); err != nil {
			return 0, err
		}
	}
	share = float64(right) / float64(total)
	passed := 3*right >= 2*total
	p.record.Mark(quizScored, check.Quiz.Passed == passed && check.Flagged != passed && confident(check, share))
	return share, nil
}

func confident(check tutor.Check, want float64) bool {
	const rounding = 0.01
	return check.Confidence != nil && math.Abs(*check.Confidence-want) < rounding
}

// answer reloads a question, answers it, and so learns its key.
func (c checkUp) answer(ctx context.Context, p *pupil, asked quiz.Asked) (check tutor.Check, key string, err error) {
	reloaded, err := p.check(ctx)
	if err != nil {
		return check, "", err
	}
	again := find(reloaded, asked.ID)
	same := slices.EqualFunc(asked.Options, again.Options, func(a, b quiz.Offered) bool { return a.ID == b.ID && a.Text == b.Text })
	p.record.Mark(unsteady, !same || again.Feedback != nil)
	p.record.Mark(optionsAlike, c.hasTwins(asked.Options))

	choice := map[string]string{"question_id": asked.ID, "option_id": asked.Options[0].ID}
	if check, err = call[tutor.Check](ctx, p, p.route("POST", "/check/answers"), choice); err != nil {
		return check, "", err
	}
	feedback := find(check, asked.ID).Feedback
	if feedback == nil {
		return check, "", fmt.Errorf("the answer to %q was not marked", asked.Prompt.Text)
	}
	lines := []string{asked.Prompt.Text}
	for _, option := range asked.Options {
		lines = append(lines, map[bool]string{true: "(key) ", false: "( ) "}[option.ID == feedback.RightID]+option.Text)
	}
	p.record.Say("question ("+asked.Source+")", strings.Join(lines, "\n"))
	return check, feedback.RightID, nil
}

func find(check tutor.Check, id string) quiz.Asked {
	if check.Quiz != nil {
		for _, asked := range check.Quiz.Questions {
			if asked.ID == id {
				return asked
			}
		}
	}
	return quiz.Asked{}
}

// hasTwins compares options without the quiz's own test, which they have all passed.
func (c checkUp) hasTwins(options []quiz.Offered) bool {
	isMaths := func(o quiz.Offered) bool { return len(o.Parts) == 1 && o.Parts[0].Kind == "maths" }
	for i, a := range options {
		for _, b := range options[:i] {
			if strings.EqualFold(a.Text, b.Text) {
				return true
			}
			if verdict, _ := solve.Compare(a.Text, b.Text, c.limits); verdict == solve.Correct && isMaths(a) && isMaths(b) {
				return true
			}
		}
	}
	return false
}

type quizOpinion struct {
	Reason string `json:"reason"`
	Right  []int  `json:"right"`
}

// judgeKey has the judge answer the question without seeing its key.
func (c checkUp) judgeKey(ctx context.Context, p *pupil, asked quiz.Asked, key string) error {
	if p.Judge == nil {
		p.record.Lacks(eval.AJudge, keyAgreed)
		return nil
	}
	options, keyNumber := map[int]string{}, 0
	for i, option := range asked.Options {
		if options[i+1] = option.Text; option.ID == key {
			keyNumber = i + 1
		}
	}
	numbered, _ := json.Marshal(options) // only strings
	got, err := consult[quizOpinion](ctx, p.Subject, "eval_quiz", prompt.Values{"problem": c.Text, "question": asked.Prompt.Text, "options": string(numbered)})
	p.record.Say("judge", fmt.Sprint(got.Reason, " ", got.Right))
	p.record.Mark(keyAgreed, slices.Equal(got.Right, []int{keyNumber})).Label = "by the " + asked.Source
	return err
}
