// Bench measures the built meno binary as a child process, over loopback HTTP, and
// the maths engine in this process.
// Run it from the repository's root. To add a measure, write its file and list it in measures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

type measure struct {
	name string
	take func(context.Context, *rig) ([]figure, error)
	// inProcess measures get no rig, so the binary need not be built for them.
	inProcess bool
}

var measures = []measure{
	{name: "model", take: modelTurns},
	{name: "turn", take: engineTurns},
	{name: "stroke", take: strokes},
	{name: "dashboard", take: dashboard},
	{name: "books", take: books},
	{name: "search", take: searches},
	{name: "recall", take: recall},
	{name: "marking", take: marking},
	{name: "startup", take: startUp},
	{name: "memory", take: idleMemory},
	{name: "scripts", take: scriptSizes},
	{name: "limits", take: hugeInputs, inProcess: true},
}

// measures are those that need a file of problems.
func (f problemFile) measures() []measure {
	return []measure{
		{name: "problems", take: f.tutor},
		{name: "pairs", take: f.compareCheckers, inProcess: true},
	}
}

func main() {
	only := flag.String("only", "", "take only these `measures`, separated by commas: "+names(slices.Concat(measures, problemFile("").measures())))
	problems := flag.String("problems", "", "take the measures that need this JSON Lines `file` of problems, unless -only names others")
	flag.Parse()
	if err := run(*only, *problems); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(only, problems string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	chosen, err := choose(only, problems)
	if err != nil {
		return err
	}
	var r *rig
	if slices.ContainsFunc(chosen, func(m measure) bool { return !m.inProcess }) {
		if r, err = newRig(ctx); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, r.remove()) }()
	}

	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	var figures []figure
	for _, m := range chosen {
		taken, failure := m.take(ctx, r)
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", m.name, failure))
		}
		figures = append(figures, taken...)
	}
	return errors.Join(err, report(os.Stdout, figures))
}

func choose(only, problems string) ([]measure, error) {
	ofFile := problemFile(problems).measures()
	switch {
	case only == "" && problems == "":
		return measures, nil
	case only == "":
		return ofFile, nil
	}
	var chosen []measure
	all := slices.Concat(measures, ofFile)
	for name := range strings.FieldsSeq(strings.ReplaceAll(only, ",", " ")) {
		i := slices.IndexFunc(all, func(m measure) bool { return m.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no measure %q: choose from %s", name, names(all))
		}
		if i >= len(measures) && problems == "" {
			return nil, fmt.Errorf("the measure %q needs -problems", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func names(measures []measure) string {
	var all []string
	for _, m := range measures {
		all = append(all, m.name)
	}
	return strings.Join(all, ", ")
}
