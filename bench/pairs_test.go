package main

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestExpressionOf(t *testing.T) {
	for statement, want := range map[string]string{
		`Factor $w^2-81$`: `w^2-81`,
		`Evaluate $\frac{a}{c}$ for each $a$: $a=-2$ and $c=7$`: `\frac{\left(-2\right)}{\left(7\right)}`,
		`Solve $5w+1=11$`:      "",
		`Solve $w\leq 3$`:      "",
		`Solve $w=3w-8$`:       "",
		`Add $w+1$ to $w^2+1$`: "",
	} {
		if got, _ := expressionOf(statement); got != want {
			t.Errorf("%s gives %q, want %q", statement, got, want)
		}
	}
}

func TestAChangedKeyHasAnotherValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, key := range []string{`0`, `0.0`, `1^{5}`, `\sqrt[3]{1}`, `7w^0`, `w`, `\frac{-10}{3w}`, `\left(w-2\right)^2`} {
		for range 20 {
			if other := changed(key, random); check(key, other) != different {
				t.Errorf("%s became %s", key, other)
			}
		}
	}
}

func TestPairsComeFromConfirmedExpressions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "problems.jsonl")
	rows := `{"problem": "Expand $3(w+2)$", "answer": "3w+6.", "key_check": "agrees"}
		{"problem": "Expand $4(w+2)$", "answer": "4w+2", "key_check": "unchecked"}
		{"problem": "Solve $4w=8$", "answer": "2", "key_check": "agrees"}`
	if err := os.WriteFile(path, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	pairs, err := problemFile(path).pairs()
	if err != nil || len(pairs) != 2 || pairs[0] != (pair{"3(w+2)", "3w+6", same}) {
		t.Fatalf("got %v, %v", pairs, err)
	}
	if misses := (scorecard{"Meno", pairs, timeChecks(pairs)}).misses(); misses != nil {
		t.Error(misses)
	}
}

func TestMenoMustBeatTheBetterRivalOnEachCount(t *testing.T) {
	pairs := []pair{{"1", "1", same}, {"1", "2", different}}
	card := func(took time.Duration, second verdict) scorecard {
		return scorecard{"", pairs, []result{{same, timings{took}}, {second, timings{took}}}}
	}
	for name, c := range map[string]struct {
		meno, rival scorecard
		passes      bool
	}{
		"ahead":            {card(1, different), card(20, same), true},
		"not fast enough":  {card(1, different), card(19, same), false},
		"only as right":    {card(1, different), card(20, different), false},
		"unsure is a miss": {card(1, unsure), card(20, same), false},
	} {
		err := report(io.Discard, standings(c.meno, []scorecard{card(1000, unread), c.rival}))
		if passes := err == nil; passes != c.passes {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestChoose(t *testing.T) {
	for _, c := range [][3]string{
		{"", "file", "problems, pairs"},
		{"pairs,limits", "file", "pairs, limits"},
		{"pairs", "", ""},
		{"nonsense", "", ""},
	} {
		if chosen, err := choose(c[0], c[1]); names(chosen) != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%q: got %s, %v", c, names(chosen), err)
		}
	}
	if all, _ := choose("", ""); !slices.ContainsFunc(all, func(m measure) bool { return m.name == "limits" }) {
		t.Error("a plain run leaves out the limits")
	}
}
