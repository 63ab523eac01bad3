package eval

import (
	"bytes"
	"net/http"
)

// Serve makes a request in this process, as the holder of a token if there is one.
func Serve(handler http.Handler, request *http.Request, token string) (status int, body []byte) {
	if request.RemoteAddr = "127.0.0.1:0"; token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	got := response{header: http.Header{}}
	handler.ServeHTTP(&got, request)
	return got.status, got.Bytes()
}

// response is what a handler wrote.
type response struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *response) Header() http.Header    { return r.header }
func (r *response) WriteHeader(status int) { r.status = status }
