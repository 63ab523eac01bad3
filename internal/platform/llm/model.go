package llm

import (
	"sync"
	"sync/atomic"
)

// A model is a name on the provider, with what calls to it have shown.
type model struct {
	name    string
	breaker breaker
	// waitedFor is set once the model has answered, or has had its time to load.
	waitedFor atomic.Bool

	mu     sync.Mutex
	quirks quirks
	// answered is set by the first whole reply in prose, and unopened for good
	// by any reasoning that came without its opening tag.
	answered, unopened bool
}

func newModel(name string, config Config) *model {
	m := &model{name: name, quirks: presets[config.Provider].quirks}
	m.quirks.contextTokens = config.ContextTokens
	return m
}

func (m *model) knownQuirks() quirks {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.quirks
}

func (m *model) keepQuirks(q quirks) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quirks = q
}

// marksReasoning reports whether unmarked text from the model can be taken for its answer.
func (m *model) marksReasoning() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.answered && !m.unopened
}

func (m *model) noteReply(prose, unopened bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answered = m.answered || prose
	m.unopened = m.unopened || unopened
}
