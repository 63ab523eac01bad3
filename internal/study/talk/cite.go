package talk

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/library/prose"
)

var (
	// A model cites in many ways: [p. 3], (pages 3-4), [3], or "on page 3".
	citation = regexp.MustCompile(`(?i) ?(?:[\[(](?:see |source: |passage )?(?:pp?\.?|pg\.?|pages?) ?=?"?` + pages + `"?[\])]|\b(?:(?:on|see|from|in) )?(?:pp?\. ?|pages? )` + pages + `(?: of (?:it\b|(?:the|your) \w+))?)| \[\d{1,4}\]`)
	// Brackets and numbers in maths and in code cite nothing.
	literal = regexp.MustCompile("(?s)```.*?```|`[^`\n]+`|\\$[^$\\s][^$\n]*\\$|\\\\\\(.*?\\\\\\)")
	digits  = regexp.MustCompile(`\d+`)
	stored  = regexp.MustCompile(`\[p\. (\d+)\]`)
)

const pages = `\d{1,4}(?:(?: ?[,–-] ?| and )(?:p\. ?)?\d{1,4})*`

// Cite is how a citation is written in a stored text.
func Cite(page int) string { return fmt.Sprintf(" [p. %d]", page) }

// Vet rewrites a reply's citations in the stored form, and drops any of a page that was not retrieved.
func Vet(reply string, retrieved []int) string {
	var vetted strings.Builder
	from := 0
	for _, at := range literal.FindAllStringIndex(reply, -1) {
		if !stored.MatchString(reply[at[0]:at[1]]) { // or it is the words between two prices
			vetted.WriteString(vetWords(reply[from:at[0]], retrieved) + reply[at[0]:at[1]])
			from = at[1]
		}
	}
	return strings.TrimSpace(onlyOf(retrieved, vetted.String()+vetWords(reply[from:], retrieved)))
}

// onlyOf drops whatever still reads as a citation of another page. Dropping one can close up the text around it into the next.
func onlyOf(retrieved []int, text string) string {
	for before := ""; text != before; {
		before, text = text, stored.ReplaceAllStringFunc(text, func(found string) string {
			if slices.Contains(retrieved, Cited(found)[0]) {
				return found
			}
			return ""
		})
	}
	return text
}

func vetWords(words string, retrieved []int) string {
	return citation.ReplaceAllStringFunc(words, func(found string) (kept string) {
		for _, number := range digits.FindAllString(found, -1) {
			if page, _ := strconv.Atoi(number); slices.Contains(retrieved, page) && !strings.Contains(kept, Cite(page)) {
				kept += Cite(page)
			}
		}
		return kept
	})
}

// Cited lists the pages that a stored text cites, each once.
func Cited(text string) (pages []int) {
	for _, m := range stored.FindAllStringSubmatch(text, -1) {
		if page, _ := strconv.Atoi(m[1]); !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	return pages
}

// Uncited is a stored text without its citations.
func Uncited(text string) string {
	return strings.ReplaceAll(stored.ReplaceAllString(text, ""), " .", ".")
}

// Blocks makes a stored text ready to be shown. A citation's run has its page's number.
func Blocks(text string, cited []int) []prose.Block {
	return prose.Mark(prose.Blocks(text), func(words string) [][]int { return stored.FindAllStringIndex(words, -1) }, func(r prose.Run) prose.Run {
		// A book's own words may look like a citation.
		if page := Cited(r.Text)[0]; slices.Contains(cited, page) {
			r.Kind, r.Text = prose.Citation, strconv.Itoa(page)
		}
		return r
	})
}
