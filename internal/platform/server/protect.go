package server

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"meno/internal/platform/op"
)

// Everything comes from Meno's own origin. KaTeX places symbols with style attributes, so those
// are allowed; inline scripts and style sheets are not.
const contentSecurityPolicy = "default-src 'self'; style-src-attr 'unsafe-inline'; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func withSecurityHeaders(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-Frame-Options", "DENY")
		next.ServeHTTP(w, r)
	}
}

// checkHost stops DNS rebinding, in which another site points its own name at this machine.
func (o Options) checkHost(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ok && local.IP.IsLoopback() && !o.AnyHost && !o.isOwnHost(r.Host) {
			op.WriteError(w, op.Errorf(op.Forbidden,
				"Meno does not answer to this host name. Use localhost, or set MENO_PUBLIC_URL to the address that you typed."))
			return
		}
		next.ServeHTTP(w, r)
	}
}

func (o Options) isOwnHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return op.IsLoopbackHost(host) || net.ParseIP(name).IsUnspecified() ||
		o.PublicURL != nil && strings.EqualFold(name, o.PublicURL.Hostname())
}

// checkOrigin lets the listed sites call, and refuses a write from a page of any other. That is
// the defence against CSRF, and the check of Origin that MCP demands.
func (o Options) checkOrigin(next http.Handler) http.HandlerFunc {
	var sameOrigin http.CrossOriginProtection
	return func(w http.ResponseWriter, r *http.Request) {
		if len(o.Origins) > 0 {
			w.Header().Add("Vary", "Origin")
		}
		origin := r.Header.Get("Origin")
		switch {
		case slices.Contains(o.Origins, origin):
			if answered := allowOrigin(w, r, origin); answered {
				return
			}
		case o.PublicURL != nil && origin == o.PublicURL.String(): // the proxy may have changed Host
		case sameOrigin.Check(asWrite(r)) != nil:
			op.WriteError(w, op.Errorf(op.Forbidden,
				"This request came from another site, so it was refused. Meno's owner can allow a site with MENO_CORS_ORIGINS."))
			return
		}
		next.ServeHTTP(w, r)
	}
}

// asWrite has a WebSocket's opening judged as the writes that may follow it.
func asWrite(r *http.Request) *http.Request {
	if r.Header.Get("Upgrade") == "" {
		return r
	}
	write := *r
	write.Method = http.MethodPost
	return &write
}

// allowOrigin adds the CORS headers, and answers the request if it is a preflight.
func allowOrigin(w http.ResponseWriter, r *http.Request, origin string) (answered bool) {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", origin)
	h.Set("Access-Control-Allow-Credentials", "true")
	h.Set("Access-Control-Expose-Headers", "Retry-After, WWW-Authenticate")
	if r.Method != http.MethodOptions {
		return false
	}
	h.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
	h.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	h.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}
