package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

// advise says what a failed check means and how to mend it.
func (c *Client) advise(ctx context.Context, p part, e *Error) (detail, fix string) {
	another := fmt.Sprintf("set %s to another model.", p.setting)
	switch e.fault {
	case faultUnreachable, faultCertificate, faultNotAPI, faultKey:
		return c.adviseOnServer(ctx, e.fault)
	case faultNoModel:
		return "The provider has no model of this name. It may be retired or misspelt.", c.suggestModels(ctx, p)
	case faultQuota:
		return "The account has no credit left, or its quota is used up.",
			"Add credit or raise the limit with the provider, or wait for the quota to renew."
	case faultRate:
		return "The provider is limiting the rate of calls.",
			fmt.Sprintf("Try again in a minute, and set %s to the calls a minute that your plan allows.", settingPace)
	case faultLoading:
		return "The server is still loading the model.", "Run this again when it has finished, which can take minutes."
	case faultPrivacy:
		return "The account's data policy rules out every host of this model.",
			"Review https://openrouter.ai/settings/privacy, bearing in mind that learners' messages go there, or " + another
	case faultNoImages:
		return "The model does not see images.", fmt.Sprintf("Set %s to a model that does.", p.setting)
	case faultSilent:
		return fmt.Sprintf("No reply began within %v.", c.config.FirstTokenTimeout*backgroundPatience),
			fmt.Sprintf("A local server may still be loading the model. Try again, raise %s, or %s", settingFirstToken, another)
	case faultSlow:
		return fmt.Sprintf("The reply did not end within %v.", c.config.ReplyTimeout*backgroundPatience),
			fmt.Sprintf("Raise %s, or %s", settingReplyTimeout, another)
	case faultOverflow:
		return "The model's context is too small for even a short request.",
			fmt.Sprintf("Start the server with a larger context, and check %s.", settingContext)
	case faultOverthought:
		return "The model spent its whole reply on reasoning.", "Turn its reasoning down on the server, or " + another
	case faultRefused:
		return fmt.Sprintf("The provider refused the request (HTTP %d).", e.Status),
			"Check that this key may use this model from your country, or " + another
	default:
		return fmt.Sprintf("The model gave no usable reply (%s).", strings.ReplaceAll(string(e.fault), "_", " ")),
			"Try again, and look at the provider's status page or the server's log. If it lasts, " + another
	}
}

func (c *Client) adviseOnServer(ctx context.Context, f fault) (detail, fix string) {
	url := c.config.URL
	switch {
	case f == faultKey && c.config.Key == "":
		return "The server wants a key.", fmt.Sprintf("Set %s.", settingKey)
	case f == faultKey:
		return "The provider refused the key.", fmt.Sprintf("Set %s to a current key for %s.", settingKey, url)
	case f == faultCertificate:
		return fmt.Sprintf("The certificate of %s is not trusted.", url),
			"Renew it or add its authority to this machine's trusted certificates, and check this machine's clock."
	case f == faultUnreachable && c.config.Provider == "ollama":
		return fmt.Sprintf("Nothing answers at %s.", url), fmt.Sprintf("Start Ollama with `ollama serve`, or check %s.", settingURL)
	case f == faultUnreachable:
		return fmt.Sprintf("Nothing answers at %s.", url),
			fmt.Sprintf("Check that the server is running and this machine can reach it, and check %s.", settingURL)
	}
	detail = fmt.Sprintf("%s answers, but not as an OpenAI-compatible server.", url)
	if strings.HasSuffix(url, "/v1") {
		return detail, fmt.Sprintf("Check the host, port and path in %s.", settingURL)
	}
	if len(c.listed(ctx, "v1/models")) > 0 {
		return detail, fmt.Sprintf("Set %s to %s/v1.", settingURL, url)
	}
	return detail, fmt.Sprintf("Check %s: most servers' addresses end in /v1.", settingURL)
}

func (c *Client) suggestModels(ctx context.Context, p part) string {
	fix := fmt.Sprintf("Set %s to a model that the provider lists", p.setting)
	if c.config.Provider == "ollama" {
		fix = fmt.Sprintf("Run `ollama pull %s`, or set %s to a model that you have", p.model, p.setting)
	}
	if names := nearest(p.model, c.listed(ctx, "models")); len(names) > 0 {
		return fmt.Sprintf("%s, such as %s.", fix, strings.Join(names, ", "))
	}
	return fix + "."
}

// listed returns the server's models, or none: the advice stands without them.
func (c *Client) listed(ctx context.Context, path string) []string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	names, _ := c.provider.listModels(ctx, path)
	return names
}

// nearest picks the few names that share most words with the wanted one, later versions first.
func nearest(wanted string, names []string) []string {
	words := func(name string) []string {
		return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	likeness := func(name string) (score int) {
		for _, word := range words(name) {
			if slices.Contains(words(wanted), word) {
				score += 2
			} else {
				score--
			}
		}
		return score
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return name == wanted || strings.ContainsFunc(name, unicode.IsControl) // they go to a terminal
	})
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(likeness(b)-likeness(a), strings.Compare(b, a)) })
	return names[:min(len(names), 5)]
}
