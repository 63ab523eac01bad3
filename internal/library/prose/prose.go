// Package prose reads the light Markdown in which documents, lessons and answers are kept: headings,
// lists, code, **bold** and $LaTeX$. It is pure. Nothing in a text becomes a link, an image or HTML.
package prose

import (
	"regexp"
	"strings"
	"unicode"
)

// The kinds of block.
const (
	Heading   = "heading"
	Paragraph = "paragraph"
	Item      = "item"
	Code      = "code"
)

// Block is a heading, a paragraph, an item of a list or some code, ready to be shown.
type Block struct {
	Kind string `json:"kind" enum:"heading,paragraph,item,code"`
	Runs []Run  `json:"runs"`
}

// Stretch is a block as it was written, without the marks that give its kind.
type Stretch struct {
	Kind string
	// Level is a heading's, from 1.
	Level int
	Text  string
}

var (
	headingLine = regexp.MustCompile(`^(#{1,6})[ \t]+(\S.*?)(?:[ \t]+#+)?$`)
	bullet      = regexp.MustCompile(`^[-*+•◦▪●][ \t]+`)
	numbered    = regexp.MustCompile(`^\(?(\d{1,3}|[a-h])[.)][ \t]+\S`)
	rule        = regexp.MustCompile(`^[-=*_|: \t]{3,}$`)
)

// IsNumbered reports whether a line starts as the items of a numbered list do.
func IsNumbered(line string) bool { return numbered.MatchString(line) }

// IsListed reports whether a line starts with a bullet or a number.
func IsListed(line string) bool { return bullet.MatchString(line) || IsNumbered(line) }

// Stretches splits a text into blocks. A paragraph keeps its line breaks.
func Stretches(text string) []Stretch {
	var all []Stretch
	var lines []string // of the last stretch, while it can go on
	var fenced bool
	begin := func(s Stretch, first ...string) {
		if len(lines) > 0 {
			all[len(all)-1].Text = strings.Join(lines, "\n")
		}
		if lines = first; s.Kind != "" {
			all = append(all, s)
		}
	}
	for raw := range strings.SplitSeq(text, "\n") {
		switch line := strings.TrimSpace(raw); {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			begin(Stretch{})
			fenced = !fenced
		case fenced && len(lines) == 0:
			begin(Stretch{Kind: Code}, raw)
		case fenced:
			lines = append(lines, raw)
		case line == "":
			begin(Stretch{})
		case line[0] == '#' && headingLine.MatchString(line):
			parts := headingLine.FindStringSubmatch(line)
			begin(Stretch{Heading, len(parts[1]), parts[2]})
		case rule.MatchString(line) && len(lines) == 1 && all[len(all)-1].Kind == Paragraph && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == ""):
			all[len(all)-1].Kind, all[len(all)-1].Level = Heading, 1+strings.Count(line[:1], "-")
			begin(Stretch{})
		case rule.MatchString(line):
		case bullet.MatchString(line):
			begin(Stretch{Kind: Item}, bullet.ReplaceAllString(line, ""))
		case len(lines) == 0 || IsNumbered(line):
			begin(Stretch{Kind: Paragraph}, strings.TrimPrefix(line, "> "))
		default:
			lines = append(lines, strings.TrimPrefix(line, "> "))
		}
	}
	begin(Stretch{})
	return all
}

// String writes a stretch so that Stretches reads it back.
func (s Stretch) String() string {
	switch s.Kind {
	case Heading:
		return strings.Repeat("#", s.Level) + " " + s.Text
	case Item:
		return "- " + s.Text
	case Code:
		return "```\n" + s.Text + "\n```"
	}
	return s.Text
}

// Join writes stretches as one text.
func Join(stretches []Stretch) string {
	texts := make([]string, len(stretches))
	for i, s := range stretches {
		texts[i] = s.String()
	}
	return strings.Join(texts, "\n\n")
}

// Blocks makes a text ready to be shown.
func Blocks(text string) []Block {
	var blocks []Block
	for _, s := range Stretches(text) {
		runs := []Run{{Kind: Words, Text: s.Text}}
		if s.Kind != Code {
			runs = Runs(s.Text)
		}
		blocks = append(blocks, Block{s.Kind, runs})
	}
	return blocks
}

// Clean drops what a database cannot hold and what cannot be seen.
func Clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\f' || r == '\v' || r == '\u2028' || r == '\u2029':
			return '\n'
		case r == '\u00A0':
			return ' '
		case unicode.IsControl(r) && r != '\n' && r != '\t', r == '\u00AD', r == '\u200B', r == '\uFEFF':
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, "")))
}

// Line is a text on one line, cut to so many characters.
func Line(text string, most int) string {
	chars := []rune(strings.Join(strings.Fields(Clean(text)), " "))
	if len(chars) <= most {
		return string(chars)
	}
	return strings.TrimSpace(string(chars[:most-1])) + "…"
}
