// Package mail sends plain-text email through the owner's SMTP server.
package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	address "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	smtp "github.com/wneessen/go-mail"

	"meno/internal/platform/op"
)

// Config names the server. The zero value names none.
type Config struct {
	// URL is smtp://user:password@host:587 for STARTTLS, or smtps:// for TLS from the start.
	URL  string
	From string
}

// Sender is safe for concurrent use.
type Sender struct {
	host, from string
	options    []smtp.Option
}

const timeout = 20 * time.Second

var errURL = errors.New("MENO_SMTP_URL must look like smtp://user:password@mail.example.org:587, or start with smtps://")

// New checks the configuration without connecting. It returns nil if no server is named.
func New(c Config) (*Sender, error) {
	if c.URL == "" {
		return nil, nil
	}
	u, err := url.Parse(c.URL)
	if err != nil || u.Hostname() == "" {
		return nil, errURL
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme]), 10, 16)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errURL
	}
	if _, err := address.ParseAddress(c.From); err != nil {
		return nil, errors.New("MENO_SMTP_URL needs MENO_MAIL_FROM, the address that mail comes from, such as meno@example.org")
	}
	s := &Sender{host: u.Hostname(), from: c.From, options: []smtp.Option{smtp.WithPort(int(port)), smtp.WithTimeout(timeout)}}
	login := smtp.SMTPAuthAutoDiscover
	switch {
	case u.Scheme == "smtps":
		s.options = append(s.options, smtp.WithSSL())
	case op.IsLoopbackHost(u.Host) || u.Query().Get("tls") == "off":
		s.options, login = append(s.options, smtp.WithTLSPolicy(smtp.NoTLS)), smtp.SMTPAuthPlainNoEnc
	}
	if password, _ := u.User.Password(); u.User != nil {
		s.options = append(s.options, smtp.WithSMTPAuth(login), smtp.WithUsername(u.User.Username()), smtp.WithPassword(password))
	}
	return s, nil
}

// Send delivers one message. Its error names no address, so that it can be logged.
func (s *Sender) Send(ctx context.Context, to, subject, text string) error {
	message := smtp.NewMsg(smtp.WithNoDefaultUserAgent())
	if message.From(s.from) != nil || message.To(to) != nil {
		return errors.New("send mail: an address is not well formed")
	}
	message.Subject(subject)
	message.SetBodyString(smtp.TypeTextPlain, text)
	client, err := smtp.NewClient(s.host, s.options...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	if refusal, ok := errors.AsType[*smtp.SendError](err); ok {
		return fmt.Errorf("send mail: %v (SMTP status %d)", refusal.Reason, refusal.ErrorCode())
	}
	if err != nil {
		return fmt.Errorf("send mail: %w", err)
	}
	return nil
}

// Check connects and signs in, and sends nothing.
func (s *Sender) Check(ctx context.Context) error {
	client, err := smtp.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return err
	}
	return client.Close()
}

// Address gives an email address as it is stored and compared, or "" if the text is not one.
func Address(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	if parsed, err := address.ParseAddress(text); err != nil || parsed.Address != text {
		return ""
	}
	return text
}
