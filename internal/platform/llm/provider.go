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

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
)

const (
	maxResponseBytes = 16 << 20
	// After the finish reason only the usage is to come, and after [DONE] only the
	// end of the body, which frees the connection. Neither is worth a long wait.
	usageGrace = time.Second
	closeGrace = 20 * time.Millisecond
)

var (
	errSilent = errors.New("no first token in time")
	errSlow   = errors.New("no whole reply in time")
)

// provider makes single HTTP exchanges with the server.
type provider struct{ api *openai.Client }

type timeouts struct{ firstToken, reply time.Duration }

func newTransport() http.RoundTripper {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 64, // a class at once
		IdleConnTimeout:     90 * time.Second,
		// Without pings, a connection that died silently would time out call after call.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
}

func newProvider(config Config, transport http.RoundTripper) *provider {
	options := []option.RequestOption{
		option.WithBaseURL(config.URL + "/"),
		option.WithHTTPClient(&http.Client{Transport: transport}),
		option.WithMaxRetries(0),
	}
	if config.Key != "" {
		options = append(options, option.WithAPIKey(config.Key))
	}
	if config.Provider == "anthropic" { // its list of models is not part of its OpenAI-compatible API
		options = append(options, option.WithHeader("X-Api-Key", config.Key), option.WithHeader("Anthropic-Version", "2023-06-01"))
	}
	// openai.NewClient would read the OPENAI_* variables and set up every service.
	return &provider{api: &openai.Client{Options: options}}
}

// chat streams one reply into a. It returns nil if the reply is whole and usable.
func (p *provider) chat(ctx context.Context, body *chatRequest, limits timeouts, a *answer) *trouble {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	start := time.Now()
	silence := time.AfterFunc(limits.firstToken, func() { cancel(errSilent) })
	defer silence.Stop()
	deadline := time.AfterFunc(limits.reply, func() { cancel(errSlow) })
	defer deadline.Stop()

	var response *http.Response
	err := p.api.Post(ctx, "chat/completions", body, &response)
	if response == nil {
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
		decoder := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(body)})
		for decoder.Next() {
			if data := bytes.TrimSpace(decoder.Event().Data); len(data) > 0 && !yield(data) {
				return
			}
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
	var data []byte
	if err := p.api.Get(ctx, path, nil, &data); err != nil {
		return nil, fmt.Errorf("listing models: %w", err)
	}
	var list struct{ Data []struct{ ID string } }
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, fmt.Errorf("reading the list of models: %w", err)
	}
	var names []string
	for _, m := range list.Data {
		names = append(names, strings.TrimPrefix(m.ID, "models/")) // Gemini's prefix
	}
	return names, nil
}
