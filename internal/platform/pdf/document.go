package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"strings"
	"unicode"

	"meno/internal/platform/unusable"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Document is an open PDF, for one goroutine. Its pages are numbered from 1.
type Document struct {
	Pages int

	instance pdfium.Pdfium
	handle   references.FPDF_DOCUMENT
	// interrupted is the error of the context that it was opened with.
	interrupted func() error
	spare       func() bool
}

// Open opens a file in a PDFium of its own, which must be closed. When ctx ends, so does whatever the
// Document is doing. A fault of the file comes back, here and from each method, as an [unusable.File].
func (r *Reader) Open(ctx context.Context, data []byte) (*Document, error) {
	if !Is(data) {
		return nil, unusable.File("That file is not a PDF.")
	}
	if err := r.Start(ctx); err != nil {
		return nil, err
	}
	instance, err := r.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("wait to open a PDF: %w", errors.Join(ctx.Err(), err))
	}
	d := &Document{instance: instance, interrupted: ctx.Err}
	d.spare = context.AfterFunc(ctx, func() { _ = instance.Kill() })
	if err := d.load(data); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Document) load(data []byte) error {
	const damaged = "That PDF is damaged or cut short. Save or download it again."
	// Through a reader, PDFium copies only the parts that it needs.
	opened, err := d.instance.OpenDocument(&requests.OpenDocument{FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data))})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return unusable.File("That PDF is locked with a password. Save a copy without one, and send that.")
	}
	if err != nil {
		return d.failure(damaged)
	}
	count, err := d.instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount < 1 {
		return d.failure(damaged)
	}
	d.handle, d.Pages = opened.Document, count.PageCount
	return nil
}

// Close frees the document's memory, and its place for the next one.
func (d *Document) Close() {
	if d.spare() {
		_ = d.instance.Close() // the instance is thrown away whatever this says
	}
}

// Render draws a page on white, with what was written on it in a viewer. Its longer side is side pixels, whatever its size on paper.
func (d *Document) Render(number, side int) (image.Image, error) {
	page, err := d.page(number)
	if err != nil {
		return nil, err
	}
	drawn, err := d.instance.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: page, Width: side, Height: side, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
	})
	if err != nil {
		return nil, d.pageFailure(number)
	}
	defer drawn.Cleanup()
	// The pixels lie in PDFium's memory, so they are copied out.
	img := image.NewRGBA(drawn.Result.RenderedImage.Bounds())
	draw.Draw(img, img.Rect, drawn.Result.RenderedImage, img.Rect.Min, draw.Src)
	return img, nil
}

// Text gives a page's text, a line to a line. A scanned page has none.
func (d *Document) Text(number int) (string, error) {
	page, err := d.page(number)
	if err != nil {
		return "", err
	}
	read, err := d.instance.GetPageText(&requests.GetPageText{Page: page})
	if err != nil {
		return "", d.pageFailure(number)
	}
	return strings.TrimSpace(strings.Map(printable, read.Text)), nil
}

// printable drops carriage returns, and PDFium's marks for a hyphen that ends a line and for an unknown glyph.
func printable(r rune) rune {
	if r == '\n' || r == '\t' || !unicode.IsControl(r) && r != 0xFFFE && r != 0xFFFF {
		return r
	}
	return -1
}

func (d *Document) page(number int) (requests.Page, error) {
	if number < 1 || number > d.Pages {
		return requests.Page{}, unusable.File(fmt.Sprintf("That PDF has no page %d. Its last page is %d.", number, d.Pages))
	}
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: number - 1}}, nil
}

func (d *Document) pageFailure(number int) error {
	return d.failure(fmt.Sprintf("Page %d of that PDF is damaged, or has too much on it to read.", number))
}

// failure blames the file, unless the work was interrupted.
func (d *Document) failure(sentence string) error {
	if err := d.interrupted(); err != nil {
		return fmt.Errorf("read a PDF: %w", err)
	}
	return unusable.File(sentence)
}
