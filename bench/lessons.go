package main

import (
	"context"
	"fmt"
)

type line struct{ text, verdict string }

// lessons mix good steps with slips, typing errors and enough stuck turns to reach a worked example.
var lessons = []struct {
	problem string
	lines   []line
}{
	{"Solve 2x + 5 = 13", []line{
		{"2x = 18", "wrong"}, {"I don't know", "talk"}, {"2x = 8", "valid"}, {"x = 4", "correct"},
	}},
	{"Solve 3(x - 2) + 5 = x/2 + 9", []line{
		{"3x - 6 + 5 = x/2 + 9", "valid"}, {"3x - 1 = x/2 + 9", "valid"}, {"I don't know", "talk"},
		{"3x = x/2 + 8", "wrong"}, {"I'm stuck", "talk"}, {"I don't know", "talk"},
		{"6x - 2 = x + 18", "valid"}, {"5x = 20", "valid"}, {"x = 4", "correct"},
	}},
	{`Work out $\frac{3}{4} + \frac{5}{6}$`, []line{
		{"8/10", "wrong"}, {"9/12 + 10/12", "valid"}, {"19/12", "correct"},
	}},
	{"Expand (x + 3)(x - 5)", []line{
		{"x^2 - 15", "wrong"}, {"x^2 - 5x + (3x -", "unreadable"}, {"x² - 5x + 3x - 15", "valid"}, {"x^2 - 2x - 15", "correct"},
	}},
	{"Solve 7 - 2x < 15", []line{
		{"-2x < 8", "valid"}, {"x < -4", "wrong"}, {"why is that wrong?", "talk"}, {"x > -4", "correct"},
	}},
}

// takeLessons works through every lesson once, and times each turn.
func (l *learner) takeLessons(ctx context.Context) (timings, error) {
	var took timings
	for _, lesson := range lessons {
		p, err := l.open(ctx, lesson.problem)
		if err != nil {
			return nil, err
		}
		for _, line := range lesson.lines {
			t, err := l.expect(ctx, p, line)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", lesson.problem, err)
			}
			took = append(took, t.took)
		}
	}
	return took, nil
}

// expect takes a turn and checks its verdict, so that a quick wrong answer is never a good time.
func (l *learner) expect(ctx context.Context, p problem, line line) (turn, error) {
	t, err := l.say(ctx, p, line.text)
	if err == nil && t.Verdict != line.verdict {
		err = fmt.Errorf("%q was marked %s, not %s", line.text, t.Verdict, line.verdict)
	}
	return t, err
}
