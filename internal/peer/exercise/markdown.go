package exercise

import (
	"regexp"
	"strings"
)

// line is a line of the file, with what the lines around it make of it.
type line struct {
	number int
	text   string
	role   role
}

type role int

const (
	inProse role = iota
	opensFence
	inFence
	closesFence
)

// span is the lines from one number up to, but not including, another.
type span struct{ from, to int }

type lines []line

var (
	fenceLine   = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})([^`]*)$")
	headingLine = regexp.MustCompile(`^ {0,3}(#{1,6})[ \t\xa0]+(.*?)(?:[ \t]+#+)?[ \t]*$`)
	bulletLine  = regexp.MustCompile(`^[ \t\xa0]*(?:[-*+•]|\d+[.)])[ \t\xa0]+(\S.*)$`)
	ruleLine    = regexp.MustCompile(`^ {0,3}(?:-{3,}|\*{3,}|_{3,})[ \t]*$`)
)

// scan finds the fences in some text, whose first line has the given number.
func scan(texts []string, first int, faults *Faults) (all lines) {
	var marker string
	var opened int
	for i, text := range texts {
		l, fence := line{number: first + i, text: text}, fenceLine.FindStringSubmatch(text)
		switch {
		case marker == "" && fence != nil:
			l.role, marker, opened = opensFence, fence[2], l.number
		case marker == "":
		case fence == nil || !strings.HasPrefix(fence[2], marker):
			l.role = inFence
		case strings.TrimSpace(fence[3]) == "":
			l.role, marker = closesFence, ""
		default: // a fence opens inside another, which is how one that was left open shows
			faults.add(opened, "This fence is not closed before the next one opens, on line %d.", l.number)
			l.role, marker, opened = opensFence, fence[2], l.number
		}
		all = append(all, l)
	}
	if marker != "" {
		faults.add(opened, "This fence is never closed.")
	}
	return all
}

// section is a heading and what stands under it.
type section struct {
	heading string
	line    int
	body    lines
}

func (s section) span() span { return span{s.line, s.line + 1 + len(s.body)} }

// split cuts at each heading of a level or above. It also gives what stands before the first.
func (all lines) split(level int) (before lines, sections []section) {
	for _, l := range all {
		switch heading := headingLine.FindStringSubmatch(l.text); {
		case l.role == inProse && heading != nil && len(heading[1]) <= level:
			sections = append(sections, section{heading: heading[2], line: l.number})
		case len(sections) == 0:
			before = append(before, l)
		default:
			last := &sections[len(sections)-1]
			last.body = append(last.body, l)
		}
	}
	return before, sections
}

// trimmed leaves off the blank lines and rules at the end, which belong between sections.
func (all lines) trimmed() lines {
	for len(all) > 0 {
		if last := all[len(all)-1]; last.role != inProse || strings.TrimSpace(last.text) != "" && !ruleLine.MatchString(last.text) {
			break
		}
		all = all[:len(all)-1]
	}
	return all
}

func (all lines) markdown() string {
	var text strings.Builder
	for _, l := range all.trimmed() {
		text.WriteString(l.text + "\n")
	}
	return strings.TrimSpace(text.String())
}

type fence struct {
	Code
	language string
}

// fences gives the text of each fence, with every line ended, and without the fence's own indent.
func (all lines) fences() (fences []fence) {
	var indent string
	var text strings.Builder
	for _, l := range all {
		switch l.role {
		case opensFence:
			parts := fenceLine.FindStringSubmatch(l.text)
			indent = parts[1]
			text.Reset()
			fences = append(fences, fence{Code{Line: l.number}, strings.ToLower(strings.TrimSpace(parts[3]))})
		case inFence:
			text.WriteString(strings.TrimPrefix(l.text, indent) + "\n")
		case closesFence:
			fences[len(fences)-1].Text = text.String()
		}
	}
	return fences
}

// items gives the items of the lists, each on one line.
func (all lines) items() (items lines) {
	var open bool
	for _, l := range all {
		switch bullet, text := bulletLine.FindStringSubmatch(l.text), strings.TrimSpace(l.text); {
		case l.role != inProse || text == "" || ruleLine.MatchString(l.text) || headingLine.MatchString(l.text):
			open = false
		case bullet != nil:
			items, open = append(items, line{number: l.number, text: strings.TrimSpace(bullet[1])}), true
		case open:
			items[len(items)-1].text += " " + text
		}
	}
	return items
}

func (all lines) list() (texts []string) {
	for _, item := range all.items() {
		texts = append(texts, item.text)
	}
	return texts
}

// Fenced writes text in a fence that is longer than any run of backticks in it.
func Fenced(language, text string) string {
	marker := "```"
	for strings.Contains(text, marker) {
		marker += "`"
	}
	return marker + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + marker + "\n"
}
