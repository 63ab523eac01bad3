package relay

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
)

// Inside is a client whose requests go straight to a handler in this process, as if from this machine. It opens no port.
func Inside(handler http.Handler) *http.Client { return &http.Client{Transport: inside{handler}} }

type inside struct{ http.Handler }

func (i inside) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.RemoteAddr = "127.0.0.1:0"
	kept := &recording{header: http.Header{}}
	i.ServeHTTP(kept, request)
	status := cmp.Or(kept.status, http.StatusOK)
	return &http.Response{StatusCode: status, Status: http.StatusText(status), Header: kept.header, Body: io.NopCloser(&kept.Buffer)}, nil
}

type recording struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recording) Header() http.Header    { return r.header }
func (r *recording) WriteHeader(status int) { r.status = status }
