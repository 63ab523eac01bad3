package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"testing"
)

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-3 + 5": "'-3 + 5", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "＝1": "'＝1",
		"a;=1": "a;'=1", "2 + 2 = 4": "2 + 2 = 4", `say "hi", then`: `say "hi", then`,
	} {
		var file bytes.Buffer
		w, _ := NewWriter(&file, "text")
		if err := errors.Join(w.Write(cell), w.Close()); err != nil {
			t.Fatal(err)
		}
		if rows, err := csv.NewReader(&file).ReadAll(); err != nil || rows[1][0] != want {
			t.Errorf("%q was written as %q (%v), want %q", cell, rows, err, want)
		}
	}
}
