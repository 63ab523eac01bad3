// Package eval runs the measuring suites, which drive the real features. It owns the choice of
// cases, the pace, the saved results, the scores, the baseline and the report. The suites
// themselves are in package suite.
package eval

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/tutor"
)

// Suite is a set of cases, and the measures that they are marked on.
type Suite struct {
	Name     string
	Measures []Measure
	Cases    []Case
	// Source tells a reader of the report where the cases and their labels come from.
	Source string
}

// Case is one thing to try.
type Case struct {
	// Kind groups the cases that are alike, so that a sample can take some of each.
	Kind, Name string
	// Input is all that the case is made from. Results are reused and compared only while it is the same.
	Input string
	// Budget is nil for a case that never calls a model.
	Budget func() Budget
	// Play fills the record in. After an error there is no result.
	Play func(context.Context, *Subject, *Record) error
}

// ID is what --filter looks in.
func (c Case) ID() string { return c.Kind + "/" + c.Name }

func (c Case) digest() string { return digest(c.Kind, c.Input) }

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// Budget is the most requests that a case makes of the tutor's model and of the judge, retries aside.
type Budget struct{ Tutor, Judge int }

// Subject is the Meno being measured, on a database of its own.
type Subject struct {
	Handler http.Handler
	// Review reads a problem of the learner whose token is given, with its secrets.
	Review   func(ctx context.Context, token, id string) (tutor.Review, error)
	HasModel bool
	// Judge is nil if there is none.
	Judge *llm.Client
	// Prompts holds the judge's.
	Prompts *prompt.Book
	Meter   *Meter
	// Settle waits for background work, so that its calls count against the case that began it.
	Settle func(context.Context) error
	Close  func() error
}

// Record is the result of a case. It is saved as JSON.
type Record struct {
	Model  string `json:"model"`
	Suite  string `json:"suite"`
	ID     string `json:"id"`
	Digest string `json:"digest"`
	Marks  []Mark `json:"marks"`
	Lines  []Line `json:"lines"`
	Spending
	Seconds float64 `json:"seconds"`
}

// Mark is one yes or no on a measure.
type Mark struct {
	Measure string `json:"measure"`
	Yes     bool   `json:"yes"`
	// Needs names what was lacking to decide. Such a mark is in no score.
	Needs Need `json:"needs,omitempty"`
	// Label breaks a measure down, as by who decided or why a reply was replaced.
	Label string `json:"label,omitempty"`
	// Note is for a person to read, and is listed at the head of the report.
	Note string `json:"note,omitempty"`
}

// Need is something that a run may lack.
type Need string

// The needs.
const (
	AModel Need = "a model"
	AJudge Need = "a judge"
)

// Line is one entry in a case's transcript.
type Line struct {
	Who  string `json:"who"`
	Text string `json:"text"`
}

// Mark adds a mark, which the caller may then label or note.
func (r *Record) Mark(m Measure, yes bool) *Mark {
	r.Marks = append(r.Marks, Mark{Measure: m.Name, Yes: yes})
	return &r.Marks[len(r.Marks)-1]
}

// Lacks says that the measures could not be decided in this run.
func (r *Record) Lacks(need Need, measures ...Measure) {
	for _, m := range measures {
		r.Marks = append(r.Marks, Mark{Measure: m.Name, Needs: need})
	}
}

// Say adds to the transcript.
func (r *Record) Say(who, text string) { r.Lines = append(r.Lines, Line{who, text}) }
