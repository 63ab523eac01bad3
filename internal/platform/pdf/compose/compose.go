// Package compose writes small PDF files, for the evals that make their own papers and for tests.
package compose

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Page is a page's size in points, and its drawing operators. The font /F is Helvetica, /C is Courier and /T is Times.
type Page struct {
	Width, Height int
	Content       string
	// Entries are added to its dictionary, such as "/Rotate 90".
	Entries string
}

// Text is a string for an operator. It reports false if the fonts lack one of its characters.
func Text(text string) (string, bool) {
	encoded, err := charmap.Windows1252.NewEncoder().String(text)
	return "(" + strings.NewReplacer(`\`, `\\`, `(`, `\(`, `)`, `\)`).Replace(encoded) + ")", err == nil
}

// File writes a PDF of the pages.
func File(pages ...Page) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", ""}
	for _, font := range []string{"Helvetica", "Courier", "Times-Roman"} {
		objects = append(objects, "<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /"+font+" >>")
	}
	var kids []string
	for _, p := range pages {
		number := len(objects) + 1
		kids = append(kids, fmt.Sprintf("%d 0 R", number))
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Resources << /Font << /F 3 0 R /C 4 0 R /T 5 0 R >> >> /Contents %d 0 R %s>>", p.Width, p.Height, number+1, p.Entries),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(p.Content), p.Content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), strings.Join(kids, " "))

	file := []byte("%PDF-1.4\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, len(file))
}
