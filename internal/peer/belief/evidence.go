package belief

import (
	"slices"
	"strings"

	"meno/internal/peer/exercise"
	"meno/internal/peer/program"
)

// The programs that can be run.
const (
	Learner = "learner"
	Peer    = "peer"
	Scratch = "scratch" // the learner's page for experiments
)

// Run is a run that a learner attaches to a message.
type Run struct {
	Program string   `json:"program" yaml:"program" enum:"learner,peer,scratch"`
	Code    string   `json:"code" yaml:"code" maxLength:"20000"`
	Inputs  []string `json:"inputs,omitempty" yaml:"inputs,omitempty,flow" maxItems:"1000" doc:"What input() returned."`

	exercise.Result `yaml:",inline"`
}

// Telling reports whether a run could show the peer anything: it is its own code going wrong, or an experiment.
// A solution that works shows only that it works.
func (r *Run) Telling(e *exercise.Exercise, peerCode string) bool {
	if r.idle() {
		return false
	}
	if r.Program == Peer {
		return r.Code == peerCode && !r.passes(e) && !r.misled(e)
	}
	return r.Program == Scratch && !r.solves(e)
}

// idle reports whether a run showed nothing, or was of something that is not Python.
func (r *Run) idle() bool {
	return r == nil || r.End == "cancelled" || r.End == exercise.Finished && strings.TrimSpace(r.Output) == "" ||
		r.Program != Peer && strings.Contains(r.Error, "SyntaxError")
}

// misled reports whether the program only failed to read something that no test would give it.
func (r *Run) misled(e *exercise.Exercise) bool {
	return (strings.Contains(r.Error, "ValueError") || strings.Contains(r.Error, "EOFError")) &&
		!slices.ContainsFunc(e.Tests, func(t exercise.Test) bool {
			return len(r.Inputs) <= len(t.Inputs) && slices.Equal(t.Inputs[:len(r.Inputs)], r.Inputs)
		})
}

func (r *Run) passes(e *exercise.Exercise) bool {
	return slices.ContainsFunc(e.Tests, func(t exercise.Test) bool { return slices.Equal(t.Inputs, r.Inputs) && t.Failure(r.Result) == "" })
}

func (r *Run) solves(e *exercise.Exercise) bool {
	return program.Resembles(r.Code, e.Reference.Text) || program.Resembles(r.Code, e.Program(func(int) bool { return false })) ||
		slices.ContainsFunc(e.Tests, func(t exercise.Test) bool { return t.Failure(r.Result) == "" && strings.Contains(r.Code, "input(") })
}

// tries reports whether the learner's run puts a misconception to the test. A line that no solution has
// does so even when it is tried inside one.
func (r *Run) tries(e *exercise.Exercise, m exercise.Misconception) bool {
	if r.idle() || r.Program == Peer {
		return false
	}
	mended := e.Program(func(int) bool { return false })
	return slices.ContainsFunc(m.Experiments, func(bit string) bool {
		foreign := !program.Has(e.Reference.Text, bit) && !program.Has(mended, bit)
		return program.Has(r.Code, bit) && (r.Telling(e, "") || foreign && program.Has(strings.Join(faultyLines(m), "\n"), bit))
	})
}

func faultyLines(m exercise.Misconception) (lines []string) {
	for _, mend := range m.Mends {
		lines = append(lines, mend.Faulty...)
	}
	return lines
}
