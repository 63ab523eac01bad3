// Package outline finds a document's sections, and the numbers printed on its pages. It is pure.
package outline

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/index"
	"meno/internal/library/prose"
)

// Entry is a section. Entries are listed in reading order, and Depth, from 0, makes them a tree.
type Entry struct {
	ID, Title             string
	Depth, Page, LastPage int
}

// Page is a page's text, and the number printed on it, if that is known.
type Page struct{ Text, Label string }

// Where an outline came from. These are stored.
const (
	Bookmarks = "bookmarks"
	Contents  = "contents"
	Headings  = "headings"
	Model     = "model"
	Ranges    = "pages"
	Edited    = "edited"
)

// LongestTitle is in characters.
const LongestTitle = 200

// Find takes the best outline that a document offers. With none, it gives plain ranges of pages.
func Find(bookmarks []Entry, pages []Page) (entries []Entry, source string) {
	// A scanner's bookmarks are often one to a page, and say nothing.
	if entries = Tidy(bookmarks, pages); len(entries) > 1 && slices.ContainsFunc(entries, func(e Entry) bool { return !pageTitle.MatchString(e.Title) }) {
		return entries, Bookmarks
	}
	if entries = Tidy(fromContents(pages), pages); len(entries) > 2 {
		return entries, Contents
	}
	if entries = Tidy(fromHeadings(pages), pages); len(entries) > 1 || len(entries) == 1 && len(pages) <= rangePages {
		return entries, Headings
	}
	entries = nil
	for first := 1; first <= len(pages); first += rangePages {
		title := fmt.Sprintf("Pages %d to %d", first, min(first+rangePages-1, len(pages)))
		if first == len(pages) {
			title = fmt.Sprint("Page ", first)
		}
		entries = append(entries, Entry{Title: title, Page: first, LastPage: min(first+rangePages-1, len(pages))})
	}
	return entries, Ranges
}

const rangePages = 8

// Tidy makes entries a sound tree: each has a title and a real page, none is deeper than its place
// allows, and each ends where the next of its rank begins.
func Tidy(given []Entry, pages []Page) []Entry {
	given = slices.Clone(given)
	for i := len(given) - 2; i >= 0; i-- {
		if given[i].Page == 0 && given[i+1].Depth > given[i].Depth { // a part that only holds its chapters
			given[i].Page = given[i+1].Page
		}
	}
	var entries []Entry
	var depths []int // of the entries above, as they were given
	for _, e := range given {
		if e.Title = prose.Line(e.Title, LongestTitle); e.Title == "" || e.Page < 1 || e.Page > len(pages) {
			continue
		}
		for len(depths) > 0 && depths[len(depths)-1] >= e.Depth {
			depths = depths[:len(depths)-1]
		}
		depths = append(depths, e.Depth)
		e.Depth, e.LastPage = len(depths)-1, len(pages)
		entries = append(entries, e)
	}
	var open []int
	for i, e := range entries {
		end := e.Page
		if startsPage(e.Title, pages[e.Page-1].Text) {
			end--
		}
		for ; len(open) > e.Depth; open = open[:len(open)-1] {
			last := &entries[open[len(open)-1]]
			last.LastPage = max(last.Page, end, entries[i-1].Page)
		}
		open = append(open, i)
	}
	return entries
}

// startsPage reports whether no more than a running head comes before a title. One that is not on its page is taken to start it.
func startsPage(title, text string) bool {
	const runningHead = 100
	before := 0
	for _, s := range prose.Stretches(text) {
		if Opens(title, s.Text) && (s.Kind == prose.Heading || before > 0) {
			return before <= runningHead
		}
		before += len(s.Text)
	}
	return true
}

// Opens reports whether a block begins with a title, whatever their numbering, case and spacing.
func Opens(title, block string) bool {
	const numbering = 12 // letters, as in "Chapter"
	want := letters(title)
	at := strings.Index(letters(block[:min(len(block), 2*len(title)+40)]), want)
	return want != "" && (at == 0 || at > 0 && at <= numbering && len(block) < len(title)+3*numbering)
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, index.Fold(text))
}
