package llm

import (
	"strings"
	"testing"
)

func TestAPresetAndAKeyAreEnough(t *testing.T) {
	for _, provider := range []string{"openai", "openrouter", "gemini", "anthropic", "ollama"} {
		c, err := Config{Provider: provider, Key: testKey}.resolve()
		if err != nil || c.URL == "" || c.Model == "" || c.Fast != c.Model || c.Vision == "" ||
			c.Fallback == "" || c.Fallback == c.Model || c.VisionFallback == "" {
			t.Errorf("%s: %+v, %v", provider, c, err)
		}
	}
}

func TestSettingsOverrideThePreset(t *testing.T) {
	c, err := Config{Provider: "OpenAI", URL: "http://gateway.test/v1/", Model: "mine"}.resolve()
	if err != nil || c.URL != "http://gateway.test/v1" || c.Model != "mine" || c.Fast != "mine" || c.Fallback != presets["openai"].fallback {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestBadConfigurationNamesTheSetting(t *testing.T) {
	const url = "http://model.test/v1"
	for _, test := range []struct {
		config Config
		want   string
	}{
		{Config{Provider: "openai"}, "needs MENO_MODEL_KEY"},
		{Config{Provider: testKey}, "MENO_PROVIDER must be one of anthropic, gemini"},
		{Config{Provider: "LM Studio", Model: "m"}, "needs MENO_MODEL_URL"},
		{Config{Provider: "vllm", URL: url}, "needs MENO_MODEL too"},
		{Config{URL: url}, "needs MENO_MODEL too"},
		{Config{Key: testKey}, "set MENO_PROVIDER"},
		{Config{Model: "m"}, "or MENO_MODEL_URL"},
		{Config{URL: url, Model: "m", VisionFallback: "v"}, "needs MENO_VISION_MODEL"},
		{Config{URL: "model.test:8080", Model: "m"}, "MENO_MODEL_URL must be an address"},
		{Config{URL: url + "?key=" + testKey, Model: "m"}, "a key goes in MENO_MODEL_KEY"},
		{Config{URL: "http://me:" + testKey + "@model.test/v1", Model: "m"}, "a key goes in MENO_MODEL_KEY"},
		{Config{URL: url + "/chat/completions", Model: "m"}, "must stop before"},
		{Config{URL: url, Model: "m", Key: testKey + "\nmore"}, "MENO_MODEL_KEY holds a line break"},
		{Config{ReplyTimeout: -1}, settingReplyTimeout},
		{Config{CallsPerMinute: -1}, settingPace},
	} {
		_, err := New(test.config)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want it to say %q", err, test.want)
			continue
		}
		assertNoSecrets(t, "the error", err.Error())
	}
}
