package expr_test

import (
	"os"
	"strings"
	"testing"

	"meno/internal/maths/expr"
)

// FuzzScan checks that no text makes the reader panic or hang, and that what it
// reads prints as something that it reads the same way.
func FuzzScan(f *testing.F) {
	for _, path := range []string{"testdata/scan.txt", "testdata/notation.txt"} {
		rows, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for row := range strings.Lines(string(rows)) {
			if typed, _, ok := strings.Cut(row, " ;; "); ok && row[0] != '#' {
				f.Add(typed)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := expr.Scan(text, expr.DefaultLimits)
		for _, s := range r.Spans {
			if (s.Node == nil) == (s.Err == nil) || s.Start < 0 || s.End > len(text) || s.Start >= s.End {
				t.Fatalf("bad span %+v", s)
			}
			if s.Err != nil || needsContext(s.Node) {
				continue
			}
			if printed, back, err := roundTrip(s.Node); printed != "" {
				t.Fatalf("%q was read as %s, which came back as %v, %v", text, printed, back, err)
			}
		}
		r.Joined()
		expr.Typeset(text, expr.DefaultLimits)
		if n, err := expr.Parse(text, expr.DefaultLimits); (n == nil) == (err == nil) {
			t.Fatalf("Parse gave %v and %v", n, err)
		}
	})
}

// needsContext reports whether reading n rests on more than its own spelling:
// it applies a function that the text defined elsewhere, or has a variable
// that doubles as notation, as the d of dx, the f of f(x) and the U of a union do.
func needsContext(n *expr.Node) bool {
	return n.Has(func(m *expr.Node) bool {
		if m.Kind == expr.Apply {
			return !strings.ContainsAny(m.Name, "fgh'∘")
		}
		return m.Kind == expr.Var && strings.ContainsAny(m.Name, "dfghouUCP")
	})
}
