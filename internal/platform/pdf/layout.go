package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"meno/internal/platform/picture"
)

// Layout is a page as it looks when it is upright.
type Layout struct {
	// Cells are its stretches of text in the order that they were written, and then its drawings.
	Cells []Cell
	// Quarters is how far the page, as [Document.Render] draws it, must be turned clockwise.
	Quarters int
	// Scanned is set if an image covers most of it. Any text is then a scanner's guess.
	Scanned bool
}

// Cell is text on one line with no wide gap in it. With no Text it is a drawing, which may be handwriting.
type Cell struct {
	Text string
	Box  picture.Box
}

// Layout reads a page for its maths: powers, stacked fractions and roots come out as they are typed, and struck-out
// text is left out. What was typed on the page in a viewer is included. It asks PDFium about each character, so it is slower than Lines.
// It leaves the page upright in this Document.
func (d *Document) Layout(number int) (Layout, error) {
	if _, err := d.page(number); err != nil {
		return Layout{}, err
	}
	s := &survey{Document: d}
	// Both changes show once the page is loaded again. PDFium would jumble the lines of a page that is on its side.
	err := d.withPage(number, func(page requests.Page) error {
		s.page = page
		s.readFrame()
		s.withText(s.turnUpright)
		s.readNotes()
		_, err := d.instance.FPDFPage_Flatten(&requests.FPDFPage_Flatten{Page: page})
		return cmp.Or(s.err, err)
	})
	err = cmp.Or(err, d.withPage(number, func(page requests.Page) error {
		s.page = page
		s.readFrame()
		s.withText(s.readText)
		s.readShapes()
		return s.err
	}))
	if err != nil {
		return Layout{}, d.pageFailure(number)
	}
	return s.layout(), nil
}

func (d *Document) withPage(number int, use func(requests.Page) error) error {
	loaded, err := d.instance.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: d.handle, Index: number - 1})
	if err != nil {
		return err
	}
	defer func() { _, _ = d.instance.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: loaded.Page}) }()
	return use(requests.Page{ByReference: &loaded.Page})
}

// transform takes x and y to ax + cy + e and bx + dy + f.
type transform struct{ a, b, c, d, e, f float64 }

func (t transform) point(x, y float64) (float64, float64) {
	return t.a*x + t.c*y + t.e, t.b*x + t.d*y + t.f
}

func (t transform) then(u transform) transform {
	e, f := u.point(t.e, t.f)
	return transform{t.a*u.a + t.b*u.c, t.a*u.b + t.b*u.d, t.c*u.a + t.d*u.c, t.c*u.b + t.d*u.d, e, f}
}

// rect is in points from the top left.
type rect struct{ left, top, right, bottom float64 }

func (t transform) rect(r rect) rect {
	x1, y1 := t.point(r.left, r.top)
	x2, y2 := t.point(r.right, r.bottom)
	return rect{min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)}
}

func (r rect) join(o rect) rect {
	return rect{min(r.left, o.left), min(r.top, o.top), max(r.right, o.right), max(r.bottom, o.bottom)}
}

func (r rect) width() float64  { return r.right - r.left }
func (r rect) height() float64 { return r.bottom - r.top }
func (r rect) middle() float64 { return (r.left + r.right) / 2 }

// survey is one page while it is read. It keeps the first error of its many calls.
type survey struct {
	*Document
	page requests.Page
	// frame takes the page's own coordinates to those of the upright page.
	frame         transform
	width, height float64
	quarters      int
	// em is the usual height of a line of its type.
	em       float64
	sorts    []sort
	rules    []rect
	drawings []rect
	// notes were drawn or typed in a viewer. They are in the page's own coordinates.
	notes   []sort
	scanned bool
	err     error
}

func (s *survey) ok(err error) bool {
	s.err = cmp.Or(s.err, err)
	return s.err == nil
}

