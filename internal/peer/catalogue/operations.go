package catalogue

import (
	"context"
	"encoding/json"
	"net/http"

	"meno/internal/account"
	"meno/internal/peer/exercise"
	"meno/internal/platform/op"
)

// Register declares the teachers' operations on exercise files. What they return holds the reference solution.
func (c *Catalogue) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "upload_exercise", Route: "POST /api/v1/exercises", Summary: "Upload a Python exercise",
		Description: "Adds a Markdown exercise for the caller's classes. A bad file is refused with its lines. If it is not ready, go on with get_exercise_file.",
		Who:         account.IsTeacher, MaxFileBytes: exercise.MostBytes, Status: http.StatusCreated,
	}, c.upload)
	op.Register(api, op.Spec{
		Name: "delete_exercise", Route: "DELETE /api/v1/exercises/{id}", Summary: "Delete an uploaded exercise",
		Description: "Learners keep the work that they have started on it.", Who: account.IsTeacher,
	}, c.deleteUpload)
	op.Register(api, op.Spec{
		Name: "list_exercise_files", Route: "GET /api/v1/exercise-files", Summary: "List exercise files",
		Description: "Lists the files of uploads, the folder and the bucket, with the faults of those that cannot be used.", Who: account.IsTeacher,
	}, c.listFiles)
	op.Register(api, op.Spec{
		Name: "get_exercise_file", Route: "GET /api/v1/exercises/{id}/file", Summary: "Get an exercise's whole file",
		Description: "Returns its text, solution included, and the programs to run for prove_exercise.", Who: account.IsTeacher,
	}, c.getFile)
	op.Register(api, op.Spec{
		Name: "prove_exercise", Route: "POST /api/v1/exercises/{id}/proof", Summary: "Prove an exercise, and freeze its tests",
		Description: "Takes what each probe of get_exercise_file printed for each case. If nothing is wrong, an exercise that had no stored outputs becomes ready.",
		Who:         account.IsTeacher, Unkept: true,
	}, c.prove)
}

// ID names an exercise in a path.
type ID struct {
	Exercise string `path:"id" doc:"The exercise's id, from list_exercises."`
}

// Listed is a file in a teacher's list.
type Listed struct {
	ID         string           `json:"id,omitempty" doc:"Absent if it has faults."`
	Title      string           `json:"title,omitempty"`
	Origin     string           `json:"origin" enum:"shipped,folder,bucket,upload"`
	Path       string           `json:"path" doc:"Empty if the whole source cannot be read."`
	Own        bool             `json:"own" doc:"The caller uploaded it."`
	Ready      bool             `json:"ready" doc:"Its tests are frozen, so learners can start it."`
	Faults     []exercise.Fault `json:"faults"`
	NeedsModel bool             `json:"needs_model"`
	Ignored    []string         `json:"ignored" doc:"The headings of sections that are no part of the format, which learners do not see."`
}

// Listing holds the files that do not ship inside.
type Listing struct {
	Files []Listed `json:"files"`
}

func (e Entry) listed(viewer string) Listed {
	l := Listed{Origin: e.Origin, Path: e.Path, Own: e.Uploader == viewer, Faults: e.Faults}
	if e.Exercise != nil {
		l.ID, l.Title, l.Ready, l.NeedsModel, l.Ignored = e.ID, e.Title, e.Frozen(), e.NeedsModel(), e.Ignored
	}
	return l
}

func (c *Catalogue) listFiles(ctx context.Context, caller op.Caller, _ op.None) (listing Listing, err error) {
	all, err := c.Files(ctx, caller.ID)
	for _, entry := range all {
		if entry.Origin != Shipped {
			listing.Files = append(listing.Files, entry.listed(caller.ID))
		}
	}
	return listing, err
}

// Whole is a file with all that is needed to prove it.
type Whole struct {
	Listed
	Version    string           `json:"version"`
	Source     string           `json:"source" doc:"Markdown, with any frozen outputs written in."`
	Evaluation string           `json:"evaluation" doc:"Python that defines test_cases or get_test_cases()."`
	Preload    string           `json:"preload"`
	Files      []exercise.File  `json:"files"`
	Probes     []exercise.Probe `json:"probes"`
}

func (c *Catalogue) getFile(ctx context.Context, caller op.Caller, in ID) (Whole, error) {
	e, err := c.Find(ctx, caller.ID, in.Exercise)
	if err != nil {
		return Whole{}, err
	}
	return Whole{e.listed(caller.ID), e.Version, e.Source, e.Evaluation.Text, e.Preload, e.Files, e.Probes()}, nil
}

type proof struct {
	ID
	Version string              `json:"version" doc:"From get_exercise_file."`
	Cases   [][]string          `json:"cases" doc:"For each test, what input() returns."`
	Results [][]exercise.Result `json:"results" doc:"For each probe, a result for each case."`
}

func (c *Catalogue) prove(ctx context.Context, caller op.Caller, in proof) (Listed, error) {
	e, err := c.Find(ctx, caller.ID, in.Exercise)
	if err != nil {
		return Listed{}, err
	}
	if e.Version != in.Version {
		return Listed{}, op.Errorf(op.Conflict, "The exercise has changed since it was opened. Open it again.")
	}
	listed := e.listed(caller.ID)
	tests, faults := e.Prove(in.Cases, in.Results)
	if len(faults) == 0 && e.Frozen() && !e.Agrees(tests) {
		faults = exercise.Faults{{Line: e.OutputsLine(), Message: "Here the suggested answer does not print the outputs that are stored."}}
	}
	if listed.Faults = faults; len(faults) > 0 || e.Frozen() {
		return listed, nil
	}
	if _, err := e.Freeze(tests); err != nil {
		return Listed{}, op.Errorf(op.Invalid, "Those outputs cannot be stored.\n%v", err)
	}
	stored, err := json.Marshal(tests)
	if err == nil {
		_, err = c.o.DB.Exec(ctx, `INSERT INTO exercise_outputs (basis, tests) VALUES ($1, $2) ON CONFLICT DO NOTHING`, e.Basis(), string(stored))
	}
	listed.Ready = true
	return listed, err
}
