package op

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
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
	// Name has a browser save the file, and not show it. It must be Meno's own word.
	Name string
	// Write, in place of Data, makes a file that may be too large to hold.
	Write func(io.Writer) error
}

func (o *operation) downloads() bool { return o.output == reflect.TypeFor[Download]() }

func (d Download) mediaType() string { return cmp.Or(d.MediaType, "application/octet-stream") }

// serve lets only the caller's browser keep a copy, and makes it ask each time, so that the next
// learner on a shared tablet is refused.
func (d Download) serve(w http.ResponseWriter, r *http.Request) error {
	h := w.Header()
	h.Set("X-Content-Type-Options", "nosniff")
	h.Add("Content-Security-Policy", "sandbox") // opened by itself, it runs no script
	if d.Name != "" {
		h.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.Name}))
	}
	if d.Write != nil {
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Type", d.mediaType())
		if err := d.Write(w); r.Context().Err() == nil {
			return err
		}
		return r.Context().Err()
	}
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256(d.Data))
	h.Set("Cache-Control", "private, no-cache")
	h.Set("ETag", tag)
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	h.Set("Content-Type", d.mediaType())
	h.Set("Content-Length", strconv.Itoa(len(d.Data)))
	_, _ = w.Write(d.Data)
	return nil
}

// content is the file as a tool's result.
func (d Download) content(tool string) (mcp.Content, error) {
	if d.Write != nil {
		var file bytes.Buffer
		if err := d.Write(&file); err != nil {
			return nil, err
		}
		d.Data = file.Bytes()
	}
	if strings.HasPrefix(d.MediaType, "image/") {
		return &mcp.ImageContent{MIMEType: d.MediaType, Data: d.Data}, nil
	}
	file := &mcp.ResourceContents{URI: "meno:" + tool, MIMEType: d.mediaType(), Blob: d.Data}
	if strings.HasSuffix(d.MediaType, "charset=utf-8") {
		file.Text, file.Blob = string(d.Data), nil
	}
	return &mcp.EmbeddedResource{Resource: file}, nil
}
