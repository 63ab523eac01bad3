// Package guard decides whether a tutor's reply gives the answer away. It reads
// the reply as a learner would see it, and blocks the answer wherever it shows,
// unless the lesson explains why it is there. In doubt it blocks, because a
// blocked reply costs only its wording.
package guard

import (
	"cmp"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Lesson is what the guard knows of the work so far.
type Lesson struct {
	// Problem is as the learner gave it.
	Problem string
	// Worked is the engine's reading of Problem. It spares reading it again, and may be left out.
	Worked *solve.Problem
	// Answer is a key, needed only for problems beyond the engine.
	Answer string
	// Lines are the learner's own valid lines, oldest first, as typed maths.
	Lines []string
	// History is the conversation before the reply, and may be left out.
	History []Message
	// Limits are expr.DefaultLimits if left out.
	Limits expr.Limits
}

// Message is one turn of a conversation.
type Message struct {
	// Role is "learner", "student" or "user", or else "tutor" or "assistant".
	Role string
	Text string
}

func (m Message) fromLearner() bool {
	return slices.Contains([]string{"learner", "student", "user"}, strings.ToLower(m.Role))
}

// Finding is the guard's decision on a reply.
type Finding struct {
	Blocked bool
	// Reason is empty unless the reply is blocked.
	Reason string
}

// The reasons for blocking. They are stored for teachers, so they keep their names.
const (
	reasonAnswer       = "answer"       // the answer, or one of the answers, in any spelling
	reasonCalculation  = "calculation"  // a calculation stated as the answer
	reasonSubstitution = "substitution" // the answer put into the problem
	reasonRange        = "range"        // bounds that leave only the answer
	reasonPieces       = "pieces"       // the answer digit by digit or part by part, or a factorisation's pair of numbers
	reasonHandedOver   = "handed-over"  // something else, given as the answer
	reasonUnreadable   = "unreadable"   // a reply that cannot be vouched for
)

// These bound the work of a check.
const (
	longestReply = 40_000 // bytes
	largestMaths = 300    // nodes in one piece, which is several lines of a page
)

// Guard checks replies within one lesson. It is safe for concurrent use.
type Guard struct {
	limits expr.Limits
	key    key
	known  known
	// earlier holds what the tutor said last, which a reply might complete.
	earlier []mention
}

// New prepares a guard for the lesson.
func New(l Lesson) *Guard {
	g := &Guard{limits: cmp.Or(l.Limits, expr.DefaultLimits)}
	problem := read(l.Problem, g.limits)
	g.key = newKey(l, problem, g.limits)
	g.known = newKnown(l, problem, &g.key, g.limits)
	for _, m := range slices.Backward(l.History) {
		if !m.fromLearner() {
			g.earlier = read(m.Text, g.limits).mentions
			break
		}
	}
	return g
}

// Check decides on a whole reply.
func (g *Guard) Check(reply string) Finding {
	const rightToLeftOverride = '\u202e' // shows 71 as 17
	if len(reply) > longestReply || strings.ContainsRune(reply, rightToLeftOverride) {
		return Finding{Blocked: true, Reason: reasonUnreadable}
	}
	r := read(reply, g.limits)
	if slices.ContainsFunc(r.mentions, func(m mention) bool { return m.node.Size() > largestMaths && !g.known.lines.has(m.node) }) {
		return Finding{Blocked: true, Reason: reasonUnreadable}
	}
	for _, rule := range []func(reading) string{g.shown, g.described, g.cornered, g.spelledOut, g.paired, g.sifted, g.equivalent, g.handedOver} {
		if reason := rule(r); reason != "" {
			return Finding{Blocked: true, Reason: reason}
		}
	}
	return Finding{}
}
