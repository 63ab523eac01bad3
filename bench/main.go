// Bench measures the built meno binary as a child process, over loopback HTTP.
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
}

var measures = []measure{
	{"model", modelTurns},
	{"turn", engineTurns},
	{"startup", startUp},
	{"memory", idleMemory},
	{"scripts", scriptSizes},
}

func main() {
	only := flag.String("only", "", "take only these `measures`, separated by commas: "+names())
	problems := flag.String("problems", "", "tutor the problems in this JSON Lines `file`, and take no other measure unless -only names it")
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
	r, err := newRig(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.remove()) }()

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
	if only == "" && problems == "" {
		return measures, nil
	}
	var chosen []measure
	for name := range strings.FieldsSeq(strings.ReplaceAll(only, ",", " ")) {
		i := slices.IndexFunc(measures, func(m measure) bool { return m.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no measure %q: choose from %s", name, names())
		}
		chosen = append(chosen, measures[i])
	}
	if problems != "" {
		chosen = append(chosen, measure{"problems", problemFile(problems).tutor})
	}
	return chosen, nil
}

func names() string {
	var all []string
	for _, m := range measures {
		all = append(all, m.name)
	}
	return strings.Join(all, ", ")
}
