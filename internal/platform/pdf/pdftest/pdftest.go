// Package pdftest writes small PDF files for tests, and shares one compiled PDFium among them.
package pdftest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/platform/pdf/compose"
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

// Page is a page to be written.
type Page = compose.Page

// Typed is an A4 page with lines of text.
func Typed(lines ...string) Page {
	var content strings.Builder
	for _, line := range lines {
		text, _ := compose.Text(line)
		content.WriteString(text + " Tj T* ")
	}
	return Page{Width: 595, Height: 842, Content: "BT /F 18 Tf 30 TL 60 760 Td " + content.String() + "ET"}
}

// File writes a PDF of the pages.
func File(pages ...Page) []byte { return compose.File(pages...) }
