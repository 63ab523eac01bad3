package main

import (
	"errors"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

func TestClassify(t *testing.T) {
	for statement, want := range map[string]class{
		`Solve for $x$. $3\left(x-1\right)=\frac{x}{2}$`:  linearEquation,
		`Solve $\frac{1}{2} y+0.5=\frac{y+1}{3}$`:         linearEquation,
		`Solve $\frac{1}{2}=\frac{3}{x+1}$`:               otherClass,
		`Solve $6/x=2$`:                                   otherClass,
		`Solve $x^2=9$`:                                   otherClass,
		`Solve $x+y=9$`:                                   otherClass,
		`Evaluate $3x+1$ when $x=2$`:                      otherClass,
		`Simplify $\frac{2}{3}\times5^{\left(-2\right)}$`: arithmetic,
		`Simplify $|-4|+2^{10}$`:                          arithmetic,
		`Simplify $8^{\frac{1}{3}}$`:                      otherClass,
		`Simplify $\sqrt{12}$`:                            otherClass,
		`Simplify $2x+3x$`:                                otherClass,
		`What is a prime?`:                                otherClass,
	} {
		if got := classify(statement); got != want {
			t.Errorf("%s is %q, want %q", statement, got, want)
		}
	}
}

func TestScriptsAreFollowedAndCountedOnce(t *testing.T) {
	const (
		entry  = "import{a}from\"./shared.js\";import(`./lazy.js`);import(`./elsewhere.js`)"
		shared = `import"./entry.js"`
		lazy   = `import{a}from"./shared.js";import("./later.js")`
		later  = `export{}`
	)
	site := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"index.html":       {Data: []byte(`<script type="module" src="/assets/entry.js"></script>`)},
		"assets/entry.js":  {Data: []byte(entry)},
		"assets/shared.js": {Data: []byte(shared)},
		"assets/lazy.js":   {Data: []byte(lazy)},
		"assets/later.js":  {Data: []byte(later)},
	}))
	defer site.Close()
	if first, all, err := weighScripts(t.Context(), site.URL, "lazy"); err != nil || first != len(entry+shared) || all != len(entry+shared+lazy+later) {
		t.Errorf("they weigh %d and %d (%v), want %d and %d", first, all, err, len(entry+shared), len(entry+shared+lazy+later))
	}
}

func TestOnlyAMissFailsTheReport(t *testing.T) {
	for _, c := range []struct {
		figure figure
		want   error
	}{
		{count("no target", 9), nil},
		{count("at the limit", 1).atMost(1), nil},
		{count("over", 2).atMost(1), errMissed},
		{allBut("all", 3, nil), nil},
		{allBut("one short", 3, []string{"a miss"}), errMissed},
		{figure{name: "not a number", value: math.NaN(), format: "%f"}.atMost(1), errMissed},
	} {
		if err := report(io.Discard, []figure{c.figure}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.figure.name, err, c.want)
		}
	}
}

func TestPercentile(t *testing.T) {
	took := timings{5, 1, 4, 2, 3}
	if p50, p99 := took.percentile(50), took.percentile(99); p50 != 3 || p99 != 5 {
		t.Errorf("p50 is %d and p99 %d, want 3 and 5", p50, p99)
	}
}
