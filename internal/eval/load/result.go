package load

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// Result is one run's measurements.
type Result struct {
	Crowd
	Tally
	unworded                       int
	cpu                            time.Duration
	allocated, serverPeak, ownPeak float64 // bytes
}

// Targets are what a load must keep to, beside having no failure. Zero is no target.
type Targets struct {
	Delay    time.Duration // added, at p99
	MemoryMB int           // the server's peak
}

// Percentile is by nearest rank, so it is always a time that was measured. That of no times is 0.
func Percentile(times []time.Duration, p int) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[(len(times)*p+99)/100-1]
}

// Report writes the result as a table, and says whether the load held.
func (r Result) Report(w io.Writer, targets Targets) (held bool) {
	held = true
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	row := func(name, format string, value float64) { fmt.Fprintf(table, "%s\t"+format+"\t\t\n", name, value) }
	judge := func(name, format string, value float64, target string, met bool) {
		held = held && met
		fmt.Fprintf(table, "%s\t"+format+"\t%s\t%s\n", name, value, target, map[bool]string{true: "pass", false: "MISS"}[met])
	}
	none := func(name string, count int) { judge(name, "%.0f", float64(count), "0", count == 0) }
	atMost := func(name, format string, value, limit float64) {
		if limit == 0 {
			row(name, format, value)
			return
		}
		judge(name, format, value, "≤ "+fmt.Sprintf(format, limit), value <= limit)
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	turns := float64(max(len(r.Delays), 1))

	fmt.Fprintf(w, "%d learners, each with a turn every %v, for %v\n", r.Learners, r.Every, r.For)
	row("Turns answered", "%.0f", float64(len(r.Delays)))
	judge("Worded by the model", "%.0f", float64(r.Worded), "some", r.Worded > 0)
	none("Left to the built-in wording by a failure", r.unworded)
	none("Errors", r.Errors)
	none("Turned away with 503", r.Shed)
	row("Added delay: p50", "%.1f ms", ms(Percentile(r.Delays, 50)))
	atMost("Added delay: p99", "%.1f ms", ms(Percentile(r.Delays, 99)), ms(targets.Delay))
	atMost("The server's peak memory", "%.0f MB", r.serverPeak/1e6, float64(targets.MemoryMB))
	if r.ownPeak > 0 {
		row("The generator's peak memory", "%.0f MB", r.ownPeak/1e6)
	}
	row("The server's CPU time a turn", "%.2f ms", ms(r.cpu)/turns)
	row("The server's allocations a turn", "%.0f kB", r.allocated/1000/turns)
	_ = table.Flush()
	if r.FirstError != nil {
		fmt.Fprintf(w, "The first error: %v\n", r.FirstError)
	}
	return held
}
