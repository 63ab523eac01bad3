package main

import (
	"encoding/json"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
)

const (
	guestRoute  = "POST /api/v1/auth/guest"
	statusRoute = "GET /api/v1/status"
)

func TestANewInstall(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		guest := m.guest(t)
		cookie, _, _ := strings.Cut(m.nobody.Do(t, guestRoute, "", nil).Header.Get("Set-Cookie"), ";")
		optest.Run(t, []optest.Scenario{
			{Name: "nobody", As: m.nobody, Route: statusRoute, Status: 200, Want: texts{`"signed_in":false`, `"model":false`, `"message_chars":8000`}},
			{Name: "a token", As: guest, Route: statusRoute, Status: 200, Want: texts{`"signed_in":true`}, Absent: texts{guest.Token}},
			{Name: "a cookie", As: m.nobody, Route: statusRoute, Header: header{"Cookie": cookie}, Status: 200, Want: texts{`"signed_in":true`}},
			{Name: "the app", As: m.nobody, Route: "GET /any/page", Status: 200, Want: texts{`id="root"`}},
			{Name: "docs", As: m.nobody, Route: "GET /docs", Status: 200, Want: texts{"/api/v1/auth/guest"}},
			{Name: "health", As: m.nobody, Route: "GET /healthz", Status: 200},
			{Name: "metrics", As: m.nobody, Route: "GET /metrics", Status: 200, Want: texts{`operation="create_guest"`}, Absent: texts{guest.Token}},
		})
		log := m.stop()
		for line := range strings.Lines(log) {
			if !json.Valid([]byte(line)) || strings.Contains(line, guest.Token) {
				t.Errorf("logged %s", line)
			}
		}
		if !strings.Contains(log, "get_status") {
			t.Errorf("the log lacks a call: %s", log)
		}
	}, "MENO_LOG_LEVEL=debug")
}

func TestAGuestSurvivesARestart(t *testing.T) {
	model := llmtest.Start(t, llmtest.Always(llmtest.Say("Hello")))
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		first := startMeno(t, place)
		guest := first.guest(t)
		first.stop()
		guest.URL = startMeno(t, place, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", "MENO_MODEL_KEY=hunter2").nobody.URL
		optest.Run(t, []optest.Scenario{
			{Name: "status", As: guest, Route: statusRoute, Status: 200, Want: texts{`"signed_in":true`, `"model":true`}, Absent: texts{"hunter2", model.URL}},
		})
	})
}

func TestGuestsFromOneAddress(t *testing.T) {
	t.Run("a class gets in", func(t *testing.T) {
		eachMeno(t, func(t *testing.T, m instance) {
			for range 40 {
				m.guest(t)
			}
		})
	})
	for limits, status := range map[string]int{"on": 429, "off": 200} {
		t.Run("past the limit with limits "+limits, func(t *testing.T) {
			eachMeno(t, func(t *testing.T, m instance) {
				m.guest(t)
				optest.Run(t, []optest.Scenario{
					{Name: "claiming another address", As: m.nobody, Route: guestRoute, Header: header{"X-Forwarded-For": "192.0.2.1"}, Status: status},
				})
			}, "MENO_LIMIT_GUESTS=1", "MENO_LIMITS="+limits)
		})
	}
}

func TestBehindAProxy(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		target, _ := url.Parse(m.nobody.URL)
		proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = "meno.test"
		}})
		t.Cleanup(proxy.Close)
		m.nobody.URL = proxy.URL
		optest.Run(t, []optest.Scenario{
			{Name: "sign in", As: m.nobody, Route: guestRoute, Header: header{"Origin": "https://meno.test"}, Status: 200, WantHeader: header{"Set-Cookie": "Secure"}},
			{Name: "metrics", As: m.nobody, Route: "GET /metrics", Status: 401, Absent: texts{"go_goroutines"}},
		})
		result, err := m.guest(t).MCP(t).CallTool(t.Context(), &mcp.CallToolParams{Name: "get_status"})
		if err != nil || result.StructuredContent.(map[string]any)["signed_in"] != true {
			t.Errorf("over MCP: %+v, %v", result, err)
		}
	}, "MENO_PUBLIC_URL=https://meno.test")
}
