package sheet

import (
	"strings"
	"testing"
)

func FuzzSplit(f *testing.F) {
	f.Add("name,age\n\n\"Ada\nL\",9\nBo \"B\" C,8\r\n\"open", uint8(0))
	f.Fuzz(func(t *testing.T, text string, separator uint8) {
		rows, _ := Split(text, []rune(",;\t")[separator%3])
		before := 0
		for _, row := range rows {
			if row.Number <= before || row.Number > strings.Count(text, "\n")+1 {
				t.Errorf("row %d cannot follow row %d", row.Number, before)
			}
			before = row.Number
		}
	})
}

func FuzzNoCellIsAFormula(f *testing.F) {
	f.Add(` =1;"@a`)
	f.Fuzz(func(t *testing.T, cell string) {
		var file strings.Builder
		w, err := NewWriter(&file, "name")
		if err != nil || w.Write(cell) != nil || w.Close() != nil {
			t.Fatal("the file was not written")
		}
		rows, broken := Split(file.String(), ',')
		if broken != 0 || len(rows) > 2 || strings.IndexAny(rows[len(rows)-1].Cell(0), "=+-@") == 0 {
			t.Errorf("%q is read as %+v", file.String(), rows)
		}
	})
}
