// Package models owns the owner's choice of model on the settings page, and what it has cost.
// A choice made there stands in for the model that the server was started with.
package models

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"strings"
	"sync"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// Options are what [New] needs.
type Options struct {
	DB    *db.DB
	Model *llm.Client
	// Started is the configuration from flags and the environment.
	Started llm.Config
	// Changed is called once a choice has been stored or deleted.
	Changed func()
	Caps    account.Caps
	Now     func() time.Time
	Log     *slog.Logger
}

// Settings connects the model that the owner chose.
type Settings struct {
	o Options

	mu      sync.Mutex
	applied *Choice // nil while the server's own configuration stands
}

// New does not use the database.
func New(o Options) *Settings { return &Settings{o: o} }

// Choice is a provider and its models. Whatever is left out comes from the preset.
type Choice struct {
	Provider string `json:"provider,omitempty" maxLength:"40" doc:"A preset, or empty for any OpenAI-compatible server."`
	URL      string `json:"url,omitempty" maxLength:"500"`
	Key      string `json:"key,omitempty" maxLength:"1000" doc:"Leave it out to keep the key, which happens only while the URL stays the same."`
	Model    string `json:"model,omitempty" maxLength:"200"`
	Fallback string `json:"fallback,omitempty" maxLength:"200"`
	Vision   string `json:"vision,omitempty" maxLength:"200"`
}

// config gives the server's own key only to the address that it was set for.
func (c Choice) config(started llm.Config) llm.Config {
	chosen := started
	chosen.Provider, chosen.URL, chosen.Key = c.Provider, c.URL, c.Key
	chosen.Model, chosen.Fallback, chosen.Vision, chosen.Fast, chosen.VisionFallback = c.Model, c.Fallback, c.Vision, "", ""
	if chosen.Address() == started.Address() {
		chosen.Key = cmp.Or(c.Key, started.Key)
	}
	return chosen
}

func read(ctx context.Context, from db.Reader) (*Choice, error) {
	var c Choice
	err := from.Row(ctx, `SELECT provider, url, api_key, model, fallback, vision FROM model_choice`).Scan(&c.Provider, &c.URL, &c.Key, &c.Model, &c.Fallback, &c.Vision)
	if err != nil {
		return nil, op.Found(err, nil)
	}
	return &c, nil
}

// Chosen gives the configuration that a server on this database uses.
func Chosen(ctx context.Context, from db.Reader, started llm.Config) (config llm.Config, onPage bool, err error) {
	c, err := read(ctx, from)
	if c == nil {
		return started, false, err
	}
	return c.config(started), true, nil
}

// Apply connects the stored choice, if that is not what is connected.
func (s *Settings) Apply(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := read(ctx, s.o.DB)
	if err != nil || reflect.DeepEqual(c, s.applied) {
		return err
	}
	config := s.o.Started
	if s.applied = c; c != nil {
		config = c.config(config)
		s.o.Log.InfoContext(ctx, "the model is the one chosen on the settings page")
	}
	if err := s.o.Model.Reconnect(config); err != nil {
		s.o.Log.ErrorContext(ctx, "the model on the settings page cannot be used; choose it again", "error", err)
	}
	return nil
}

// complete keeps the stored key for the address that it was given for, and for no other.
func (s *Settings) complete(ctx context.Context, c Choice) (Choice, error) {
	for _, field := range []*string{&c.URL, &c.Key, &c.Model, &c.Fallback, &c.Vision} {
		*field = strings.TrimSpace(*field)
	}
	stored, err := read(ctx, s.o.DB)
	if c.Key == "" && stored != nil && stored.config(s.o.Started).Address() == c.config(s.o.Started).Address() {
		c.Key = stored.Key
	}
	return c, err
}

// trial checks a choice, and connects a client of its own.
func (s *Settings) trial(ctx context.Context, c Choice) (Choice, *llm.Client, error) {
	c, err := s.complete(ctx, c)
	if err != nil {
		return c, nil, err
	}
	client, err := s.o.Model.Trial(c.config(s.o.Started))
	if err != nil {
		return c, nil, op.Errorf(op.Invalid, "That can't be used: %s.", onPage(strings.ReplaceAll(err.Error(), "\n", "; ")))
	}
	return c, client, nil
}

// onPage puts the page's names for its fields in place of the settings'.
func onPage(advice string) string {
	return strings.NewReplacer(
		"MENO_MODEL_URL", "the address", "MENO_MODEL_KEY", "the key", "MENO_MODEL_FALLBACK", "the fallback model", "MENO_VISION_MODEL", "the model for photos",
		"MENO_MODEL_", "MENO_MODEL_", "MENO_MODEL", "the model", "MENO_PROVIDER=", "the provider ", "MENO_PROVIDER", "the provider",
	).Replace(advice)
}
