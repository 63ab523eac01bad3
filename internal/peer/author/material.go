package author

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"meno/internal/library/prose"
	"meno/internal/platform/charset"
	"meno/internal/platform/pdf"
)

// Material is what exercises are written from.
type Material struct {
	Text string
	// Unread counts the pages of a PDF that have no text, as scanned ones do not.
	Unread int
}

// ReadMaterial reads text, a PDF or a Jupyter notebook.
func ReadMaterial(ctx context.Context, pdfs *pdf.Reader, name string, data []byte, mostPages int) (m Material, err error) {
	ending := strings.ToLower(filepath.Ext(name))
	if ending == ".pdf" || ending != ".ipynb" && pdf.Is(data) {
		m, err = readPDF(ctx, pdfs, data, mostPages)
	} else {
		m.Text, err = readText(data, ending == ".ipynb")
	}
	if m.Text = prose.Clean(m.Text); err == nil && !strings.ContainsFunc(m.Text, unicode.IsLetter) {
		err = errors.New("it has no text in it, and scanned pages are not read")
	}
	return m, err
}

func readPDF(ctx context.Context, pdfs *pdf.Reader, data []byte, mostPages int) (m Material, err error) {
	document, err := pdfs.Open(ctx, data)
	if err != nil {
		return m, err
	}
	defer document.Close()
	if document.Pages > mostPages {
		return m, fmt.Errorf("it is over the limit of %d pages", mostPages)
	}
	pages := make([]string, document.Pages)
	for i := range pages {
		if pages[i], err = document.Text(i + 1); err != nil {
			return m, err
		}
		if strings.TrimSpace(pages[i]) == "" {
			m.Unread++
		}
	}
	m.Text = strings.Join(pages, "\n\n")
	return m, nil
}

func readText(data []byte, namedNotebook bool) (string, error) {
	text, err := charset.Decode(data)
	if err != nil {
		return "", errors.New("it is not text, a PDF or a Jupyter notebook")
	}
	cells, err := readNotebook(text)
	if err != nil && !namedNotebook {
		return text, nil
	}
	return cells, err
}
