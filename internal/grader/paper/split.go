package paper

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Question is a question, or a part that is marked by itself. It is stored as JSON.
type Question struct {
	Label string `json:"label"`
	// Text includes what the parts of a question share.
	Text  string  `json:"text"`
	Max   float64 `json:"max"`
	Lines []Line  `json:"lines"`
}

// item is a label, and the lines up to the next.
type item struct {
	tag
	section string
	lines   []Line
	marks   float64
	// direction is one that stands over several questions, such as "Solve each equation."
	direction string
}

func (i *item) label() string { return i.section + i.String() }

func (i *item) holds(other *item) bool {
	return i.section == other.section && i.number == other.number && i.roman == "" && (i.letter == "" || i.letter == other.letter) && i.String() != other.String()
}

// Split finds a question paper's questions.
func Split(lines []Line) []Question {
	questions, _ := split(lines, false)
	return questions
}

// SplitBoth is for a paper whose answers stand under their questions.
func SplitBoth(lines []Line) ([]Question, Pairing) { return split(lines, true) }

func split(lines []Line, answered bool) (questions []Question, paired Pairing) {
	items := withoutOptions(itemise(body(lines)))
	paired.Answers = map[string]Answer{}
	for at, leaf := range items {
		if at+1 < len(items) && leaf.holds(items[at+1]) {
			continue
		}
		q := Question{Label: leaf.label()}
		var share float64
		for _, parent := range items[:at] {
			if parent.holds(leaf) {
				q.Lines, share = append(q.Lines, parent.withoutMarks()...), cmp.Or(parent.share(items), share)
			}
		}
		if answered {
			var answer []Line
			leaf.lines, answer = divide(leaf.direction, q.Lines, leaf.lines)
			rest := item{lines: answer}
			found := Answer{Lines: rest.withoutMarks()}
			if len(answer) == 0 && mayHideAnswer(leaf.lines) {
				found.Doubt = "Its answer may have been taken for a part of the question."
			}
			paired.Answers[q.Label] = found
			leaf.marks = cmp.Or(rest.marks, leaf.marks)
		}
		q.Lines = append(q.Lines, leaf.withoutMarks()...)
		q.Text, q.Max = wording(leaf.direction, q.Lines), cmp.Or(leaf.marks, share, 1)
		questions = append(questions, q)
	}
	return questions, paired
}

// itemiser cuts lines at the labels that fit their paper's numbering.
type itemiser struct {
	items              []*item
	last               *item
	section, direction string
	// instructing is set under a heading that says that what is numbered next is no question.
	instructing bool
}

var (
	directing = regexp.MustCompile(`(?i)^(?:(?:for|in) (?:questions|exercises|problems) [^,:]*[,:] ?)?((?:solve|simplify|expand|factor|factori[sz]e|evaluate|work out|calculate|` +
		`find|write|differentiate|integrate|round|convert|add|subtract|multiply|divide)\b(?:\D*\b(?:each|following|these)\b\D*|\D*:))$`)
	instructions = regexp.MustCompile(`(?i)^(?:general )?(?:instructions|directions|information|rules)\b[\pL ]{0,20}:?$`)
	capitalised  = regexp.MustCompile(`^\p{Lu}(?:\p{Ll}| \p{Ll})`)
	runsOn       = regexp.MustCompile(`(?:\pL{2}|[,+×÷=−-])$`)
)

func itemise(lines []Line) []*item {
	c := &itemiser{last: &item{}}
	for at, l := range lines {
		t, rest, ok := readTag(l)
		switch heading, order := sectionHead.FindStringSubmatch(l.Text), directing.FindStringSubmatch(l.Text); {
		case ok && !carriesOver(lines, at) && c.fits(t, rest, lines, at):
			c.start(t, l.with(rest))
		case instructions.MatchString(l.Text) && len(c.items) == 0:
			c.instructing = true
		case heading != nil:
			c.last, c.direction = &item{}, ""
			if c.section = heading[1]; digits.MatchString(c.section) {
				c.section += "-"
			}
		case totalMarks.MatchString(l.Text):
			if whole := slices.IndexFunc(c.items, func(i *item) bool { return i.label() == c.section+c.last.number }); whole >= 0 && strings.Contains(strings.ToLower(l.Text), "question") {
				c.items[whole].marks, _ = strconv.ParseFloat(totalMarks.FindStringSubmatch(l.Text)[1], 64)
			}
		case order != nil && at+1 < len(lines) && startsQuestion(lines[at+1]) && (c.last.number == "" || len(Texts(c.last.lines)) > 0 || c.isTitle()):
			c.direction = order[1]
		default:
			c.last.lines = append(c.last.lines, l)
		}
	}
	if len(c.items) == 0 && len(Texts(c.last.lines)) > 0 { // a lone question needs no number
		c.last.number, c.items = "1", []*item{c.last}
	}
	if !c.restarts() { // then sections tell nothing apart
		for _, i := range c.items {
			i.section = ""
		}
	}
	return c.items
}

func startsQuestion(l Line) bool {
	t, _, _ := readTag(l)
	return t.number != "" && t.style != bare
}

func (c *itemiser) has(section string, t tag) bool {
	return slices.ContainsFunc(c.items, func(i *item) bool { return i.section == section && i.String() == t.String() })
}

func (c *itemiser) restarts() bool {
	seen := map[string]bool{}
	for _, i := range c.items {
		seen[i.String()] = true
	}
	return len(seen) < len(c.items)
}

