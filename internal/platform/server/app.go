package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"meno/internal/platform/op"
)

// textTypes are the files worth compressing. Their types are fixed here because the system's own
// table differs between machines.
var textTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// app serves the web app, from files that can seek. A file is read and compressed when it is first asked for.
type app struct {
	files fs.FS
	cache sync.Map // name → func() (asset, error)
}

// asset is what is costly to work out about a file. Its plain bytes are in the binary already.
type asset struct {
	gzipped []byte
	hash    string
}

func (a *app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, found := a.resolve(strings.TrimPrefix(r.URL.Path, "/"))
	if !found || r.Method != http.MethodGet && r.Method != http.MethodHead {
		op.WriteError(w, op.Errorf(op.NotFound, "There is nothing at this address."))
		return
	}
	load, _ := a.cache.LoadOrStore(name, sync.OnceValues(func() (asset, error) { return a.load(name) }))
	file, err := load.(func() (asset, error))()
	if err != nil {
		op.WriteError(w, err)
		return
	}

	h := w.Header()
	h.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "assets/") { // whose names hold a hash of their content
		h.Set("Cache-Control", immutable)
	}
	if strings.HasPrefix(name, sandboxScript) {
		h.Set("Content-Security-Policy", sandboxPolicy)
	}
	if file.gzipped != nil {
		h.Set("Content-Type", textTypes[path.Ext(name)])
		h.Add("Vary", "Accept-Encoding")
		if acceptsGzip(r) {
			h.Set("Content-Encoding", "gzip")
			h.Set("ETag", `"`+file.hash+`-gzip"`)
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.gzipped))
			return
		}
	}
	plain, err := a.files.Open(name) // not read, or each slow client would hold a copy
	if err != nil {
		op.WriteError(w, err)
		return
	}
	defer plain.Close()
	h.Set("ETag", `"`+file.hash+`"`)
	http.ServeContent(w, r, name, time.Time{}, plain.(io.ReadSeeker))
}

// resolve finds the file for an address. One that names no file is a page of the app, so that
// every page can be reloaded; but a missing script must not be answered with HTML.
func (a *app) resolve(name string) (file string, found bool) {
	if info, err := fs.Stat(a.files, name); err == nil && !info.IsDir() {
		return name, true
	}
	return "index.html", path.Ext(name) == "" && !strings.HasPrefix(name, "assets/") && !strings.HasPrefix(name, ".")
}

// zippers are reused because each holds most of a megabyte.
var zippers = sync.Pool{New: func() any { return gzip.NewWriter(io.Discard) }}

func (a *app) load(name string) (asset, error) {
	plain, err := a.files.Open(name)
	if err != nil {
		return asset{}, err
	}
	defer func() { _ = plain.Close() }()
	hash := sha256.New()
	var gzipped bytes.Buffer
	if textTypes[path.Ext(name)] == "" {
		_, err = io.Copy(hash, plain)
	} else {
		zipper := zippers.Get().(*gzip.Writer)
		defer zippers.Put(zipper)
		zipper.Reset(&gzipped)
		_, err = io.Copy(io.MultiWriter(hash, zipper), plain)
		err = errors.Join(err, zipper.Close())
	}
	return asset{gzipped: bytes.Clone(gzipped.Bytes()), hash: fmt.Sprintf("%.12x", hash.Sum(nil))}, err
}

func acceptsGzip(r *http.Request) bool {
	for item := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, _ := strings.Cut(item, ";q="); coding == "gzip" {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
