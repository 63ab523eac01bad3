package models

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"meno/internal/account"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// ModelSettings is how the model is connected. It has no place for the key.
type ModelSettings struct {
	Source   string   `json:"source" enum:"page,server" doc:"Whether it was chosen here, or is what the server was started with."`
	Provider string   `json:"provider"`
	URL      string   `json:"url"`
	HasKey   bool     `json:"has_key"`
	Model    string   `json:"model" doc:"Empty if none is connected."`
	Fallback string   `json:"fallback"`
	Vision   string   `json:"vision"`
	Presets  []Preset `json:"presets"`
}

// Preset is a provider that Meno knows.
type Preset struct {
	ID  string `json:"id"`
	URL string `json:"url" doc:"Empty if only the owner knows it."`
}

// ModelTest holds a finding for each model that was tried.
type ModelTest struct {
	Findings []ModelFinding `json:"findings"`
}

// ModelFinding is what happened when one model was tried.
type ModelFinding struct {
	Part   string `json:"part"`
	Model  string `json:"model"`
	Health string `json:"health" enum:"ok,warning,failed"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// ModelNames are a provider's models, in order.
type ModelNames struct {
	Models []string `json:"models"`
}

// Register declares this package's operations.
func (s *Settings) Register(api *op.API) {
	setting := func(name, route, summary, description string) op.Spec {
		return op.Spec{Name: name, Route: route, Summary: summary, Description: description, Who: account.IsOwner, NoTool: account.NoToolSettings, Unkept: true}
	}
	op.Register(api, setting("get_model", "GET /api/v1/settings/model", "Get the model's settings",
		"Says which provider and models are connected. The key is never returned."), s.get)
	op.Register(api, setting("connect_model", "PUT /api/v1/settings/model", "Connect a model",
		"Takes effect at once, in place of the model that the server was started with. With no fields it connects none."), s.connect)
	op.Register(api, setting("forget_model", "DELETE /api/v1/settings/model", "Forget the chosen model",
		"Deletes the choice and its key, and goes back to what the server was started with."), s.forget)
	op.Register(api, setting("test_model", "POST /api/v1/settings/model/tests", "Test a model",
		"Sends each model one tiny request, and says how to mend what fails. It stores nothing."), s.test)
	op.Register(api, setting("list_models", "POST /api/v1/settings/model/names", "List a provider's models",
		"Asks a provider which models it has. It stores nothing."), s.names)
	op.Register(api, setting("get_model_use", "GET /api/v1/settings/model/use", "Get the model's use",
		"Gives today's calls against the caps, the heaviest users, and the last 14 days."), s.use)
}

func (s *Settings) get(ctx context.Context, _ op.Caller, _ op.None) (ModelSettings, error) {
	err := s.Apply(ctx)
	c := s.o.Model.Connection()
	shown := ModelSettings{Source: "server", Provider: c.Provider, URL: c.URL, HasKey: c.HasKey, Model: c.Model, Fallback: c.Fallback, Vision: c.Vision}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.applied != nil {
		shown.Source = "page"
	}
	for _, id := range llm.Providers() {
		shown.Presets = append(shown.Presets, Preset{id, llm.Config{Provider: id}.Address()})
	}
	return shown, err
}

func (s *Settings) connect(ctx context.Context, caller op.Caller, in Choice) (ModelSettings, error) {
	c, _, err := s.trial(ctx, in)
	if err != nil {
		return ModelSettings{}, err
	}
	_, err = s.o.DB.Exec(ctx, `
		INSERT INTO model_choice (id, provider, url, api_key, model, fallback, vision) VALUES (1, $1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET provider = $1, url = $2, api_key = $3, model = $4, fallback = $5, vision = $6`,
		c.Provider, c.URL, c.Key, c.Model, c.Fallback, c.Vision)
	if err != nil {
		return ModelSettings{}, fmt.Errorf("store the choice of model: %w", err)
	}
	s.o.Changed()
	return s.get(ctx, caller, op.None{})
}

func (s *Settings) forget(ctx context.Context, caller op.Caller, _ op.None) (ModelSettings, error) {
	if _, err := s.o.DB.Exec(ctx, `DELETE FROM model_choice`); err != nil {
		return ModelSettings{}, fmt.Errorf("forget the choice of model: %w", err)
	}
	s.o.Changed()
	return s.get(ctx, caller, op.None{})
}

func (s *Settings) test(ctx context.Context, _ op.Caller, in Choice) (result ModelTest, err error) {
	_, client, err := s.trial(ctx, in)
	if err != nil {
		return ModelTest{}, err
	}
	for _, f := range client.Check(ctx) {
		result.Findings = append(result.Findings, ModelFinding{f.Part, f.Model, string(f.Health), f.Detail, onPage(f.Fix)})
	}
	return result, nil
}

func (s *Settings) names(ctx context.Context, _ op.Caller, in Choice) (ModelNames, error) {
	in.Model = cmp.Or(in.Model, "any") // the list is what the owner chooses one from
	_, client, err := s.trial(ctx, in)
	if err != nil {
		return ModelNames{}, err
	}
	names, err := client.Models(ctx)
	if err != nil {
		return ModelNames{}, op.Errorf(op.Unavailable, "The provider gave no list of models. Check the address and the key, or type a model's name and test it.")
	}
	slices.Sort(names)
	return ModelNames{slices.Compact(names)}, nil
}
