// Package pdftest writes small PDF files for tests, and shares one compiled PDFium among them.
package pdftest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Cache is the folder in which tests keep PDFium compiled, from run to run. It skips
// the test under -short, since compiling takes minutes under the race detector.
func Cache(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("PDFium is not compiled under -short")
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return t.TempDir()
	}
	return filepath.Join(folder, "meno-test", "pdfium")
}

// Page is a page's size in points, and its drawing operators. The font /F is Helvetica.
type Page struct {
	Width, Height int
	Content       string
}

// Typed is an A4 page with lines of ASCII text.
func Typed(lines ...string) Page {
	escape := strings.NewReplacer(`\`, `\\`, `(`, `\(`, `)`, `\)`)
	var content strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&content, "(%s) Tj T* ", escape.Replace(line))
	}
	return Page{595, 842, "BT /F 18 Tf 30 TL 60 760 Td " + content.String() + "ET"}
}

// File writes a PDF of the pages.
func File(pages ...Page) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}
	var kids []string
	for _, p := range pages {
		number := len(objects) + 1
		kids = append(kids, fmt.Sprintf("%d 0 R", number))
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", p.Width, p.Height, number+1),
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
