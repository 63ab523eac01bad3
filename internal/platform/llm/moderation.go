package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"meno/internal/platform/busy"
)

const (
	settingModerationModel = "MENO_MODERATION_MODEL"
	settingModerationURL   = "MENO_MODERATION_URL"
	settingModerationKey   = "MENO_MODERATION_KEY"

	// A learner's turn waits for moderation, so it gets little time.
	moderationTimeout  = 1500 * time.Millisecond
	maxModerationBytes = 1 << 20
)

// Moderator asks a server that speaks OpenAI's moderations API about a text, and sends nothing else.
// Its calls are outside the pace and the ledger: a child who has used up the day's calls is still screened.
type Moderator struct {
	url, key, model string
	http            *http.Client
	timeout         time.Duration
}

// Flags are the categories that say that a child may be in danger. Rudeness and violence are not
// among them, as a history lesson is full of both.
type Flags struct {
	SelfHarm   bool
	ChildAbuse bool
}

// NewModerator returns nil if no model is named. The URL is a base, usually ending in /v1.
func NewModerator(url, key, model string) *Moderator {
	if model = strings.TrimSpace(model); model == "" {
		return nil
	}
	return &Moderator{
		url: baseURL(url), key: strings.TrimSpace(key), model: model, timeout: moderationTimeout,
		http: &http.Client{
			Transport: newTransport(),
			// A redirect would take the key and a learner's words to an address that the owner did not set.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

// Moderator is [NewModerator] for the owner's settings, which it checks. The URL defaults to the
// chat provider's, and so does the key, but only for that same URL.
func (c *Client) Moderator(address, key, model string) (*Moderator, error) {
	if strings.TrimSpace(model) == "" && address+key != "" {
		return nil, fmt.Errorf("%s and %s need %s, such as omni-moderation-latest", settingModerationURL, settingModerationKey, settingModerationModel)
	}
	if address = cmp.Or(baseURL(address), c.config.URL); address == c.config.URL {
		key = cmp.Or(key, c.config.Key)
	}
	m := NewModerator(address, key, model)
	if m == nil {
		return nil, nil
	}
	if err := m.checkSettings(); err != nil {
		return nil, err
	}
	return m, nil
}

func baseURL(address string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/moderations")
}

// checkSettings never quotes a value: a key may have been pasted into any of them.
func (m *Moderator) checkSettings() error {
	switch u, err := url.Parse(m.url); {
	case m.url == "":
		return fmt.Errorf("%s needs %s, or a chat provider to share", settingModerationModel, settingModerationURL)
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("%s must be an address such as https://api.openai.com/v1", settingModerationURL)
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return fmt.Errorf("%s cannot hold a password, a ? or a #; a key goes in %s", settingModerationURL, settingModerationKey)
	case strings.ContainsFunc(m.key, unicode.IsControl):
		return fmt.Errorf("%s holds a line break or another control character", settingModerationKey)
	}
	return nil
}

// Moderate makes one call, with no retry. It fails with an [*Error].
func (m *Moderator) Moderate(ctx context.Context, text string) (Flags, error) {
	return m.moderate(ctx, text, m.timeout)
}

func (m *Moderator) moderate(ctx context.Context, text string, limit time.Duration) (Flags, error) {
	defer busy.Waiting(ctx)()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errSlow)
	defer cancel()
	status, header, body, err := m.post(ctx, text)
	if err != nil {
		return Flags{}, timedOutOr(ctx, unreachable(err)).asError(m.model, time.Now())
	}
	if flags, ok := readFlags(body); ok && status == http.StatusOK {
		return flags, nil
	}
	failed := diagnose(status, header, body, &chatRequest{Messages: []wireMessage{{text: text}}})
	switch {
	case status == http.StatusRequestEntityTooLarge:
		failed.fault = faultOverflow
	case failed.says("invalid value for 'model'"):
		failed.fault = faultNoModel
	}
	return Flags{}, failed.asError(m.model, time.Now())
}

func (m *Moderator) post(ctx context.Context, text string) (status int, header http.Header, body []byte, err error) {
	payload, err := json.Marshal(object{"model": m.model, "input": text})
	if err != nil {
		return 0, nil, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.url+"/moderations", bytes.NewReader(payload))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	response, err := m.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	body, err = io.ReadAll(io.LimitReader(response.Body, maxModerationBytes))
	return response.StatusCode, response.Header, body, errors.Join(err, response.Body.Close())
}

// readFlags is not ok unless a category that it knows is there, so that a server which names them
// differently is not taken to find everything harmless.
func readFlags(body []byte) (flags Flags, ok bool) {
	var reply struct {
		Results []struct{ Categories map[string]bool }
	}
	if json.Unmarshal(body, &reply) != nil {
		return Flags{}, false
	}
	for _, result := range reply.Results {
		for category, flagged := range result.Categories {
			switch name := strings.NewReplacer("-", "", "_", "", "/", "").Replace(category); {
			case strings.HasPrefix(name, "selfharm"):
				flags.SelfHarm, ok = flags.SelfHarm || flagged, true
			case name == "sexualminors":
				flags.ChildAbuse, ok = flags.ChildAbuse || flagged, true
			}
		}
	}
	return flags, ok
}
