package eval

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
)

// Client is a guest who calls the public routes in this process. Paths are under /api/v1/.
type Client struct {
	handler http.Handler
	token   string
}

// SignIn makes a guest.
func SignIn(ctx context.Context, handler http.Handler) (Client, error) {
	var guest struct{ Token string }
	err := Client{handler: handler}.call(ctx, http.MethodPost, "auth/guest", "application/json", nil, &guest)
	return Client{handler, guest.Token}, err
}

// Get decodes what a path gives.
func (c Client) Get(ctx context.Context, path string, out any) error {
	return c.call(ctx, http.MethodGet, path, "application/json", nil, out)
}

// File is a part of a form.
type File struct {
	Field, Name string
	Data        []byte
}

// Upload posts files as a form.
func (c Client) Upload(ctx context.Context, path string, out any, files ...File) error {
	var body bytes.Buffer // which takes every write
	form := multipart.NewWriter(&body)
	for _, f := range files {
		part, _ := form.CreateFormFile(f.Field, f.Name)
		_, _ = part.Write(f.Data)
	}
	_ = form.Close()
	return c.call(ctx, http.MethodPost, path, form.FormDataContentType(), body.Bytes(), out)
}

func (c Client) call(ctx context.Context, method, path, contentType string, body []byte, out any) error {
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost/api/v1/"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", contentType)
	status, reply := Serve(c.handler, request, c.token)
	if status >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s", method, request.URL.Path, reply)
	}
	return json.Unmarshal(reply, out)
}
