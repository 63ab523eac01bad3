package llm

import (
	"sync/atomic"
)

// seats bound the calls that wait on a model at once, so that a slow one cannot pile up memory.
type seats struct {
	limit int64 // zero for none
	taken atomic.Int64
}

// seated makes a call, unless too many are waiting already. That costs nothing, and says nothing of the model.
func (c *Client) seated(m *model, call func() error) error {
	defer c.seats.taken.Add(-1)
	if taken := c.seats.taken.Add(1); c.seats.limit > 0 && taken > c.seats.limit {
		c.metrics.skipped.WithLabelValues(m.name, string(faultCrowded)).Inc()
		return &Error{Model: m.name, Until: c.config.Now().Add(briefly), fault: faultCrowded}
	}
	return call()
}
