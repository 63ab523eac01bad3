package main

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/account/signin"
	"meno/internal/platform/op/optest"
)

// standInIssuer signs whatever it is told to. A real provider is tried in the browser tests.
type standInIssuer struct {
	*httptest.Server
	signer jose.Signer
	// exchange is the last request for tokens. Its code is the ID token to return.
	exchange atomic.Pointer[url.Values]
}

func newKey() *ecdsa.PrivateKey {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return key
}

// startIssuer calls itself by its address and a suffix.
func startIssuer(t *testing.T, suffix string) *standInIssuer {
	key, i := newKey(), &standInIssuer{}
	i.signer, _ = jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, nil)
	i.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var reply any = fields{"issuer": i.URL + suffix, "authorization_endpoint": i.URL + "/authorize", "token_endpoint": i.URL + "/token", "jwks_uri": i.URL + "/keys"}
		switch r.URL.Path {
		case "/keys":
			reply = jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: key.Public()}}}
		case "/token":
			reply = fields{"access_token": "unused", "token_type": "Bearer", "id_token": r.FormValue("code")}
			i.exchange.Store(&r.PostForm)
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply)
	}))
	t.Cleanup(i.Close)
	return i
}

func (i *standInIssuer) token(claims ...fields) string {
	all := fields{"iss": i.URL, "aud": "meno", "sub": "robin", "exp": time.Now().Add(time.Hour).Unix()}
	for _, more := range claims {
		maps.Copy(all, more)
	}
	token, _ := jwt.Signed(i.signer).Claims(all).Serialize()
	return token
}

// visit sets out for a provider, and returns what was asked of it and what its answer would have the tab send.
func (i *standInIssuer) visit(t *testing.T, m instance, provider string, claims fields) (asked url.Values, arrival fields) {
	t.Helper()
	d := ask[signin.Departure](t, m.nobody, "POST /api/v1/auth/providers/"+provider+"/departure", nil)
	address, _ := url.Parse(d.URL)
	asked = address.Query()
	return asked, fields{"secret": d.Secret, "state": asked.Get("state"), "code": i.token(fields{"nonce": asked.Get("nonce")}, claims)}
}

const atSchool = "MENO_PUBLIC_URL=https://meno.test"

func TestApplesQuirks(t *testing.T) {
	t.Parallel()
	apple, key, file := startIssuer(t, ""), newKey(), filepath.Join(t.TempDir(), "key.p8")
	der, _ := x509.MarshalPKCS8PrivateKey(key)
	writeFile(t, file, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})))
	eachMeno(t, func(t *testing.T, m instance) {
		const arrive = "auth/providers/apple/arrival"
		expect(t, m.nobody, statusRoute, nil, 200, `"providers":[{"id":"apple","name":"Apple"}]`)
		asked, arrival := apple.visit(t, m, "apple", fields{"email": "robin@example.org", "email_verified": "true"})
		if asked.Get("response_mode") != "form_post" || asked.Get("redirect_uri") != "https://meno.test/auth/apple/callback" {
			t.Errorf("asked for %v", asked)
		}

		// The answer is a form from Apple's own site, which brings no cookie.
		form := url.Values{"state": {asked.Get("state")}, "code": {"c"}, "user": {`{"name":{"firstName":"Robin","lastName":"Reed"}}`}}
		landed := m.nobody.Do(t, "POST /auth/apple/callback", form.Encode(),
			header{"Content-Type": "application/x-www-form-urlencoded", "Origin": "https://appleid.apple.com", "Sec-Fetch-Site": "cross-site"})
		passed, _ := url.ParseQuery(strings.TrimPrefix(landed.Header.Get("Location"), "/sign-in/return#"))
		if landed.Status != http.StatusSeeOther || passed.Get("state") != form.Get("state") {
			t.Fatalf("the form gave %d to %s", landed.Status, landed.Header.Get("Location"))
		}
		arrival["user"] = passed.Get("user")
		first := profileOf(t, enter(t, m.nobody, arrive, arrival))
		_, arrival = apple.visit(t, m, "apple", nil) // the name comes only once
		if again := profileOf(t, enter(t, m.nobody, arrive, arrival)); again.ID != first.ID || again.Name != "Robin Reed" || !again.EmailVerified {
			t.Errorf("got %+v, then %+v", first, again)
		}

		var claims jwt.Claims
		secret, err := jwt.ParseSigned(apple.exchange.Load().Get("client_secret"), []jose.SignatureAlgorithm{jose.ES256})
		if err != nil || secret.Claims(key.Public(), &claims) != nil || secret.Headers[0].KeyID != "KEY" ||
			claims.Validate(jwt.Expected{Issuer: "TEAM", Subject: "meno", AnyAudience: jwt.Audience{apple.URL}}) != nil || time.Until(claims.Expiry.Time()) > 180*24*time.Hour {
			t.Errorf("the client secret is %+v (%v)", claims, err)
		}
	}, atSchool, "MENO_APPLE_ISSUER="+apple.URL, "MENO_APPLE_CLIENT_ID=meno", "MENO_APPLE_TEAM_ID=TEAM", "MENO_APPLE_KEY_ID=KEY", "MENO_APPLE_KEY_FILE="+file)
}

