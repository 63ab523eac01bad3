package llm

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/prometheus/client_golang/prometheus"
)

// Config connects a model, by a Provider and a Key or by a URL and a Model.
// Whatever is set overrides the preset. The zero value connects none.
type Config struct {
	Provider string // one of Providers
	URL      string // an OpenAI-compatible base, usually ending in /v1
	Key      string

	Model          string
	Fallback       string
	Fast           string // defaults to Model
	Vision         string
	VisionFallback string
	// These have no defaults and no fallbacks. A client may have them and no Model.
	Embedding, Transcription, Speech       string
	EmbeddingAt, TranscriptionAt, SpeechAt Endpoint

	// FirstTokenTimeout and ReplyTimeout bound each call. Zero means 10 s and
	// 1 min, or 1 min and 3 min with the preset of a local server, and four
	// times that for its first reply, as the model may have to load.
	FirstTokenTimeout time.Duration
	ReplyTimeout      time.Duration
	// CallsPerMinute is the pace that all calls share. Zero means no limit.
	CallsPerMinute int
	// MostWaiting is how many calls may be under way at once. More fail with ErrBusy. Zero means no limit.
	MostWaiting int
	// ContextTokens is the size of the models' context. Zero leaves it to the preset and the server.
	ContextTokens int

	Ledger  Ledger                // nil: spending is neither capped nor stored
	Logger  *slog.Logger          // nil: no logs
	Metrics prometheus.Registerer // nil: no metrics
	Now     func() time.Time      // the breaker's clock; nil: time.Now
	// Observe, if set, is told how each request ended, after any retry and fallback. It may be called concurrently.
	Observe func(purpose string, err error)

	loadsSlowly bool // a model's first reply is waited for as long as background work
}

// The owner's names for the fields of Config, for messages.
const (
	settingProvider       = "MENO_PROVIDER"
	settingURL            = "MENO_MODEL_URL"
	settingKey            = "MENO_MODEL_KEY"
	settingModel          = "MENO_MODEL"
	settingFallback       = "MENO_MODEL_FALLBACK"
	settingFast           = "MENO_MODEL_FAST"
	settingVision         = "MENO_VISION_MODEL"
	settingVisionFallback = "MENO_VISION_FALLBACK"
	settingFirstToken     = "MENO_MODEL_FIRST_TOKEN_TIMEOUT"
	settingReplyTimeout   = "MENO_MODEL_TIMEOUT"
	settingPace           = "MENO_MODEL_RPM"
	settingContext        = "MENO_MODEL_CONTEXT"
)

// resolve fills in the preset and the defaults, and checks the result.
func (c Config) resolve() (Config, error) {
	// People write "llama.cpp" and "LM Studio".
	name := strings.NewReplacer(".", "", " ", "", "-", "").Replace(strings.ToLower(c.Provider))
	p, known := presets[name]
	if name != "" && !known {
		return c, fmt.Errorf("%s must be one of %s; for any other server set %s and %s",
			settingProvider, strings.Join(Providers(), ", "), settingURL, settingModel)
	}
	c.Provider = name
	c.Key = strings.TrimSpace(c.Key)
	c.URL = strings.TrimRight(cmp.Or(strings.TrimSpace(c.URL), p.url), "/")
	c.Model = cmp.Or(c.Model, p.model)
	c.Fallback = cmp.Or(c.Fallback, p.fallback)
	c.Fast = cmp.Or(c.Fast, c.Model)
	c.Vision = cmp.Or(c.Vision, p.model)
	c.VisionFallback = cmp.Or(c.VisionFallback, p.fallback)
	c.ContextTokens = cmp.Or(c.ContextTokens, p.quirks.contextTokens)

	firstToken, reply := 10*time.Second, time.Minute
	c.loadsSlowly = p.local && c.FirstTokenTimeout == 0
	if p.local {
		firstToken, reply = time.Minute, 3*time.Minute
	}
	c.FirstTokenTimeout = cmp.Or(c.FirstTokenTimeout, firstToken)
	// Raising only the wait for a first token must be enough.
	c.ReplyTimeout = cmp.Or(c.ReplyTimeout, max(reply, 2*c.FirstTokenTimeout))

	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	if c.Now == nil {
		c.Now = time.Now
	}
	errs := []error{c.checkComplete(p), c.checkValues()}
	for _, e := range c.errandModels() {
		errs = append(errs, e.check(c))
	}
	return c, errors.Join(errs...)
}

func (c Config) checkComplete(p preset) error {
	switch {
	case c.URL == "" && c.Provider != "":
		return fmt.Errorf("%s=%s needs %s, the server's address, ending in /v1", settingProvider, c.Provider, settingURL)
	case c.URL == "" && cmp.Or(c.Key, c.Model, c.Fallback, c.Fast, c.Vision, c.VisionFallback) != "":
		return fmt.Errorf("a model or its key is set, but not where it runs: set %s (%s) or %s",
			settingProvider, strings.Join(Providers(), ", "), settingURL)
	case c.URL != "" && cmp.Or(c.Model, c.Embedding, c.Transcription, c.Speech) == "":
		return fmt.Errorf("%s needs %s too: name one that the server has", settingURL, settingModel)
	case c.URL != "" && c.URL == p.url && !p.local && c.Key == "":
		return fmt.Errorf("%s=%s needs %s", settingProvider, c.Provider, settingKey)
	case c.VisionFallback != "" && c.Vision == "":
		return fmt.Errorf("%s needs %s", settingVisionFallback, settingVision)
	}
	return nil
}

func (c Config) checkValues() error {
	switch {
	case c.FirstTokenTimeout < 0 || c.ReplyTimeout < 0:
		return fmt.Errorf("%s and %s cannot be negative", settingFirstToken, settingReplyTimeout)
	case c.CallsPerMinute < 0 || c.ContextTokens < 0:
		return fmt.Errorf("%s and %s cannot be negative", settingPace, settingContext)
	}
	return checkServer(c.URL, c.Key, settingURL, settingKey)
}

// checkServer never quotes a value: a key may have been pasted into either.
func checkServer(address, key, settingURL, settingKey string) error {
	u, err := url.Parse(address)
	switch {
	case strings.ContainsFunc(key, unicode.IsControl):
		return fmt.Errorf("%s holds a line break or another control character", settingKey)
	case address == "":
		return nil
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("%s must be an address such as http://localhost:8080/v1", settingURL)
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return fmt.Errorf("%s cannot hold a password, a ? or a #; a key goes in %s", settingURL, settingKey)
	case strings.HasSuffix(u.Path, "/chat/completions"):
		return fmt.Errorf("%s must stop before /chat/completions", settingURL)
	}
	return nil
}
