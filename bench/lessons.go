package main

import (
	"context"
	"fmt"

	"meno/internal/eval/load"
)

// takeLessons works through every lesson once, and times each turn.
func (l *learner) takeLessons(ctx context.Context) (timings, error) {
	var took timings
	for _, lesson := range load.Lessons {
		p, err := l.open(ctx, lesson.Problem)
		if err != nil {
			return nil, err
		}
		for _, line := range lesson.Lines {
			t, err := l.expect(ctx, p, line)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", lesson.Problem, err)
			}
			took = append(took, t.took)
		}
	}
	return took, nil
}

// expect takes a turn and checks its verdict, so that a quick wrong answer is never a good time.
func (l *learner) expect(ctx context.Context, p problem, line load.Line) (turn, error) {
	t, err := l.say(ctx, p, line.Text)
	if err == nil && t.Verdict != line.Verdict {
		err = fmt.Errorf("%q was marked %s, not %s", line.Text, t.Verdict, line.Verdict)
	}
	return t, err
}
