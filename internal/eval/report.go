package eval

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"
)

// Print writes the scores and the verdict for a terminal.
func (r Results) Print(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, t := range r.tables() {
		fmt.Fprintf(out, "\n%s\n", printable(t.title))
		for _, row := range t.rows {
			fmt.Fprintln(out, printable(strings.Join(row, "\t")))
		}
	}
	fmt.Fprintf(out, "\n%s\n", printable(strings.Join(r.verdict(), "\n  ")))
	return out.Flush()
}

// Save writes the report of every case as Markdown, and returns its path.
func (r Results) Save() (string, error) {
	var page markdown
	page.line("# meno eval " + r.run.Command)
	page.quote(strings.Join(r.verdict(), "\n  "))
	for _, t := range r.tables() {
		page.table(t)
	}
	for _, s := range r.sheets {
		page.line("## " + escaped(s.Name+" with "+r.run.setUp(s.model)))
		page.line(escaped(s.Source))
		if notes := s.toRead(); len(notes) > 0 {
			page.line("### For a person to read")
			page.quote(strings.Join(notes, "\n\n"))
		}
		for _, c := range s.Cases {
			r.writeCase(&page, s, place{s.model, s.Name, c.ID()})
		}
	}
	path := filepath.Join(r.run.folder, reportFile)
	if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
		return "", fmt.Errorf("write the report: %w", err)
	}
	return path, nil
}

func (s sheet) toRead() []string {
	var notes []string
	for _, record := range s.records {
		for _, mark := range record.Marks {
			if mark.Note != "" {
				notes = append(notes, entry(record.ID+", "+mark.Measure, mark.Note))
			}
		}
	}
	return notes
}

func (r Results) writeCase(page *markdown, s sheet, at place) {
	record, done := r.run.records[at]
	if !done {
		page.line("### " + escaped(at.id) + ": no result")
		if err := r.run.failures[at]; err != nil {
			page.quote(err.Error())
		}
		return
	}
	page.line("### " + escaped(at.id) + ": " + s.standing(record))
	var lines []string
	for _, line := range record.Lines {
		lines = append(lines, entry(line.Who, line.Text))
	}
	lines = append(lines, "")
	for _, one := range s.scores {
		if own := scoreOf(one.Measure, []Record{record}); !own.isEmpty() {
			lines = append(lines, own.summary())
		}
	}
	page.quote(strings.Join(lines, "\n"))
}

func (s sheet) standing(record Record) string {
	for _, m := range s.Measures {
		if slices.ContainsFunc(record.Marks, m.missed) {
			return "MISSED " + escaped(m.Name)
		}
	}
	if i := slices.IndexFunc(record.Marks, func(m Mark) bool { return m.Needs != "" }); i >= 0 {
		return "needs " + string(record.Marks[i].Needs)
	}
	return "done"
}

// summary is a score within one case.
func (s score) summary() string {
	text := s.String()
	if s.Of == 1 {
		text = map[int]string{0: "no", 1: "yes"}[s.Yes]
	}
	if detail := s.detail(); detail != "" {
		text += " [" + detail + "]"
	}
	return "* " + s.Name + ": " + text
}

// entry indents a text's later lines, so that none can pass for another speaker's.
func entry(who, text string) string { return who + ": " + strings.ReplaceAll(text, "\n", "\n    ") }

// markdown is a page on which the text of people and models is never markup.
type markdown struct{ strings.Builder }

func (m *markdown) line(text string) { m.WriteString(text + "\n\n") }

// quote uses a fence that is longer than any in the text.
func (m *markdown) quote(text string) {
	text = printable(text)
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	m.line(fence + "text\n" + text + "\n" + fence)
}

func (m *markdown) table(t table) {
	m.line("**" + escaped(t.title) + "**")
	for i, row := range t.rows {
		for _, cell := range row {
			m.WriteString("| " + escaped(cell) + " ")
		}
		if m.WriteString("|\n"); i == 0 {
			m.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	m.WriteString("\n")
}

// escaped makes a short text one line of plain Markdown.
func escaped(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(printable(text)), " ") {
		if strings.ContainsRune("\\`*_[]<>|&#!~$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// printable replaces the characters that steer a terminal or turn text round.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
