package deck_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"meno/internal/library/gist"
	"meno/internal/maths/expr"
	"meno/internal/study/deck"
)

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
