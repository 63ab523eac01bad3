package author

import (
	"strings"
	"testing"
)

func FuzzNotebook(f *testing.F) {
	f.Add(`{"cells":[{"cell_type":"markdown","source":"# A ![](data:image/png;base64,AA==)"},{"cell_type":"code","source":["x = 1\n","y = 2"]}]}`)
	f.Fuzz(func(t *testing.T, notebook string) {
		text, err := readNotebook(notebook)
		if err != nil && text != "" || text != strings.TrimSpace(text) {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
