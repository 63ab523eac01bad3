package load

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// stale is the age at which an idle connection is replaced, before the server would close it.
const stale = 100 * time.Second

var errShed = errors.New("turned away with 503 and Retry-After")

// browser is one learner's connection and cookie. It writes its own requests, because an
// [http.Client] for each learner would take the cores and memory that are being measured.
type browser struct {
	host, cookie string
	conn         net.Conn
	reader       *bufio.Reader
	used         time.Time
}

// post sends a text as the web app does, and returns the whole body of a success.
func (b *browser) post(ctx context.Context, path, accept, key, text string) ([]byte, error) {
	if b.conn == nil || time.Since(b.used) > stale {
		b.close()
		conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", b.host)
		if err != nil {
			return nil, err
		}
		b.conn, b.reader = conn, bufio.NewReaderSize(conn, 1024)
	}
	b.used = time.Now()
	response, body, err := b.exchange(path, accept, key, text) //nolint:bodyclose // it has been read and closed
	if err != nil || response.Close {
		b.close()
	}
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
		return nil, errShed
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, fmt.Errorf("%s: %s", response.Status, body)
	}
	for _, cookie := range response.Cookies() {
		b.cookie = cookie.Name + "=" + cookie.Value
	}
	return body, nil
}

func (b *browser) exchange(path, accept, key, text string) (*http.Response, []byte, error) {
	body := []byte("{}")
	if text != "" {
		body, _ = json.Marshal(map[string]string{"text": text})
	}
	_ = b.conn.SetDeadline(time.Now().Add(patience))
	_, err := fmt.Fprintf(b.conn, "POST %s HTTP/1.1\r\nHost: %s\r\nOrigin: http://%[2]s\r\nSec-Fetch-Site: same-origin\r\nCookie: %s\r\n"+
		"Accept: %s\r\nIdempotency-Key: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		path, b.host, b.cookie, accept, key, len(body), body)
	if err != nil {
		return nil, nil, err
	}
	response, err := http.ReadResponse(b.reader, nil)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return response, body, err
}

func (b *browser) close() {
	if b.conn != nil {
		_ = b.conn.Close()
		b.conn = nil
	}
}
