package pdf

import (
	"fmt"

	"github.com/klippa-app/go-pdfium/requests"
)

// Cut makes a file of some of the pages.
func (d *Document) Cut(first, last int) ([]byte, error) {
	made, err := d.instance.FPDF_CreateNewDocument(&requests.FPDF_CreateNewDocument{})
	if err != nil {
		return nil, d.pageFailure(first)
	}
	defer func() { _, _ = d.instance.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: made.Document}) }()
	if _, err := d.instance.FPDF_ImportPages(&requests.FPDF_ImportPages{Source: d.handle, Destination: made.Document, PageRange: new(fmt.Sprintf("%d-%d", first, last))}); err != nil {
		return nil, d.pageFailure(first)
	}
	saved, err := d.instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{Document: made.Document})
	if err != nil || saved.FileBytes == nil {
		return nil, d.pageFailure(first)
	}
	return *saved.FileBytes, nil
}