// fits tells a label from a line that only starts like one.
func (c *itemiser) fits(t tag, rest string, lines []Line, at int) bool {
	before := "0"
	if len(c.items) > 0 {
		before = c.items[len(c.items)-1].number
	}
	previous, _ := strconv.Atoi(before)
	follows := t.number == strconv.Itoa(previous+1) || t.number == "1" && c.last.number == ""
	switch {
	case t.number == "":
		return c.last.number != "" && !c.has(c.section, t.under(c.last.tag))
	case t.style == bracketed && rest == "" && c.last.number != "" && c.last.style != bracketed:
		return false
	case t.style == "." && !follows && c.last.number != "" && (rest == "" || strings.HasSuffix(lines[at-1].Text, "=") && isProse(lines[at-1].Text)):
		return false // a value, with its full stop
	case t.style == bare:
		opens := capitalised.MatchString(rest) || rest == "" && at+1 < len(lines) && lines[at+1].isLevelWith(lines[at])
		return opens && (follows || strings.Contains(t.number, ".")) && (c.last.number == "" || c.last.style == bare)
	case c.has(c.section, t):
		return t.String() == "1" && (isProse(rest) || strings.Contains(rest, "=") || c.direction != "") && !printedMarks.MatchString(rest[:min(len(rest), 10)])
	default:
		return follows || t.style != "." || at == 0 || c.last.number == "" || !runsOn.MatchString(lines[at-1].Text) || lines[at-1].Box.Right < 0.75
	}
}

func (c *itemiser) start(t tag, first Line) {
	if c.isTitle() && t.number != "" && (t.style != c.last.style || t.number == "1") {
		c.items = nil
	}
	if t = t.under(c.last.tag); c.has(c.section, t) {
		c.renumber()
	}
	if t.letter+t.roman != "" && !c.has(c.section, tag{number: t.number}) { // "5 (a)" opens 5 too
		c.items = append(c.items, &item{tag: tag{number: t.number, style: t.style}, section: c.section})
	}
	c.last = &item{tag: t, section: c.section, lines: []Line{first}, direction: c.direction}
	c.items = append(c.items, c.last)
}

// isTitle reports whether all that has been found is a heading such as "Exercise 4" or "7.2 Equations".
func (c *itemiser) isTitle() bool {
	return len(c.items) == 1 && (c.last.style == worded || strings.Contains(c.last.number, ".")) && !c.last.asks()
}

var setsWork = regexp.MustCompile(`(?i)[?=]|\d ?[-+×÷/^] ?\d|\b(?:solve|simplify|work out|calculate|find|explain|describe|name|why)\b`)

func (i *item) asks() bool {
	return slices.ContainsFunc(Texts(i.lines), func(text string) bool { return setsWork.MatchString(text) || printedMarks.MatchString(text) })
}

// renumber is for numbers that start again with no heading. If those before asked nothing, they were the instructions.
func (c *itemiser) renumber() {
	if c.instructing || !slices.ContainsFunc(c.items, (*item).asks) {
		c.items, c.instructing = nil, false
		return
	}
	for _, i := range c.items {
		i.section = cmp.Or(i.section, "A")
	}
	c.section = string(c.items[len(c.items)-1].section[0] + 1)
}

var (
	choosing = regexp.MustCompile(`(?i)\?\s*(?:[\[(][^?]*)?$|\b(?:choose|select|circle|tick) (?:the|one)\b`)
	asking   = regexp.MustCompile(`(?i)\?|\bmarks?\b|\[\d|^(?:find|solve|work|calculate|what|how|why|explain|show|write|state|give|describe)\b`)
)

// withoutOptions gives a multiple-choice question back the options that looked like its parts.
func withoutOptions(items []*item) (kept []*item) {
	const fewestOptions = 3
	for at := 0; at < len(items); at++ {
		q, end := items[at], at+1
		for end < len(items) && q.holds(items[end]) && !asking.MatchString(strings.Join(Texts(items[end].lines), " ")) {
			end++
		}
		if kept = append(kept, q); end-at > fewestOptions && choosing.MatchString(strings.Join(Texts(q.lines), " ")) {
			for _, option := range items[at+1 : end] {
				q.lines = append(append(q.lines, option.lines[0].with("("+option.letter+") "+option.lines[0].Text)), option.lines[1:]...)
			}
			at = end - 1
		}
	}
	return kept
}

// wording joins a question's lines. The direction over it counts only if it has no words of its own.
func wording(direction string, lines []Line) string {
	var text, before string
	for _, line := range Texts(lines) {
		another := strings.Contains(before, "=") && strings.Contains(line, "=") && !isProse(line) // equation
		switch {
		case text == "":
		case !isOption(line) && (runsOn.MatchString(before) || operator.MatchString(line) || isProse(before) && !strings.HasSuffix(before, ":") && !another):
			text += " "
		default:
			text += "\n"
		}
		text, before = text+line, line
	}
	if direction != "" && !isProse(text) {
		return direction + "\n" + text
	}
	return text
}

var (
	functionNames = regexp.MustCompile(`\b(?:sqrt|sin|cos|tan|log|and|abs)\b`)
	option        = regexp.MustCompile(`^\(?[A-Ea-e][.)] `)
)

func isProse(text string) bool  { return word.MatchString(functionNames.ReplaceAllString(text, "")) }
func isOption(line string) bool { return option.MatchString(line) }
