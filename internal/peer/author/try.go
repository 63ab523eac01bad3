// Package author holds an author's tools: proving an exercise by running it, and writing new ones with a model.
// They belong to the command line, since the server runs no Python.
package author

import (
	"context"
	"fmt"

	"meno/internal/peer/exercise"
	"meno/internal/peer/python"
)

// Try runs an exercise's programs, and gives it back with its outputs stored. What is wrong with it comes as [exercise.Faults].
func Try(ctx context.Context, native python.Native, e *exercise.Exercise) (*exercise.Exercise, error) {
	job := python.Job{Code: e.Evaluation.Text, Preload: e.Preload}
	for _, file := range e.Files {
		job.Files = append(job.Files, python.File(file))
	}
	if _, err := native.Run(ctx, []python.Job{{}}); err != nil { // so that the file is not blamed for a missing Python
		return nil, err
	}
	cases, err := native.Cases(ctx, job)
	if err != nil {
		return nil, exercise.Faults{{Line: e.Evaluation.Line, Message: fmt.Sprintf("The test cases cannot be made: %v", err)}}
	}
	var jobs []python.Job
	probes := e.Probes()
	for _, probe := range probes {
		for _, inputs := range cases[:min(len(cases), exercise.MostTests)] {
			job.Code, job.Inputs = probe.Code, inputs
			jobs = append(jobs, job)
		}
	}
	ran, err := native.Run(ctx, jobs)
	if err != nil {
		return nil, err
	}
	results := make([][]exercise.Result, len(probes))
	for i, result := range ran {
		probe := i * len(probes) / len(ran)
		results[probe] = append(results[probe], exercise.Result(result))
	}
	tests, faults := e.Prove(cases, results)
	switch {
	case len(faults) > 0:
		return nil, faults
	case !e.Frozen():
		return e.Freeze(tests)
	case !e.Agrees(tests):
		return nil, exercise.Faults{{Line: e.OutputsLine(), Message: "The suggested answer does not print these outputs. Delete the section to have it written again."}}
	}
	return e, nil
}
