package guard

import (
	"slices"
	"sync"

	"meno/internal/maths/expr"
)

// conversation is the recent turns, newest first. Each is read only if a reply calls for it.
type conversation struct {
	learner, tutor []func() reading
}

func newConversation(history []Message, limits expr.Limits) *conversation {
	const mostTurns = 24 // of each side
	c := &conversation{}
	for _, m := range slices.Backward(history) {
		side := &c.tutor
		if m.fromLearner() {
			side = &c.learner
		}
		if len(*side) < mostTurns {
			*side = append(*side, sync.OnceValue(func() reading { return read(m.Text[max(0, len(m.Text)-longestTurn):], limits) }))
		}
	}
	return c
}

// latest is what the learner said last.
func (c *conversation) latest() reading {
	if len(c.learner) == 0 {
		return reading{}
	}
	return c.learner[0]()
}

// told gathers something from each of the tutor's turns, oldest first.
func told[T any](c *conversation, from func(reading) []T) []T {
	var all []T
	for _, turn := range slices.Backward(c.tutor) {
		all = append(all, from(turn())...)
	}
	return all
}

// learnerWrote reports whether any mention of the learner's passes the test.
func (c *conversation) learnerWrote(test func(mention) bool) bool {
	return slices.ContainsFunc(c.learner, func(turn func() reading) bool { return slices.ContainsFunc(turn().mentions, test) })
}
