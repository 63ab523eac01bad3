package exercise

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"meno/internal/platform/charset"
)

// Read reads a file in any common encoding. Its error is [Faults].
func Read(file []byte) (*Exercise, error) {
	if len(file) > MostBytes {
		return nil, Faults{{1, "The file is larger than 2 MB, which is the most for an exercise and its data."}}
	}
	text, err := charset.Decode(file)
	if err != nil {
		return nil, Faults{{1, "This is not a text file. An exercise is written in Markdown."}}
	}
	return Parse(text)
}

// Parse reads an exercise whose lines end in \n. Its error is [Faults], in the order of the file.
func Parse(source string) (*Exercise, error) {
	if strings.TrimSpace(source) == "" {
		return nil, Faults{{1, "The file is empty."}}
	}
	p := parser{Exercise: &Exercise{Source: source, Version: hash(source)}, sections: map[string]section{}}
	texts := strings.Split(source, "\n")
	next := p.readFront(texts, &p.faults)
	known := len(p.faults)
	all := scan(texts[next:], next+1, &p.faults)
	if len(p.faults) == known { // with a fence open, sections would seem to be missing that are not
		p.end = strings.Count(strings.TrimSuffix(source, "\n"), "\n") + 1
		p.index(all)
		p.readStatement()
		p.readCode()
		p.readKnowledge(p.sections["agent knowledge"].body, &p.faults)
		p.readOutputs()
	}
	if len(p.faults) > 0 {
		slices.SortStableFunc(p.faults, func(a, b Fault) int { return a.Line - b.Line })
		return nil, p.faults
	}
	return p.Exercise, nil
}

type parser struct {
	*Exercise
	sections map[string]section
	end      int // the last line
	faults   Faults
}

var sectionNames = []string{
	"description", "task", "example output", "evaluation", "lesson goals", "common mistakes", "suggested answer",
	"agent knowledge", "data files", "preload", "expected outputs", "user input", "agent input",
}

func (p *parser) index(all lines) {
	_, sections := all.split(2)
	for _, s := range sections {
		name := strings.ToLower(oneLine(strings.Trim(s.heading, "*: \u00a0")))
		// Singular and plural are alike.
		i := slices.IndexFunc(sectionNames, func(known string) bool { return strings.TrimSuffix(known, "s") == strings.TrimSuffix(name, "s") })
		if i < 0 {
			if s.body.markdown() != "" {
				p.Ignored = append(p.Ignored, s.heading)
			}
			continue
		}
		if first, twice := p.sections[sectionNames[i]]; twice {
			p.faults.add(s.line, "There is a section “%s” already, on line %d.", s.heading, first.line)
		}
		s.body = s.body.trimmed()
		p.sections[sectionNames[i]] = s
	}
}

var milestoneLine = regexp.MustCompile(`(?i)^\s*(?:(?:[-*+]|\d+[.)])\s+)?\*\*Milestone[\s\xa0]+\d+[.:]?\s*(.*?)\*\*\s*(?:[:–—]\s*|[.-]+(?:\s+|$))*`)

func (p *parser) readStatement() {
	p.Description, p.Example = p.sections["description"].body.markdown(), p.sections["example output"].body.markdown()
	p.Goals, p.Mistakes = p.sections["lesson goals"].body.list(), p.sections["common mistakes"].body.list()
	parts := []lines{nil}
	for _, l := range p.sections["task"].body {
		if found := milestoneLine.FindStringSubmatch(l.text); found != nil && l.role == inProse {
			if l.text = l.text[len(found[0]):]; strings.TrimSpace(found[1]) != "" {
				l.text = "**" + strings.Trim(found[1], " –—-") + "** " + l.text
			}
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], l)
	}
	p.Task = parts[0].markdown()
	for _, part := range parts[1:] {
		p.Milestones = append(p.Milestones, part.markdown())
	}
	if p.Description == "" && p.Task == "" && len(p.Milestones) == 0 {
		p.faults.add(cmp.Or(p.sections["description"].line, p.end), "Nothing says what to do. Add “## Description” and “## Task”.")
	}
}

var definesCases = regexp.MustCompile(`(?m)^\s*(test_cases\s*(:[^=]*)?=|def\s+get_test_cases\s*\()`)

func (p *parser) readCode() {
	p.Evaluation, p.Reference = p.code("Evaluation", true), p.code("Suggested Answer", true)
	p.LearnerStarter, p.PeerStarter, p.Preload = p.code("User Input", false), p.code("Agent Input", false), p.code("Preload", false).Text
	if strings.TrimSpace(p.Evaluation.Text) != "" && !definesCases.MatchString(p.Evaluation.Text) {
		p.faults.add(p.Evaluation.Line, "This code must define test_cases or get_test_cases().")
	}
	before, files := p.sections["data files"].body.split(3)
	if stray := before.fences(); len(stray) > 0 {
		p.faults.add(stray[0].Line, "A data file needs its name above it, as in “### scores.csv”.")
	}
	for _, s := range files {
		p.readFile(s)
	}
}

// code is a section's Python fence, or else its first.
func (p *parser) code(name string, needed bool) Code {
	s, found := p.sections[strings.ToLower(name)]
	fences := s.body.fences()
	code := Code{Line: cmp.Or(s.line, p.end)}
	if len(fences) > 0 {
		code = fences[max(0, slices.IndexFunc(fences, func(f fence) bool { return strings.HasPrefix(f.language, "py") }))].Code
	}
	switch {
	case !found && needed:
		p.faults.add(p.end, "The section “## %s” is missing.", name)
	case len(fences) == 0 && s.body.markdown() != "", needed && strings.TrimSpace(code.Text) == "":
		p.faults.add(s.line, "“%s” needs its code in a fence, between two lines of ```.", name)
	case utf8.RuneCountInString(code.Text) > MostCodeChars:
		p.faults.add(code.Line, "This code is longer than %d characters. Put data under “## Data Files”.", MostCodeChars)
	}
	return code
}

// The length is checked apart: a counted repeat of these classes compiles to 4 MB.
var fileName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_. -]*$`)

const maxFileName = 100

func (p *parser) readFile(s section) {
	name, fences := strings.Trim(s.heading, "`"), s.body.fences()
	switch {
	case utf8.RuneCountInString(name) > maxFileName:
		p.faults.add(s.line, "A data file's name may have up to %d characters.", maxFileName)
	case !fileName.MatchString(name):
		p.faults.add(s.line, "“%s” cannot name a data file. Use letters, digits, dots and dashes, and no folder.", name)
	case slices.ContainsFunc(p.Files, func(f File) bool { return f.Name == name }):
		p.faults.add(s.line, "There is a data file “%s” already.", name)
	case len(fences) != 1:
		p.faults.add(s.line, "The text of “%s” must stand under its name, in one fence.", name)
	default:
		p.Files = append(p.Files, File{name, fences[0].Text})
	}
}
