package llm

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// Endpoint is where a model runs that is not on the chat server. The zero value is that server.
type Endpoint struct{ URL, Key string }

// A service is a model for errands, with the server that it runs on.
type service struct {
	*model
	provider *provider
}

// errandModel is one of a configuration's models for errands, and the start of its settings' names.
type errandModel struct {
	setting, name string
	at            Endpoint
}

func (c Config) errandModels() []errandModel {
	return []errandModel{
		{"MENO_EMBEDDING", c.Embedding, c.EmbeddingAt}, {"MENO_TRANSCRIPTION", c.Transcription, c.TranscriptionAt}, {"MENO_SPEECH", c.Speech, c.SpeechAt},
	}
}

// server gives the chat server's key only to the chat server's address.
func (e errandModel) server(chat Config) Config {
	if url := baseURL(e.at.URL); url != "" && url != chat.URL {
		return Config{URL: url, Key: strings.TrimSpace(e.at.Key)}
	}
	chat.Key = cmp.Or(strings.TrimSpace(e.at.Key), chat.Key)
	return chat
}

func (e errandModel) check(chat Config) error {
	server := e.server(chat)
	switch {
	case e.name == "" && e.at != Endpoint{}:
		return fmt.Errorf("%[1]s_URL and %[1]s_KEY need %[1]s_MODEL", e.setting)
	case e.name == "":
		return nil
	case server.URL == "":
		return fmt.Errorf("%[1]s_MODEL is set, but not where it runs: set %[1]s_URL, or %s or %s", e.setting, settingProvider, settingURL)
	case e.name == chat.Embedding && presets[server.Provider].noEmbeddings:
		return fmt.Errorf("%s=%s has no embedding models: set %s_URL", settingProvider, server.Provider, e.setting)
	case server.URL == chat.URL && server.Key == chat.Key:
		return nil // the chat server is checked under its own settings' names
	}
	return checkServer(server.URL, server.Key, e.setting+"_URL", e.setting+"_KEY")
}

func (e errandModel) connect(chat Config, transport http.RoundTripper) *service {
	if e.name == "" {
		return nil
	}
	return &service{newModel(e.name, chat), newProvider(e.server(chat), transport)}
}

// EmbeddingModel names the model that makes vectors, and is empty if there is none.
func (c *Client) EmbeddingModel() string { return c.current().config.Embedding }

// Hears reports whether a model for transcription is configured.
func (c *Client) Hears() bool { return c.current().ears != nil }

// Speaks reports whether a model for speech is configured.
func (c *Client) Speaks() bool { return c.current().voice != nil }

// Room is about how many characters of material one request can carry, beside its prompt and its reply.
func (c *Client) Room() int {
	const roomiest, reserved, charsPerToken = 24_000, 2000, 3
	if tokens := c.current().config.ContextTokens; tokens > 0 {
		return min(roomiest, max(tokens-reserved, tokens/3)*charsPerToken)
	}
	return roomiest
}
