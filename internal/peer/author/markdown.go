package author

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/prose"
	"meno/internal/peer/exercise"
)

// A model's text enters a file only through these, so that it stays in its own section, item or fence.

// line is a text on one line.
func line(text string) string { return strings.Join(strings.Fields(prose.Clean(text)), " ") }

// lines leaves out the texts that are empty or repeated.
func lines(texts []string) (kept []string) {
	for _, text := range texts {
		if text = line(text); text != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

var opensBlock = regexp.MustCompile("(?i)^(#|```|~~~|---|___|\\*\\*\\*|([-*+] |\\d+[.)] )?\\*\\*milestone)")

func paragraphs(texts []string) string {
	texts = lines(texts)
	for i, text := range texts {
		if opensBlock.MatchString(text) {
			texts[i] = `\` + text
		}
	}
	return strings.Join(texts, "\n\n")
}

func bullets(texts []string) string {
	var list strings.Builder
	for _, text := range lines(texts) {
		list.WriteString("- " + text + "\n")
	}
	return list.String()
}

// commas writes a list in which each entry stays one, as words or between backticks.
func commas(words, code []string) string {
	var entries []string
	for _, text := range words {
		entries = append(entries, strings.NewReplacer(",", " ", "`", " ").Replace(text))
	}
	for _, text := range code {
		if text = line(strings.ReplaceAll(text, "`", " ")); text != "" {
			entries = append(entries, "`"+text+"`")
		}
	}
	return strings.Join(lines(entries), ", ")
}

// section is left out if it is empty.
func section(heading, body string) string {
	if body = strings.TrimSpace(body); body == "" {
		return ""
	}
	return "## " + heading + "\n\n" + body + "\n\n"
}

// code is asked for line by line: in one string, a model's \n before "mid" or "eq" would be read as LaTeX.
type code []string

// lines has no control characters, no trailing spaces and no empty lines at its ends.
func (c code) lines() (all []string) {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, strings.Join(c, "\n"))
	for l := range strings.Lines(strings.TrimRight(text, " \t\n")) {
		if l = strings.TrimRight(l, " \t\n"); l != "" || len(all) > 0 {
			all = append(all, l)
		}
	}
	return all
}

func (c code) String() string { return strings.Join(c.lines(), "\n") }

func fenced(language string, c code) string { return exercise.Fenced(language, c.String()) }
