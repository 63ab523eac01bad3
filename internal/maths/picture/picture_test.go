package picture_test

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/maths/mathstest"
	"meno/internal/maths/picture"
	"meno/internal/maths/solve/solvetest"
)

func TestPictures(t *testing.T) {
	mathstest.Blocks(t, "testdata/pictures.txt", func(t *testing.T, lines []string) []string {
		t.Helper()
		p := solvetest.Read(t, lines[0])
		return []string{lines[0], "  open: " + summary(picture.OfQuestion(p)), "  solved: " + summary(picture.OfAnswer(p))}
	})
}

// summary holds all that could be read off a picture, so that a diff shows any answer that gets in.
func summary(p *picture.Picture) string {
	if p == nil {
		return "none"
	}
	out := []string{p.Text}
	for _, bar := range p.Bars {
		out = append(out, fmt.Sprintf("[%d of %d]", bar.Shaded, bar.Parts))
	}
	for _, ticks := range [][]picture.Tick{p.Across, p.Up} {
		var labels []string
		for _, tick := range ticks {
			if tick.Label != "" {
				labels = append(labels, tick.Label)
			}
		}
		if len(ticks) > 0 {
			out = append(out, fmt.Sprint(labels))
		}
	}
	for _, dot := range p.Dots {
		out = append(out, map[bool]string{true: "○", false: "●"}[dot.Hollow]+dot.Label)
	}
	for _, path := range p.Paths {
		out = append(out, fmt.Sprintf("%v→%v", path.Through[0], path.Through[len(path.Through)-1]))
	}
	return strings.Join(out, " ")
}
