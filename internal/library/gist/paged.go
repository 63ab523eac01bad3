package gist

import (
	"regexp"
	"strconv"
	"strings"
)

var pageMark = regexp.MustCompile(`(?m)^\[p\. ?(\d{1,6})\]`)

// Paged divides a text where a line starts with a mark such as [p. 12]. What comes before any mark is page 1.
func Paged(text string) (pieces []Piece) {
	page, from := 1, 0
	add := func(to int) {
		if words := strings.TrimSpace(text[from:to]); words != "" {
			pieces = append(pieces, Piece{Page: page, Text: words})
		}
	}
	for _, at := range pageMark.FindAllStringSubmatchIndex(text, -1) {
		add(at[0])
		page, _ = strconv.Atoi(text[at[2]:at[3]]) // it is a few digits
		from = at[1]
	}
	add(len(text))
	return pieces
}
