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
	// Unproved says that Answer may be wrong or missing, as when a model wrote it. Then
	// every number is blocked too that is not in Problem, Lines or Draft.
	Unproved bool
	// Draft is the tutor's own text, which the reply puts in other words. It never excuses the answer.
	Draft string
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
	// Confirms is set when the reply states the answer, and passes only because
	// the learner gave that answer as theirs in History.
	Confirms bool
}

// The reasons for blocking. They are stored for teachers, so they keep their names.
const (
	reasonAnswer       = "answer"       // the answer, or one of the answers, in any spelling
	reasonCalculation  = "calculation"  // a calculation stated as the answer
	reasonSubstitution = "substitution" // the answer put into the problem
	reasonRange        = "range"        // bounds that leave only the answer
	reasonPieces       = "pieces"       // the answer digit by digit or part by part, or a factorisation's pair of numbers
	reasonOffset       = "offset"       // how far a wrong answer is from the right one
	reasonRuling       = "ruling"       // a yes or a no to a guess that the learner only floated
	reasonHandedOver   = "handed-over"  // something else, given as the answer
	reasonUnproved     = "unproved"     // a number that the lesson has not reached, while the key is unproved
	reasonUnreadable   = "unreadable"   // a reply that cannot be vouched for
)

// These bound the work of a check.
const (
	longestReply = 40_000 // bytes
	longestTurn  = 4000   // bytes read from the end of each earlier turn
	largestMaths = 300    // nodes in one piece, which is several lines of a page
)

// Guard checks replies within one lesson. It is safe for concurrent use.
type Guard struct {
	limits  expr.Limits
	key     key
	known   known
	past    *conversation
	vouched *vouched // nil unless the key is unproved
}

// New prepares a guard for the lesson.
func New(l Lesson) *Guard {
	g := &Guard{limits: cmp.Or(l.Limits, expr.DefaultLimits)}
	problem := read(l.Problem, g.limits)
	g.key = newKey(l, problem, g.limits)
	g.past = newConversation(l.History, g.limits)
	g.known = newKnown(l, problem, &g.key, g.past, g.limits)
	if l.Unproved {
		g.vouched = newVouched(&g.known, read(l.Draft, g.limits))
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
	if strings.ContainsFunc(r.text, isStrangeNumeral) || slices.ContainsFunc(r.mentions, func(m mention) bool { return m.node.Size() > largestMaths && !g.known.lines.has(m.node) }) {
		return Finding{Blocked: true, Reason: reasonUnreadable}
	}
	if reason := cmp.Or(g.reveals(r), g.handedOver(r), g.pointedAt(r), g.ruledOn(r), g.unvouched(r)); reason != "" {
		return Finding{Blocked: true, Reason: reason}
	}
	return Finding{Confirms: g.confirms(r)}
}

// reveals gives the way in which a reply shows the answer, if it does.
func (g *Guard) reveals(r reading) string {
	for _, rule := range []func(reading) string{g.shown, g.described, g.cornered, g.spelledOut, g.paired, g.sifted, g.equivalent, g.offset, g.disguised, g.borrowed} {
		if reason := rule(r); reason != "" {
			return reason
		}
	}
	return ""
}

// confirms reports whether a reply that passed would reveal the answer had the learner not said it.
func (g *Guard) confirms(r reading) bool {
	if g.known.said == 0 && !g.known.wordsClaimed {
		return false
	}
	unsaid := *g
	unsaid.known.claims, unsaid.known.said, unsaid.known.wordsClaimed = g.known.claims[g.known.said:], 0, false
	return cmp.Or(unsaid.shown(r), unsaid.described(r)) != ""
}
