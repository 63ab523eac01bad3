package backup

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"meno/internal/platform/db"
)

func FuzzRow(f *testing.F) {
	var table db.Table
	for _, kind := range []string{"BIGINT", "BOOLEAN", "DOUBLE PRECISION", "BYTEA", "TEXT"} {
		table.Columns = append(table.Columns, db.Field{Type: kind})
	}
	f.Add([]byte(`[9007199254740993,true,0.1,"AAE=","a\u00e9"]`))
	f.Add([]byte(`[null,null,null,"",null]`))
	f.Fuzz(func(t *testing.T, line []byte) {
		row, err := readRow(table, line)
		if errors.Is(err, errDamaged) {
			return
		}
		written, _ := json.Marshal(row)
		if again, err := readRow(table, written); err != nil || !reflect.DeepEqual(again, row) {
			t.Errorf("%v came back as %v, %v", row, again, err)
		}
	})
}
