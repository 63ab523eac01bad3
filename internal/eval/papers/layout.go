package papers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// style is how a paper is set.
type style struct {
	font, label, marks string
	size               float64
	columns, quarters  int
	// rotated says that the page is turned by its dictionary, as a viewer does it, and not by how it is drawn.
	rotated, furnished bool
}

const marksInMargin = "margin"

func newStyle(random *rand.Rand) style {
	return style{
		font: pick(random, "F", "T", "C"), label: pick(random, "%d.", "%d)", "Q%d", "Q%d.", "Question %d", "Question %d:", "(%d)"),
		marks: pick(random, "", "[%d]", "(%d marks)", "[%d pts]", marksInMargin), size: pick(random, 10.0, 10.5, 11), columns: pick(random, 1, 1, 2),
		quarters: pick(random, 0, 0, 0, 0, 0, 1, 2, 3), rotated: random.IntN(2) == 0, furnished: random.IntN(3) > 0,
	}
}

// Layout names the style, for a report.
func (e Exam) Layout() string {
	return fmt.Sprintf("%d columns, %q, marks %q, turned %d°", e.style.columns, e.style.label, e.style.marks, 90*e.style.quarters)
}

// PDF is the question paper. Given answers, it has each under its question.
func (e Exam) PDF(answers ...Answer) []byte {
	s := newSheet(e.style, "Mathematics homework", "Answer all the questions.")
	for i, q := range e.Questions {
		s.question(q)
		if len(answers) > 0 {
			s.working(answers[i])
		}
		s.skip(2.5)
	}
	return s.file()
}

func (s *sheet) question(q Question) {
	label := fmt.Sprintf(s.label, q.Number) + " "
	switch q.Part {
	case "":
	case "a":
		s.line(0, label+"Answer every part.")
		fallthrough
	default:
		label = "(" + q.Part + ") "
	}
	text := label + q.Text
	if s.marks != "" && s.marks != marksInMargin {
		text += " " + strings.ReplaceAll(fmt.Sprintf(s.marks, q.Max), " ", "\t")
	}
	for i, line := range wrap(text, s.room()) {
		s.line(min(i, 1), strings.ReplaceAll(line, "\t", " "))
	}
	if s.marks == marksInMargin {
		s.aside(fmt.Sprintf("[%d]", q.Max))
	}
}

func (s *sheet) working(a Answer) {
	if a.struck != "" {
		s.strike(a.struck)
	}
	for _, line := range a.Lines {
		s.line(1, line)
	}
}

// Script is a paper of answers alone, in a layout of its own. Most are shuffled, and some copy each question out.
func (e Exam) Script(name string, answers []Answer, random *rand.Rand) []byte {
	s := newSheet(newStyle(random), "Answers", "Name: "+name)
	answers, part, copies := slices.Clone(answers), pick(random, "(%s)", " (%s)", "%s"), random.IntN(5) == 0
	if random.IntN(4) > 0 {
		random.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
	}
	for _, a := range answers {
		label := fmt.Sprintf(s.label, a.Number)
		if a.Part != "" {
			label = strings.Trim(label, "().:") + fmt.Sprintf(part, a.Part)
			if part == "%s" {
				label += ")"
			}
		}
		switch {
		case a.Plant == Skipped && random.IntN(2) == 0:
			continue
		case copies && len(label+a.Text) < s.room():
			s.line(0, label+" "+a.Text)
		case len(a.Lines) > 0 && a.struck == "" && len(label+a.Lines[0]) < s.room() && random.IntN(2) == 0:
			s.line(0, label+" "+a.Lines[0])
			a.Lines = a.Lines[1:]
		default:
			s.line(0, label)
		}
		s.working(a)
		s.skip(1.5)
	}
	return s.file()
}

// wrap breaks a text at any space, as a word processor does, in the maths too.
func wrap(text string, room int) (lines []string) {
	for word := range strings.SplitSeq(text, " ") {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < room {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
