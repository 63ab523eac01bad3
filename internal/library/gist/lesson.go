package gist

import (
	"slices"
	"strings"

	"meno/internal/library/prose"
)

// Lesson is a text's main points, its terms and one of its examples, all in its own words. A brief one is only lists.
func Lesson(parts Parts, brief bool) string {
	const points, terms = 12, 12
	defined := Spread(Glossary(parts.Teaching), terms)
	var ideas, words []string
	for _, point := range Summary(parts.Teaching, points) {
		if !slices.ContainsFunc(defined, func(d Piece) bool { return prose.Plain(d.Text) == prose.Plain(point.Text) }) {
			ideas = append(ideas, point.Text)
		}
	}
	for _, d := range defined {
		words = append(words, d.Text)
	}
	var text string
	add := func(heading, before string, lines []string) {
		if len(lines) > 0 {
			text += "## " + heading + before + strings.Join(lines, before) + "\n\n"
		}
	}
	add("Words to know", "\n\n- ", words)
	if brief {
		add("Key points", "\n\n- ", ideas)
	} else {
		add("The main ideas", "\n\n", ideas)
	}
	if !brief && len(parts.Examples) > 0 {
		text += parts.Examples[0].Text
	}
	if text == "" && len(parts.Teaching) > 0 { // too short to have whole sentences
		return parts.Teaching[0].Text
	}
	return strings.TrimSpace(text)
}

// Glossary lists the sentences that define terms, each once, with the term in bold.
func Glossary(teaching []Piece) (pieces []Piece) {
	for _, d := range Definitions(teaching) {
		if !strings.Contains(d.Text, "**") {
			d.Text = strings.Replace(d.Text, d.Term, "**"+d.Term+"**", 1)
		}
		pieces = append(pieces, d.Piece)
	}
	return slices.Compact(pieces)
}
