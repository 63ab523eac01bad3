package extract

import (
	"strings"

	"meno/internal/library/prose"
)

// add appends a stretch with a text, unless that is blank.
func add(stretches []prose.Stretch, s prose.Stretch, text string) []prose.Stretch {
	s.Text = prose.Clean(strings.ReplaceAll(text, "****", "")) // two bold runs in a row are one
	if s.Kind == prose.Heading {
		s.Text = prose.Plain(s.Text)
	}
	if s.Text == "" {
		return stretches
	}
	return append(stretches, s)
}

func strong(text string) string {
	word := strings.TrimSpace(text)
	if word == "" || strings.Contains(word, "\n") {
		return text
	}
	return strings.Replace(text, word, "**"+word+"**", 1)
}

// raised writes a power, and leaves the "th" of a date alone.
func raised(text string) string {
	if text == "" || len(text) > 1 && strings.Trim(text, "-−0123456789") != "" {
		return text
	}
	return "^" + text
}

// row writes a row of a table. One of two cells is most often a term and its meaning.
func row(cells []*element, write func(*element) string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = strings.Join(strings.Fields(write(cell)), " ")
	}
	if len(texts) == 2 && texts[0] != "" && texts[1] != "" {
		return strings.TrimSuffix(texts[0], ":") + ": " + texts[1]
	}
	return strings.Trim(strings.Join(texts, " | "), " |")
}
