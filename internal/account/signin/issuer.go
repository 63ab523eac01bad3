package signin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"meno/internal/account"
	"meno/internal/platform/mail"
)

// outside is the client for every service that signing in calls.
var outside = &http.Client{Timeout: 15 * time.Second}

var errIssuerDown = errors.New("the issuer could not be read")

// tenantMark stands in Microsoft's issuer for each token's own tenant.
const tenantMark = "{tenantid}"

// issuer checks ID tokens. It reads its discovery document on first use, so that a provider that is down
// does not stop Meno from starting.
type issuer struct {
	url, audience string
	// microsoft's document may name another issuer, and its email claim is never verified.
	microsoft bool
	found     atomic.Pointer[discovery]
}

type discovery struct {
	Issuer   string `json:"issuer"`
	Keys     string `json:"jwks_uri"`
	provider *oidc.Provider
	verifier *oidc.IDTokenVerifier
}

func (i *issuer) discover(ctx context.Context) (*discovery, error) {
	if found := i.found.Load(); found != nil {
		return found, nil
	}
	// The issuer is compared below, where a missing slash and Microsoft's template are allowed for.
	provider, err := oidc.NewProvider(oidc.InsecureIssuerURLContext(oidc.ClientContext(ctx, outside), i.url), i.url)
	found := &discovery{}
	if err == nil {
		err = provider.Claims(found)
	}
	if err == nil && !i.microsoft && strings.TrimSuffix(found.Issuer, "/") != strings.TrimSuffix(i.url, "/") {
		err = fmt.Errorf("it calls itself %q", found.Issuer)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", errIssuerDown, i.url, err)
	}
	found.provider = provider
	found.verifier = oidc.NewVerifier(found.Issuer, oidc.NewRemoteKeySet(oidc.ClientContext(context.Background(), outside), found.Keys), &oidc.Config{
		ClientID: i.audience, SkipIssuerCheck: strings.Contains(found.Issuer, tenantMark),
		SupportedSigningAlgs: []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.ES256, oidc.ES384, oidc.EdDSA},
	})
	i.found.Store(found)
	return found, nil
}

// identify checks a token's signature, issuer, audience and expiry.
func (i *issuer) identify(ctx context.Context, raw string) (who identity, nonce string, err error) {
	found, err := i.discover(ctx)
	if err != nil {
		return identity{}, "", err
	}
	token, err := found.verifier.Verify(ctx, raw)
	if err != nil {
		return identity{}, "", err
	}
	var claims claims
	if err := token.Claims(&claims); err != nil {
		return identity{}, "", err
	}
	who = identity{issuer: strings.Replace(found.Issuer, tenantMark, claims.Tenant, 1), subject: token.Subject}
	switch {
	case who.subject == "":
		return identity{}, "", errors.New("the token has no subject")
	case strings.Contains(found.Issuer, tenantMark) && (claims.Tenant == "" || claims.Tenant == tenantMark || who.issuer != token.Issuer):
		return identity{}, "", errors.New("the token's issuer is not its tenant's")
	}
	who.scope = strings.Trim(fmt.Sprint(claims.Scope), "[]")
	return i.describe(who, claims), token.Nonce, nil
}

type claims struct {
	Name, Email string
	Scope       any    // words, or for some issuers a list
	Tenant      string `json:"tid"`
	Verified    any    `json:"email_verified"` // Apple may send a string
}

func (i *issuer) describe(who identity, c claims) identity {
	if who.name = shortName(c.Name); !i.microsoft && (c.Verified == true || c.Verified == "true") {
		who.email = mail.Address(c.Email)
	}
	return who
}

// fillIn asks a provider that keeps the name and address out of its ID tokens, as the standard allows.
// Signing in goes on without them if it cannot say.
func (i *issuer) fillIn(ctx context.Context, who identity, tokens *oauth2.Token) identity {
	var c claims
	info, err := i.found.Load().provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil || info.Subject != who.subject || info.Claims(&c) != nil {
		return who
	}
	return i.describe(who, c)
}

func shortName(name string) string {
	letters := []rune(account.TidyName(name))
	return string(letters[:min(len(letters), account.MostNameChars)])
}
