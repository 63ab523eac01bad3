package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"meno/internal/eval"
	"meno/internal/platform/config"
)

type mathsEvalCommand struct {
	File   string `arg:"" help:"JSON Lines with problem and answer, and maybe id, topic and key_check."`
	Misses bool   `help:"List each problem that was not solved to its key."`
	JSON   bool   `name:"json" help:"Print the report as JSON."`
}

func (m mathsEvalCommand) Run(c console, cfg config.Config) error {
	data, err := os.ReadFile(m.File)
	if err != nil {
		return fmt.Errorf("read the problems: %w", err)
	}
	report, number, bad := eval.MathsReport{}, 0, 0
	for line := range bytes.Lines(data) {
		number++
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
			continue
		}
		row, err := keyedProblem(line)
		if err != nil {
			bad++
			fmt.Fprintf(c.err, "line %d: %v\n", number, err)
			continue
		}
		outcome, detail := eval.Try(row, mathsLimits(cfg))
		if report.Add(row, outcome); m.Misses && outcome != eval.ToTheKey {
			fmt.Fprintf(c.err, "line %d, %s: %q, whose key is %q: %s\n", number, outcome, row.Problem, row.Answer, detail)
		}
	}
	if len(report) == 0 {
		return fmt.Errorf("%s has no problems in it: each line must be one JSON object", m.File)
	}
	if err := m.print(c, report); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	if bad > 0 {
		return fmt.Errorf("lines that could not be read, and were not counted: %d", bad)
	}
	return nil
}

func keyedProblem(line []byte) (eval.KeyedProblem, error) {
	var in struct {
		Problem, Answer maths
		Topic           string
		KeyCheck        string `json:"key_check"`
	}
	switch err := json.Unmarshal(line, &in); {
	case err != nil:
		return eval.KeyedProblem{}, errors.New("this line is not a JSON object in UTF-8 whose fields are text")
	case in.Problem == "":
		return eval.KeyedProblem{}, missing("problem")
	case in.Answer == "":
		return eval.KeyedProblem{}, missing("answer")
	}
	return eval.KeyedProblem{Problem: string(in.Problem), Answer: string(in.Answer), Topic: strings.TrimSpace(in.Topic), KeyCheck: strings.TrimSpace(in.KeyCheck)}, nil
}

func (m mathsEvalCommand) print(c console, report eval.MathsReport) error {
	if m.JSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	table := tabwriter.NewWriter(c.out, 0, 0, 3, ' ', 0)
	line := func(name string, t eval.Tally) {
		share := func(count int) string {
			return fmt.Sprintf("%d (%.1f%%)", count, 100*float64(count)/float64(t.Problems))
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\n", name, t.Problems, share(t.ToTheKey), share(t.Otherwise), share(t.Refused))
	}
	for i, check := range slices.Sorted(maps.Keys(report)) {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "Keys: %s\tProblems\tSolved to the key\tAnswered otherwise\tRefused\n", check)
		for _, topic := range slices.Sorted(maps.Keys(report[check].Topics)) {
			line(topic, *report[check].Topics[topic])
		}
		line("all "+check, report[check].All)
	}
	return table.Flush()
}
