// Package roster reads a class list as schools save it. It does no I/O.
package roster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/account"
	"meno/internal/platform/charset"
	"meno/internal/platform/op"
	"meno/internal/platform/sheet"
)

// Entry is one row that names a learner, or should have.
type Entry struct {
	Row int // as a spreadsheet numbers it
	account.Person
	// Fault is why the row cannot be used, and Note what was left out of one that can. Each is a sentence.
	Fault, Note string
}

// Roster is a file as it was understood.
type Roster struct {
	Entries []Entry
	// Ignored names the columns that were not used.
	Ignored []string
}

// Read finds the header under any title rows, whatever separates the cells. A file with no header
// is taken as one name to a line. Its error is a sentence for the teacher.
func Read(data []byte) (Roster, error) {
	text, err := charset.Decode(data)
	if err != nil {
		return Roster{}, op.Errorf(op.Invalid, "That file isn't CSV or TSV. In your spreadsheet choose Save As, then CSV, and send that file.")
	}
	var best table
	for _, separator := range "\t;," {
		if t := findTable(sheet.Split(text, separator)); separator == '\t' || t.beats(best) {
			best = t
		}
	}
	if best.broken > 0 {
		return Roster{}, op.Errorf(op.Invalid, "Row %d has a quotation mark that is not closed where its cell ends. Mend it, and send the file again.", best.broken)
	}
	if best.columns == nil {
		if i := slices.IndexFunc(best.rows, hasColumns); i >= 0 {
			return Roster{}, op.Errorf(op.Invalid, "Row %d has several columns, and I can't tell which holds the names. "+
				"Put a header above them, such as Name, or First name and Last name.", best.rows[i].Number)
		}
		best.columns = map[field]int{fullName: 0}
	}
	r := best.read()
	if len(r.Entries) > 1 && best.header.Cells == nil && isTitle(r.Entries[0].Name) {
		r.Entries[0].Fault = fmt.Sprintf("Row %d looks like a title, and not a name.", r.Entries[0].Row)
	}
	if len(r.Entries) == 0 {
		return Roster{}, op.Errorf(op.Invalid, "There are no names in that list.")
	}
	return r, nil
}

func isTitle(row string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(row)), func(word string) bool {
		return slices.Contains(strings.Fields("class list roster register year grade form group period school"), strings.Trim(word, ":,"))
	})
}

// hasColumns tells "Ada, 9" and "Ada,Lovelace" from the name "Lovelace, Ada".
func hasColumns(row sheet.Row) bool {
	cell := strings.TrimRight(row.Cells[0], ",; ")
	_, after, _ := strings.Cut(cell, ",")
	return strings.Join(row.Cells[1:], "") != "" || strings.Contains(cell, ";") || strings.ContainsAny(after, ",@0123456789") ||
		after != "" && after[0] != ' '
}

func (t table) read() Roster {
	var r Roster
	for i, cell := range t.header.Cells {
		if cell != "" && !slices.Contains(slices.Collect(maps.Values(t.columns)), i) {
			r.Ignored = append(r.Ignored, cell)
		}
	}
	seen := map[string]int{}
	for _, row := range t.rows {
		if slices.EqualFunc(row.Cells, t.header.Cells, strings.EqualFold) {
			continue // the header again, at the top of a printed page
		}
		e, whole := t.entry(row), strings.ToLower(strings.Join(row.Cells, "\n"))
		if first := seen[whole]; first == 0 {
			seen[whole] = row.Number
		} else if e.Fault == "" {
			e.Fault = fmt.Sprintf("Row %d is the same as row %d. If they are two people, make their names differ.", row.Number, first)
		}
		r.Entries = append(r.Entries, e)
	}
	return r
}

func (t table) entry(row sheet.Row) Entry {
	e := Entry{Row: row.Number, Person: account.Person{Name: t.name(row)}}
	switch first, _, _ := strings.Cut(strings.ToLower(e.Name), " "); {
	case t.header.Cells != nil && len(row.Cells) > len(t.header.Cells) && strings.Join(row.Cells[len(t.header.Cells):], "") != "":
		e.Fault = fmt.Sprintf("Row %d has more cells than the header. If a name has a comma in it, put the name in quotation marks.", e.Row)
	case !strings.ContainsFunc(e.Name, unicode.IsLetter):
		e.Fault = fmt.Sprintf("Row %d has no name.", e.Row)
	case utf8.RuneCountInString(e.Name) > account.MostNameChars:
		e.Name, e.Fault = "", fmt.Sprintf("Row %d has a name of over %d characters.", e.Row, account.MostNameChars)
	case strings.TrimSuffix(first, ":") == "total":
		e.Fault = fmt.Sprintf("Row %d looks like a total, and not a name.", e.Row)
	}
	var ageRead, gradeRead bool
	e.Age, ageRead = number(t.cell(row, age), 3, 120)
	e.Grade, gradeRead = number(t.cell(row, grade), 0, 16)
	if slices.Contains([]string{"k", "kg", "kindergarten", "r", "reception"}, strings.ToLower(t.cell(row, grade))) {
		e.Age, gradeRead = cmp.Or(e.Age, 5), true
	}
	switch {
	case !ageRead:
		e.Note = fmt.Sprintf("Row %d: “%.20s” is not an age, so it is left out.", e.Row, t.cell(row, age))
	case !gradeRead:
		e.Note = fmt.Sprintf("Row %d: “%.20s” is not a grade or school year, so it is left out.", e.Row, t.cell(row, grade))
	}
	return e
}

// name joins a first and a last name. Beside a first name alone, a column called Name may hold either the
// surname or the whole.
func (t table) name(row sheet.Row) string {
	full, first, last := t.cell(row, fullName), t.cell(row, firstName), t.cell(row, lastName)
	switch {
	case first != "" && last != "":
		full = first + " " + last
	case !strings.Contains(full, first):
		full = first + " " + full
	case !strings.Contains(full, last):
		full += " " + last
	}
	return strings.TrimRight(account.TidyName(full), ",; ")
}

// number reads the first whole number in a cell such as "9", "9.0", "Year 5" or "5B". An empty cell is 0.
func number(cell string, least, most int) (n int, ok bool) {
	runs := strings.FieldsFunc(cell, func(r rune) bool { return r < '0' || r > '9' })
	if len(runs) == 0 || len(runs) > 2 {
		return 0, cell == ""
	}
	if n, err := strconv.Atoi(runs[0]); err == nil && n >= least && n <= most && !strings.HasPrefix(cell, "-") {
		return n, true
	}
	return 0, false
}
