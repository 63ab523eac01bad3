package server_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPyodide(t *testing.T) {
	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped)
	_, _ = zipper.Write([]byte("the interpreter"))
	_ = zipper.Close()
	o := options()
	o.Pyodide = fstest.MapFS{"pyodide/1.0/a.wasm.gz": {Data: gzipped.Bytes()}}
	c := start(t, o)

	for coding, want := range map[string]string{"gzip": gzipped.String(), "identity": "the interpreter"} {
		got := c.Do(t, "GET /pyodide/1.0/a.wasm", "", header{"Accept-Encoding": coding})
		if got.Body != want || got.Header.Get("Content-Type") != "application/wasm" || !strings.Contains(got.Header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %+v", coding, got)
		}
	}
	for _, address := range []string{"/pyodide/0.9/a.wasm", "/pyodide/1.0", "/pyodide/"} {
		if got := c.Do(t, "GET "+address, "", nil); got.Status != 404 || strings.Contains(got.Header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %+v", address, got)
		}
	}
}

func TestOnlyTheSandboxHasItsOwnPolicy(t *testing.T) {
	o := options()
	o.App.(fstest.MapFS)["assets/sandbox.worker-1.js"] = &fstest.MapFile{Data: []byte(script)}
	c := start(t, o)
	for address, isSandbox := range map[string]bool{"/assets/sandbox.worker-1.js": true, "/assets/app-1.js": false, "/": false} {
		policy := c.Do(t, "GET "+address, "", nil).Header.Get("Content-Security-Policy")
		if strings.Contains(policy, "'self'") == isSandbox || strings.Contains(policy, "eval") != isSandbox {
			t.Errorf("%s: %s", address, policy)
		}
	}
}
