package deck_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"meno/internal/library/gist"
	"meno/internal/maths/expr"
	"meno/internal/study/deck"
)

func TestAFalseStatementKeepsItsGrammar(t *testing.T) {
	cards := []gist.Card{
		{Front: "Solve it as you would an ____.", Back: "equation"}, {Front: "Turn the sign round for a ____.", Back: "negative"},
		{Front: "A power has an ____.", Back: "index"},
	}
	var all string
	for seed := range uint64(20) {
		for _, d := range deck.Questions(cards, deck.TrueFalse, 10, expr.DefaultLimits, rand.New(rand.NewPCG(seed, 0))) {
			all += d.Prompt + "\n"
		}
	}
	for text, want := range map[string]bool{"would an index": true, "an negative": false, " a index": false, " a equation": false} {
		if strings.Contains(all, text) != want {
			t.Errorf("%q is asked: want %v", text, want)
		}
	}
}

func TestNoQuestionShowsItsKey(t *testing.T) {
	cards := []gist.Card{
		{Front: "Magma", Back: "Molten rock, as in a magma chamber"}, {Front: "Delta", Back: "Land at a river's mouth"},
		{Front: "Why does ice float?", Back: "Water expands when it freezes"}, {Front: "What is $6 \\times 7$?", Back: "42"},
	}
	for seed := range uint64(20) {
		drafts := deck.Questions(cards, deck.FillIn, 10, expr.DefaultLimits, rand.New(rand.NewPCG(seed, 0)))
		for _, d := range drafts {
			if strings.Contains(strings.ToLower(d.Prompt), strings.ToLower(d.Right)) || d.Kind == "prose" || len(drafts) != len(cards) {
				t.Fatalf("got %+v", d)
			}
		}
	}
}
