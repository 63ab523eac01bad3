// Package picture turns a photo, as a camera or a screenshot saves it, into a plain
// JPEG that is safe to store, show and send to a model: upright, opaque, of a
// modest size, and with none of the metadata that says where it was taken.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"

	"meno/internal/platform/unusable"

	"github.com/kovidgoyal/imaging"
)

const (
	// MediaType is that of every Picture.
	MediaType = "image/jpeg"
	// MaxSide is the longest side of a Picture, in pixels. Vision models shrink anything larger.
	MaxSide = 2000

	quality = 85
	// Scaling takes memory for each pixel of a side, however thin the picture. No JPEG is longer than this.
	maxFileSide = 65535
	// A decoded photo can take hundreds of megabytes, so only a few are held at once.
	decodesAtOnce = 2
)

// Picture is a cleaned picture.
type Picture struct {
	JPEG          []byte
	Width, Height int
}

// Limits bound the files that are taken.
type Limits struct {
	MB, Megapixels int
}

// Cleaner cleans pictures, a few at a time.
type Cleaner struct {
	limits Limits
	slots  chan struct{}
}

// NewCleaner makes a Cleaner.
func NewCleaner(limits Limits) *Cleaner {
	return &Cleaner{limits: limits, slots: make(chan struct{}, decodesAtOnce)}
}

// Clean reads a JPEG, PNG, WebP or HEIC file, which it tells by its content.
// Whatever is wrong with the file comes back as an [unusable.File].
func (c *Cleaner) Clean(ctx context.Context, data []byte) (Picture, error) {
	f, err := c.admit(data)
	if err != nil {
		return Picture{}, err
	}
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return Picture{}, fmt.Errorf("wait to decode a picture: %w", ctx.Err())
	}
	decoded, err := guarded(f.decode, data)
	if err != nil {
		return Picture{}, f.damaged()
	}
	return Encode(upright(shrink(decoded), f.orientation(data)))
}

// admit holds a file to the limits by its header alone.
func (c *Cleaner) admit(data []byte) (format, error) {
	if len(data) > c.limits.MB<<20 {
		return format{}, unusable.File(fmt.Sprintf("That picture is over the limit of %d MB. Send a smaller one.", c.limits.MB))
	}
	f, err := sniff(data)
	if err != nil {
		return f, err
	}
	size, err := guarded(f.measure, data)
	if err != nil || size.Width <= 0 || size.Height <= 0 {
		return f, f.damaged()
	}
	if max(size.Width, size.Height) > maxFileSide {
		return f, unusable.File(fmt.Sprintf("That picture is over the limit of %d pixels along one side. Crop it, or send a smaller one.", maxFileSide))
	}
	if float64(size.Width)*float64(size.Height) > float64(c.limits.Megapixels)*1e6 {
		return f, unusable.File(fmt.Sprintf("That picture is %d by %d pixels, which is over the limit of %d megapixels. Crop it, or send a smaller one.",
			size.Width, size.Height, c.limits.Megapixels))
	}
	return f, nil
}

// guarded runs a decoder, for which a hostile file is no reason to stop the server.
func guarded[T any](read func([]byte) (T, error), data []byte) (value T, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the decoder panicked")
		}
	}()
	return read(data)
}

// Encode makes a Picture of an image that is upright already, such as a page of a PDF.
func Encode(img image.Image) (Picture, error) {
	img = onWhite(shrink(img)) // the encoder is quick only for this type
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality}); err != nil {
		return Picture{}, fmt.Errorf("encode a picture: %w", err)
	}
	return Picture{JPEG: out.Bytes(), Width: img.Bounds().Dx(), Height: img.Bounds().Dy()}, nil
}

// shrink gives an opaque image of at most MaxSide.
func shrink(img image.Image) image.Image {
	if known, ok := img.(interface{ Opaque() bool }); !ok || !known.Opaque() {
		img = onWhite(img) // first, because imaging misreads the transparency of a lossy WebP
	}
	width, height := img.Bounds().Dx(), img.Bounds().Dy()
	long := max(width, height)
	if long <= MaxSide {
		return img
	}
	scaled := func(side int) int { return max(1, (side*MaxSide+long/2)/long) }
	return imaging.ResizeWithOpacity(img, scaled(width), scaled(height), imaging.Linear, true)
}

// onWhite lays a picture on paper. Ink on a transparent ground would otherwise be black on black.
func onWhite(img image.Image) *image.RGBA {
	paper := image.NewRGBA(img.Bounds())
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, paper.Rect, img, paper.Rect.Min, draw.Over)
	return paper
}
