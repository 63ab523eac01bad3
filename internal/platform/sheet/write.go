package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"sync"
)

// MediaType is that of what a Writer writes.
const MediaType = "text/csv; charset=utf-8"

// Writer writes CSV in which no cell can run as a formula.
type Writer struct{ csv *csv.Writer }

// NewWriter starts a file with its header.
func NewWriter(w io.Writer, header ...string) (*Writer, error) {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil { // or Excel takes it for Windows-1252
		return nil, err
	}
	writer := &Writer{csv.NewWriter(w)}
	writer.csv.UseCRLF = true
	return writer, writer.Write(header...)
}

// formula also looks after a semicolon, a tab or a line break, where a spreadsheet that expects
// another separator would start a new cell.
var formula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[;\t\r\n])([\pC\pZ"]*[=+\-@＝＋－＠])`) })

// Write adds a row. An apostrophe goes before whatever would start a formula.
func (w *Writer) Write(cells ...string) error {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = formula().ReplaceAllString(cell, "$1'$2")
	}
	return w.csv.Write(safe)
}

// Close writes what is left.
func (w *Writer) Close() error {
	w.csv.Flush()
	return w.csv.Error()
}
