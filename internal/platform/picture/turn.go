package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"

	"github.com/kovidgoyal/imaging"
)

// Box is a part of a page. Its sides are shares of the page's width and height, from the top left.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// Whole is all of a page.
var Whole = Box{Right: 1, Bottom: 1}

// Join is the least box that holds both.
func (b Box) Join(other Box) Box {
	return Box{min(b.Left, other.Left), min(b.Top, other.Top), max(b.Right, other.Right), max(b.Bottom, other.Bottom)}
}

// Decode reads back a Picture's JPEG. It is not for a file that somebody has sent.
func Decode(data []byte) (image.Image, error) {
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("decode a stored picture: %w", err)
	}
	return img, nil
}

// Turn turns an image clockwise by so many quarters.
func Turn(img image.Image, quarters int) image.Image {
	return upright(img, [4]uint16{1, 6, 3, 8}[quarters&3])
}

// Crop cuts out a box, with a margin that is a share of the page.
func Crop(img image.Image, b Box, margin float64) image.Image {
	size := img.Bounds()
	x := func(share float64) int { return size.Min.X + int(share*float64(size.Dx())) }
	y := func(share float64) int { return size.Min.Y + int(share*float64(size.Dy())) }
	if cut := image.Rect(x(b.Left-margin), y(b.Top-margin), x(b.Right+margin), y(b.Bottom+margin)).Intersect(size); !cut.Empty() {
		return imaging.Crop(img, cut)
	}
	return img
}
