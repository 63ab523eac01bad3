package study

import (
	"context"
	"slices"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/library/prose"
)

// reading is passages sorted into teaching and exercises, without the answers. A model is shown only the teaching.
type reading struct {
	gist.Parts
	title  string
	labels map[int]string
}

func (s *Study) sort(ctx context.Context, passages ...library.Passage) (reading, error) {
	pieces, err := s.o.Library.Pieces(ctx, passages)
	r := reading{Parts: gist.Split(pieces), labels: map[int]string{}}
	for _, p := range passages {
		r.labels[p.Page] = p.Label
	}
	return r, err
}

// read takes a section, or with no id the whole document.
func (s *Study) read(ctx context.Context, learner, document, section string) (reading, error) {
	m, err := s.o.Library.Material(ctx, learner, document, section)
	if err != nil {
		return reading{}, err
	}
	r, err := s.sort(ctx, m.Passages...)
	r.title = m.Title()
	return r, err
}

func length(pieces []gist.Piece) (chars int) {
	for _, p := range pieces {
		chars += len(p.Text)
	}
	return chars
}

// fit keeps as many pieces as there is room for, from all through a text.
func fit(pieces []gist.Piece, room int) []gist.Piece {
	kept := pieces
	for len(kept) > 1 && length(kept) > room {
		kept = gist.Spread(pieces, max(1, min(len(kept)-1, len(kept)*room/length(kept))))
	}
	return kept
}

// pageOf gives the page that a model names if it was shown that page, and else the one that best bears out its words.
func pageOf(named int, words string, shown []gist.Piece) int {
	if slices.ContainsFunc(shown, func(p gist.Piece) bool { return p.Page == named }) {
		return named
	}
	return support(words, shown)
}

// support finds the page that has most of a text's terms, or gives 0 if none has half.
func support(words string, shown []gist.Piece) (page int) {
	terms, best := index.Set(prose.Plain(words)), 0.5
	for _, p := range slices.Backward(shown) {
		if share := index.Coverage(p.Text, terms); share >= best {
			page, best = p.Page, share
		}
	}
	return page
}
