// Package suite holds the measuring suites: their golden sets, the scripted learners and the
// judge. Each case goes through Meno's own operations, as a learner's app would.
package suite

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed golden/*.txt
var goldenFiles embed.FS

const modelLabelled = "The cases were written for this project, and are model-labelled."

const yes = "yes"

// word is a label as the sets write it.
func word(label bool) string {
	if label {
		return yes
	}
	return "no"
}

// row is one line of a golden set: its cells, and the [section] that it stands under.
type row struct {
	section string
	// number counts from 1 within the section.
	number int
	cells  []string
}

func (r row) name() string { return fmt.Sprintf("%02d", r.number) }

func (r row) input() string { return strings.Join(r.cells, " | ") }

// cell is empty past the end of the row, and where the row has "-".
func (r row) cell(i int) string {
	if i >= len(r.cells) || r.cells[i] == "-" {
		return ""
	}
	return r.cells[i]
}

// list splits a cell that holds several messages.
func (r row) list(i int) []string {
	if r.cell(i) == "" {
		return nil
	}
	return strings.Split(r.cell(i), " → ")
}

// golden reads a set whose cells are divided by " | ". The sign ⏎ is a line break.
func golden(name string) []row {
	text, _ := goldenFiles.ReadFile("golden/" + name + ".txt") // a test reads every set
	var rows []row
	var last row
	for line := range strings.Lines(string(text)) {
		switch line = strings.TrimSpace(line); {
		case line == "" || strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]"):
			last = row{section: strings.Trim(line, "[]")}
		default:
			last.number, last.cells = last.number+1, strings.Split(strings.NewReplacer(" ⏎ ", "\n", "⏎", "\n").Replace(line), " | ")
			rows = append(rows, last)
		}
	}
	return rows
}
