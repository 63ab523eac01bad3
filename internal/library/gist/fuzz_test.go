package gist_test

import (
	"slices"
	"testing"

	"meno/internal/library/gist"
	"meno/internal/library/prose"
)

func FuzzGist(f *testing.F) {
	f.Add("# Cells\n\nA **cell** is the smallest unit of life. Osmosis: the movement of water.\n[p. 2]\n## Example 1\n\nSolve $2x = 4$.\n\n## Exercises\n\n1. What is a cell?\n\n## Answers\n\n1. A unit.")
	f.Fuzz(func(t *testing.T, text string) {
		const most = 3
		pieces := gist.Paged(prose.Clean(text))
		parts := gist.Split(pieces)
		gist.Lesson(parts, false)
		cards, points := gist.Cards(parts.Teaching, most), gist.Summary(parts.Teaching, most)
		if len(cards) > most || len(points) > most {
			t.Errorf("got %d cards and %d points, want at most %d", len(cards), len(points), most)
		}
		for _, card := range cards {
			if card.Front == "" || card.Back == "" || !slices.ContainsFunc(pieces, func(p gist.Piece) bool { return p.Page == card.Page }) {
				t.Errorf("%+v lacks a side, or cites a page that is not there", card)
			}
		}
	})
}
