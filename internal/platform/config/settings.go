package config

import (
	"strings"

	"meno/internal/platform/llm"
)

// Setting is one row of the table.
type Setting struct {
	Group   string
	Name    string // in the environment and in .env
	Default string
	Secret  bool // never printed or logged
	Help    string
	parse   func(value string) error
}

// Flag is the setting's name on the command line: MENO_PUBLIC_URL is --public-url.
func (s Setting) Flag() string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimPrefix(s.Name, "MENO_")), "_", "-")
}

// Settings lists every setting. After changing the table, run `go test ./internal/platform/config
// -update` to rewrite docs/configuration.md and .env.example.
func Settings() []Setting { return table(&values{}) }

//nolint:funlen // one table, so that every setting is in one place
func table(v *values) []Setting {
	const (
		server, model, safety, limits, watching = "Server", "Model", "Safety", "Limits", "Logs and metrics"
		public, secret                          = false, true
	)
	return []Setting{
		{server, "MENO_ADDR", "127.0.0.1:6366", public,
			"Host and port to listen on. Use 0.0.0.0:6366 to let other machines in.", hostAndPort(&v.Addr)},
		{server, "MENO_DATA", "", public,
			"Folder for Meno's data. By default it is in your user data folder.", folder(&v.Data)},
		{server, "MENO_DATABASE_URL", "", secret,
			"A postgres:// address, to use PostgreSQL instead of SQLite in the data folder.", postgresURL(&v.DatabaseURL)},
		{server, "MENO_PUBLIC_URL", "", public,
			"The address that browsers use when Meno is behind a proxy, such as https://meno.example.org.", site(&v.PublicURL)},
		{server, "MENO_CORS_ORIGINS", "", public,
			"Other sites whose pages may call the API as the learner, separated by commas.", origins(&v.CORSOrigins)},

		{model, "MENO_PROVIDER", "", public,
			"A preset, which brings an address and models: " + strings.Join(llm.Providers(), ", ") + ".", text(&v.Model.Provider)},
		{model, "MENO_MODEL_URL", "", public,
			"Address of an OpenAI-compatible server, ending in /v1.", text(&v.Model.URL)},
		{model, "MENO_MODEL_KEY", "", secret,
			"The provider's API key.", text(&v.Model.Key)},
		{model, "MENO_MODEL", "", public,
			"The model that words replies, and plans what is beyond the engine.", text(&v.Model.Model)},
		{model, "MENO_MODEL_FALLBACK", "", public,
			"The model to try once when that one fails.", text(&v.Model.Fallback)},
		{model, "MENO_MODEL_FAST", "", public,
			"The model for small jobs. By default it is MENO_MODEL.", text(&v.Model.Fast)},
		{model, "MENO_VISION_MODEL", "", public,
			"The model that reads pictures.", text(&v.Model.Vision)},
		{model, "MENO_VISION_FALLBACK", "", public,
			"The model to try once when the vision model fails.", text(&v.Model.VisionFallback)},
		{model, "MENO_MODEL_FIRST_TOKEN_TIMEOUT", "", public,
			"How long to wait for a reply to begin. By default 10s, or 1m with a local server's preset.", duration(&v.Model.FirstTokenTimeout)},
		{model, "MENO_MODEL_TIMEOUT", "", public,
			"How long to wait for a whole reply. By default 1m, or 3m with a local server's preset.", duration(&v.Model.ReplyTimeout)},
		{model, "MENO_MODEL_RPM", "0", public,
			"The pace: model calls a minute, shared by everyone. 0 is no limit.", atLeast(0, &v.Model.CallsPerMinute)},
		{model, "MENO_MODEL_CONTEXT", "0", public,
			"Size of the model's context in tokens. 0 leaves it to the preset and the server.", atLeast(0, &v.Model.ContextTokens)},

		{safety, "MENO_HELPLINE", "", public,
			"Whom a learner in distress is told to contact, such as: Childline on 0800 1111.", text(&v.Safety.Helpline)},
		{safety, "MENO_MODERATION_MODEL", "", public,
			"A provider's moderation model, to screen messages beside Meno's own rules.", text(&v.Safety.ModerationModel)},
		{safety, "MENO_MODERATION_URL", "", public,
			"Address of that provider, ending in /v1. By default it is the chat model's.", text(&v.Safety.ModerationURL)},
		{safety, "MENO_MODERATION_KEY", "", secret,
			"Its API key. The chat model's key is used only at the chat model's address.", text(&v.Safety.ModerationKey)},

		{limits, "MENO_LIMITS", "on", public,
			"Set to off to lift the rates and daily caps, for benchmarks. Limits on size stay.", oneOf(&v.limits, "on", "off")},
		{limits, "MENO_LIMIT_MESSAGE_CHARS", "8000", public,
			"Characters in a message.", atLeast(1, &v.Limits.MessageChars)},
		{limits, "MENO_LIMIT_EXPRESSION_CHARS", "2000", public,
			"Characters in one piece of maths.", atLeast(1, &v.Limits.ExpressionChars)},
		{limits, "MENO_LIMIT_EXPRESSION_DEPTH", "100", public,
			"How deeply maths may nest.", atLeast(1, &v.Limits.ExpressionDepth)},
		{limits, "MENO_LIMIT_EXPRESSION_DIGITS", "10000", public,
			"Digits in any value, up to 50000.", between(1, 50000, &v.Limits.ExpressionDigits)},
		{limits, "MENO_LIMIT_PHOTO_MB", "20", public,
			"Megabytes in a photo, or in a PDF that a page is taken from.", atLeast(1, &v.Limits.PhotoMB)},
		{limits, "MENO_LIMIT_PHOTO_MEGAPIXELS", "50", public,
			"Megapixels in a photo.", atLeast(1, &v.Limits.PhotoMegapixels)},
		{limits, "MENO_LIMIT_TURNS", "60", public,
			"Turns a minute for each learner. 0 is no limit.", atLeast(0, &v.Limits.TurnsPerMinute)},
		{limits, "MENO_LIMIT_GUESTS", "120", public,
			"New guests an hour from one network address. 0 is no limit.", atLeast(0, &v.Limits.GuestsPerHour)},
		{limits, "MENO_LIMIT_LEARNER_CALLS", "300", public,
			"Model calls a day for each learner. 0 is no limit.", atLeast(0, &v.Limits.LearnerCalls)},
		{limits, "MENO_LIMIT_GUEST_CALLS", "300", public,
			"Model calls a day shared by all guests on other machines. 0 is no limit.", atLeast(0, &v.Limits.RemoteGuestsCalls)},
		{limits, "MENO_LIMIT_INSTALL_CALLS", "3000", public,
			"Model calls a day in all. 0 is no limit.", atLeast(0, &v.Limits.InstallCalls)},

		{watching, "MENO_LOG_LEVEL", "info", public,
			"One of debug, info, warn and error. Reads are logged at debug and writes at info.", level(&v.LogLevel)},
		{watching, "MENO_LOG_FORMAT", "auto", public,
			"One of text, json and auto, which is text on a terminal and JSON otherwise.", oneOf(&v.LogFormat, "auto", "text", "json")},
		{watching, "MENO_METRICS_TOKEN", "", secret,
			"A bearer token that opens /metrics to other machines.", text(&v.MetricsToken)},
	}
}
