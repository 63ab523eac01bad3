package main

import (
	"strings"
	"testing"
)

func TestAClientIsNotToldTheEmailAddress(t *testing.T) {
	t.Parallel()
	s := schoolOnSQLite(t)
	const address = "ada@example.org"
	s.exec(t, `UPDATE accounts SET email = $2 WHERE id = $1`, s.learner.id, address)
	token := grant(t, s.learner.Client, "solve:read").Client
	for tool, route := range map[string]string{"get_profile": "GET /api/v1/me", "get_status": "GET /api/v1/status"} {
		expect(t, s.learner.Client, route, nil, 200, address)
		told, _ := assistant{ClientSession: token.MCP(t)}.try(t, tool, nil)
		for _, got := range (texts{told, expect(t, token, route, nil, 200).Body}) {
			if !strings.Contains(got, `"email":""`) || !strings.Contains(got, `"role":"learner"`) {
				t.Errorf("%s gave %s", tool, got)
			}
		}
	}
}
