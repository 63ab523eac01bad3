package pdf

import (
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Line is a line of a page's text, and where it is set, in points from the bottom left.
type Line struct {
	Text                        string
	Left, Right, Baseline, Size float64
	// Hyphenated says that its last word goes on in the next line.
	Hyphenated bool
}

const (
	mostPageChars = 100_000
	// Each possible power costs a call into PDFium, and a table of figures is full of them.
	mostPowerChecks = 300
)

// Lines gives a page's text in the order that it was written, with simple powers as x^2. It asks
// PDFium about lines rather than characters, which makes it several times quicker than Maths.
func (d *Document) Lines(number int) ([]Line, error) {
	page, err := d.page(number)
	if err != nil {
		return nil, err
	}
	loaded, err := d.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, d.pageFailure(number)
	}
	defer func() { _, _ = d.instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	t := &textPage{Document: d, handle: loaded.TextPage}
	lines := t.lines()
	if t.err != nil {
		return nil, d.pageFailure(number)
	}
	return lines, nil
}

// textPage keeps the first error of its many calls.
type textPage struct {
	*Document
	handle references.FPDF_TEXTPAGE
	chars  []rune
	checks int
	err    error
}

func (t *textPage) lines() (lines []Line) {
	t.readChars()
	start := 0
	for i := 0; i <= len(t.chars) && t.err == nil; i++ {
		hyphen := i < len(t.chars) && (t.chars[i] == 0xFFFE || t.chars[i] == 2)
		if i < len(t.chars) && t.chars[i] != '\n' && !hyphen {
			continue
		}
		if line, ok := t.line(start, i); ok {
			line.Hyphenated = hyphen
			lines = joinOrAdd(lines, line)
		}
		start = i + 1
	}
	return lines
}

// readChars takes the text in one call, unless that would put characters out of step with their places.
func (t *textPage) readChars() {
	counted, err := t.instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.handle})
	if t.err = err; err != nil || counted.Count <= 0 {
		return
	}
	count := min(counted.Count, mostPageChars)
	whole, err := t.instance.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: t.handle, Count: count})
	if err == nil {
		if t.chars = []rune(whole.Text); len(t.chars) == count {
			return
		}
	}
	t.chars = make([]rune, count)
	for i := range t.chars {
		code, err := t.instance.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.handle, Index: i})
		if t.err = err; err != nil {
			return
		}
		t.chars[i] = rune(min(code.Unicode, unicode.MaxRune))
	}
}

func (t *textPage) line(from, to int) (Line, bool) {
	for from < to && unicode.IsSpace(t.chars[from]) {
		from++
	}
	for from < to && unicode.IsSpace(t.chars[to-1]) {
		to--
	}
	if from == to {
		return Line{}, false
	}
	var line Line
	line.Left, line.Baseline = t.origin(from)
	// The smaller of two, since a line may open with a large initial or close with a tall bracket.
	_, first := t.box(from)
	line.Right, line.Size = t.box(to - 1)
	if unicode.IsLetter(t.chars[from]) && (!unicode.IsLetter(t.chars[to-1]) || first < line.Size) {
		line.Size = first
	}
	var text strings.Builder
	for i, raised := from, false; i < to; i++ {
		if was := raised; !was || !unicode.IsDigit(t.chars[i]) {
			if raised = i > from && t.isRaised(i, line.Size); raised && !was {
				text.WriteByte('^')
			}
		}
		text.WriteRune(t.chars[i])
	}
	line.Text = strings.Join(strings.Fields(strings.Map(printable, text.String())), " ")
	return line, line.Text != ""
}

func (t *textPage) isRaised(i int, size float64) bool {
	base, char := t.chars[i-1], t.chars[i]
	signed := (char == '-' || char == '−') && i+1 < len(t.chars) && unicode.IsDigit(t.chars[i+1])
	if !unicode.IsDigit(char) && !signed || !unicode.In(base, unicode.Letter, unicode.Digit, unicode.Pe) || t.checks >= mostPowerChecks {
		return false
	}
	if i > 2 && unicode.IsLetter(t.chars[i-2]) && unicode.IsLetter(t.chars[i-3]) {
		return false // after a word it is a footnote's mark
	}
	t.checks++
	_, below := t.origin(i - 1)
	_, above := t.origin(i)
	return above-below > size/5 && above-below < size
}

func (t *textPage) origin(i int) (x, y float64) {
	at, err := t.instance.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.handle, Index: i})
	if err != nil {
		t.err = err
		return 0, 0
	}
	return at.X, at.Y
}

func (t *textPage) box(i int) (right, height float64) {
	box, err := t.instance.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: t.handle, Index: i})
	if err != nil {
		t.err = err
		return 0, 0
	}
	return float64(box.Rect.Right), float64(box.Rect.Top - box.Rect.Bottom)
}

// joinOrAdd mends a line that PDFium has broken at a power or a subscript.
func joinOrAdd(lines []Line, next Line) []Line {
	if len(lines) == 0 {
		return []Line{next}
	}
	last := &lines[len(lines)-1]
	rise, gap := next.Baseline-last.Baseline, next.Left-last.Right
	if math.Abs(rise) > 0.6*last.Size || gap < -last.Size || gap > 2*last.Size {
		return append(lines, next)
	}
	switch {
	case gap > last.Size/7:
		last.Text += " "
	case rise > last.Size/5:
		last.Text += "^"
	}
	last.Text, last.Right, last.Hyphenated = last.Text+next.Text, next.Right, next.Hyphenated
	return lines
}
