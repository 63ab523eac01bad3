package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestEveryListedDocumentCanBeRead(t *testing.T) {
	t.Parallel()
	s := schoolOnSQLite(t)
	scan, failed := shelve(t, s.learner.Client, "page.png", snapshot()).ID, shelve(t, s.learner.Client, "sky.md", skyNotes).ID
	s.exec(t, `UPDATE documents SET status = 'failed' WHERE id = $1`, failed)
	session := s.learner.MCP(t)
	listed, err := session.ListResources(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]bool{scan: true, failed: false} {
		if slices.ContainsFunc(listed.Resources, func(r *mcp.Resource) bool { return r.URI == "doc://"+id }) != want {
			t.Errorf("%s should be listed: %t", id, want)
		}
	}
	read, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "doc://" + scan})
	if err != nil || !strings.Contains(read.Contents[0].Text, `"text":"","note":"There is no text here.`) {
		t.Errorf("reading the scan gave %+v, %v", read, err)
	}
}
