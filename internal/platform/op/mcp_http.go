package op

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// MCPPath is where MCP is served.
const MCPPath = "/mcp"

const metadataPath = "/.well-known/oauth-protected-resource"

// mcpHandler serves Streamable HTTP to callers with a bearer token. A cookie is not enough.
func (a *API) mcpHandler() http.HandlerFunc {
	transport := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server {
		server, _ := a.mcpServer() // its error was answered before the request came here
		return server
	}, &mcp.StreamableHTTPOptions{
		Stateless:           true,
		JSONResponse:        true,
		MaxRequestBodyBytes: -1, // limitBody does it, knowing which tools were registered
		// The server checks Host and Origin for every route, and knows the proxy's public name.
		DisableLocalhostProtection: true,
	})
	return func(w http.ResponseWriter, r *http.Request) {
		caller, _, err := a.identify(r, BearerToken(r))
		if err == nil && caller.SignedIn() {
			_, err = a.mcpServer()
		}
		toolsets, toolsetsErr := ReadToolsets(r.URL.Query().Get("toolsets"))
		switch {
		case err != nil:
			a.options.Log.ErrorContext(r.Context(), "could not serve MCP", "error", err)
			WriteError(w, err)
		case !caller.SignedIn():
			w.Header().Set("WWW-Authenticate", a.challenge(caller.token != "", ""))
			WriteError(w, Errorf(Unauthenticated, "Send a valid token as “Authorization: Bearer …”. Make one on your profile page in Meno."))
		case toolsetsErr != nil:
			WriteError(w, Errorf(malformed, "%v", toolsetsErr))
		default:
			if err := a.limitBody(w, r, a.roomiest, a.roomiest.base64Room()); err != nil {
				WriteError(w, err)
				return
			}
			a.limitValues(r)
			out := &refusable{ResponseWriter: w}
			refuse := func(err error) { out.challenge.Store(new(a.challenge(true, lackedScope(err)))) }
			transport.ServeHTTP(out, r.WithContext(context.WithValue(r.Context(), visitorKey{}, visitor{caller, toolsets, refuse})))
		}
	}
}

// ReadToolsets reads names that are separated by commas.
func ReadToolsets(names string) (sets []Toolset, err error) {
	for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
		if sets = append(sets, Toolset(name)); !slices.Contains(Toolsets, Toolset(name)) {
			return nil, Errorf(Invalid, "There is no toolset %.40q. Choose among %v.", name, Toolsets)
		}
	}
	return sets, nil
}

func lackedScope(err error) Toolset {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.scope
	}
	return ""
}

// challenge tells a client how to get a token that will do (RFC 6750 §3, RFC 9728 §5.1).
func (a *API) challenge(hadToken bool, lacked Toolset) string {
	challenge := `Bearer realm="Meno"`
	if lacked != "" {
		challenge += fmt.Sprintf(`, error="insufficient_scope", scope="%s"`, lacked)
	} else if hadToken {
		challenge += `, error="invalid_token"`
	}
	if len(a.options.Issuers) > 0 {
		challenge += fmt.Sprintf(`, resource_metadata="%s"`, a.options.Site+metadataPath+MCPPath)
	}
	return challenge
}

// refusable turns a response into a 403 once a handler has found too little scope, which only reading the request can show.
type refusable struct {
	http.ResponseWriter
	challenge atomic.Pointer[string]
	begun     bool
}

func (r *refusable) WriteHeader(status int) {
	if challenge := r.challenge.Load(); challenge != nil {
		r.Header().Set("WWW-Authenticate", *challenge)
		status = http.StatusForbidden
	}
	r.begun = true
	r.ResponseWriter.WriteHeader(status)
}

func (r *refusable) Write(data []byte) (int, error) {
	if !r.begun {
		r.WriteHeader(http.StatusOK)
	}
	return r.ResponseWriter.Write(data)
}

func (r *refusable) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// serveMetadata names the issuers whose access tokens are taken (RFC 9728).
func (a *API) serveMetadata(w http.ResponseWriter, _ *http.Request) {
	if len(a.options.Issuers) == 0 {
		WriteError(w, Errorf(NotFound, "This Meno has no OAuth issuer. Make an access token on your profile page."))
		return
	}
	metadata := oauthex.ProtectedResourceMetadata{
		Resource: a.options.Site + MCPPath, ResourceName: "Meno", AuthorizationServers: a.options.Issuers, BearerMethodsSupported: []string{"header"},
	}
	for _, set := range Toolsets {
		metadata.ScopesSupported = append(metadata.ScopesSupported, string(set))
	}
	body, _ := json.Marshal(metadata) //nolint:errchkjson // strings always encode
	writeJSON(w, http.StatusOK, "application/json", body)
}
