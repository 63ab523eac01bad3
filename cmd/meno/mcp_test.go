package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/account"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

// grant makes an access token. The person's id is the token's.
func grant(t *testing.T, as optest.Client, scopes ...string) person {
	t.Helper()
	made := ask[account.NewAccessToken](t, as, "POST /api/v1/me/tokens", fields{"name": "Assistant", "scopes": scopes})
	return person{optest.Client{URL: as.URL, Token: made.Token}, made.ID}
}

var overMCP = header{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}

func rpc(method string, params fields) string {
	return body(fields{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

func toolNames(t *testing.T, as optest.Client, query string) (names texts) {
	t.Helper()
	for _, tool := range optest.Decode[struct{ Result mcp.ListToolsResult }](t, as.Do(t, "POST /mcp"+query, rpc("tools/list", fields{}), overMCP)).Result.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestEveryOperationIsAToolOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	described, err := describedApp()
	if err != nil {
		t.Fatal(err)
	}
	s := schoolOnSQLite(t)
	offered := map[string]*mcp.Tool{}
	for _, as := range []person{s.learner, s.person(t, "Owner", account.Owner)} {
		for tool, err := range as.MCP(t).Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			offered[tool.Name] = tool
		}
	}
	routes := ask[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](t, s.nobody, "GET /openapi.json", nil).Paths
	for path, methods := range routes {
		for method, route := range methods {
			specs := described.api.Specs()
			spec, tool := specs[slices.IndexFunc(specs, func(spec op.Spec) bool { return spec.Name == route.OperationID })], offered[route.OperationID]
			switch {
			case tool == nil && len(strings.Fields(spec.NoTool)) < 4:
				t.Errorf("%s %s is on REST and not on MCP, with no reason", method, path)
			case tool == nil:
			case spec.Toolset == "" && spec.Name != "get_status" && spec.Name != "get_profile":
				t.Errorf("%s is in no toolset", spec.Name)
			case tool.InputSchema == nil || tool.OutputSchema == nil || tool.Annotations.DestructiveHint == nil || tool.Annotations.ReadOnlyHint != spec.ReadOnly:
				t.Errorf("%s is not fully described: %+v", spec.Name, tool)
			}
		}
	}
	if len(offered) < 150 {
		t.Errorf("only %d tools were offered", len(offered))
	}
}

func schoolOnSQLite(t *testing.T, settings ...string) school {
	t.Helper()
	place := dbtest.Place{Folder: t.TempDir()}
	return newSchool(t, startMeno(t, place, settings...), place.Open(t))
}

func TestACallerListsOnlyWhatItMayCall(t *testing.T) {
	t.Parallel()
	s := schoolOnSQLite(t)
	for _, c := range []struct {
		as                  optest.Client
		query, has, without string
	}{
		{s.learner.Client, "", "take_turn tell_peer list_my_work get_status", "get_board upload_exercise sign_in"},
		{s.teacher.Client, "", "take_turn get_board upload_exercise", "connect_model make_cards"},
		{s.teacher.Client, "?toolsets=class,memory", "get_board get_today get_profile", "take_turn upload_exercise"},
		{grant(t, s.learner.Client, "solve", "class").Client, "", "take_turn list_my_work get_status", "get_today get_board"},
		{grant(t, s.learner.Client, "solve:read").Client, "?toolsets=solve,study", "get_problem", "take_turn list_documents"},
	} {
		names := toolNames(t, c.as, c.query)
		for name := range strings.FieldsSeq(c.has + " " + c.without) {
			if slices.Contains(names, name) != strings.Contains(c.has, name) {
				t.Errorf("%q with %q: %s is wrongly listed or left out", c.has, c.query, name)
			}
		}
	}
	if r := s.learner.Do(t, "POST /mcp?toolsets=cook", rpc("tools/list", fields{}), overMCP); r.Status != 400 || !strings.Contains(r.Body, "solve study") {
		t.Errorf("an unknown toolset got %d %s", r.Status, r.Body)
	}
}

func TestAnAccessTokenIsHeldToItsScopesAtEveryDoor(t *testing.T) {
	t.Parallel()
	described, _ := describedApp()
	eachSchool(t, func(t *testing.T, s school) {
		owner := s.person(t, "Owner", account.Owner)
		widest := grant(t, owner.Client, op.AllScopes()...)
		for _, spec := range described.api.Specs() {
			if spec.NoTool == "" {
				continue
			}
			if r := callREST(t, widest.Client, spec, fields{"id": "x", "learner": "x", "teacher": "x", "provider": "x", "name": "x"}); r.Status != 403 {
				t.Errorf("an access token got %d from %s", r.Status, spec.Name)
			}
		}

		solver := grant(t, s.learner.Client, "solve", "memory:read")
		d := sitDown(t, solver.Client, secretProblem)
		expect(t, s.learner.Client, "GET "+d.path, nil, 200)
		expect(t, solver.Client, "GET /api/v1/today", nil, 200)
		expect(t, solver.Client, "GET /api/v1/documents", nil, 403, "lacks the scope “study”")
		for method, params := range map[string]fields{
			"tools/call": {"name": "erase_conversation_memory"}, "resources/read": {"uri": "doc://algebra"}, "prompts/get": {"name": "teach_learn"},
		} {
			if r := solver.Do(t, "POST /mcp", rpc(method, params), overMCP); r.Status != 403 || !strings.Contains(r.Header.Get("WWW-Authenticate"), `error="insufficient_scope", scope="`) {
				t.Errorf("%s got %d %s, with %v", method, r.Status, r.Body, r.Header)
			}
		}

		listed := expect(t, s.learner.Client, "GET /api/v1/me/tokens", nil, 200, `"scopes":["solve","memory:read"]`, "used_at").Body
		if strings.Contains(listed, solver.Token) || strings.Contains(expect(t, s.learner.Client, "GET /api/v1/me/devices", nil, 200).Body, solver.id) {
			t.Error("the secret is listed, or the token is among the devices")
		}
		expect(t, s.learner.Client, "DELETE /api/v1/me/tokens/"+solver.id, nil, 204)
		if r := solver.Do(t, "POST /mcp", rpc("ping", nil), overMCP); r.Status != 401 || !strings.Contains(r.Header.Get("WWW-Authenticate"), "invalid_token") {
			t.Errorf("a revoked token got %d, with %v", r.Status, r.Header)
		}
		s.exec(t, `UPDATE tokens SET expires_at = $1 WHERE way = 'access'`, time.Now().Add(-time.Minute))
		expect(t, widest.Client, "GET /api/v1/me", nil, 401)
		expect(t, s.learner.Client, "POST /api/v1/me/tokens", fields{"name": "A", "scopes": texts{"solve", "admin"}}, 422, "admin")
		expect(t, s.learner.Client, "POST /api/v1/me/tokens", fields{"name": "A", "scopes": texts{}}, 422)
	})
}

func TestAnIssuersAccessTokenReachesOnlyTools(t *testing.T) {
	t.Parallel()
	expect(t, schoolOnSQLite(t).nobody, "GET /.well-known/oauth-protected-resource", nil, 404)
	issuer := startIssuer(t, "")
	const site = "https://meno.example.org"
	eachMeno(t, func(t *testing.T, m instance) {
		if got := m.nobody.Do(t, "POST /mcp", rpc("ping", nil), overMCP).Header.Get("WWW-Authenticate"); !strings.Contains(got, `resource_metadata="`+site+`/.well-known/oauth-protected-resource/mcp"`) {
			t.Errorf("the challenge is %s", got)
		}
		expect(t, m.nobody, "GET /.well-known/oauth-protected-resource/mcp", nil, 200, `"resource":"`+site+`/mcp"`, `"authorization_servers":["`+issuer.URL+`"]`)
		bearing := func(claims fields) optest.Client {
			return optest.Client{URL: m.nobody.URL, Token: issuer.token(claims)}
		}
		d := sitDown(t, bearing(fields{"aud": site + "/mcp", "scope": "openid"}), secretProblem)
		expect(t, bearing(fields{"aud": site + "/mcp", "scope": "openid solve:read"}), "GET "+d.path, nil, 200)
		expect(t, bearing(fields{"aud": site + "/mcp", "scope": texts{"study"}}), "GET "+d.path, nil, 403)
		expect(t, bearing(fields{"aud": site + "/mcp"}), "DELETE /api/v1/me", nil, 403)
		expect(t, bearing(fields{}), "GET "+d.path, nil, 401) // an ID token, which is for signing in
	}, "MENO_PUBLIC_URL="+site, "MENO_OIDC_ISSUER="+issuer.URL, "MENO_OIDC_CLIENT_ID=meno")
}

func TestMCPChecksOriginAndSaysWhatToDoNext(t *testing.T) {
	t.Parallel()
	s := schoolOnSQLite(t)
	call := rpc("tools/call", fields{"name": "get_problem", "arguments": fields{"id": "none"}})
	optest.Run(t, []optest.Scenario{
		{Name: "another site", As: s.learner.Client, Route: "POST /mcp", Body: call, Header: header{"Origin": "https://elsewhere.example"}, Status: 403},
		{Name: "an unknown id", As: s.learner.Client, Route: "POST /mcp", Body: call, Header: overMCP, Status: 200, Want: texts{`"isError":true`, "Next: do not guess ids"}},
	})
}

func TestResourcesAreTheCallersOwn(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		problem, document := "problem://"+sitDown(t, s.learner.Client, secretProblem).id(), "doc://"+shelve(t, s.learner.Client, "sky.md", skyNotes).ID
		session := "session://" + takeLesson(t, s.learner.Client, fields{"topic": "Adding"}).ID
		own, other := s.learner.MCP(t), s.neighbour.MCP(t)
		listed, err := own.ListResources(t.Context(), nil)
		if err != nil || listed.CacheScope != "private" {
			t.Fatalf("%+v, %v", listed, err)
		}
		for uri, want := range map[string]string{problem: `"status":"open"`, document: "comet", session: "Add", "meno://problems": "2954", "meno://memory/today": "cards_due"} {
			read, err := own.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
			if err != nil || !strings.Contains(read.Contents[0].Text, want) || !slices.ContainsFunc(listed.Resources, func(r *mcp.Resource) bool { return r.URI == uri }) {
				t.Errorf("%s is not listed, or lacks %q: %v", uri, want, err)
			}
			if _, err := other.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}); (err == nil) != strings.HasPrefix(uri, "meno:") {
				t.Errorf("another learner reading %s got the error %v", uri, err)
			}
		}
		completed, err := own.Complete(t.Context(), &mcp.CompleteParams{Ref: &mcp.CompleteReference{Type: "ref/resource", URI: "session://{session_id}"}, Argument: mcp.CompleteParamsArgument{Name: "session_id"}})
		if err != nil || "session://"+strings.Join(completed.Completion.Values, " ") != session {
			t.Errorf("completed as %+v, %v", completed, err)
		}
	})
}