func TestMicrosoftsQuirks(t *testing.T) {
	t.Parallel()
	microsoft := startIssuer(t, "/{tenantid}/v2.0")
	eachMeno(t, func(t *testing.T, m instance) {
		victim := profileOf(t, signUp(t, m.nobody, "head@example.org", ""))
		if _, err := m.place.Open(t).Exec(t.Context(), `UPDATE accounts SET email_verified = TRUE`); err != nil {
			t.Fatal(err)
		}
		arrival := func(issuer, tenant string) fields {
			_, sent := microsoft.visit(t, m, "microsoft", fields{"iss": microsoft.URL + "/" + issuer + "/v2.0", "tid": tenant, "email": "head@example.org", "email_verified": true})
			return sent
		}
		const arrive = "auth/providers/microsoft/arrival"
		a, again, b := profileOf(t, enter(t, m.nobody, arrive, arrival("a", "a"))), profileOf(t, enter(t, m.nobody, arrive, arrival("a", "a"))), profileOf(t, enter(t, m.nobody, arrive, arrival("b", "b")))
		if a.ID == victim.ID || a.Email != "" || again.ID != a.ID || b.ID == a.ID {
			t.Errorf("got %+v, %+v and %+v", a, again, b)
		}
		for issuer, tenant := range map[string]string{"a": "b", "{tenantid}": "{tenantid}", "": ""} {
			expect(t, m.nobody, "POST /api/v1/"+arrive, arrival(issuer, tenant), 401)
		}
	}, atSchool, "MENO_MICROSOFT_ISSUER="+microsoft.URL+"/common/v2.0", "MENO_MICROSOFT_CLIENT_ID=meno", "MENO_MICROSOFT_CLIENT_SECRET=s")
}

func TestWhatAProviderMustProve(t *testing.T) {
	t.Parallel()
	provider := startIssuer(t, "/") // as Auth0 calls itself
	eachMeno(t, func(t *testing.T, m instance) {
		const arrive = "POST /api/v1/auth/providers/oidc/arrival"
		visit := func(claims fields) fields {
			claims["iss"] = cmp.Or[any](claims["iss"], provider.URL+"/")
			_, arrival := provider.visit(t, m, "oidc", claims)
			return arrival
		}
		for _, claims := range []fields{{"nonce": "another's"}, {"aud": "another app"}, {"iss": "https://evil.test"}, {"exp": 1}, {"sub": ""}} {
			expect(t, m.nobody, arrive, visit(claims), 401)
		}
		foisted := visit(fields{})
		foisted["secret"] = visit(fields{})["secret"]
		expect(t, m.nobody, arrive, foisted, 401)

		robin := signUp(t, m.nobody, "robin@example.org", "")
		expect(t, m.nobody, arrive, visit(fields{"email": "robin@example.org", "email_verified": true}), 409, "already uses")
		linking := visit(fields{"email": "robin@example.org", "email_verified": true})
		linking["link"] = true
		expect(t, robin, arrive, linking, 200)
		if p := profileOf(t, enter(t, m.nobody, "auth/providers/oidc/arrival", visit(fields{}))); p.ID != profileOf(t, robin).ID || !p.EmailVerified {
			t.Errorf("after linking: %+v", p)
		}
		if p := profileOf(t, enter(t, m.nobody, "auth/providers/oidc/arrival", visit(fields{"sub": "other", "email": "robin@example.org"}))); p.Email != "" {
			t.Errorf("an unverified address led to %+v", p)
		}
	}, atSchool, "MENO_OIDC_ISSUER="+provider.URL, "MENO_OIDC_CLIENT_ID=meno")
}

func TestIDTokensAsBearerTokens(t *testing.T) {
	t.Parallel()
	firebase, other := startIssuer(t, ""), startIssuer(t, "")
	eachMeno(t, func(t *testing.T, m instance) {
		bearing := func(token string) optest.Client { return optest.Client{URL: m.nobody.URL, Token: token} }
		d := sitDown(t, bearing(firebase.token()), secretProblem)
		expect(t, bearing(firebase.token(fields{"iat": 5})), "GET "+d.path, nil, 200)
		expect(t, bearing(firebase.token(fields{"sub": "another"})), "GET "+d.path, nil, 404)
		unsigned := base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + strings.Split(firebase.token(), ".")[1] + "."
		for _, token := range (texts{unsigned, other.token(fields{"iss": firebase.URL}), firebase.token(fields{"aud": "other"}), firebase.token(fields{"exp": 1}), "junk"}) {
			expect(t, bearing(token), "GET "+d.path, nil, 401)
		}
		if result, err := bearing(firebase.token()).MCP(t).CallTool(t.Context(), &mcp.CallToolParams{Name: "get_problem", Arguments: fields{"id": d.id()}}); err != nil || result.IsError {
			t.Errorf("over MCP: %+v, %v", result, err)
		}
		sitDown(t, m.guest(t), secretProblem)
	}, "MENO_TOKEN_ISSUER="+firebase.URL, "MENO_TOKEN_AUDIENCE=meno")
}
