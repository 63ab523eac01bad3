package lesson

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// say joins sentences, leaving out the empty ones.
func say(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// asking ends a move with its one question.
func asking(move Move, lead, question string) Move {
	move.Reply, move.Question = say(lead, question), question
	return move
}

func (l *Lesson) pick(wordings ...string) string {
	return wordings[l.random.IntN(len(wordings))]
}

func maths(n *expr.Node) string {
	return "$" + strings.TrimSpace(n.LaTeX()) + "$"
}
