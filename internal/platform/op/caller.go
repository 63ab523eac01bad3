package op

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// Caller is who is calling.
type Caller struct {
	// ID is the account's, or empty if nobody is signed in.
	ID   string
	Role string
	// Local says that the call came from this machine, and not through a proxy.
	Local bool

	// Dormant is an account that the token names, but which may not be used as it is. ID is then empty.
	Dormant string

	address netip.Addr
	token   string
	scopes  Scopes
}

// Token is the secret that the caller presented, whether or not it was good.
func (c Caller) Token() string { return c.token }

// Network names where the call came from. One IPv6 subscriber has a whole /64 to choose from.
func (c Caller) Network() string {
	network, _ := c.address.Prefix(min(64, c.address.BitLen()))
	return network.String()
}

// SignedIn reports whether the caller has an account, if only a guest's.
func (c Caller) SignedIn() bool { return c.ID != "" }

// Rule says who may call an operation. Which records they may see is for the feature's SQL.
type Rule func(Caller) bool

// Anyone is the rule of a public operation.
func Anyone(Caller) bool { return true }

// SignedIn is the rule that lets every account in, guests included.
func SignedIn(c Caller) bool { return c.SignedIn() }

// Session is what a token stands for.
type Session struct {
	AccountID string
	Role      string
	// Dormant is set in place of AccountID for an account that may not be used as it is.
	Dormant string
	// Scopes hold an access token to some tools.
	Scopes Scopes
	// RenewedUntil is the token's new expiry if this use extended it, so that the cookie follows.
	RenewedUntil time.Time
}

const cookieName = "meno_session"

var errSignIn = Errorf(Unauthenticated, "You are not signed in. Sign in, or start as a guest, and try again.")

// SetCookie signs the calling browser in until a time, or with none until it is closed. An empty
// token signs it out. It does nothing outside REST.
func SetCookie(ctx context.Context, token string, expires time.Time) {
	if c, ok := ctx.Value(callKey{}).(*call); ok && c.setCookie != nil {
		c.setCookie(token, expires)
	}
}

func (a *API) setCookie(w http.ResponseWriter, r *http.Request, token string, expires time.Time) {
	public := a.options.PublicURL
	overHTTPS := r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" ||
		public != nil && public.Scheme == "https" && !IsLocal(r)
	var seconds int
	if token == "" {
		seconds = -1
	} else if !expires.IsZero() {
		seconds = int(expires.Sub(a.options.Now()).Seconds())
	}
	w.Header().Del("Set-Cookie")    // a renewal of the token that this one replaces
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // Secure would lock out a tablet on plain HTTP
		Name:     cookieName,
		Value:    token,
		Path:     "/",
		MaxAge:   seconds,
		HttpOnly: true,
		Secure:   overHTTPS,
		SameSite: http.SameSiteLaxMode,
	})
}

// identify returns the caller that a token stands for, who is nobody if the token is no good.
func (a *API) identify(r *http.Request, token string) (caller Caller, renewedUntil time.Time, err error) {
	var session Session
	if token != "" {
		if session, err = a.options.Authenticate(r.Context(), token); err != nil {
			return Caller{}, time.Time{}, fmt.Errorf("authenticate: %w", err)
		}
	}
	caller = Caller{ID: session.AccountID, Role: session.Role, Dormant: session.Dormant, Local: IsLocal(r), address: a.client(r), token: token, scopes: session.Scopes}
	return caller, session.RenewedUntil, nil
}

// tokenOf takes the bearer token if there is one, and otherwise the cookie.
func tokenOf(r *http.Request) (token string, byCookie bool) {
	token = BearerToken(r)
	if cookie, err := r.Cookie(cookieName); err == nil && token == "" {
		return cookie.Value, true
	}
	return token, false
}

// BearerToken returns the token in the Authorization header, if there is one.
func BearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// IsLocal reports whether a request came from this machine and shows no sign of a proxy.
// HTTP/1.0 is such a sign: it is what nginx speaks when it is told to add no headers.
func IsLocal(r *http.Request) bool {
	return peer(r).IsLoopback() && IsLoopbackHost(r.Host) && r.ProtoAtLeast(1, 1) &&
		!slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header[name] != nil })
}

// IsLoopbackHost reports whether a host, with or without a port, can only mean this machine.
func IsLoopbackHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	host = strings.ToLower(strings.Trim(host, "[]"))
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// client is where a request came from. Anyone can write X-Forwarded-For, so it is read from its end, and only
// for as long as each address is a trusted proxy's.
func (a *API) client(r *http.Request) netip.Addr {
	address := peer(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header["X-Forwarded-For"], ","), ",")) {
		hop = strings.TrimSpace(hop)
		if host, _, err := net.SplitHostPort(hop); err == nil {
			hop = host
		}
		earlier, err := netip.ParseAddr(hop)
		if err != nil || !slices.ContainsFunc(a.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return address
}

// peer is the other end of the connection.
func peer(r *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(r.RemoteAddr)
	return address.Addr().Unmap()
}
