package pdf_test

import (
	"fmt"
	"testing"

	"meno/internal/platform/pdf"
	"meno/internal/platform/pdf/pdftest"
)

func TestLayoutReadsMathsAndFindsDrawings(t *testing.T) {
	reader := pdf.NewReader(pdftest.Cache(t))
	const stacked = "BT /C 10 Tf 50 700 Td (y = ) Tj 24 6 Td (x+1) Tj 6 -13 Td (2) Tj 18 7 Td (+ x) Tj /C 7 Tf 4 Ts (2) Tj ET 74 702.5 18 0.4 re f "
	for want, page := range map[string]pdftest.Page{
		`0 ["y = (x+1)/2 + x^2"]`: {Content: stacked},
		`3 ["y = (x+1)/2 + x^2"]`: {Content: stacked, Entries: "/Rotate 90"},
		`1 ["y = (x+1)/2 + x^2"]`: {Content: "0 1 -1 0 800 0 cm " + stacked},
		`0 ["x = 4" "y = 3"]`:     {Content: "BT /C 10 Tf 50 700 Td (x = 4) Tj 0 -12 Td (y = 3) Tj ET 50 698 30 0.4 re f"},
		`0 ["x = 4"]`:             {Content: "BT /C 10 Tf 50 700 Td (x = 9) Tj 0 -12 Td (x = 4) Tj ET 50 703 30 0.4 re f"},
		`0 ["1. A" "2. B"]`:       {Content: "BT /C 10 Tf 50 700 Td (1. A) Tj 200 0 Td (2. B) Tj ET 40 650 300 80 re S"},
		`0 ["Add" "2 + 2" "4"]`:   {Content: "BT /C 10 Tf 50 700 Td (Add) Tj ET", Entries: `/Annots [<< /Subtype /FreeText /Rect [50 600 130 650] /Contents (2 + 2\r4) >>]`},
		`0 ["Draw" ""]`:           {Content: "BT /C 10 Tf 50 700 Td (Draw) Tj ET 50 600 m 90 650 l 130 600 l h S"},
		`0 ["Signed in ink" ""]`:  {Content: "BT /C 10 Tf 50 700 Td (Signed in ink) Tj ET", Entries: "/Annots [<< /Subtype /Ink /F 4 /Rect [50 600 130 650] /C [0 0 0] /InkList [[50 600 90 650 130 600]] >>]"},
	} {
		page.Width, page.Height = 800, 800
		d, err := reader.Open(t.Context(), pdftest.File(page, pdftest.Typed("Another page")))
		if err != nil {
			t.Fatal(err)
		}
		layout, err := d.Layout(1)
		var texts []string
		for _, c := range layout.Cells {
			texts = append(texts, c.Text)
		}
		if got := fmt.Sprintf("%d %q", layout.Quarters, texts); got != want || err != nil || layout.Cells[0].Box.Top > 0.13 {
			t.Errorf("got %s at %+v, %v; want %s", got, layout.Cells, err, want)
		}
		d.Close()
	}
}
