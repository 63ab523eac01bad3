package op_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

const (
	uploadRoute = "POST /api/scans"
	maxScan     = 1_500_000 // more than a body without files may hold
)

type upload struct {
	File    op.File `json:"file" doc:"The front."`
	Back    op.File `json:"back,omitzero"`
	Caption string  `json:"caption,omitempty" limit:"message"`
	Page    int     `json:"page" default:"1" minimum:"1"`
}

type Scan struct {
	Record
	Name    string `json:"name"`
	Sizes   []int  `json:"sizes"`
	Caption string `json:"caption"`
	Page    int    `json:"page"`
}

type part = optest.Part

// eachScans adds to notes an operation that takes files, and one that gives one.
func eachScans(t *testing.T, test func(t *testing.T, n *notes)) {
	t.Helper()
	eachNotes(t, func(t *testing.T, n *notes) {
		op.Register(n.api, op.Spec{Name: "add_scan", Route: uploadRoute, Summary: "Add", Description: "Adds.", Who: op.SignedIn, MaxFileBytes: maxScan},
			func(ctx context.Context, caller op.Caller, in upload) (Scan, error) {
				scan := Scan{Record{db.NewID()}, in.File.Name, []int{len(in.File.Data), len(in.Back.Data)}, in.Caption, in.Page}
				_, err := n.db.Exec(ctx, `INSERT INTO notes VALUES ($1, $2, $3)`, scan.ID, caller.ID, scan.Name)
				return scan, err
			})
		op.Register(n.api, op.Spec{Name: "get_scan", Route: "GET /api/scans/{id}", Summary: "Get", Description: "Gets.", Who: op.SignedIn},
			func(_ context.Context, caller op.Caller, in noteID) (op.Download, error) {
				if in.ID != caller.ID {
					return op.Download{}, op.Errorf(op.NotFound, "There is no such scan.")
				}
				return op.Download{MediaType: "image/png", Data: []byte("\x89PNG\x00")}, nil
			})
		test(t, n)
	})
}

func inBase64(size int) string {
	return `{"file":{"name":"a.png","base64":"` + base64.StdEncoding.EncodeToString(make([]byte, size)) + `"}}`
}

func TestFilesArriveAsAFormOrAsJSON(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		form := func(name string, status int, want string, parts ...part) optest.Scenario {
			body, header := optest.Form(parts...)
			return optest.Scenario{Name: name, As: n.ada, Route: uploadRoute, Body: body, Header: header, Status: status, Want: texts{want}}
		}
		text := func(name string, status int, want, body string) optest.Scenario {
			return optest.Scenario{Name: name, As: n.ada, Route: uploadRoute, Body: body, Status: status, Want: texts{want}}
		}
		file := func(size int) part {
			return part{Name: "file", FileName: "a.png", Content: strings.Repeat("\x00", size)}
		}
		cutShort := form("cut short", 400, "did not arrive whole", file(500))
		cutShort.Body = cutShort.Body[:400]
		optest.Run(t, []optest.Scenario{
			form("fields", 200, `"name":"a.png","sizes":[3,0],"caption":"1\n2","page":7`,
				part{Name: "caption", Content: "1\r\n2"}, file(3), part{Name: "page", Content: "7"}, part{Name: "new", Content: "x"}),
			form("two files", 200, `"sizes":[3,2]`, file(3), part{Name: "back", FileName: "b", Content: "bb"}),
			form("no second file chosen", 200, `"sizes":[3,0]`, file(3), part{Name: "back"}),
			form("a path for a name", 200, `"name":"gnp.exe"`, part{Name: "file", FileName: "C:\\me\\\u202egnp.exe", Content: "x"}),
			form("at the limit", 200, `"sizes":[1500000,0]`, file(maxScan)),
			form("over the limit", 413, "The limit is 1.5 MB", file(maxScan+1)),
			form("no file", 422, "needs a file as “file”", part{Name: "photo", FileName: "a", Content: "x"}),
			form("empty", 422, "That file is empty", file(0)),
			form("twice", 422, "more than once", file(1), file(1)),
			form("a bad field", 422, "“page” must be at least 1", file(1), part{Name: "page", Content: "0"}),
			form("a NUL in a field", 422, "not text", file(1), part{Name: "caption", Content: "a\x00"}),
			cutShort,
			text("base64 over the limit", 413, "The limit is 1.5 MB", inBase64(maxScan+1)),
			text("base64", 200, `"name":"a.png","sizes":[4,0],"caption":"","page":1`, inBase64(4)),
			text("as text", 200, `"name":"a.md","sizes":[5,0]`, `{"file":{"name":"a.md","text":"café"}}`),
			text("text over the limit", 413, "The limit is 1.5 MB", `{"file":{"text":"`+strings.Repeat("a", maxScan+1)+`"}}`),
			text("text and base64", 422, "not as both", `{"file":{"text":"a","base64":"AAAA"}}`),
			text("neither", 422, "empty", `{"file":{"name":"a.md"}}`),
			text("a data URL", 422, "is not base64", `{"file":{"base64":"data:image/png;base64,AAAA"}}`),
			text("text for a file", 422, "must be a file", `{"file":"a.png"}`),
			text("the bare file", 400, "multipart/form-data", "\x89PNG"),
		})
		for size, want := range map[int]string{maxScan: `"sizes":[1500000,0]`, 0: "That file is empty"} {
			if got, _ := callTool(t, n.ada, "add_scan", inBase64(size)); !strings.Contains(got, want) {
				t.Errorf("%d bytes over MCP: got %q, want %q", size, got, want)
			}
		}
		if got, _ := callTool(t, n.ada, "list_notes", inBase64(maxScan*2/3)); !strings.Contains(got, "too much to send") {
			t.Errorf("a tool that takes no file got as much room: %q", got)
		}
	})
}

