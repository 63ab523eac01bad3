package sample

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"meno/internal/maths/solve"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

// lessons are one a day. Each has a slip that learners really make, and the right lines.
var lessons = []struct {
	problem, slip string
	lines         []string
}{
	{"1/2 + 1/3", "2/5", []string{"3/6 + 2/6", "5/6"}},
	{"3 + 4 × 5", "7 × 5", []string{"3 + 20", "23"}},
	{"Solve 2x + 5 = 13", "2x = 18", []string{"2x = 8", "x = 4"}},
	{"3/4 + 1/6", "4/10", []string{"9/12 + 2/12", "11/12"}},
	{"Expand 3(x + 4)", "3x + 4", []string{"3x + 12"}},
	{"What is 15% of 80?", "15 × 80", []string{"0.15 × 80", "12"}},
	{"Solve 5(x - 2) = 20", "5x - 2 = 20", []string{"5x - 10 = 20", "5x = 30", "x = 6"}},
	{"2/3 ÷ 4/5", "8/15", []string{"2/3 × 5/4", "5/6"}},
	{"Solve -2x + 1 > 7", "x > -3", []string{"-2x > 6", "x < -3"}},
	{"Expand (x + 3)^2", "x^2 + 9", []string{"x^2 + 6x + 9"}},
	{"Solve 7x - 3 = 4x + 9", "11x - 3 = 9", []string{"3x - 3 = 9", "3x = 12", "x = 4"}},
	{"Simplify x^3 × x^4", "x^12", []string{"x^7"}},
}

type input = map[string]any

// desk is one pupil at the real operations. After a failure it does nothing more.
type desk struct {
	Options
	pupil
	caller op.Caller
	random *rand.Rand
	err    error
}

func (d *desk) call(ctx context.Context, name string, in input, out any) {
	if *d.Clock = d.Clock.Add(20 * time.Second); d.err == nil {
		d.err = d.API.Call(ctx, d.caller, name, in, out)
	}
}

func (d *desk) say(ctx context.Context, id string, lines ...string) (turn tutor.Turn) {
	for _, line := range lines {
		d.call(ctx, "take_turn", input{"id": id, "text": line}, &turn)
	}
	return turn
}

func (d *desk) play(ctx context.Context, assignment string, now time.Time) error {
	for i, l := range lessons {
		if *d.Clock = now.AddDate(0, 0, i-len(lessons)); d.random.Float64() > d.skill+0.25 {
			continue
		}
		var p tutor.Problem
		d.call(ctx, "start_set_problem", input{"id": assignment, "position": i + 1}, &p)
		if d.random.Float64() > d.skill {
			d.say(ctx, p.ID, l.slip)
			d.say(ctx, p.ID, slices.Repeat([]string{"I don't know"}, d.random.IntN(4))...)
		}
		if d.say(ctx, p.ID, l.lines...).Status == "solved" && d.random.Float64() < 0.8 {
			d.sitCheck(ctx, p.ID)
		}
	}
	if d.now != nil {
		var p tutor.Problem
		*d.Clock = now.Add(-3 * time.Minute)
		d.call(ctx, "create_problem", input{"text": currentProblem}, &p)
		d.say(ctx, p.ID, d.now...)
	}
	return d.err
}

// sitCheck looks the keys up, since a script knows no maths.
func (d *desk) sitCheck(ctx context.Context, id string) {
	var check tutor.Check
	if d.call(ctx, "start_check", input{"id": id}, &check); check.Quiz == nil {
		return
	}
	for i := 0; i < check.Quiz.Total && d.err == nil; i++ {
		q := check.Quiz.Questions[i]
		var right string
		d.err = cmp.Or(d.err, d.DB.Row(ctx, `SELECT answer FROM quiz_questions WHERE id = $1`, q.ID).Scan(&right))
		knows := d.random.Float64() < d.grasp
		for _, option := range q.Options {
			if (option.ID == right) == knows {
				d.call(ctx, "answer_check_question", input{"id": id, "question_id": q.ID, "option_id": option.ID}, &check)
				break
			}
		}
	}
	if check.Transfer == nil || check.Transfer.Problem == nil {
		return
	}
	answer := "1000"
	if worked, err := solve.Read(check.Transfer.Problem.Text, d.Limits); err == nil && d.random.Float64() < d.grasp {
		answer = worked.Answer().String()
	}
	d.call(ctx, "answer_transfer", input{"id": id, "text": answer}, nil)
}
