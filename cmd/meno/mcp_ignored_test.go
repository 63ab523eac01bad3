package main

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAModelIsToldOfAnArgumentThatWasIgnored(t *testing.T) {
	t.Parallel()
	a := beginSession(t, schoolOnSQLite(t).learner.Client, fields{"topic": "Comets"})
	misnamed := fields{"question": "What is a comet made of?", "answer": "Ice", "options": texts{"Iron"}}
	for _, c := range []struct {
		tool  string
		args  fields
		texts int
		last  string
	}{
		{"create_session", fields{"topic": "Comets", "document": nil}, 1, ""},
		{
			"create_session", fields{"topic": "Comets", "document": "algebra"}, 2,
			"Note: “document” in the arguments was ignored. The names that count there are: [age, doc_id, mode, section, topic].",
		},
		{"get_document", fields{"doc_id": "algebra"}, 3, "Note: “doc_id” in the arguments was ignored. The names that count there are: [id]."},
		{
			"store_quiz", fields{"session_id": a.session, "questions": []fields{aSum, misnamed}}, 2,
			"Note: “options” in questions[1] was ignored. The names that count there are: [answer, difficulty, question, topic, why, wrong_options].",
		},
	} {
		result, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: c.args})
		if err != nil {
			t.Fatal(err)
		}
		if last := result.Content[len(result.Content)-1].(*mcp.TextContent).Text; len(result.Content) != c.texts || c.last != "" && last != c.last {
			t.Errorf("%s with %v gave %d texts, ending in %q", c.tool, c.args, len(result.Content), last)
		}
	}
}
