package pdf

import (
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// glyph is a character and where it is set, in points. White space has no place.
type glyph struct {
	char                          rune
	left, right, baseline, height float64
}

// Maths gives about the first limit characters of a page's text, with raised type written as powers:
// x^2 where Text gives x2. It is slower than Text. Stacked fractions still come out on two lines.
func (d *Document) Maths(number, limit int) (string, error) {
	page, err := d.page(number)
	if err != nil {
		return "", err
	}
	glyphs, err := d.glyphs(page, limit)
	if err != nil {
		return "", d.pageFailure(number)
	}
	return strings.TrimSpace(strings.Map(printable, withPowers(glyphs))), nil
}

func (d *Document) glyphs(page requests.Page, limit int) ([]glyph, error) {
	text, err := d.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = d.instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage}) }()
	count, err := d.instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text.TextPage})
	if err != nil {
		return nil, err
	}
	glyphs := make([]glyph, max(0, min(count.Count, limit)))
	for i := range glyphs {
		if glyphs[i], err = d.glyph(text.TextPage, i); err != nil {
			return nil, err
		}
	}
	return glyphs, nil
}

func (d *Document) glyph(text references.FPDF_TEXTPAGE, index int) (glyph, error) {
	code, err := d.instance.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: index})
	if err != nil {
		return glyph{}, err
	}
	g := glyph{char: rune(min(code.Unicode, unicode.MaxRune))}
	if unicode.IsSpace(g.char) {
		return g, nil
	}
	box, err := d.instance.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: index})
	if err != nil {
		return g, err
	}
	origin, err := d.instance.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: index})
	if err != nil {
		return g, err
	}
	g.left, g.right, g.baseline, g.height = origin.X, float64(box.Rect.Right), origin.Y, float64(box.Rect.Top-box.Rect.Bottom)
	return g, nil
}

func withPowers(glyphs []glyph) string {
	var text strings.Builder
	for i := 0; i < len(glyphs); i++ {
		base := glyphs[i]
		text.WriteRune(base.char)
		power, length := powerOf(base, glyphs[i+1:])
		if length == 0 {
			continue
		}
		if len(power) > 1 && strings.Trim(power, "0123456789") != "" {
			power = "(" + power + ")"
		}
		text.WriteString("^" + power)
		i += length
		// PDFium takes the way back down to the line for the end of it.
		if next := i + 1 + spaces(glyphs[i+1:]); next < len(glyphs) && math.Abs(glyphs[next].baseline-base.baseline) < base.height/10 {
			text.WriteByte(' ')
			i = next - 1
		}
	}
	return text.String()
}

// powerOf reads the type that stands close after base and above its line, and says how many glyphs that took.
func powerOf(base glyph, after []glyph) (power string, length int) {
	if !unicode.In(base.char, unicode.Letter, unicode.Digit, unicode.Pe) {
		return "", 0
	}
	for last := base; ; {
		next := length + spaces(after[length:])
		if next == len(after) {
			return power, length
		}
		g := after[next]
		rise := (g.baseline - base.baseline) / base.height
		if raised := rise > 0.2 && rise < 0.9; !raised || math.Abs(g.left-last.right) > base.height/4 {
			return power, length
		}
		power, length, last = power+string(g.char), next+1, g
	}
}

func spaces(glyphs []glyph) (count int) {
	for count < len(glyphs) && unicode.IsSpace(glyphs[count].char) {
		count++
	}
	return count
}
