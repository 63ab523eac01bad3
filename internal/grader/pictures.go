package grader

import (
	"context"
	"image"
	"slices"
	"sync"

	"meno/internal/grader/paper"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
)

// pictures keeps the last few upright pages, since each is wanted for several questions in a row, and drawing one takes a while.
type pictures struct {
	mu     sync.Mutex
	recent []*drawn
	// turns bounds the pages that are in memory uncompressed.
	turns chan struct{}
}

type drawn struct {
	page     string
	quarters int
	mu       sync.Mutex
	jpeg     []byte
}

func newPictures() *pictures { return &pictures{turns: make(chan struct{}, 2)} }

func (c *pictures) entry(p *page) *drawn {
	const kept = 16
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := slices.IndexFunc(c.recent, func(d *drawn) bool { return d.page == p.id && d.quarters == p.quarters }); at >= 0 {
		return c.recent[at]
	}
	c.recent = append(slices.Clone(c.recent[max(0, len(c.recent)-kept+1):]), &drawn{page: p.id, quarters: p.quarters})
	return c.recent[len(c.recent)-1]
}

func (c *pictures) inTurn(ctx context.Context, work func() error) error {
	select {
	case c.turns <- struct{}{}:
		defer func() { <-c.turns }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// draw gives a page as it lies in its file.
func (g *Grader) draw(ctx context.Context, p *page) (img image.Image, err error) {
	const side = 1600
	data, err := g.o.Blobs.Get(ctx, blobFolder+p.file.id)
	if err != nil {
		return nil, err
	}
	if p.file.kind == kindPhoto {
		return picture.Decode(data)
	}
	err = g.withPDF(ctx, data, func(d *pdf.Document) (err error) {
		img, err = d.Render(p.number, side)
		return err
	})
	return img, err
}

// upright gives a page as a JPEG, turned as far as it says.
func (g *Grader) upright(ctx context.Context, p *page) ([]byte, error) {
	d := g.pictures.entry(p)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.jpeg != nil {
		return d.jpeg, nil
	}
	err := g.pictures.inTurn(ctx, func() error {
		img, err := g.draw(ctx, p)
		if err == nil {
			d.jpeg, err = turned(img, p.quarters)
		}
		return err
	})
	return d.jpeg, err
}

// straighten turns a page as its writing suggests, if it has any, and gives it as a JPEG.
func (g *Grader) straighten(ctx context.Context, p *page) (jpeg []byte, written bool, err error) {
	err = g.pictures.inTurn(ctx, func() error {
		img, err := g.draw(ctx, p)
		if err != nil {
			return err
		}
		if written = true; len(p.lines) == 0 { // or else its type has shown the way
			p.quarters, written = picture.QuartersToUpright(img)
		}
		jpeg, err = turned(img, p.quarters)
		return err
	})
	d := g.pictures.entry(p)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.jpeg = jpeg
	return jpeg, written, err
}

func turned(img image.Image, quarters int) ([]byte, error) {
	encoded, err := picture.Encode(picture.Turn(img, quarters))
	return encoded.JPEG, err
}

var errNoPicture = op.Errorf(op.NotFound, "There is no such picture.")

// crop cuts a region out of its page. A model's boxes are rough, so they get a wide margin.
func (g *Grader) crop(ctx context.Context, b *bundle, r paper.Region) (jpeg []byte, err error) {
	p := b.allFiles().page(r.Page)
	if p == nil || p.file.kind == kindText {
		return nil, errNoPicture
	}
	whole, err := g.upright(ctx, p)
	if err != nil || r.Box == picture.Whole {
		return whole, err
	}
	margin := 0.006
	if slices.ContainsFunc(p.lines, func(l paper.Line) bool { return l.Role != "" }) {
		margin = 0.03
	}
	r.Box.Right = max(r.Box.Right, r.Box.Left+0.35)
	err = g.pictures.inTurn(ctx, func() error {
		img, err := picture.Decode(whole)
		if err == nil {
			jpeg, err = turned(picture.Crop(img, r.Box, margin), 0)
		}
		return err
	})
	return jpeg, err
}

// pagesFor gives a model the whole of each page that some regions are on, since a box may have cut some work off.
func (g *Grader) pagesFor(ctx context.Context, b *bundle, regions []paper.Region) (images []llm.Image, err error) {
	const most = 4
	var seen []string
	for _, r := range regions {
		if len(seen) == most || slices.Contains(seen, r.Page) {
			continue
		}
		jpeg, err := g.crop(ctx, b, paper.Region{Page: r.Page, Box: picture.Whole})
		if err != nil {
			return nil, err
		}
		seen, images = append(seen, r.Page), append(images, llm.Image{MediaType: picture.MediaType, Data: jpeg})
	}
	return images, nil
}
