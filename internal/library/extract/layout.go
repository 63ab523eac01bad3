package extract

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/library/prose"
	"meno/internal/platform/pdf"
)

var (
	pageNumber      = regexp.MustCompile(`^(?i:page |seite |[-–] ?)?(\d{1,4}|[ivxl]{1,6})(?i: of \d+| ?/ ?\d+| ?[-–])?$`)
	runningHead     = regexp.MustCompile(`^(\d{1,4}) \S.{0,80}$|^.{0,80}\S (\d{1,4})$`)
	numberedHeading = regexp.MustCompile(`^\d{1,2}(\.\d{1,2})+\.? \p{Lu}.*[\pL?)]$`)
	contentsLine    = regexp.MustCompile(`\. ?\. ?\. ?\d+$`)
	ligatures       = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "\uF0B7", "•", "\uF0A7", "•")
)

// Layout joins the lines of a PDF's page into headings and paragraphs. It also gives whatever may be the
// number printed on the page, which only the other pages can confirm.
func Layout(lines []pdf.Line) (text string, numbers []string) {
	if len(lines) == 0 {
		return "", nil
	}
	lines, numbers = withoutPageNumber(lines)
	body := typical(lines, func(_ int, l pdf.Line) float64 { return l.Size })
	width := typical(lines, func(_ int, l pdf.Line) float64 { return l.Right - l.Left })
	leading := typical(lines, func(i int, l pdf.Line) float64 { return math.Abs(lines[max(0, i-1)].Baseline - l.Baseline) })
	leading = min(max(leading, body), 2*body)

	var stretches []prose.Stretch
	for i, line := range lines {
		line.Text = ligatures.Replace(line.Text)
		s := prose.Stretch{Kind: prose.Paragraph, Level: headingLevel(line, body, width), Text: line.Text}
		if s.Level > 0 {
			s.Kind = prose.Heading
		}
		if i == 0 {
			stretches = append(stretches, s)
			continue
		}
		before, last := lines[i-1], &stretches[len(stretches)-1]
		drop := before.Baseline - line.Baseline
		switch {
		case before.Hyphenated:
			last.Text += s.Text
		case s.Level > 0 && math.Abs(line.Size-before.Size) < 0.5 && last.Level > 0 && drop > 0 && drop < 1.6*line.Size && !startsWithDigit(s.Text):
			last.Text += " " + s.Text
		case s.Level > 0 || last.Level > 0 || prose.IsListed(s.Text) || contentsLine.MatchString(before.Text),
			contentsLine.MatchString(s.Text) && !startsLower(s.Text),
			drop > 1.3*leading, before.Right-before.Left < 0.7*width && !startsLower(s.Text),
			endsSentence(before.Text) && (drop < 0 || line.Left-before.Left > body/2):
			stretches = append(stretches, s)
		default:
			last.Text += " " + s.Text
		}
	}
	return prose.Clean(prose.Join(stretches)), numbers
}

// withoutPageNumber drops a number that stands alone at the top or the foot. A running head stays, since it may be text.
func withoutPageNumber(lines []pdf.Line) (rest []pdf.Line, numbers []string) {
	byHeight := func(a, b pdf.Line) int { return cmp.Compare(a.Baseline, b.Baseline) }
	foot, top := slices.MinFunc(lines, byHeight).Baseline, slices.MaxFunc(lines, byHeight).Baseline
	for _, line := range lines {
		outermost := min(line.Baseline-foot, top-line.Baseline) < line.Size/2
		if outermost && pageNumber.MatchString(line.Text) && standsApart(line, lines) {
			numbers = append(numbers, pageNumber.FindStringSubmatch(line.Text)[1])
			continue
		}
		if outermost && runningHead.MatchString(line.Text) {
			found := runningHead.FindStringSubmatch(line.Text)
			numbers = append(numbers, found[1]+found[2])
		}
		rest = append(rest, line)
	}
	return rest, numbers
}

// standsApart tells a page's number from the bottom of a fraction.
func standsApart(line pdf.Line, lines []pdf.Line) bool {
	return !slices.ContainsFunc(lines, func(other pdf.Line) bool {
		distance := math.Abs(other.Baseline - line.Baseline)
		return distance > line.Size/4 && distance < 1.5*line.Size
	})
}

// typical is the median over characters, so that headings and stray marks count for little.
func typical(lines []pdf.Line, measure func(int, pdf.Line) float64) float64 {
	type weighed struct {
		value float64
		chars int
	}
	all, total := make([]weighed, len(lines)), 0
	for i, line := range lines {
		all[i], total = weighed{measure(i, line), len(line.Text)}, total+len(line.Text)
	}
	slices.SortFunc(all, func(a, b weighed) int { return cmp.Compare(a.value, b.value) })
	for _, each := range all {
		if total -= 2 * each.chars; total <= 0 {
			return each.value
		}
	}
	return 0
}

func headingLevel(line pdf.Line, body, width float64) int {
	const longest = 100
	letters := 0
	for _, r := range line.Text {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	length := utf8.RuneCountInString(line.Text)
	switch ratio := line.Size / body; {
	case letters < 3 || 2*letters < length || length > longest || strings.ContainsAny(line.Text, "=<>") || strings.ContainsAny(line.Text[len(line.Text)-1:], ".,;"):
		return 0
	case ratio >= 1.6:
		return 1
	case ratio >= 1.3:
		return 2
	case startsLower(line.Text):
		return 0
	case ratio >= 1.15, numberedHeading.MatchString(line.Text) && line.Right-line.Left < 0.8*width:
		return 3
	}
	return 0
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func endsSentence(text string) bool { return strings.ContainsAny(text[len(text)-1:], ".?!:") }
