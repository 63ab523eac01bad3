package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

type verdict string

const (
	same      verdict = "same"
	different verdict = "different"
	unsure    verdict = "unknown"
	unread    verdict = "unread"
)

// Every checker goes through all the pairs so many times untimed, and then timed.
const warmUps, rounds = 3, 7

// result is what a checker made of one pair, and how long that took in each round.
type result struct {
	Verdict     verdict
	Nanoseconds timings
}

// compareCheckers has Meno and two other answer checkers judge the same pairs.
func (f problemFile) compareCheckers(ctx context.Context, _ *rig) ([]figure, error) {
	pairs, err := f.pairs()
	if err != nil {
		return nil, err
	}
	meno := scorecard{"Meno", pairs, timeChecks(pairs)}
	var rivals []scorecard
	for _, name := range []string{"kas", "compute-engine"} {
		results, err := timeRival(ctx, name, pairs)
		if err != nil {
			return nil, err
		}
		rivals = append(rivals, scorecard{name, pairs, results})
	}
	return standings(meno, rivals), nil
}

func check(a, b string) verdict {
	x, errX := expr.Parse(a, expr.DefaultLimits)
	y, errY := expr.Parse(b, expr.DefaultLimits)
	if errX != nil || errY != nil {
		return unread
	}
	switch algebra.Same(x, y) {
	case algebra.Yes:
		return same
	case algebra.No:
		return different
	default:
		return unsure
	}
}

// timeChecks does for Meno what rivals/check.js does for the others.
func timeChecks(pairs []pair) []result {
	results := make([]result, len(pairs))
	for round := -warmUps; round < rounds; round++ {
		for i, p := range pairs {
			start := time.Now()
			results[i].Verdict = check(p.A, p.B)
			if took := time.Since(start); round >= 0 {
				results[i].Nanoseconds = append(results[i].Nanoseconds, took)
			}
		}
	}
	return results
}

func timeRival(ctx context.Context, name string, pairs []pair) (results []result, err error) {
	if _, err := os.Stat("bench/rivals/node_modules"); err != nil {
		return nil, errors.New(`the other checkers are not installed: run "npm --prefix bench/rivals ci"`)
	}
	job, err := json.Marshal(map[string]any{"pairs": pairs, "warmUps": warmUps, "rounds": rounds})
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, "node", "bench/rivals/check.js", name)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(job), os.Stderr
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &results)
	}
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", name, err)
	}
	return results, nil
}

// scorecard is one checker's results, in the order of the pairs.
type scorecard struct {
	name    string
	pairs   []pair
	results []result
}

// times has each pair's median, which a busy machine disturbs little.
func (s scorecard) times() (each timings) {
	for _, r := range s.results {
		each = append(each, r.Nanoseconds.percentile(50))
	}
	return each
}

func (s scorecard) mean() time.Duration {
	var total time.Duration
	for _, took := range s.times() {
		total += took
	}
	return total / time.Duration(len(s.results))
}

// wrong lists the pairs that were given a wrong verdict of one of these kinds.
func (s scorecard) wrong(kinds ...verdict) (notes []string) {
	for i, p := range s.pairs {
		if got := s.results[i].Verdict; got != p.truth && slices.Contains(kinds, got) {
			notes = append(notes, fmt.Sprintf("%s  against  %s → %s", p.A, p.B, got))
		}
	}
	return notes
}

func (s scorecard) misses() []string { return s.wrong(same, different, unsure, unread) }

func (s scorecard) right() int { return len(s.pairs) - len(s.misses()) }

func standings(meno scorecard, rivals []scorecard) []figure {
	figures := []figure{count("Pairs checked", len(meno.pairs))}
	fastest, best := rivals[0].mean(), 0
	for _, s := range rivals {
		fastest, best = min(fastest, s.mean()), max(best, s.right())
		figures = append(figures,
			microseconds(s.name+": mean time a pair", s.mean()),
			milliseconds(s.name+": p99", s.times().percentile(99)),
			count(s.name+": right", s.right()),
			count(s.name+": could not read", len(s.wrong(unread))),
			s.falselySame())
	}
	right := count("Meno: right", meno.right()).atLeast(float64(best + 1))
	right.notes = meno.misses()
	return append(figures,
		microseconds("Meno: mean time a pair", meno.mean()),
		milliseconds("Meno: p99", meno.times().percentile(99)).atMost(2),
		right,
		meno.falselySame().atMost(0),
		figure{name: "Meno: times as fast as the faster one", value: float64(fastest) / float64(meno.mean()), format: "%.1f×"}.atLeast(20))
}

func (s scorecard) falselySame() figure {
	notes := s.wrong(same)
	f := count(s.name+": called different things the same", len(notes))
	f.notes = notes
	return f
}
