//go:build limits

package limits

import (
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/op/optest"
)

type fields = map[string]any

// caller is somebody who uses a server. Where a method gives a refusal, that is empty if the request was accepted.
type caller struct {
	*testing.T
	optest.Client
	header optest.Header
}

func (c caller) do(route string, in any) optest.Response {
	c.Helper()
	body := ""
	if in != nil {
		body = string(must(json.Marshal(in)))
	}
	return c.Do(c.T, strings.Replace(route, " ", " /api/v1", 1), body, c.header)
}

func (c caller) upload(path, name string, file []byte) optest.Response {
	c.Helper()
	body, header := optest.Form(optest.Part{Name: "file", FileName: name, Content: string(file)})
	maps.Copy(header, c.header)
	return c.Do(c.T, "POST /api/v1"+path, body, header)
}

func (c caller) enter(door string, in fields) caller {
	c.Helper()
	c.Token = ""
	c.Token = optest.Decode[struct{ Token string }](c.T, c.do("POST /auth/"+door, in)).Token
	return c
}

func (c caller) guest() caller { return c.enter("guest", nil) }

func (c caller) id(r optest.Response) string {
	c.Helper()
	return optest.Decode[struct{ ID string }](c.T, r).ID
}

func (c caller) refusal(r optest.Response) string {
	c.Helper()
	switch {
	case r.Status == 0 || r.Status >= http.StatusInternalServerError:
		c.Fatalf("got %d %.300s", r.Status, r.Body)
	case r.Status == http.StatusTooManyRequests && r.Header.Get("Retry-After") == "":
		c.Error("the refusal has no Retry-After")
	case r.Status < http.StatusBadRequest:
		return ""
	}
	return r.Body
}

// shelve waits until a document has been read, or refused.
func (c caller) shelve(name string, file []byte) (id, refusal string) {
	c.Helper()
	for r := c.upload("/documents", name, file); ; r = c.do("GET /documents/"+id, nil) {
		if refusal := c.refusal(r); refusal != "" {
			return "", refusal
		}
		document := optest.Decode[struct{ ID, Status string }](c.T, r)
		switch id = document.ID; document.Status {
		case "ready":
			return id, ""
		case "failed":
			return id, r.Body
		}
		time.Sleep(100 * time.Millisecond)
	}
}
