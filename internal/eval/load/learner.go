package load

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
)

// learner is a guest who works through [Lessons], round and round.
type learner struct {
	browser
	lesson, line int
	problem      string // its id, or empty between problems
	// key stays the same until its request succeeds, so that trying again repeats nothing.
	key string
}

func (l *learner) send(ctx context.Context, path, accept, text string) ([]byte, error) {
	if l.key == "" {
		l.key = rand.Text()
	}
	body, err := l.post(ctx, "/api/v1"+path, accept, l.key, text)
	if err == nil {
		l.key = ""
	}
	return body, err
}

func (l *learner) signIn(ctx context.Context) error {
	_, err := l.send(ctx, "/auth/guest", "application/json", "")
	return err
}

// open starts the next problem, unless one is open.
func (l *learner) open(ctx context.Context) error {
	if l.problem != "" {
		return nil
	}
	body, err := l.send(ctx, "/problems", "application/json", Lessons[l.lesson].Problem)
	if err != nil {
		return fmt.Errorf("open a problem: %w", err)
	}
	var opened struct{ ID string }
	err = json.Unmarshal(body, &opened)
	l.problem = opened.ID
	return err
}

// turn sends the next line and checks its verdict, so that a quick wrong answer is never a good time.
func (l *learner) turn(ctx context.Context) (worded bool, err error) {
	if err := l.open(ctx); err != nil {
		return false, err
	}
	lines := Lessons[l.lesson].Lines
	line := lines[l.line]
	body, err := l.send(ctx, "/problems/"+l.problem+"/turns", "text/event-stream", line.Text)
	if err != nil {
		return false, fmt.Errorf("take a turn: %w", err)
	}
	var result struct {
		Verdict, Reply string
		Messages       []struct{ Source string }
	}
	_, data, _ := bytes.Cut(body, []byte("event: result\ndata: "))
	if json.Unmarshal(data, &result) != nil || len(result.Messages) != 2 {
		err = fmt.Errorf("no result for %q in %q", line.Text, body)
	} else if result.Verdict != line.Verdict {
		err = fmt.Errorf("%q was marked %s, not %s", line.Text, result.Verdict, line.Verdict)
	}
	if l.line++; err != nil || l.line == len(lines) { // after an error nobody knows where this problem stands
		l.lesson, l.line, l.problem = (l.lesson+1)%len(Lessons), 0, ""
	}
	return err == nil && result.Messages[1].Source == "model" && strings.Contains(result.Reply, Wording), err
}
