package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"meno/internal/eval/load"
)

// figure is one row of the report. One with no target is there to explain the others.
type figure struct {
	name   string
	value  float64
	format string
	target string
	missed bool
	notes  []string
}

func (f figure) atMost(limit float64) figure {
	f.target, f.missed = "≤ "+fmt.Sprintf(f.format, limit), !(f.value <= limit)
	return f
}

func (f figure) atLeast(limit float64) figure {
	f.target, f.missed = "≥ "+fmt.Sprintf(f.format, limit), !(f.value >= limit)
	return f
}

func (f figure) result() string {
	switch {
	case f.target == "":
		return ""
	case f.missed:
		return "MISS"
	default:
		return "pass"
	}
}

func count(name string, n int) figure { return figure{name: name, value: float64(n), format: "%.0f"} }

func milliseconds(name string, d time.Duration) figure {
	return figure{name: name, value: d.Seconds() * 1000, format: "%.2f ms"}
}

func microseconds(name string, d time.Duration) figure {
	return figure{name: name, value: d.Seconds() * 1e6, format: "%.1f µs"}
}

type timings []time.Duration

func (t timings) percentile(p int) time.Duration { return load.Percentile(t, p) }

var errMissed = errors.New("a target was missed")

func report(w io.Writer, figures []figure) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Figure\tMeasured\tTarget\t")
	for _, f := range figures {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", f.name, fmt.Sprintf(f.format, f.value), f.target, f.result())
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, f := range figures {
		if len(f.notes) > 0 {
			fmt.Fprintf(w, "\n%s\n", f.name)
		}
		for _, note := range f.notes {
			fmt.Fprintf(w, "  %s\n", note)
		}
	}
	if slices.ContainsFunc(figures, func(f figure) bool { return f.missed }) {
		return errMissed
	}
	return nil
}
