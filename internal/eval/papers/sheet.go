package papers

import (
	"fmt"
	"regexp"
	"strings"

	"meno/internal/platform/pdf/compose"
)

// A4, in points. Every letter of Courier is so many ems wide, which is also room enough for the other fonts'.
const width, height, margin, letterWidth = 595, 842, 50.0, 0.6

// sheet types lines down the columns of as many pages as they need.
type sheet struct {
	style
	title  string
	pages  []string
	column int
	y      float64
}

func newSheet(st style, title, subtitle string) *sheet {
	s := &sheet{style: st, title: title}
	s.turnPage()
	s.line(0, subtitle)
	s.skip(1)
	return s
}

func (s *sheet) turnPage() {
	s.pages, s.column, s.y = append(s.pages, ""), 0, height-2*margin
	if s.furnished {
		s.put(margin, height-margin, s.title+" 2")
		s.put(width/2-3, margin/2, fmt.Sprint(len(s.pages)))
	}
}

func (s *sheet) columnWidth() float64 { return (width - 1.5*margin) / float64(s.columns) }
func (s *sheet) left(indent int) float64 {
	return margin + float64(s.column)*s.columnWidth() + float64(indent)*1.5*s.size
}

// room is how many letters fit on a line.
func (s *sheet) room() int { return int(s.columnWidth()/(letterWidth*s.size)) - 6 }

func (s *sheet) skip(lines float64) { s.y -= lines * 2.6 * s.size }

func (s *sheet) line(indent int, text string) {
	if s.skip(1); s.y < 2*margin {
		if s.column, s.y = s.column+1, height-2*margin; s.column == s.columns {
			s.turnPage()
		}
	}
	s.put(s.left(indent), s.y, text)
}

// aside is set at the right of the last line.
func (s *sheet) aside(text string) { s.put(s.left(0)+s.columnWidth()-2*s.size, s.y, text) }

func (s *sheet) strike(text string) {
	font := s.font
	s.font = "C" // whose width is known
	text = strings.NewReplacer("^", "", "/", ":").Replace(text)
	s.line(1, text)
	s.rule(s.left(1), s.y+0.28*s.size, float64(len([]rune(text)))*letterWidth*s.size)
	s.font = font
}

func (s *sheet) rule(x, y, length float64) {
	s.pages[len(s.pages)-1] += fmt.Sprintf("%.2f %.2f %.2f 0.4 re f\n", x, y, length)
}

var notation = regexp.MustCompile(`\^(\d+)|(?:^| )(\d+)/(\d+)(?: |$)`)

// put raises powers. In Courier, whose widths are known, it also stacks fractions.
func (s *sheet) put(x, y float64, text string) {
	var out strings.Builder
	show := func(size, rise float64, text string) {
		literal, _ := compose.Text(text)
		fmt.Fprintf(&out, "/%s %.1f Tf %.1f Ts %s Tj ", s.font, size, rise, literal)
		x += float64(len([]rune(text))) * letterWidth * size
	}
	moveTo := func(to float64) {
		x = to
		fmt.Fprintf(&out, "1 0 0 1 %.2f %.2f Tm ", x, y)
	}
	moveTo(x)
	done := 0
	for _, m := range notation.FindAllStringSubmatchIndex(text, -1) {
		if m[2] >= 0 {
			show(s.size, 0, text[done:m[0]])
			show(0.7*s.size, 0.4*s.size, text[m[2]:m[3]])
			done = m[1]
		} else if s.font == "C" {
			show(s.size, 0, text[done:m[4]])
			left, letter, above, below := x, letterWidth*s.size, text[m[4]:m[5]], text[m[6]:m[7]]
			length := float64(max(len(above), len(below))) * letter
			moveTo(left + (length-float64(len(above))*letter)/2)
			show(s.size, 0.6*s.size, above)
			moveTo(left + (length-float64(len(below))*letter)/2)
			show(s.size, -0.65*s.size, below)
			s.rule(left, y+0.25*s.size, length)
			moveTo(left + length)
			done = m[7]
		}
	}
	show(s.size, 0, text[done:])
	s.pages[len(s.pages)-1] += "BT " + out.String() + "ET\n"
}

func (s *sheet) file() []byte {
	turns := []string{"1 0 0 1 0 0", "0 1 -1 0 842 0", "-1 0 0 -1 595 842", "0 -1 1 0 0 595"}
	pages := make([]compose.Page, len(s.pages))
	for i, content := range s.pages {
		switch pages[i] = (compose.Page{Width: width, Height: height, Content: content}); {
		case s.rotated:
			pages[i].Entries = fmt.Sprintf("/Rotate %d", 90*s.quarters)
		case s.quarters%2 == 1:
			pages[i].Width, pages[i].Height = height, width
			fallthrough
		default:
			pages[i].Content = turns[s.quarters] + " cm\n" + content
		}
	}
	return compose.File(pages...)
}
