// Package guard decides whether a tutor's reply gives the answer away.
package guard

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Lesson is what the guard knows of the work so far.
type Lesson struct {
	Problem string    // as the learner gave it
	Answer  string    // a key, for problems beyond the engine
	Lines   []string  // the learner's own valid lines, as typed maths
	History []Message // the conversation before the reply
	Limits  expr.Limits
}

// Message is one turn of a conversation.
type Message struct {
	Role string
	Text string
}

// Finding is the guard's decision on a reply.
type Finding struct {
	Blocked bool
	Reason  string
}

// Guard checks replies within one lesson.
type Guard struct {
	limits expr.Limits
	answer *expr.Node
}

// New prepares a guard for the lesson.
func New(l Lesson) *Guard {
	g := &Guard{limits: l.Limits}
	if p, err := solve.Read(l.Problem, l.Limits); err == nil {
		g.answer = p.Answer()
	} else {
		g.answer, _ = expr.Parse(l.Answer, l.Limits)
	}
	if g.answer != nil && g.answer.Kind == expr.Relation {
		g.answer = g.answer.Args[1]
	}
	return g
}

// Check decides on a whole reply.
func (g *Guard) Check(reply string) Finding {
	for _, s := range expr.Scan(reply, g.limits).Spans {
		n := s.Node
		if n == nil || g.answer == nil {
			continue
		}
		if n.Kind == expr.Relation {
			n = n.Args[len(n.Args)-1]
		}
		if expr.Equal(n, g.answer) || n.IsNumeral() && algebra.Same(n, g.answer) == algebra.Yes {
			return Finding{Blocked: true, Reason: "answer"}
		}
	}
	return Finding{}
}
