package photo

import (
	"context"
	"errors"
	"time"

	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

// pageTime is far more than a sound page needs.
const pageTime = 30 * time.Second

// page is what a file gives: a picture, and for a PDF also its place there and any text that it holds.
type page struct {
	picture.Picture
	number, of int
	text       string
	textTook   time.Duration
}

// pageOf cleans a picture, or draws a page of a PDF.
func (p *Photos) pageOf(ctx context.Context, file []byte, number int) (got page, err error) {
	if pdf.Is(file) {
		got, err = p.pageOfPDF(ctx, file, number)
	} else {
		got.Picture, err = p.o.Cleaner.Clean(ctx, file)
	}
	if sentence := unusable.Why(err); sentence != "" {
		return got, op.Errorf(op.Invalid, "%s", sentence)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return got, op.Errorf(op.Unavailable, "That page took too long to open. Try again, or send a screenshot of it.")
	}
	return got, err
}

func (p *Photos) pageOfPDF(ctx context.Context, file []byte, number int) (page, error) {
	if err := p.o.PDF.Start(ctx); err != nil {
		return page{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, pageTime)
	defer cancel()
	document, err := p.o.PDF.Open(ctx, file)
	if err != nil {
		return page{}, err
	}
	defer document.Close()

	got, began := page{number: number, of: document.Pages}, time.Now()
	if got.text, err = document.Maths(number, p.o.MessageChars); err != nil {
		return got, err
	}
	got.textTook = time.Since(began)
	drawn, err := document.Render(number, picture.MaxSide)
	if err != nil {
		return got, err
	}
	got.Picture, err = picture.Encode(drawn)
	return got, err
}
