package eval

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"meno/internal/platform/llm"
)

var good = AtLeast(50, "good")

// numbered is a suite of cases in two kinds, the first tenth being rare.
func numbered(count int, play func(i int, r *Record) error) Suite {
	s := Suite{Name: "numbered", Measures: []Measure{good}}
	for i := range count {
		c := Case{Kind: "common", Name: strconv.Itoa(i), Input: strconv.Itoa(i)}
		if i < count/10 {
			c.Kind = "rare"
		}
		c.Play = func(_ context.Context, _ *Subject, r *Record) error { return play(i, r) }
		s.Cases = append(s.Cases, c)
	}
	return s
}

func goodFrom(first int) func(int, *Record) error {
	return func(i int, r *Record) error {
		r.Mark(good, i >= first)
		return nil
	}
}

func played(t *testing.T, s Suite) (*Run, error) {
	t.Helper()
	run := &Run{Models: []string{"m"}, Suites: []Suite{s}, Meter: NewMeter(0), Open: func(context.Context, string) (*Subject, error) {
		return &Subject{Close: func() error { return nil }}, nil
	}}
	if err := run.Begin(t.TempDir(), time.Now()); err != nil {
		t.Fatal(err)
	}
	return run, run.Play(t.Context(), &Progress{Out: io.Discard})
}

func TestASampleIsSpreadAndRepeatable(t *testing.T) {
	ids := func(c Choice) (ids []string) {
		for _, one := range numbered(100, nil).Choose(c).Cases {
			ids = append(ids, one.ID())
		}
		return ids
	}
	if kinds := numbered(100, nil).Choose(Choice{Limit: 30}).Kinds(); kinds != "common (20), rare (10)" {
		t.Errorf("the sample is %s", kinds)
	}
	six := ids(Choice{Limit: 6})
	if !slices.Equal(six, ids(Choice{Limit: 12})[:6]) || slices.Equal(six, ids(Choice{Limit: 6, Seed: 1})) {
		t.Errorf("%v does not depend on the seed alone", six)
	}
}

func TestADropOfOverTenPointsOnTheSameCasesFails(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	first, _ := played(t, numbered(30, goodFrom(3)))
	if err := new(Baseline).Write(path, first); err != nil {
		t.Fatal(err)
	}
	baseline, err := ReadBaseline(path)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		suite Suite
		drops int
	}{
		"ten points":          {numbered(30, goodFrom(6)), 0},
		"thirteen points":     {numbered(30, goodFrom(7)), 1},
		"only the hard cases": {numbered(30, goodFrom(3)).Choose(Choice{Filters: []string{"rare"}}), 0},
	} {
		run, _ := played(t, c.suite)
		if results := run.Results(baseline); len(results.Drops) != c.drops || c.drops > 0 && results.Passed() {
			t.Errorf("%s: the drops are %q", name, results.Drops)
		}
	}
}

func TestARunStopsWhenTheModelStaysDown(t *testing.T) {
	tried := 0
	run, err := played(t, numbered(9, func(i int, r *Record) error {
		r.Mark(good, true)
		if tried++; i > 0 {
			return llm.ErrDown
		}
		return nil
	}))
	if results := run.Results(nil); !errors.Is(err, llm.ErrDown) || tried != 1+mostFailuresInARow || results.Left != 8 || results.Passed() {
		t.Errorf("after %d cases, %d are left and the error is %v", tried, results.Left, err)
	}
}
