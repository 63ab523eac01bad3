package llm

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

type metrics struct {
	calls, skipped, invalid, tokens *prometheus.CounterVec
	firstToken, duration            *prometheus.HistogramVec
}

func newMetrics(registry prometheus.Registerer) (*metrics, error) {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	seconds := func(name, help string) *prometheus.HistogramVec {
		buckets := prometheus.ExponentialBuckets(0.125, 2, 11)
		return prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, []string{"model"})
	}
	m := &metrics{
		calls:      counter("meno_model_calls_total", "Requests made to the provider.", "model", "purpose", "outcome"),
		skipped:    counter("meno_model_skipped_total", "Requests held back by the breaker, the pace, the ledger or too many waiting.", "model", "reason"),
		invalid:    counter("meno_model_invalid_replies_total", "Structured replies that failed validation.", "model", "purpose"),
		tokens:     counter("meno_model_tokens_total", "Tokens sent to and received from the provider.", "model", "purpose", "direction"),
		firstToken: seconds("meno_model_first_token_seconds", "Time from a request to its first token."),
		duration:   seconds("meno_model_call_seconds", "Time from a request to its end."),
	}
	if registry == nil {
		return m, nil
	}
	for _, collector := range []prometheus.Collector{m.calls, m.skipped, m.invalid, m.tokens, m.firstToken, m.duration} {
		if err := registry.Register(collector); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *metrics) observe(model, purpose, outcome string, used Usage, firstToken, took time.Duration) {
	m.calls.WithLabelValues(model, purpose, outcome).Inc()
	m.tokens.WithLabelValues(model, purpose, "input").Add(float64(used.Input))
	m.tokens.WithLabelValues(model, purpose, "output").Add(float64(used.Output))
	m.duration.WithLabelValues(model).Observe(took.Seconds())
	if firstToken > 0 {
		m.firstToken.WithLabelValues(model).Observe(firstToken.Seconds())
	}
}
