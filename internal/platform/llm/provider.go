package llm

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"time"

	"meno/internal/platform/busy"
)

const (
	maxResponseBytes = 16 << 20
	// After the finish reason only the usage is to come, and after [DONE] only the
	// end of the body, which frees the connection. Neither is worth a long wait.
	usageGrace = time.Second
	closeGrace = 20 * time.Millisecond

	maxRedirects = 10
	jsonType     = "application/json"
)

var (
	errSilent = errors.New("no first token in time")
	errSlow   = errors.New("no whole reply in time")
)

// provider makes single HTTP exchanges with the server.
type provider struct {
	url    string
	header http.Header
	http   *http.Client
}

type timeouts struct{ firstToken, reply time.Duration }

func newTransport() http.RoundTripper {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 256, // or a school's calls, which end in bunches, keep dialling
		IdleConnTimeout:     90 * time.Second,
		// Without pings, a connection that died silently would time out call after call.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
}

func newProvider(config Config, transport http.RoundTripper) *provider {
	header := http.Header{"Accept": {jsonType + ", */*"}, "User-Agent": {"Meno"}}
	if config.Key != "" {
		header.Set("Authorization", "Bearer "+config.Key)
	}
	if config.Provider == "anthropic" { // its list of models is not part of its OpenAI-compatible API
		header.Set("X-Api-Key", config.Key)
		header.Set("Anthropic-Version", "2023-06-01")
	}
	return &provider{url: config.URL, header: header, http: &http.Client{Transport: transport, CheckRedirect: stayOnServer}}
}

// stayOnServer keeps the key and a learner's words from any address that the owner did not set.
func stayOnServer(next *http.Request, before []*http.Request) error {
	if first := before[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(before) >= maxRedirects {
		return errors.New("redirected away from the server")
	}
	return nil
}

func (p *provider) post(ctx context.Context, path string, body any) (*http.Response, error) {
	payload, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return p.send(ctx, http.MethodPost, path, jsonType, bytes.NewReader(payload))
}

// send makes one request to a path under the server's base, with no retry.
func (p *provider) send(ctx context.Context, method, path, contentType string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, p.url+"/"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = p.header.Clone()
	if body != nil {
		request.Header.Set("Content-Type", contentType)
	}
	return p.http.Do(request)
}

// chat streams one reply into a. It returns nil if the reply is whole and usable.
func (p *provider) chat(ctx context.Context, body *chatRequest, limits timeouts, a *answer) *trouble {
	defer busy.Waiting(ctx)()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	start := time.Now()
	silence := time.AfterFunc(limits.firstToken, func() { cancel(errSilent) })
	defer silence.Stop()
	deadline := time.AfterFunc(limits.reply, func() { cancel(errSlow) })
	defer deadline.Stop()

	response, err := p.post(ctx, "chat/completions", body)
	if err != nil {
		return timedOutOr(ctx, unreachable(err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		data, _ := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes)) // the status is enough
		return diagnose(response.StatusCode, response.Header, data, body)
	}

	for event := range events(response) {
		if bytes.HasPrefix(event, []byte("[DONE]")) {
			deadline.Reset(closeGrace)
			continue
		}
		started, finished := a.started(), a.finish != ""
		if !a.add(event) {
			return diagnose(http.StatusOK, response.Header, event, body)
		}
		if !started && a.started() {
			silence.Stop()
			a.firstToken = time.Since(start)
		}
		if !finished && a.finish != "" {
			deadline.Reset(usageGrace)
		}
	}
	if a.finish == "" {
		return timedOutOr(ctx, &trouble{fault: faultBroken})
	}
	return a.close()
}

func timedOutOr(ctx context.Context, other *trouble) *trouble {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errSilent):
		return &trouble{fault: faultSilent}
	case errors.Is(cause, errSlow):
		return &trouble{fault: faultSlow}
	}
	return other
}

// events yields the data of each server-sent event, or the whole body if the
// server sent a document instead. A failed read just ends it: what counts is
// whether a finish reason came.
func events(response *http.Response) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		// The line breaks end a last event that the server left open.
		body := bufio.NewReader(io.MultiReader(io.LimitReader(response.Body, maxResponseBytes), strings.NewReader("\n\n")))
		if startsDocument(body) {
			if data, err := io.ReadAll(body); err == nil {
				yield(data)
			}
			return
		}
		for event, err := nextEvent(body); err == nil; event, err = nextEvent(body) {
			if len(event) > 0 && !yield(event) {
				return
			}
		}
	}
}

// nextEvent joins the data lines before the next blank line. Comments and other fields are skipped.
func nextEvent(body *bufio.Reader) (data []byte, err error) {
	for {
		line, err := body.ReadBytes('\n')
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			return bytes.TrimSpace(data), err
		}
		if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			data = append(data, value...)
		}
	}
}

// startsDocument looks at the body, because servers mislabel theirs.
func startsDocument(body *bufio.Reader) bool {
	for {
		b, err := body.ReadByte()
		if err != nil {
			return false
		}
		if b > ' ' {
			_ = body.UnreadByte() // cannot fail after a read
			return b == '{' || b == '[' || b == '<'
		}
	}
}

// listModels returns the names that the server lists at a path under its base.
func (p *provider) listModels(ctx context.Context, path string) ([]string, error) {
	response, err := p.send(ctx, http.MethodGet, path, "", nil)
	if err != nil {
		return nil, fmt.Errorf("listing models: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("listing models: status %d", response.StatusCode)
	}
	var list struct{ Data []struct{ ID string } }
	if err := json.NewDecoder(io.LimitReader(response.Body, maxResponseBytes)).Decode(&list); err != nil {
		return nil, fmt.Errorf("reading the list of models: %w", err)
	}
	var names []string
	for _, m := range list.Data {
		names = append(names, strings.TrimPrefix(m.ID, "models/")) // Gemini's prefix
	}
	return names, nil
}
