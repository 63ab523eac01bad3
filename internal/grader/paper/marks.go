package paper

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

const amount = `(\d{1,3}(?:\.\d+)?)`

var (
	// The first group of each way is what stands before the marks, and stays.
	printedMarks = regexp.MustCompile(`(?i)()[\[(](?:` + amount + ` ?(?:marks?|points?|pts?\.?)|(?:marks?|points): ?` + amount + `)[\])]|` +
		`(^|[.?\d)] |\b\pL )(?:[-–—] )?` + amount + ` (?:marks?|pts?)$|(^|\s)\[` + amount + `\]$|(^|[^\s+×÷*/=<>^,−-] )(?:\((\d{1,2})m?\)|/(\d{1,2}))$`)
	totalMarks = regexp.MustCompile(`(?i)^[\[(]?total (?:for question \d+ )?(?:is |= |: )?` + amount + ` marks?[\])]?$`)
)

// withoutMarks gives an item's lines without the marks that are printed in them, and notes those.
func (i *item) withoutMarks() (lines []Line) {
	var found float64
	for _, l := range i.lines {
		if totalMarks.MatchString(l.Text) {
			continue
		}
		if m := printedMarks.FindStringSubmatch(l.Text); m != nil {
			marks, _ := strconv.ParseFloat(m[2]+m[3]+m[5]+m[7]+m[9]+m[10], 64)
			at := strings.LastIndex(l.Text, m[0])
			found, l = found+marks, l.with(l.Text[:at]+m[4]+m[6]+m[8]+l.Text[at+len(m[0]):])
		}
		lines = append(lines, l)
	}
	i.marks = cmp.Or(found, i.marks)
	return lines
}

// share is what each part with no marks of its own gets of a question's.
func (i *item) share(items []*item) float64 {
	left, parts := i.marks, 0
	for at, part := range items {
		if i.holds(part) && (at+1 == len(items) || !part.holds(items[at+1])) {
			if part.withoutMarks(); part.marks == 0 {
				parts++
			}
			left -= part.marks
		}
	}
	return max(0, left) / float64(max(parts, 1))
}
