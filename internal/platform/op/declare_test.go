package op_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

func declare[In, Out any](change func(*op.Spec)) (complaint string) {
	defer func() { complaint = fmt.Sprint(recover()) }()
	spec := op.Spec{Name: "do_it", Route: "POST /api/it", Summary: "Do it", Description: "Does it.", Who: op.Anyone}
	change(&spec)
	op.Register(op.New(op.Options{}), spec, func(context.Context, op.Caller, In) (out Out, _ error) { return out, nil })
	return ""
}

func TestAFaultyDeclarationIsRefused(t *testing.T) {
	type untagged struct{ Text string }
	type hidden struct{ noteID }
	type files struct {
		File *op.File `json:"file"`
	}
	type tagged struct {
		File op.File  `json:"file"`
		Tags []string `json:"tags"`
	}
	same := func(*op.Spec) {}
	for want, got := range map[string]string{
		"<nil>":                  declare[op.None, Note](same),
		"say who may call it":    declare[op.None, Note](func(s *op.Spec) { s.Who = nil }),
		"snake_case":             declare[op.None, Note](func(s *op.Spec) { s.Name = "doIt" }),
		"a description":          declare[op.None, Note](func(s *op.Spec) { s.Description = "" }),
		"a method and a path":    declare[op.None, Note](func(s *op.Spec) { s.Route = "/api/it" }),
		"has no path field":      declare[op.None, Note](func(s *op.Spec) { s.Route += "/{id}" }),
		"is sent for it":         declare[op.None, Note](func(s *op.Spec) { s.Events = map[string]any{"result": Note{}} }),
		"a GET has no body":      declare[newNote, Note](func(s *op.Spec) { s.Route = "GET /api/it" }),
		"needs MaxFileBytes":     declare[upload, Note](same),
		"must be an op.File":     declare[files, Note](same),
		"a form cannot carry":    declare[tagged, Note](func(s *op.Spec) { s.MaxFileBytes = 1 }),
		"must be a plain GET":    declare[op.None, op.Download](same),
		"has no {id}":            declare[noteID, Note](same),
		"json, path or query":    declare[untagged, Note](same),
		"must be a struct":       declare[op.None, []Note](same),
		"which must be exported": declare[op.None, hidden](same),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOpenAPI(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		var document bytes.Buffer
		if err := json.Compact(&document, []byte(n.nobody.Do(t, "GET /openapi.json", "", nil).Body)); err != nil {
			t.Fatal(err)
		}
		for piece, want := range map[string]int{
			`"required":["text","tags","id"]`: 1, // flattened
			`"Record":`:                       1,
			`"Saved":`:                        1, // an event's payload
			`"text/event-stream"`:             1,
			`"Idempotency-Key"`:               3,
			`"security"`:                      4,
			`"application/problem+json"`:      5,
			`"null"`:                          0,
			`"additionalProperties"`:          0,
		} {
			if got := strings.Count(document.String(), piece); got != want {
				t.Errorf("%s appears %d times, want %d", piece, got, want)
			}
		}
	})
}

func TestDocs(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		optest.Run(t, []optest.Scenario{
			{Name: "page", As: n.nobody, Route: "GET /docs", Status: 200,
				Want:   texts{"About add_note", "/api/notes/{id}", "10 notes a minute", "Not an MCP tool: it comes first", `id="type-Saved"`, "What &lt;it&gt; says."},
				Absent: texts{"<script", "<style", "https://"}},
			{Name: "style", As: n.nobody, Route: "GET /docs/style.css", Status: 200, WantHeader: header{"Content-Type": "text/css"}},
		})
	})
}