func (s *survey) readFrame() {
	const fine, far = 100, 100
	size, err := s.instance.GetPageSize(&requests.GetPageSize{Page: s.page})
	if !s.ok(err) {
		return
	}
	s.width, s.height = max(size.Width, 1), max(size.Height, 1)
	at := func(x, y float64) (float64, float64) {
		p, err := s.instance.FPDF_PageToDevice(&requests.FPDF_PageToDevice{Page: s.page, SizeX: int(s.width * fine), SizeY: int(s.height * fine), PageX: x, PageY: y})
		if !s.ok(err) {
			return 0, 0
		}
		return float64(p.DeviceX) / fine, float64(p.DeviceY) / fine
	}
	e, f := at(0, 0)
	a, b := at(far, 0)
	c, d := at(0, far)
	s.frame = transform{(a - e) / far, (b - f) / far, (c - e) / far, (d - f) / far, e, f}
}

func (s *survey) withText(use func(*textPage)) {
	const mostChars = 20_000
	loaded, err := s.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: s.page})
	if !s.ok(err) {
		return
	}
	defer func() { _, _ = s.instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	t := &textPage{Document: s.Document, handle: loaded.TextPage}
	t.readChars()
	t.chars = t.chars[:min(len(t.chars), mostChars)]
	use(t)
}

func (s *survey) readText(t *textPage) {
	const usualEm = 12
	var heights []float64
	for i, char := range t.chars {
		if char == 0xFFFE || char == 2 {
			char = '-' // at the end of a line
		}
		if unicode.IsSpace(char) || printable(char) < 0 || !s.ok(t.err) {
			continue
		}
		_, base := s.frame.point(t.origin(i))
		box := s.charBox(t.handle, i)
		s.sorts, heights = append(s.sorts, sort{rect: box, text: string(char), base: base, spaced: i > 0 && t.chars[i-1] == ' '}), append(heights, box.height())
	}
	slices.Sort(heights)
	if s.em = usualEm; len(heights) > 0 {
		s.em = max(heights[len(heights)/2], 1)
	}
}

// turnUpright turns the page until most of the text runs to the right.
func (s *survey) turnUpright(t *textPage) {
	const samples = 24
	var votes [4]int
	for i := 0; i < len(t.chars); i += len(t.chars)/samples + 1 {
		if unicode.IsSpace(t.chars[i]) {
			continue
		}
		if got, err := s.instance.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: t.handle, Index: i}); err == nil {
			along := transform{a: float64(got.Matrix.A), b: float64(got.Matrix.B)}.then(s.frame)
			votes[int(math.Round(-math.Atan2(along.b, along.a)/(math.Pi/2)))&3]++
		}
	}
	s.quarters = slices.Index(votes[:], slices.Max(votes[:]))
	if was, err := s.instance.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: s.page}); s.ok(err) && s.quarters > 0 {
		_, s.err = s.instance.FPDFPage_SetRotation(&requests.FPDFPage_SetRotation{Page: s.page, Rotate: (was.PageRotation + enums.FPDF_PAGE_ROTATION(s.quarters)) % 4})
	}
}

func (s *survey) charBox(text references.FPDF_TEXTPAGE, i int) rect {
	got, err := s.instance.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
	if !s.ok(err) {
		return rect{}
	}
	return s.frame.rect(rect{float64(got.Rect.Left), float64(got.Rect.Top), float64(got.Rect.Right), float64(got.Rect.Bottom)})
}

func (s *survey) layout() Layout {
	l := Layout{Quarters: s.quarters, Scanned: s.scanned}
	add := func(text string, r rect) {
		l.Cells = append(l.Cells, Cell{text, picture.Box{Left: r.left / s.width, Top: r.top / s.height, Right: r.right / s.width, Bottom: r.bottom / s.height}})
	}
	for _, run := range typeset(s.sorts, s.rules, s.em) {
		add(run.text, run.rect)
	}
	for _, note := range s.notes {
		r := s.frame.rect(note.rect)
		for _, line := range strings.FieldsFunc(note.text, func(r rune) bool { return r == '\r' || r == '\n' }) {
			add(oneLine(line), rect{r.left, r.top, r.right, r.top + s.em})
			r.top += s.em
		}
	}
	for _, r := range s.figures() {
		add("", r)
	}
	return l
}
