// Package paper reads the structure of a paper from its lines: its questions and their marks, which answer goes
// with which, and whose it is. It is pure.
package paper

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"meno/internal/platform/picture"
)

// Line is a line of a page. It is stored as JSON.
type Line struct {
	// Text is empty for a drawing, or for handwriting that nothing has read.
	Text string `json:"text,omitempty"`
	// Page is the page's id. A text file's lines have no Box.
	Page string      `json:"page,omitempty"`
	Box  picture.Box `json:"box,omitzero"`
	// Role is set if a model read the line, and Unclear if it was not sure of it.
	Role    Role `json:"role,omitempty"`
	Unclear bool `json:"unclear,omitempty"`
}

// Role is what a model took a line for.
type Role string

// The roles.
const (
	Labels Role = "label"
	Asks   Role = "question"
	Works  Role = "working"
	// Sketch describes a diagram, or crossed-out work. It is shown, and never judged.
	Sketch Role = "sketch"
)

// Region is the part of one page that some lines take up.
type Region struct {
	Page string
	Box  picture.Box
}

// Regions gives one for each page and column that the lines run over.
func Regions(lines []Line) (regions []Region) {
	const jumpUp = 0.2
	for _, l := range lines {
		switch last := len(regions) - 1; {
		case l.Box == picture.Box{}:
		case last >= 0 && regions[last].Page == l.Page && l.Box.Top > regions[last].Box.Top-jumpUp:
			regions[last].Box = regions[last].Box.Join(l.Box)
		default:
			regions = append(regions, Region{l.Page, l.Box})
		}
	}
	return regions
}

// Texts are the words and maths of the lines, without labels, sketches and drawings.
func Texts(lines []Line) (texts []string) {
	for _, l := range lines {
		if l.Text != "" && l.Role != Sketch {
			texts = append(texts, l.Text)
		}
	}
	return texts
}

// A label's own line is kept as a blank, so that its region includes it.
const blank Role = "blank"

// IsDrawing reports whether the line is something on a typed page that is not type.
func (l Line) IsDrawing() bool { return l.Text == "" && l.Role == "" }

func (l Line) with(text string) Line {
	if l.Text = strings.TrimSpace(text); l.Text == "" {
		l.Role = blank
	}
	return l
}

func (l Line) isLevelWith(other Line) bool {
	return l.Page == other.Page && l.Box.Top < other.Box.Bottom && other.Box.Top < l.Box.Bottom
}

// Arrange puts one typed page's lines in reading order. That is the order in which they were written, except for
// what was filled in afterwards, and for columns that were written a row at a time.
func Arrange(written []Line) (arranged []Line) {
	for len(written) > 0 {
		length := 1
		for length < len(written) && written[length].Box.Bottom > written[length-1].Box.Top && written[length].IsDrawing() == written[0].IsDrawing() {
			length++
		}
		run := written[:length]
		newColumn := len(arranged) > 0 && run[0].Box.Left > 0.45 && run[0].Box.Top < 0.2 && arranged[len(arranged)-1].Box.Bottom > 0.7
		late := len(arranged) > 0 && (run[0].IsDrawing() || !newColumn && !slices.ContainsFunc(run, isLabelled))
		for _, l := range run {
			arranged = slices.Insert(arranged, placeOf(arranged, l, late), l)
		}
		written = written[length:]
	}
	return arranged
}

func placeOf(arranged []Line, l Line, late bool) int {
	const slack = 0.03
	precedes := func(earlier Line) bool {
		return earlier.Box.Left < l.Box.Left+slack && (earlier.Box.Top < l.Box.Top || earlier.isLevelWith(l))
	}
	if late {
		return lastIndex(arranged, precedes) + 1
	}
	latest := lastIndex(arranged, isLabelled)
	if isLabelled(l) || latest < 0 || arranged[latest].Box.Left < max(l.Box.Right, l.Box.Left+0.2) {
		return len(arranged)
	}
	own := lastIndex(arranged, func(earlier Line) bool { return isLabelled(earlier) && precedes(earlier) })
	if own < 0 || !arranged[own].isLevelWith(arranged[latest]) {
		return len(arranged)
	}
	return own + 1 + slices.IndexFunc(arranged[own+1:], isLabelled)
}

func lastIndex(lines []Line, is func(Line) bool) int {
	for i, l := range slices.Backward(lines) {
		if is(l) {
			return i
		}
	}
	return -1
}

var (
	furniture = regexp.MustCompile(`(?i)^(?:page \d+(?: ?(?:of|/) ?\d+)?|[-–] \d+ [-–]|\[?(?:please )?turn over.?|p\.?t\.?o\.?|end of (?:\w+ )?(?:paper|test|exam|questions|quiz).?|` +
		`total(?: marks| points| score)?:? ?[_./ ]*\d+ (?:marks|points)|(?:total|score|marks?): ?[_\d]* ?(?:/|out of) ?\d+|continued(?: \w+)*\.?|do not write .*|good luck.?|(?:date|class|teacher)\s*:.*|©.*)$`)
	nameLine      = regexp.MustCompile(`(?i)^(?:(?:student|pupil|learner|full)(?:'s)? )?name\s*[:–-]\s*(.*?)\s*(?:\b(?:date|class|period)\s*:.*)?$`)
	pageCount     = regexp.MustCompile(`^\d{1,3}(?: of \d+)?$`)
	leaders       = regexp.MustCompile(`_{3,}|\.{5,}|…{2,}`)
	scoreBox      = regexp.MustCompile(`_{3,} ?/ ?(\d+)$`)
	missingNumber = regexp.MustCompile(`([+×÷−-] ?)_{3,}|_{3,}( ?[+×÷=−-])`)
	digits        = regexp.MustCompile(`\d+`)
	word          = regexp.MustCompile(`\pL{3,}`)
)

// body drops what belongs to the page and to no question: headers, footers, names and the dots to write on.
func body(lines []Line) (kept []Line) {
	const margin = 0.085
	inMargin := func(l Line) bool { return l.Box.Bottom > 0 && (l.Box.Bottom < margin || l.Box.Top > 1-margin) }
	pages := map[string][]string{}
	for _, l := range lines {
		if shape := digits.ReplaceAllString(l.Text, ""); inMargin(l) && !slices.Contains(pages[shape], l.Page) {
			pages[shape] = append(pages[shape], l.Page)
		}
	}
	for _, l := range lines {
		repeated := len(pages[digits.ReplaceAllString(l.Text, "")]) > 1 && word.MatchString(l.Text) && !isLabelled(l) && !strings.Contains(l.Text, "=")
		numbersPage := pageCount.MatchString(l.Text) && (l.Box.Left > 0.8 || math.Abs(l.Box.Left+l.Box.Right-1) < 0.04)
		if inMargin(l) && (repeated || numbersPage) || furniture.MatchString(l.Text) || nameLine.MatchString(l.Text) {
			continue
		}
		if l.Text != "" && leaders.MatchString(l.Text) {
			text := missingNumber.ReplaceAllString(scoreBox.ReplaceAllString(l.Text, " [$1]"), "$1?$2")
			l = l.with(strings.Join(strings.Fields(leaders.ReplaceAllString(text, " ")), " "))
		}
		kept = append(kept, apart(l)...)
	}
	return kept
}
