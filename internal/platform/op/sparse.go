package op

import (
	"io"
	"net/http"
)

// sparseJSON is a body that may be long only inside its strings. The room for a file must not be filled with millions of
// values, each of which takes far more memory than it took to send.
type sparseJSON struct {
	io.ReadCloser
	read, most      int64 // bytes outside strings
	quoted, escaped bool
}

func (a *API) limitValues(r *http.Request) {
	r.Body = &sparseJSON{ReadCloser: r.Body, most: a.maxBody()}
}

func (s *sparseJSON) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	for _, b := range p[:n] {
		if !s.quoted {
			s.read++
		}
		if b == '"' && !s.escaped {
			s.quoted = !s.quoted
		}
		s.escaped = s.quoted && b == '\\' && !s.escaped
	}
	if s.read > s.most {
		return 0, &http.MaxBytesError{Limit: s.most}
	}
	return n, err
}
