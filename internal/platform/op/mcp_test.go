package op_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/op/optest"
)

func callTool(t *testing.T, as optest.Client, name, arguments string) (text string, failed bool) {
	t.Helper()
	result, err := as.MCP(t).CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestToolsFollowTheSameRules(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		id := optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, nil)).ID
		for _, step := range []struct {
			as                    optest.Client
			tool, arguments, want string
			fails                 bool
		}{
			{n.ada, "list_notes", `{"limit":1}`, id, false},
			{n.bob, "list_notes", `{}`, `{"notes":[]}`, false},
			{n.ada, "add_note", `{"text":"two"}`, `"text":"two"`, false},
			{n.ada, "add_note", `{"text":"a\u0000"}`, "not text", true},
			{n.ada, "add_note", `{"text":"` + strings.Repeat("x", 21) + `"}`, "the limit is 20", true},
			{n.ada, "tidy", `{}`, "not allowed", true},
			{n.bob, "delete_note", `{"id":"` + id + `"}`, "no such note", true},
			{n.ada, "delete_note", `{}`, "needs a value for “id”", true},
			{n.ada, "delete_note", `{"id":"` + id + `"}`, "Done.", false},
		} {
			if text, failed := callTool(t, step.as, step.tool, step.arguments); failed != step.fails || !strings.Contains(text, step.want) {
				t.Errorf("%s %s: got %q, failed %v", step.tool, step.arguments, text, failed)
			}
		}
	})
}

func TestToolsDescribeThemselves(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		session := n.ada.MCP(t)
		list, err := session.ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, tool := range list.Tools {
			names = append(names, tool.Name)
			if hints := tool.Annotations; hints.ReadOnlyHint != (tool.Name == "list_notes") || *hints.DestructiveHint != (tool.Name == "delete_note") {
				t.Errorf("%s has hints %+v", tool.Name, hints)
			}
		}
		if want := (texts{"add_note", "delete_note", "list_notes"}); !slices.Equal(names, want) {
			t.Fatalf("tools = %v, want %v", names, want)
		}

		n.ada.Do(t, addRoute, hello, nil)
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "list_notes"})
		if err != nil {
			t.Fatal(err)
		}
		output := resolve(t, list.Tools[2].OutputSchema)
		if err := output.Validate(result.StructuredContent); err != nil {
			t.Errorf("the result does not fit its schema: %v", err)
		}
		if output.Validate(map[string]any{"notes": []any{map[string]any{"text": "no id", "tags": []any{}}}}) == nil {
			t.Error("the output schema does not require an embedded field")
		}
		if resolve(t, list.Tools[1].InputSchema).Validate(map[string]any{}) == nil {
			t.Error("the input schema does not require a path field")
		}
	})
}

func resolve(t *testing.T, sent any) *jsonschema.Resolved {
	t.Helper()
	var schema jsonschema.Schema
	data, err := json.Marshal(sent)
	if err != nil || json.Unmarshal(data, &schema) != nil {
		t.Fatalf("not a schema: %s", data)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestMCPOnTheWire(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"old","version":"1"}}}`
		wire := header{"Content-Type": "application/json", "Accept": "application/json, text/event-stream", "Cookie": "meno_session=token-ada"}
		optest.Run(t, []optest.Scenario{
			{Name: "an older client", As: n.ada, Route: "POST /mcp", Body: initialize, Header: wire, Status: 200,
				Want: texts{"2025-03-26", `"tools"`}, WantHeader: header{"Mcp-Session-Id": ""}},
			{Name: "its call", As: n.ada, Route: "POST /mcp", Body: `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"list_notes"}}`, Header: wire,
				Status: 200, Want: texts{`"structuredContent":{"notes":[]}`}},
			{Name: "a cookie is not enough", As: n.nobody, Route: "POST /mcp", Body: initialize, Header: wire, Status: 401, WantHeader: header{"WWW-Authenticate": "Bearer"}},
			{Name: "nor is a token in the address", As: n.nobody, Route: "POST /mcp?access_token=token-ada", Body: initialize, Header: wire, Status: 401},
		})
	})
}
