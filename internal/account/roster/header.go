package roster

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"meno/internal/platform/sheet"
)

// field is what a column may hold.
type field int

const (
	fullName field = iota
	firstName
	lastName
	age
	grade
)

// headings are written in lower case, with only their letters. One with a digit, such as "Child 1", is a name.
var headings = map[field]string{
	fullName: "name names fullname displayname student students pupil pupils learner learners child children " +
		"nom nombre nombrecompleto naam nome schüler élève alumno",
	firstName: "first firstname forename givenname prénom prenom vorname voornaam",
	lastName:  "last lastname surname familyname nachname nomdefamille apellido apellidos achternaam cognome",
	age:       "age ageyears ageinyears âge alter edad leeftijd età",
	grade:     "grade gradelevel year yeargroup schoolyear ncyear klasse jahrgang grado",
}

// owners may stand before any heading, as in "Student first name".
var owners = []string{"", "student", "students", "pupil", "pupils", "learner", "learners", "child", "childs", "legal", "preferred"}

func fieldOf(cell string) (field, bool) {
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	for _, owner := range owners {
		for f, names := range headings {
			if rest, ok := strings.CutPrefix(letters, owner); ok && slices.Contains(strings.Fields(names), rest) {
				return f, true
			}
		}
	}
	return 0, false
}

// table is a file as one separator splits it.
type table struct {
	header  sheet.Row
	columns map[field]int // nil if no header was found
	rows    []sheet.Row   // those under the header
	broken  int
}

// mostTitleRows is how far down the header is looked for.
const mostTitleRows = 30

func findTable(rows []sheet.Row, broken int) table {
	best := table{rows: rows, broken: broken}
	for i, row := range rows[:min(len(rows), mostTitleRows)] {
		t := table{header: row, columns: map[field]int{}, rows: rows[i+1:], broken: broken}
		for column, cell := range slices.Backward(row.Cells) { // so that the leftmost of a kind wins
			if f, ok := fieldOf(cell); ok {
				t.columns[f] = column
			}
		}
		// A title such as "Students" just above the header gives way to it.
		underTitle := i > 0 && rows[i-1].Number == best.header.Number && len(t.columns) == len(best.columns)
		if t.hasNames() && (len(t.columns) > len(best.columns) || underTitle) {
			best = t
		}
	}
	return best
}

func (t table) hasNames() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(t.columns)), func(f field) bool { return f <= lastName })
}

func (t table) beats(other table) bool {
	return cmp.Or(len(t.columns)-len(other.columns), len(t.header.Cells)-len(other.header.Cells)) > 0
}

func (t table) cell(row sheet.Row, f field) string {
	if column, ok := t.columns[f]; ok {
		return row.Cell(column)
	}
	return ""
}
