// Package sheet reads and writes tables as spreadsheets save and open them.
package sheet

import (
	"encoding/csv"
	"errors"
	"strings"
)

// Row is a row that is not blank, with the number that a spreadsheet shows beside it.
type Row struct {
	Number int
	Cells  []string
}

// Cell is empty beyond either end of the row.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Split cuts text into rows and cells. If a quotation is never closed it gives the rows before that,
// and the number of the row at fault.
func Split(text string, separator rune) (rows []Row, broken int) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	lines := strings.Split(text, "\n")
	for inner := 0; ; { // inner counts the line breaks within cells, which start no row
		cells, err := reader.Read()
		var line int
		fault, faulty := errors.AsType[*csv.ParseError](err)
		switch {
		case faulty && fault.StartLine == fault.Line && errors.Is(err, csv.ErrBareQuote):
			// A nickname in quotation marks, typed by hand, is no fault.
			lenient := csv.NewReader(strings.NewReader(lines[fault.Line-1]))
			lenient.Comma, lenient.LazyQuotes = separator, true
			cells, _ = lenient.Read()
			line = fault.Line
		case faulty:
			return rows, fault.StartLine - inner
		case err != nil:
			return rows, 0
		default:
			line, _ = reader.FieldPos(0)
		}
		row := Row{Number: line - inner, Cells: cells}
		for i, cell := range cells {
			inner += strings.Count(cell, "\n")
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		if strings.Join(cells, "") != "" {
			rows = append(rows, row)
		}
	}
}