// endless is a file with no end, which counts what is read of it.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	clear(p)
	e.read += len(p)
	return len(p), nil
}

const formStart = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\n"

func TestARefusedUploadIsNotReadOn(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		for _, c := range []struct {
			name, path, token string
			length            int64
			status, mostRead  int
		}{
			{"a stranger's", "/api/scans", "", -1, 401, 0},
			{"one that says it is too long", "/api/scans", "token-ada", 1 << 30, 413, 0},
			{"one that does not say", "/api/scans", "token-ada", -1, 413, maxScan + 8192},
			{"a stranger's over MCP", "/mcp", "", -1, 401, 0},
			{"too long for any tool", "/mcp", "token-ada", 1 << 30, 413, 0},
		} {
			file, response := &endless{}, httptest.NewRecorder()
			request := httptest.NewRequest(http.MethodPost, c.path, io.MultiReader(strings.NewReader(formStart), file))
			request.ContentLength = c.length
			request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
			request.Header.Set("Authorization", "Bearer "+c.token)
			n.api.ServeHTTP(response, request)
			if response.Code != c.status || file.read > c.mostRead || c.status == 413 && !strings.Contains(response.Body.String(), "1.5 MB") {
				t.Errorf("%s: %d after %d bytes: %s", c.name, response.Code, file.read, response.Body)
			}
		}
	})
}

func TestASlowUploadOutlastsTheServersTimeOut(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		server := httptest.NewUnstartedServer(n.api)
		server.Config.ReadTimeout, server.Config.ReadHeaderTimeout = 200*time.Millisecond, time.Minute
		server.Start()
		defer server.Close()
		body, send := io.Pipe()
		go func() {
			_, _ = io.WriteString(send, formStart)
			time.Sleep(2 * server.Config.ReadTimeout)
			_, _ = io.WriteString(send, "late\r\n--b--\r\n")
			_ = send.Close()
		}()
		request, _ := http.NewRequest(http.MethodPost, server.URL+"/api/scans", body)
		request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		response, err := n.ada.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Errorf("status %d", response.StatusCode)
		}
	})
}

func TestTheSameFileIsTheSameRequest(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		send := func(content string) optest.Response {
			body, header := optest.Form(part{Name: "file", FileName: "a.png", Content: content})
			header["Idempotency-Key"] = "k"
			return n.ada.Do(t, uploadRoute, body, header)
		}
		if first, again := send("one"), send("one"); first.Status != 200 || again.Body != first.Body {
			t.Errorf("got %s, then %s", first.Body, again.Body)
		}
		if other := send("two"); !strings.Contains(other.Body, "used for a different request") {
			t.Errorf("another file got %s", other.Body)
		}
		n.wantRows(t, "notes", 1)
	})
}

func TestDownload(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		const route = "GET /api/scans/ada"
		kept := header{"If-None-Match": n.ada.Do(t, route, "", nil).Header.Get("ETag")}
		optest.Run(t, []optest.Scenario{
			{Name: "own", As: n.ada, Route: route, Status: 200, Want: texts{"\x89PNG\x00"}, WantHeader: header{
				"Content-Type": "image/png", "Cache-Control": "private, no-cache", "X-Content-Type-Options": "nosniff", "Content-Security-Policy": "sandbox"}},
			{Name: "kept", As: n.ada, Route: route, Header: kept, Status: 304},
			{Name: "kept by the last learner", As: n.bob, Route: route, Header: kept, Status: 404},
		})
		result, err := n.ada.MCP(t).CallTool(t.Context(), &mcp.CallToolParams{Name: "get_scan", Arguments: map[string]string{"id": "ada"}})
		if err != nil {
			t.Fatal(err)
		}
		if image, ok := result.Content[0].(*mcp.ImageContent); !ok || image.MIMEType != "image/png" || string(image.Data) != "\x89PNG\x00" {
			t.Errorf("over MCP: %+v", result.Content[0])
		}
	})
}

func TestFilesAreDescribed(t *testing.T) {
	eachScans(t, func(t *testing.T, n *notes) {
		var document bytes.Buffer
		if err := json.Compact(&document, []byte(n.nobody.Do(t, "GET /openapi.json", "", nil).Body)); err != nil {
			t.Fatal(err)
		}
		for _, piece := range []string{
			`"multipart/form-data"`, `"description":"The front.","format":"binary"`, `"required":["file"]`, `"In place of base64`, `"*/*"`,
		} {
			if !strings.Contains(document.String(), piece) {
				t.Errorf("OpenAPI lacks %s", piece)
			}
		}
		optest.Run(t, []optest.Scenario{{Name: "docs", As: n.nobody, Route: "GET /docs", Status: 200,
			Want: texts{"multipart/form-data", "up to 1.5 MB", `id="type-File"`, "200 with the file itself"}}})
	})
}
