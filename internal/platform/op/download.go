package op

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Download is the output of a GET that answers with a file rather than with JSON.
type Download struct {
	// MediaType must be what Meno knows Data to be, never what an uploader claimed.
	MediaType string
	Data      []byte
}

func (o *operation) downloads() bool { return o.output == reflect.TypeFor[Download]() }

func (d Download) mediaType() string { return cmp.Or(d.MediaType, "application/octet-stream") }

// serve lets only the caller's browser keep a copy, and makes it ask each time, so that the next
// learner on a shared tablet is refused.
func (d Download) serve(w http.ResponseWriter, r *http.Request) {
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256(d.Data))
	h := w.Header()
	h.Set("Cache-Control", "private, no-cache")
	h.Set("ETag", tag)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Add("Content-Security-Policy", "sandbox") // opened by itself, it runs no script
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	h.Set("Content-Type", d.mediaType())
	h.Set("Content-Length", strconv.Itoa(len(d.Data)))
	_, _ = w.Write(d.Data)
}

// content is the file as a tool's result.
func (d Download) content(tool string) mcp.Content {
	if strings.HasPrefix(d.MediaType, "image/") {
		return &mcp.ImageContent{MIMEType: d.MediaType, Data: d.Data}
	}
	return &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "meno:" + tool, MIMEType: d.mediaType(), Blob: d.Data}}
}