// overStdio runs `meno mcp` inside the test, and connects a client of the current revision to it.
func overStdio(t *testing.T, flags string, settings ...string) (session *mcp.ClientSession, end func()) {
	t.Helper()
	commandIn, clientOut := io.Pipe()
	clientIn, commandOut := io.Pipe()
	exited := make(chan string, 1)
	go func() {
		var log strings.Builder
		status := run(t.Context(), strings.Fields("mcp "+flags), console{in: commandIn, out: commandOut, err: &log, environ: settings})
		_, _ = commandIn.Close(), commandOut.Close()
		exited <- fmt.Sprint(status, " ", &log)
	}()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err, <-exited)
	}
	return session, func() {
		if _ = session.Close(); !strings.HasPrefix(<-exited, "0 ") {
			t.Error("meno mcp did not end well")
		}
	}
}

func TestMCPOverStdio(t *testing.T) {
	t.Parallel()
	call := func(t *testing.T, flags string, settings texts, tool string, arguments fields) string {
		t.Helper()
		session, end := overStdio(t, flags, settings...)
		defer end()
		if revision := session.InitializeResult().ProtocolVersion; revision != "2026-07-28" {
			t.Errorf("the revision is %s", revision)
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		text, _ := json.Marshal(result)
		return fmt.Sprint(string(text), err)
	}
	eachSchool(t, func(t *testing.T, s school) {
		token := "MENO_TOKEN=" + grant(t, s.learner.Client, "solve").Token
		call(t, "--url "+s.nobody.URL, texts{token}, "create_problem", fields{"text": secretProblem})
		call(t, "", environ(s.place), "create_problem", fields{"text": "Solve 7x = 77"})
		for _, c := range []struct {
			settings          texts
			tool, has, hasNot string
		}{
			{environ(s.place, token), "list_problems", "2954", "77 "},
			{environ(s.place), "list_problems", "7x = 77", "2954"}, // the same guest as before
			{environ(s.place, token), "get_today", "lacks the scope", "cards_due"},
		} {
			if got := call(t, "", c.settings, c.tool, nil); !strings.Contains(got, c.has) || strings.Contains(got, c.hasNot) {
				t.Errorf("%s gave %s, want %q", c.tool, got, c.has)
			}
		}
		runMeno(t, "mcp --url "+s.nobody.URL, "").want(t, 1, "set MENO_TOKEN")
		runMeno(t, "mcp --url "+s.nobody.URL, "", "MENO_TOKEN=meno_old").want(t, 1, "Send a valid token")
		runMeno(t, "mcp --toolsets memory", rpc("tools/list", fields{})+"\n", environ(s.place)...).want(t, 0, `"name":"get_today"`)
	})
}
