package paper

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Answer is what was written for one question.
type Answer struct {
	Lines []Line
	// Doubt says why it may not be that question's whole answer.
	Doubt string
	// Astray is set if it is missing, and may well be somewhere else on the paper.
	Astray bool
}

// Stray is an answer that fits no question. Its label is empty if it has none. It is stored as JSON.
type Stray struct {
	Label string `json:"label"`
	Lines []Line `json:"lines"`
}

// Pairing is a paper's answers by their questions' labels, and all that is left over.
type Pairing struct {
	Answers map[string]Answer
	Strays  []Stray
	// Preamble is what stands before the first label.
	Preamble []Line
}

// pairer follows the labels down an answer paper.
type pairer struct {
	questions []Question
	section   string
	last      tag
	blocks    []*block
}

type block struct {
	label, doubt string
	lines        []Line
	// steps counts the lines of working that have numbers of their own.
	steps int
}

var continued = regexp.MustCompile(`(?i)^\(?cont(?:\.|'?d\.?|inued)?\)?:?(?:\s|$)`)

// Pair finds each question's answer, in whatever order they were written.
func Pair(questions []Question, lines []Line) Pairing {
	p := &pairer{questions: questions, blocks: []*block{{}}}
	lines = body(lines)
	for at, l := range lines {
		t, rest, ok := readTag(l)
		switch heading, last := sectionHead.FindStringSubmatch(l.Text), p.blocks[len(p.blocks)-1]; {
		case ok && p.isStep(t, last, lines):
			last.lines, last.steps = append(last.lines, l.with(rest)), last.steps+1
		case ok && p.fits(t, rest, lines, at):
			p.start(t, rest, l)
		case heading != nil:
			if p.section = heading[1]; digits.MatchString(p.section) {
				p.section += "-"
			}
		default:
			last.lines = append(last.lines, l)
		}
	}
	return p.gather()
}

func (p *pairer) question(label string) *Question {
	if at := slices.IndexFunc(p.questions, func(q Question) bool { return q.Label == label }); at >= 0 {
		return &p.questions[at]
	}
	return nil
}

// isAbove reports whether a label is a question's or has a question as a part.
func isAbove(label string, q Question) bool {
	rest, ok := strings.CutPrefix(q.Label, label)
	return ok && (rest == "" || !digits.MatchString(rest[:1]) && rest[0] != '.')
}

// resolve adds the section to a label. With no heading to go by, it takes the first section that still lacks that answer.
func (p *pairer) resolve(t tag) (label string, guessed, known bool) {
	var sections []string
	for _, q := range p.questions {
		if at := strings.Index(q.Label, t.String()); at >= 0 && isAbove(q.Label[:at]+t.String(), q) && sectionName.MatchString(q.Label[:at]) && !slices.Contains(sections, q.Label[:at]) {
			sections = append(sections, q.Label[:at])
		}
	}
	switch {
	case len(sections) == 0:
		return t.String(), false, false
	case slices.Contains(sections, p.section):
		return p.section + t.String(), false, true
	}
	free := slices.IndexFunc(sections, func(section string) bool { return !p.has(section + t.String()) })
	return sections[max(free, 0)] + t.String(), len(sections) > 1, true
}

var sectionName = regexp.MustCompile(`^(?:[A-I]{0,3}|\d-)$`)

func (p *pairer) has(label string) bool {
	return slices.ContainsFunc(p.blocks, func(b *block) bool { return b.label == label })
}

// isStep finds the "1." and "2." of working that stands under "Q1".
func (p *pairer) isStep(t tag, b *block, lines []Line) bool {
	if p.last.style != worded || t.style == worded || t.style == bare || t.String() != strconv.Itoa(b.steps+1) {
		return false
	}
	return b.steps > 0 || len(Texts(b.lines)) == 0 && slices.ContainsFunc(lines, func(l Line) bool {
		other, _, _ := readTag(l)
		return other.style == worded && other.number == "1"
	})
}

