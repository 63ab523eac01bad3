// Package gist studies a text with no model: it tells teaching from exercises, and finds the
// definitions, the key terms and the sentences that sum it up. It is pure.
package gist

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Piece is a stretch of one page.
type Piece struct {
	Page int
	Text string
	// Passage is the number of the passage that it is from, and Role what that passage's place in its document makes it.
	Passage int
	Role    Role
}

func (p Piece) with(text string) Piece { return Piece{Page: p.Page, Text: text, Passage: p.Passage} }

// Capital starts a text with a capital, unless its first word has one further in, as pH does.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || word != strings.ToLower(word) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

var passageTag = regexp.MustCompile(`(?i)<\s*(/?\s*(?:passage|facts|memory))`)

// Quote sets a document's words apart for a model.
func Quote(pieces []Piece) string {
	var text strings.Builder
	for _, p := range pieces {
		fmt.Fprintf(&text, "<passage page=\"%d\">\n%s\n</passage>\n", p.Page, Inert(p.Text))
	}
	return text.String()
}

// Inert keeps a text from closing any of the tags that hold data in a prompt.
func Inert(text string) string { return passageTag.ReplaceAllString(text, "‹$1") }
