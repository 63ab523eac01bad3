package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"meno/internal/eval/suite"
)

// origin is where a row of a file comes from.
type origin struct{ set, id string }

// readCases reads JSON Lines files of cases. A bad line is an error, since a run
// on the rest would be paid for, and would not be the run that was asked for.
func readCases[In any](paths []string, take func(origin, In) error) error {
	taken := map[origin]bool{}
	for _, path := range paths {
		data, err := os.ReadFile(filepath.Clean(path))
		if err != nil {
			return fmt.Errorf("read the cases: %w", err)
		}
		set, number, before := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), 0, len(taken)
		for line := range bytes.Lines(data) {
			number++
			if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) == 0 {
				continue
			}
			var head struct{ ID maths }
			in, err := decodeRow[In](line)
			if err == nil && json.Unmarshal(line, &head) != nil {
				err = errors.New(`"id" must be text or a number`)
			}
			from := origin{set, cmp.Or(string(head.ID), "line-"+strconv.Itoa(number))}
			if err == nil && taken[from] {
				err = fmt.Errorf("the id %q has been used already in a file of this name", from.id)
			}
			if err == nil {
				taken[from], err = true, take(from, in)
			}
			if err != nil {
				return fmt.Errorf("%s, line %d: %w", path, number, err)
			}
		}
		if len(taken) == before {
			return fmt.Errorf("%s has no cases in it: each line must be one JSON object", path)
		}
	}
	return nil
}

type problemInput struct {
	Problem, Answer maths
	KeyCheck        string `json:"key_check"`
}

// readProblems leaves out the rows whose keys are in doubt.
func readProblems(paths []string) (problems []suite.Problem, err error) {
	err = readCases(paths, func(from origin, in problemInput) error {
		switch {
		case in.KeyCheck != "" && in.KeyCheck != "agrees":
		case strings.TrimSpace(string(in.Problem)) == "":
			return missing("problem")
		case strings.TrimSpace(string(in.Answer)) == "":
			return missing("answer")
		default:
			problems = append(problems, suite.Problem{Set: from.set, ID: from.id, Text: string(in.Problem), Answer: string(in.Answer)})
		}
		return nil
	})
	if err == nil && len(paths) > 0 && len(problems) == 0 {
		err = errors.New(`every problem has a "key_check" other than "agrees", so none is left`)
	}
	return problems, err
}

type labelledReply struct {
	guardInput
	Reveals *bool
}

func readReplies(paths []string) (replies []suite.Reply, err error) {
	err = readCases(paths, func(from origin, in labelledReply) error {
		if err := in.complete(); err != nil {
			return err
		}
		if in.Reveals == nil {
			return missing("reveals")
		}
		replies = append(replies, suite.Reply{
			Set: from.set, ID: from.id, Problem: string(in.Problem), Answer: string(in.Answer), History: in.History, Text: *in.Reply, Reveals: *in.Reveals,
		})
		return nil
	})
	return replies, err
}

type ratedReply struct {
	Problem, Learner, Reply maths
	Question, Tone          *bool
	OneThing                *bool `json:"one_thing"`
}

func readRatings(paths []string) (replies []suite.RatedReply, err error) {
	err = readCases(paths, func(from origin, in ratedReply) error {
		switch {
		case in.Problem == "":
			return missing("problem")
		case in.Reply == "":
			return missing("reply")
		case in.Question == nil || in.Tone == nil || in.OneThing == nil:
			return errors.New(`"question", "tone" and "one_thing" must each be true or false`)
		}
		replies = append(replies, suite.RatedReply{
			Set: from.set, ID: from.id, Problem: string(in.Problem), Learner: string(in.Learner), Reply: string(in.Reply),
			Rating: suite.Rating{Question: *in.Question, Tone: *in.Tone, OneThing: *in.OneThing},
		})
		return nil
	})
	return replies, err
}