// fits tells a label from working that starts like one.
func (p *pairer) fits(t tag, rest string, lines []Line, at int) bool {
	label, _, known := p.resolve(t.under(p.last))
	if whole, _, _ := p.resolve(tag{number: t.number}); t.letter != "" && t.style != bare && p.question(whole) != nil {
		return true // with the option that was chosen
	}
	alone := rest == "" && (at+1 == len(lines) || isLabelled(lines[at+1]))
	switch {
	case lines[at].Role == Labels:
		return true
	case t.number == "":
		whole, _, _ := p.resolve(tag{number: p.last.number})
		return known || p.last.number != "" && p.question(whole) == nil // or else it is an option that was chosen
	case t.style == bracketed && rest == "" && p.last.number != "" && p.last.style != bracketed && p.last.letter == "":
		return false
	case t.style == bare:
		opens := rest == "" && at+1 < len(lines) && lines[at+1].isLevelWith(lines[at]) || t.letter != "" && !alone ||
			rest != "" && (p.last.number == "" || p.last.style == bare) && !strings.Contains(strings.Fields(rest)[0], "/")
		return known && (opens && !p.has(label) || continued.MatchString(rest))
	}
	usual := slices.ContainsFunc(slices.Concat(lines[:at], lines[at+1:]), func(l Line) bool {
		other, _, _ := readTag(l)
		return other.style == t.style
	})
	return !alone || t.style == worded || t.style == sure || known && (p.last.number == "" || usual) // "12." may be an answer with its full stop
}

func (p *pairer) start(t tag, rest string, l Line) {
	t = t.under(p.last)
	if whole, _, _ := p.resolve(tag{number: t.number}); t.letter != "" && p.question(whole) != nil { // the option that was chosen
		t, rest = tag{number: t.number, style: t.style}, strings.TrimSpace("("+t.letter+") "+rest)
	}
	label, guessed, _ := p.resolve(t)
	b := &block{label: label, lines: []Line{l.with(continued.ReplaceAllString(rest, ""))}}
	if guessed {
		b.doubt = "More than one section has a question of this number, and the answer does not say which it is for."
	} else if !continued.MatchString(rest) && slices.ContainsFunc(p.blocks, func(other *block) bool {
		return other.label == label && other.lines[0].Page == l.Page && len(Texts(other.lines)) > 0
	}) {
		b.doubt = "It is answered twice."
	}
	p.last, p.blocks = t, append(p.blocks, b)
}

func (p *pairer) gather() Pairing {
	paired := Pairing{Answers: map[string]Answer{}, Preamble: p.blocks[0].lines}
	for _, b := range p.blocks[1:] {
		b.lines = p.withoutQuestion(b.label, b.lines)
		if p.question(b.label) != nil {
			earlier := paired.Answers[b.label]
			paired.Answers[b.label] = Answer{Lines: append(earlier.Lines, b.lines...), Doubt: max(earlier.Doubt, b.doubt)}
		} else if len(Texts(b.lines)) > 0 {
			paired.Strays = append(paired.Strays, Stray{b.label, b.lines})
		}
	}
	loose := slices.DeleteFunc(p.withoutQuestion("", paired.Preamble), func(l Line) bool {
		return l.Text == "" || date.MatchString(l.Text) || !strings.Contains(l.Text, "=") && isProse(l.Text) && len(p.blocks) > 1
	})
	switch {
	case len(loose) == 0:
	case len(p.blocks) == 1 && len(p.questions) == 1:
		paired.Answers[p.questions[0].Label] = Answer{Lines: loose}
	case len(p.blocks) == 1 && len(loose) == len(p.questions):
		for at, q := range p.questions {
			paired.Answers[q.Label] = Answer{Lines: loose[at : at+1], Doubt: "The answers have no numbers, so they were taken in order."}
		}
	default:
		paired.Strays = slices.Insert(paired.Strays, 0, Stray{Lines: loose})
	}
	p.suspect(paired)
	return paired
}

// suspect doubts each missing answer that may be there after all, and any answer that may have swallowed it.
func (p *pairer) suspect(paired Pairing) {
	nothing := !slices.ContainsFunc(p.questions, func(q Question) bool { return len(Texts(paired.Answers[q.Label].Lines)) > 0 })
	for _, q := range p.questions {
		a := paired.Answers[q.Label]
		if len(Texts(a.Lines)) > 0 {
			continue
		}
		if a.Astray = nothing || slices.ContainsFunc(paired.Strays, func(s Stray) bool { return s.Label == "" }); len(paired.Strays) > 0 {
			a.Doubt = "An answer that fits no question may be meant for this one."
		} else if nothing {
			a.Doubt = "No answer at all was found on this paper. Check that it is the right file."
		}
		opening := regexp.MustCompile(`^\W?` + regexp.QuoteMeta(q.Label) + `(?:[.:)\]]| [-–] \pL| [\pL\d])`)
		for _, other := range p.questions {
			if host := paired.Answers[other.Label]; len(Texts(host.Lines)) > 1 && slices.ContainsFunc(Texts(host.Lines)[1:], opening.MatchString) && !p.has(q.Label) {
				a.Astray, a.Doubt, host.Doubt = true, "Its answer may have been taken for a part of question "+other.Label+"'s.", "It may have the answer to question "+q.Label+" in it."
				paired.Answers[other.Label] = host
			}
		}
		paired.Answers[q.Label] = a
	}
}
