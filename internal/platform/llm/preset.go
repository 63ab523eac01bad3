package llm

import (
	"maps"
	"slices"
)

// A preset is what is known of a provider before the first call.
type preset struct {
	url string // empty if only the owner knows it
	// Both default models read images, so they are the vision defaults too.
	model, fallback string
	// local servers need no key, and may have to load a model before they answer.
	local  bool
	quirks quirks
	// embeddingBatch is the most inputs to an embedding call. Zero means the least that any provider takes.
	embeddingBatch int
	noEmbeddings   bool
}

var presets = map[string]preset{
	"openai": {
		url: "https://api.openai.com/v1", model: "gpt-6-luna", fallback: "gpt-5.6-luna", embeddingBatch: 2048,
		quirks: quirks{reasons: true, effort: "low", toolEffort: "none", completionTokens: true, noTemperature: true},
	},
	"openrouter": {
		url: "https://openrouter.ai/api/v1", model: "google/gemini-3.5-flash-lite", fallback: "openai/gpt-6-luna",
		quirks: quirks{reasons: true},
	},
	"gemini": {
		url: "https://generativelanguage.googleapis.com/v1beta/openai", model: "gemini-3.5-flash-lite", fallback: "gemini-3.8-flash",
		quirks: quirks{reasons: true, effort: "low", toolEffort: "low"},
	},
	"anthropic": {
		url: "https://api.anthropic.com/v1", model: "claude-haiku-5-5", fallback: "claude-sonnet-5-5", noEmbeddings: true,
		quirks: quirks{reasons: true, noTemperature: true},
	},
	"ollama": {
		url: "http://localhost:11434/v1", model: "gemma4:e4b", fallback: "gemma4:e2b", local: true,
		// Ollama drops what overflows without a word, so its smallest context is assumed.
		quirks: quirks{effort: "none", toolEffort: "none", noToolChoice: true, contextTokens: 4096},
	},
	"llamacpp": {local: true},
	"lmstudio": {local: true},
	"vllm":     {local: true},
}

// Providers lists the names of the presets.
func Providers() []string { return slices.Sorted(maps.Keys(presets)) }
