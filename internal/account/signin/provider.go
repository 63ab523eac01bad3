package signin

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"meno/internal/account"
	"meno/internal/platform/config"
	"meno/internal/platform/op"
)

// provider is Meno's registration with an OpenID Connect provider.
type provider struct {
	account.Provider
	*issuer
	secret func() (string, error)
}

func newProviders(c config.SignIn, now func() time.Time) (providers []*provider, err error) {
	c.Google.Issuer = "https://accounts.google.com"
	for _, each := range []struct {
		id, name string
		config.Provider
	}{{"google", "Google", c.Google}, {"microsoft", "Microsoft", c.Microsoft}, {"apple", "Apple", c.Apple}, {"oidc", c.OIDCName, c.OIDC}} {
		if each.ClientID == "" {
			continue
		}
		p := &provider{
			Provider: account.Provider{ID: each.id, Name: each.name},
			issuer:   &issuer{url: each.Issuer, audience: each.ClientID, microsoft: each.id == "microsoft"},
			secret:   func() (string, error) { return each.ClientSecret, nil },
		}
		if each.id == "apple" {
			if p.secret, err = appleSecrets(c, now); err != nil {
				return nil, err
			}
		}
		providers = append(providers, p)
	}
	return providers, nil
}

// Departure sends a browser to a provider.
type Departure struct {
	URL    string `json:"url"`
	Secret string `json:"secret" doc:"Keep this in the browser's tab, and send it with what the provider returns."`
}

type departure struct {
	Provider string `path:"provider" doc:"An id from get_status."`
	Shared   bool   `json:"shared,omitempty" doc:"Others use this device, so the provider should ask again who is there."`
}

type arrival struct {
	Provider string `path:"provider"`
	Secret   string `json:"secret" maxLength:"128"`
	State    string `json:"state" maxLength:"128"`
	Code     string `json:"code" maxLength:"8000"`
	User     string `json:"user,omitempty" maxLength:"2000" doc:"What Apple sends beside the code, the first time only."`
	OutsideEntry
}

// The secret stays in the tab that set out. The state, the nonce and the PKCE challenge all follow from it,
// so nobody else can finish this sign-in, or have this tab finish theirs.
func (p *provider) state(secret string) string { return account.Hash("state " + p.ID + " " + secret) }
func (p *provider) nonce(secret string) string { return account.Hash("nonce " + p.ID + " " + secret) }

func (d *Doors) client(ctx context.Context, id string) (*provider, *oauth2.Config, error) {
	i := slices.IndexFunc(d.providers, func(p *provider) bool { return p.ID == id })
	if i < 0 {
		return nil, nil, op.Errorf(op.NotFound, "This Meno is not set up for that way to sign in.")
	}
	p := d.providers[i]
	found, err := p.discover(ctx)
	if err != nil {
		return nil, nil, d.unavailable(ctx, "That sign-in service", err)
	}
	client := &oauth2.Config{
		ClientID: p.audience, Endpoint: found.provider.Endpoint(), RedirectURL: d.o.Site + "/auth/" + p.ID + "/callback",
		Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
	}
	if p.ID == "apple" {
		client.Scopes, client.Endpoint.AuthStyle = []string{oidc.ScopeOpenID, "email", "name"}, oauth2.AuthStyleInParams
	}
	client.ClientSecret, err = p.secret()
	return p, client, err
}

func (d *Doors) depart(ctx context.Context, _ op.Caller, in departure) (Departure, error) {
	p, client, err := d.client(ctx, in.Provider)
	if err != nil {
		return Departure{}, err
	}
	secret := oauth2.GenerateVerifier()
	options := []oauth2.AuthCodeOption{oidc.Nonce(p.nonce(secret)), oauth2.S256ChallengeOption(secret)}
	switch {
	case p.ID == "apple": // which has no PKCE, and answers with a form
		options[1] = oauth2.SetAuthURLParam("response_mode", "form_post")
	case in.Shared && p.ID != "google":
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	case p.ID != "oidc":
		options = append(options, oauth2.SetAuthURLParam("prompt", "select_account"))
	}
	return Departure{URL: client.AuthCodeURL(p.state(secret), options...), Secret: secret}, nil
}

// Landings are where providers send the browser back. They only pass what came on to the web app,
// after a #, so Apple's cross-site form needs no cookie.
func Landings() map[string]http.Handler {
	land := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 64<<10)
		passed := url.Values{"provider": {r.PathValue("provider")}}
		for _, name := range []string{"state", "code", "user", "error"} {
			passed.Set(name, r.FormValue(name))
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Location", "/sign-in/return#"+passed.Encode())
		w.WriteHeader(http.StatusSeeOther)
	})
	return map[string]http.Handler{"GET /auth/{provider}/callback": land, "POST /auth/{provider}/callback": land}
}

var errArrival = op.Errorf(op.Unauthenticated, "That sign-in could not be finished. Start it again from this tab.")

func (d *Doors) arrive(ctx context.Context, caller op.Caller, in arrival) (account.SignIn, error) {
	p, client, err := d.client(ctx, in.Provider)
	if err != nil {
		return account.SignIn{}, err
	}
	if in.State != p.state(in.Secret) {
		return account.SignIn{}, errArrival
	}
	var who identity
	err = d.guess(ctx, func() (err error) {
		if who, err = p.redeem(ctx, client, in); err != nil {
			d.o.Log.WarnContext(ctx, "a provider's sign-in was refused", "provider", p.ID, "error", err)
			return errArrival
		}
		return nil
	}, d.fromAddress(caller))
	if err != nil {
		return account.SignIn{}, err
	}
	return d.enterAs(ctx, caller, in.OutsideEntry, who)
}

func (p *provider) redeem(ctx context.Context, client *oauth2.Config, in arrival) (identity, error) {
	var options []oauth2.AuthCodeOption
	if p.ID != "apple" {
		options = append(options, oauth2.VerifierOption(in.Secret))
	}
	ctx = oidc.ClientContext(ctx, outside)
	tokens, err := client.Exchange(ctx, in.Code, options...)
	if err != nil {
		return identity{}, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	who, nonce, err := p.identify(ctx, raw)
	if err == nil && nonce != p.nonce(in.Secret) {
		err = errors.New("the token is for another sign-in")
	}
	if err == nil && who.name == "" && who.email == "" {
		who = p.fillIn(ctx, who, tokens)
	}
	who.way, who.name = p.ID, cmp.Or(who.name, appleName(in.User))
	return who, err
}

// CheckProviders reads each provider's discovery document, and gives its fault, or nil, by name.
func (d *Doors) CheckProviders(ctx context.Context) map[string]error {
	faults := map[string]error{}
	for _, p := range d.providers {
		_, faults[p.ID] = p.discover(ctx)
	}
	if d.o.Config.TokenIssuer != "" {
		_, faults["ID tokens"] = d.bearers[0].discover(ctx)
	}
	return faults
}
