package expr_test

import (
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func TestScan(t *testing.T) {
	mathstest.Rows(t, "testdata/scan.txt", func(in []string) string {
		var found []string
		for _, s := range expr.Scan(in[0], expr.DefaultLimits).Spans {
			if s.Err != nil {
				return s.Err.Sentence
			}
			shown := s.Lead + "«" + s.Node.String() + "»"
			if s.Blank {
				shown += "="
			}
			found = append(found, shown)
		}
		if found == nil {
			return "nothing"
		}
		return strings.Join(found, " ")
	})
}

func TestTypeset(t *testing.T) {
	mathstest.Rows(t, "testdata/typeset.txt", func(in []string) string {
		var shown strings.Builder
		for _, p := range expr.Typeset(in[0], expr.DefaultLimits) {
			if p.Maths {
				p.Text = "«" + p.Text + "»"
			}
			shown.WriteString(p.Text)
		}
		return shown.String()
	})
}

func TestLimitsAreExact(t *testing.T) {
	limits := expr.Limits{Chars: 41, Depth: 5, Digits: 12}
	nest := func(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }
	for name, c := range map[string]struct{ under, over string }{
		"41 characters": {strings.Repeat("1+", 20) + "1", strings.Repeat("1+", 20) + "11"},
		"5 deep":        {nest(5), nest(6)},
		"12 digits":     {strings.Repeat("9", 12), strings.Repeat("9", 13)},
	} {
		if _, err := expr.Parse(c.under, limits); err != nil {
			t.Errorf("just under %s: %v", name, err)
		}
		if _, err := expr.Parse(c.over, limits); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("just over %s: got %v", name, err)
		}
	}
}
