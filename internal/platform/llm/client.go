// Package llm is the one door to language models: any server that speaks
// OpenAI's chat API. It owns the presets, the differences between servers,
// time-outs, the fallback, the breaker, the shared pace and token accounting.
//
// A request goes down through call.go (which model, tools), attempt.go (pace,
// ledger, quirks) and provider.go (one HTTP exchange). Embeddings and audio take
// the shorter way of errand.go. A model's reasoning never comes back up, and
// neither logs nor errors hold a key or anything a learner wrote.
package llm

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
)

// Client is safe for concurrent use. Share one, since it holds the pace and the breakers.
type Client struct {
	config   Config
	provider *provider
	models   map[string]*model
	pace     *pace
	seats    *seats
	metrics  *metrics
	// These are nil unless they are configured.
	vectors, ears, voice *service

	transport http.RoundTripper
	// latest is this client, or the one that Reconnect has put in its place.
	latest *atomic.Pointer[Client]
}

// New checks the configuration without calling anything. With no model
// configured it returns a client whose requests fail with ErrNotConnected.
func New(config Config) (*Client, error) { return newClient(config, newTransport()) }

func newClient(config Config, transport http.RoundTripper) (*Client, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	metrics, err := newMetrics(config.Metrics)
	if err != nil {
		return nil, fmt.Errorf("registering model metrics: %w", err)
	}
	return assemble(config, transport, newPace(config.CallsPerMinute), &seats{limit: int64(config.MostWaiting)}, metrics), nil
}

func assemble(config Config, transport http.RoundTripper, pace *pace, seats *seats, metrics *metrics) *Client {
	c := &Client{
		config:    config,
		provider:  newProvider(config, transport),
		models:    map[string]*model{},
		pace:      pace,
		seats:     seats,
		metrics:   metrics,
		transport: transport,
		latest:    &atomic.Pointer[Client]{},
	}
	c.latest.Store(c)
	errands := config.errandModels()
	c.vectors, c.ears, c.voice = errands[0].connect(config, transport), errands[1].connect(config, transport), errands[2].connect(config, transport)
	for _, name := range []string{config.Model, config.Fallback, config.Fast, config.Vision, config.VisionFallback} {
		if name != "" {
			c.models[name] = newModel(name, config)
		}
	}
	return c
}

// Connected reports whether a model is configured, not whether it is up.
func (c *Client) Connected() bool { return c.Model() != "" }

// SeesImages reports whether a vision model is configured.
func (c *Client) SeesImages() bool { return c.current().config.Vision != "" }

// Model names the text model, and is empty if there is none.
func (c *Client) Model() string { return c.current().config.Model }

// Complete returns the model's whole reply. An empty or cut-off reply is an error.
func (c *Client) Complete(ctx context.Context, request Request) (Reply, error) {
	return (&call{Client: c.current(), request: request}).run(ctx)
}

// Stream is Complete, but also hands the text to show as it arrives; the deltas
// add up to the reply's Text. Once a delta is out there is no fallback, so after
// an error the caller should withdraw what it showed. Cancel ctx to stop early.
//
// A model's first reply comes as one delta: until it has ended, nothing tells
// an answer from reasoning that lacks its opening tag.
func (c *Client) Stream(ctx context.Context, request Request, show func(delta string)) (Reply, error) {
	return (&call{Client: c.current(), request: request, show: show}).run(ctx)
}

// route returns the model for a request and its fallback. Either may be nil.
func (c *Client) route(request Request) (first, fallback *model) {
	first, fallback = c.models[c.config.Model], c.models[c.config.Fallback]
	switch {
	case request.Only != "":
		return c.models[request.Only], nil
	case slices.ContainsFunc(request.Messages, func(m Message) bool { return len(m.Images) > 0 }):
		first, fallback = c.models[c.config.Vision], c.models[c.config.VisionFallback]
	case request.Fast && c.config.Fast == c.config.Fallback:
		first, fallback = fallback, first
	case request.Fast:
		first = c.models[c.config.Fast]
	}
	if fallback == first {
		return first, nil
	}
	return first, fallback
}
