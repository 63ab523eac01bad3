package server

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"

	"meno/internal/platform/op"
)

const immutable = "public, max-age=31536000, immutable"

// sandboxScript starts the name of the script that runs learners' programs. A worker is held to the policy
// of its own script, and this one can fetch nothing: the page hands it Pyodide as blobs. Emscripten links
// libraries with eval, which gives a program nothing that blob: does not.
const (
	sandboxScript = "assets/sandbox.worker-"
	sandboxPolicy = "default-src 'none'; connect-src 'none'; worker-src 'none'; script-src blob: 'unsafe-eval' 'wasm-unsafe-eval'"
)

var pyodideTypes = map[string]string{
	".json": "application/json",
	".mjs":  "text/javascript; charset=utf-8",
	".wasm": "application/wasm",
	".zip":  "application/zip",
}

// pyodide serves files that are kept gzipped. They go from the binary to the socket, and never into the heap.
type pyodide struct{ files fs.FS }

func (p pyodide) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	file, err := p.files.Open(name + ".gz")
	if err != nil {
		op.WriteError(w, op.Errorf(op.NotFound, "There is nothing at this address."))
		return
	}
	defer func() { _ = file.Close() }()

	h, body := w.Header(), io.Reader(file)
	if acceptsGzip(r) {
		h.Set("Content-Encoding", "gzip")
		if info, err := file.Stat(); err == nil {
			h.Set("Content-Length", strconv.FormatInt(info.Size(), 10))
		}
	} else if body, err = gzip.NewReader(file); err != nil {
		op.WriteError(w, err)
		return
	}
	h.Set("Cache-Control", immutable) // the address holds the version
	h.Set("Content-Type", pyodideTypes[path.Ext(name)])
	h.Add("Vary", "Accept-Encoding")
	if r.Method != http.MethodHead {
		_, _ = io.Copy(w, body) //nolint:gosec // the files are the binary's own
	}
}
