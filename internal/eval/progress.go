package eval

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Progress is a bar that is redrawn on a terminal. Elsewhere it is a line at each tenth, and each minute.
type Progress struct {
	Out      io.Writer
	Terminal bool

	before, done, all int
	began, drawn      time.Time
}

func (p *Progress) begin(done, all int) {
	p.before, p.done, p.all, p.began = done, done, all, time.Now()
	p.draw(0)
}

func (p *Progress) step(failures int) {
	p.done++
	if p.Terminal || 10*p.done/p.all > 10*(p.done-1)/p.all || time.Since(p.drawn) > time.Minute {
		p.draw(failures)
	}
}

// Show is for work whose total grows as it goes, and so has no time left to give.
func (p *Progress) Show(done, all int) {
	moved := 10*done/max(all, 1) != 10*p.done/max(p.all, 1)
	if p.before, p.done, p.all = done, done, all; p.Terminal || moved {
		p.draw(0)
	}
}

func (p *Progress) draw(failures int) {
	const width = 30
	filled := width * p.done / max(p.all, 1)
	line := fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("#", filled), strings.Repeat("-", width-filled), p.done, p.all)
	if failures > 0 {
		line += fmt.Sprintf(", %d with no result", failures)
	}
	if played := p.done - p.before; played > 0 {
		if left := time.Since(p.began) / time.Duration(played) * time.Duration(p.all-p.done); left > time.Second {
			line += fmt.Sprintf(", about %s left", left.Round(time.Second))
		}
	}
	if p.drawn = time.Now(); p.Terminal {
		fmt.Fprintf(p.Out, "\r%s\x1b[K", line)
	} else {
		fmt.Fprintln(p.Out, line)
	}
}

// End leaves the bar's line.
func (p *Progress) End() {
	if p.Terminal {
		fmt.Fprintln(p.Out)
	}
}
