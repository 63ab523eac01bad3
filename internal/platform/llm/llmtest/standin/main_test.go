package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestControlRoute(t *testing.T) {
	handler := newHandler()
	const chat = "POST /v1/chat/completions"
	saying := func(text string) string { return `{"messages": [{"role": "user", "content": "` + text + `"}]}` }
	for i, step := range []struct {
		route, body string
		status      int
		want        string
	}{
		{chat, saying("hello"), http.StatusOK, defaultReply},
		{"PUT /control", `[{"when": "3x", "status": 503, "repeat": true}, {"chunks": ["x is ", "4"]}]`, http.StatusNoContent, ""},
		{chat, saying("2x"), http.StatusOK, `"x is "`},
		{chat, saying("2x"), http.StatusOK, defaultReply},
		{chat, saying("3x"), http.StatusServiceUnavailable, "error"},
		{chat, saying("3x"), http.StatusServiceUnavailable, "error"},
		{"GET /control", "", http.StatusOK, `{"calls":5,"queued":1}`},
		{"PUT /control", `[{"chunk": "typo"}]`, http.StatusBadRequest, "chunk"},
		{"PUT /control", `[]`, http.StatusNoContent, ""},
		{chat, saying("3x"), http.StatusOK, defaultReply},
	} {
		method, path, _ := strings.Cut(step.route, " ")
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(step.body)))
		if response.Code != step.status || !strings.Contains(response.Body.String(), step.want) {
			t.Fatalf("step %d: got %d %s", i+1, response.Code, response.Body)
		}
	}
}
