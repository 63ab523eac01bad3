package signin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"meno/internal/platform/config"
)

// texter sends a one-time code to a phone. Its errors hold neither, so they can be logged.
type texter interface {
	send(ctx context.Context, number, code string) error
}

var errNoSuchPhone = errors.New("the number takes no texts")

func newTexter(c config.Phone) texter {
	switch {
	case c.WebhookURL != "":
		return webhook(c)
	case c.TwilioAccount != "":
		return twilio(c)
	}
	return nil
}

func codeText(code string) string { return code + " is your Meno code. It works for ten minutes." }

type twilio config.Phone

// unreachablePhones are Twilio's codes for a number that is invalid, unsubscribed or not a mobile.
var unreachablePhones = []int{21211, 21610, 21614}

func (t twilio) send(ctx context.Context, number, code string) error {
	from := "From"
	if strings.HasPrefix(t.TwilioFrom, "MG") {
		from = "MessagingServiceSid"
	}
	status, reply, err := post(ctx, strings.TrimSuffix(t.TwilioURL, "/")+"/2010-04-01/Accounts/"+url.PathEscape(t.TwilioAccount)+"/Messages.json",
		url.Values{"To": {number}, from: {t.TwilioFrom}, "Body": {codeText(code)}}.Encode(), func(r *http.Request) {
			r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
			r.SetBasicAuth(t.TwilioAccount, t.TwilioToken)
		})
	if err != nil || status < http.StatusMultipleChoices {
		return err
	}
	var refusal struct{ Code int }
	if json.Unmarshal(reply, &refusal) == nil && slices.Contains(unreachablePhones, refusal.Code) {
		return errNoSuchPhone
	}
	return fmt.Errorf("status %d from Twilio, with its error code %d", status, refusal.Code)
}

type webhook config.Phone

func (w webhook) send(ctx context.Context, number, code string) error {
	body, _ := json.Marshal(map[string]string{"to": number, "code": code, "text": codeText(code)})
	status, _, err := post(ctx, w.WebhookURL, string(body), func(r *http.Request) {
		r.Header.Set("Content-Type", "application/json")
		if w.WebhookToken != "" {
			r.Header.Set("Authorization", "Bearer "+w.WebhookToken)
		}
	})
	if err == nil && status >= http.StatusMultipleChoices {
		err = fmt.Errorf("status %d from the webhook", status)
	}
	return err
}

func post(ctx context.Context, address, body string, prepare func(*http.Request)) (status int, reply []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(body))
	if err != nil {
		return 0, nil, errors.Unwrap(err)
	}
	prepare(request)
	response, err := outside.Do(request)
	if err != nil {
		return 0, nil, errors.Unwrap(err) // without the address, which may hold a secret
	}
	defer func() { _ = response.Body.Close() }()
	reply, err = io.ReadAll(io.LimitReader(response.Body, 64<<10))
	return response.StatusCode, reply, err
}
