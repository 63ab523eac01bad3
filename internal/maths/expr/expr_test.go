package expr_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func TestScan(t *testing.T) {
	mathstest.Rows(t, "testdata/scan.txt", func(in []string) string {
		return show(expr.Scan(in[0], expr.DefaultLimits))
	})
}

func TestNotation(t *testing.T) {
	mathstest.Rows(t, "testdata/notation.txt", func(in []string) string {
		return show(expr.Scan(in[0], expr.DefaultLimits).Joined())
	})
}

func show(r expr.Reading) string {
	var found []string
	for _, s := range r.Spans {
		if s.Err != nil {
			return s.Err.Sentence
		}
		shown := s.Lead + "«" + s.Node.String() + "»" + s.Unit
		if s.Blank {
			shown += "="
		}
		if s.Other != nil {
			shown += "~" + s.Other.String()
		}
		found = append(found, shown)
	}
	if found == nil {
		return "nothing"
	}
	return strings.Join(found, " ")
}

func TestListsNest(t *testing.T) {
	var nesting func(n *expr.Node) string
	nesting = func(n *expr.Node) string {
		if n.Kind != expr.List {
			return n.String()
		}
		var items []string
		for _, item := range n.Args {
			items = append(items, nesting(item))
		}
		return "«" + strings.Join(items, " "+n.Name+" ") + "»"
	}
	mathstest.Rows(t, "testdata/lists.txt", func(in []string) string { return nesting(parse(t, in[0])) })
}

func TestLaTeX(t *testing.T) {
	mathstest.Rows(t, "testdata/latex.txt", func(in []string) string { return strings.TrimSpace(parse(t, in[0]).LaTeX()) })
}

func TestAsProducts(t *testing.T) {
	for typed, product := range map[string]string{"h(a + b)": "h × (a + b)", "2g(x + 1)^2": "2 × g × (x + 1)^2", "3h(f(2))": "3 × h × (f × 2)"} {
		n := parse(t, typed)
		if got := n.AsProducts(); !n.HasKind(expr.Apply) || !expr.Equal(got, parse(t, product)) {
			t.Errorf("%s became %s, want %s", typed, got, product)
		}
	}
}

func parse(t *testing.T, text string) *expr.Node {
	t.Helper()
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return n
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
func TestTenThousandBracketsAreRefusedAtOnce(t *testing.T) {
	text := strings.Repeat("(", 10000) + "1" + strings.Repeat(")", 10000)
	fastest := time.Hour
	for range 5 {
		start := time.Now()
		_, err := expr.Parse(text, expr.DefaultLimits)
		spans := expr.Scan("Simplify "+text, expr.DefaultLimits).Spans
		fastest = min(fastest, time.Since(start))
		if e, ok := errors.AsType[*expr.Error](err); !ok || e.Cause != expr.OverLimit {
			t.Fatalf("Parse gave %v", err)
		}
		if len(spans) != 1 || spans[0].Err == nil || spans[0].Err.Cause != expr.OverLimit {
			t.Fatalf("Scan gave %+v", spans)
		}
	}
	if fastest > 50*time.Millisecond {
		t.Errorf("took %v", fastest)
	}
}
