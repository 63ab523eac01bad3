package llm

import (
	"context"
	"time"
)

// current is the client as it is now connected. A call keeps to the one that it started with.
func (c *Client) current() *Client { return c.latest.Load() }

// Reconnect gives every holder of the client another provider or other models. The pace and the metrics carry on.
func (c *Client) Reconnect(config Config) error {
	next, err := c.Trial(config)
	if err == nil {
		next.latest = c.latest
		c.latest.Store(next)
	}
	return err
}

// Trial returns a separate client for other settings, which shares this one's pace and metrics.
func (c *Client) Trial(config Config) (*Client, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	return assemble(config, c.transport, c.pace, c.seats, c.metrics), nil
}

// Connection is where a client's calls go, with its preset filled in. It has no place for the key.
type Connection struct {
	Provider, URL, Model, Fallback, Vision string
	HasKey                                 bool
}

// Connection says how the client is connected.
func (c *Client) Connection() Connection {
	config := c.current().config
	return Connection{config.Provider, config.URL, config.Model, config.Fallback, config.Vision, config.Key != ""}
}

// Address is the URL that a configuration's key would be sent to.
func (c Config) Address() string {
	resolved, _ := c.resolve() // an incomplete one has an address too
	return resolved.URL
}

// Models asks the provider which models it has.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return c.current().provider.listModels(ctx, "models")
}
