package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"meno/internal/eval/prediction"
)

type masteryEvalCommand struct {
	rowsFlag
	File    string  `arg:"" optional:"" help:"CSV, which may be gzipped, with the columns learner, skill and correct, in the order that the answers were given."`
	AtLeast float64 `placeholder:"AUC" help:"Fail if the AUC is below this."`
	JSON    bool    `name:"json" help:"Print the report as JSON."`
}

func (m masteryEvalCommand) Run(c console) error {
	school := prediction.NewSchool()
	if m.JSONL {
		return eachRow(c, func(in struct {
			Learner, Skill maths
			Correct        json.RawMessage
		},
		) (row, error) {
			guess, err := predict(school, string(in.Learner), string(in.Skill), strings.Trim(string(in.Correct), `"`))
			return row{"p": guess.P}, err
		})
	}
	if m.File == "" {
		return errors.New("give a file of answers, or use --jsonl")
	}
	guesses, err := predictFile(school, m.File)
	if err != nil {
		return fmt.Errorf("%s: %w", m.File, err)
	}
	report, ok := prediction.Score(guesses)
	if !ok {
		return fmt.Errorf("%s needs both right and wrong answers", m.File)
	}
	if m.JSON {
		err = json.NewEncoder(c.out).Encode(report)
	} else {
		printPrediction(c.out, report)
	}
	if err == nil && report.AUC < m.AtLeast {
		err = fmt.Errorf("the AUC is below %g", m.AtLeast)
	}
	return err
}

func printPrediction(out io.Writer, r prediction.Report) {
	fmt.Fprintf(out, "%d answers, each predicted before it was seen.\nAUC %.4f, Brier score %.4f, calibration error %.4f.\n\nChance    Answers  Predicted  Right\n",
		r.Answers, r.AUC, r.Brier, r.CalibrationError)
	for _, b := range r.Bands {
		fmt.Fprintf(out, "%.1f-%.1f  %8d  %9.3f  %5.3f\n", b.From, b.From+0.1, b.Answers, b.Predicted, b.Right)
	}
}

func predict(school *prediction.School, learner, skill, correct string) (prediction.Guess, error) {
	right, known := map[string]bool{"1": true, "1.0": true, "true": true, "0": false, "0.0": false, "false": false}[strings.ToLower(correct)]
	switch {
	case learner == "":
		return prediction.Guess{}, missing("learner")
	case skill == "":
		return prediction.Guess{}, missing("skill")
	case !known:
		return prediction.Guess{}, errors.New(`"correct" must be 0 or 1`)
	}
	return prediction.Guess{P: school.Answer(learner, skill, right), Correct: right}, nil
}

func predictFile(school *prediction.School, path string) (guesses []prediction.Guess, err error) {
	file, err := os.Open(path) //nolint:gosec // the user names it
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	in := bufio.NewReader(file)
	if start, _ := in.Peek(2); bytes.Equal(start, []byte("\x1f\x8b")) {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, err
		}
		in = bufio.NewReader(unzipped)
	}
	if start, _ := in.Peek(3); string(start) == "\uFEFF" {
		_, _ = in.Discard(3) // they are in the buffer
	}
	rows := csv.NewReader(in)
	rows.FieldsPerRecord = -1
	header, _ := rows.Read()
	var at [3]int
	for i, name := range []string{"learner", "skill", "correct"} {
		if at[i] = slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) }); at[i] < 0 {
			return nil, fmt.Errorf("the first line names no column %q. It must be CSV in UTF-8, with commas", name)
		}
	}
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return guesses, nil
		} else if err != nil {
			return nil, err
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" {
			continue
		}
		if line, _ := rows.FieldPos(0); len(cells) != len(header) {
			return nil, fmt.Errorf("line %d has %d cells, and the first has %d", line, len(cells), len(header))
		}
		guess, err := predict(school, strings.TrimSpace(cells[at[0]]), strings.TrimSpace(cells[at[1]]), strings.TrimSpace(cells[at[2]]))
		if line, _ := rows.FieldPos(0); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		guesses = append(guesses, guess)
	}
}
