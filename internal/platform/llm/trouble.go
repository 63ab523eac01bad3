package llm

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// trouble is a failed exchange. It holds the provider's words, which can echo
// the key or the prompt, so it is no error and never leaves the package.
type trouble struct {
	fault  fault
	status int
	header http.Header
	words  string // the body, in lower case
	// maybeReasoning marks cut-off text that could be reasoning short of its closing tag.
	maybeReasoning bool
}

func (t *trouble) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(t.words, phrase) })
}

func unreachable(err error) *trouble {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &trouble{fault: faultCertificate}
	}
	return &trouble{fault: faultUnreachable}
}

// diagnose reads an error, whether it came with its own status or inside a 200.
func diagnose(status int, header http.Header, body []byte, sent *chatRequest) *trouble {
	t := &trouble{status: status, header: header, words: strings.ToLower(withoutEcho(string(body), sent))}
	code, kind := errorFields(body)
	if status == http.StatusOK && code >= 400 {
		t.status = code
	}
	t.fault = t.classify(kind, sent)
	return t
}

// withoutEcho removes quoted messages, so that a learner's words are not taken for the provider's.
func withoutEcho(body string, sent *chatRequest) string {
	const tooShortToTell = 12
	for _, m := range sent.Messages {
		if len(m.text) >= tooShortToTell {
			quoted := strconv.Quote(m.text)
			body = strings.NewReplacer(m.text, "", quoted[1:len(quoted)-1], "").Replace(body)
		}
	}
	return body
}

// errorFields finds the numeric code, and the type or named code, of an error
// at the top, in choices[0] (OpenRouter) or wrapped in an array (Gemini).
func errorFields(body []byte) (code int, kind string) {
	type fields struct{ Code, Type any }
	var e struct {
		Error   *fields
		Choices []struct{ Error *fields }
	}
	_ = json.Unmarshal(bytes.Trim(body, "[] \t\r\n"), &e) // any other shape has no fields
	if e.Error == nil && len(e.Choices) > 0 {
		e.Error = e.Choices[0].Error
	}
	if e.Error == nil {
		return 0, ""
	}
	number, _ := e.Error.Code.(float64)
	name, _ := e.Error.Code.(string)
	class, _ := e.Error.Type.(string)
	return int(number), strings.ToLower(name + " " + class)
}

func (t *trouble) classify(kind string, sent *chatRequest) fault {
	hasImages := slices.ContainsFunc(sent.Messages, func(m wireMessage) bool { return m.images > 0 })
	switch {
	case t.outOfQuota(kind):
		return faultQuota
	case t.status == http.StatusTooManyRequests || strings.Contains(kind, "rate_limit"):
		return faultRate
	case t.status == http.StatusUnauthorized || t.says("api_key_invalid", "api key not valid", "pass a valid api key"):
		return faultKey
	case t.says("exceed_context_size", "context_length_exceeded", "context length", "context window", "context size", "prompt is too long"):
		return faultOverflow
	case t.status < 500 && t.says("data policy", "settings/privacy"):
		return faultPrivacy
	case hasImages && t.says("image", "vision", "multimodal", "multi-modal") && t.says("support", "not a multi", "not enabled"):
		return faultNoImages
	case t.status == http.StatusServiceUnavailable && t.says("loading model"): // llama.cpp
		return faultLoading
	case t.status >= 500 || t.status == http.StatusRequestTimeout:
		return faultServer
	case t.lacksModel():
		return faultNoModel
	case t.lacksAPI():
		return faultNotAPI
	case t.status == http.StatusOK:
		return faultServer
	}
	return faultRefused
}

// outOfQuota tells a limit that waiting a moment will not pass. It does not go by
// the word "quota" in a message, which Gemini uses for its limits by the minute too.
func (t *trouble) outOfQuota(kind string) bool {
	return t.status == http.StatusPaymentRequired ||
		strings.Contains(kind, "quota") || strings.Contains(kind, "credit") || strings.Contains(kind, "billing") ||
		t.status == http.StatusTooManyRequests && t.says("perday", "per-day", "per day", "credits") ||
		t.says("credit balance is too low", "key limit exceeded")
}

func (t *trouble) lacksModel() bool {
	if t.status == http.StatusNotFound || t.status == http.StatusGone {
		return t.says("model", "no endpoints found") && !t.says("<html", "tool use")
	}
	return t.says("model_not_found", "not a valid model", "invalid model", "unknown model", "decommissioned")
}

func (t *trouble) lacksAPI() bool {
	return t.status == http.StatusNotFound && !t.says("tool use") || t.status == http.StatusMethodNotAllowed ||
		t.says("unexpected endpoint") || // LM Studio, with a 200
		t.status == http.StatusOK && strings.HasPrefix(t.words, "<")
}

const (
	quotaRest   = 15 * time.Minute // between tries, when the provider does not say
	longestRest = 24 * time.Hour
	briefly     = 5 * time.Second
)

func (t *trouble) asError(model string, now time.Time) *Error {
	e := &Error{Model: model, Status: t.status, fault: t.fault}
	wait := min(t.retryAfter(now), longestRest)
	switch {
	case t.fault == faultQuota:
		e.Until, e.mustWait = now.Add(cmp.Or(wait, quotaRest)), true
	case wait > 0:
		e.Until, e.mustWait = now.Add(wait), true
	case t.fault == faultRate || t.fault == faultLoading:
		e.Until = now.Add(briefly)
	}
	return e
}

var (
	geminiDelay     = regexp.MustCompile(`"retrydelay":\s*"([\d.]+s)"`)
	openRouterReset = regexp.MustCompile(`"x-ratelimit-reset":\s*"?(\d{13})`)
)

// retryAfter returns how long the provider asked to be left alone, or zero.
func (t *trouble) retryAfter(now time.Time) time.Duration {
	value := t.header.Get("Retry-After")
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return max(wait, 0)
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(at.Sub(now), 0)
	}
	if match := openRouterReset.FindStringSubmatch(t.words); match != nil {
		millis, _ := strconv.ParseInt(match[1], 10, 64)
		return max(time.UnixMilli(millis).Sub(now), 0)
	}
	// For a daily quota, Gemini's delay may be only to the end of the minute.
	if match := geminiDelay.FindStringSubmatch(t.words); match != nil {
		if wait, _ := time.ParseDuration(match[1]); t.fault == faultRate || wait > time.Minute {
			return wait
		}
	}
	return 0
}
