package op

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/platform/db"
)

// Options is what an [API] needs from the rest of the program.
type Options struct {
	// DB keeps idempotency keys.
	DB *db.DB
	// Authenticate says whose token this is. An unknown or expired one gives the zero Session.
	Authenticate func(ctx context.Context, token string) (Session, error)
	// Wrote, if set, is told whose account has just changed something.
	Wrote func(accountID string)
	// Prefixed names the packages, capitalised, whose types are known in the API by package and name, as RoomEvent is.
	Prefixed []string
	// MessageChars is the longest value of a field tagged `limit:"message"`.
	MessageChars int
	// PublicURL is where browsers reach the server, if that is through a proxy.
	PublicURL *url.URL
	// TrustedProxies may say where a request came from.
	TrustedProxies []netip.Prefix
	// Issuers are the OAuth servers whose access tokens Authenticate takes for MCP, at the address Site.
	Issuers []string
	Site    string
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Now is the clock, by default [db.Now].
	Now func() time.Time
}

// API is the set of operations, and serves them. Register them all before serving.
type API struct {
	*registry
	// toolset is what operations join when they are registered through this.
	toolset Toolset
}

type registry struct {
	options    Options
	operations []*operation
	prompts    []Prompt
	resources  []Resource
	mux        *http.ServeMux
	document   *huma.OpenAPI
	settled    map[string]bool // the schemas that settleSchema has seen
	// mcpServer is built when MCP is first used, since its schemas cost time and memory.
	mcpServer func() (*mcp.Server, error)
	// roomiest is the input of the tool that takes the most in files.
	roomiest  *input
	durations *prometheus.HistogramVec
	// Each open socket holds a read lock, and ends when closing is closed.
	sockets sync.RWMutex
	closing chan struct{}
}

// version is the API's, not the program's. Within it, things are only ever added.
const version = "1"

// New returns an API with no operations.
func New(options Options) *API {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if options.Now == nil {
		options.Now = db.Now
	}
	a := &API{registry: &registry{
		options:  options,
		mux:      http.NewServeMux(),
		document: newDocument(options.Prefixed),
		settled:  map[string]bool{},
		closing:  make(chan struct{}),
		roomiest: &input{},
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "meno_operation_duration_seconds",
			Help:    "How long operations take, by name, door and HTTP status.",
			Buckets: []float64{.001, .003, .01, .03, .1, .3, 1, 3, 10, 30},
		}, []string{"operation", "door", "status"}),
	}}
	if options.Metrics != nil {
		options.Metrics.MustRegister(a.durations)
	}
	a.mcpServer = sync.OnceValues(a.newMCPServer)
	a.mux.Handle(MCPPath, a.mcpHandler())
	a.mux.HandleFunc("GET "+metadataPath, a.serveMetadata)
	a.mux.HandleFunc("GET "+metadataPath+MCPPath, a.serveMetadata)
	a.mux.HandleFunc("GET "+SocketPath, a.serveSocket)
	a.mux.HandleFunc("GET /openapi.json", a.serveOpenAPI)
	a.mux.HandleFunc("GET /docs", a.serveDocs)
	a.mux.HandleFunc("GET /docs/style.css", serveDocsStyle)
	a.mux.HandleFunc("/", a.serveUnknown)
	return a
}

// Patterns are the [http.ServeMux] patterns under which to mount the API.
func (*API) Patterns() []string {
	return []string{"/api", "/api/", MCPPath, metadataPath, metadataPath + MCPPath, "/openapi.json", "/docs", "/docs/"}
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Specs lists the operations in the order of their registration.
func (a *API) Specs() []Spec {
	specs := make([]Spec, len(a.operations))
	for i, o := range a.operations {
		specs[i] = o.Spec
	}
	return specs
}

// find gives the operation with a name, or nil.
func (a *API) find(name string) *operation {
	if i := slices.IndexFunc(a.operations, func(o *operation) bool { return o.Name == name }); i >= 0 {
		return a.operations[i]
	}
	return nil
}

func (a *API) add(o *operation, in reflect.Type) (err error) {
	o.Toolset = cmp.Or(o.Toolset, a.toolset)
	if err := o.complete(); err != nil {
		return err
	}
	if a.find(o.Name) != nil {
		return errors.New("its name is taken")
	}
	if o.input, err = newInput(a.document.Components.Schemas, in, o); err != nil {
		return err
	}
	a.operations = append(a.operations, o)
	a.describe(o)
	a.mux.Handle(o.Route, a.restHandler(o))
	if o.NoTool == "" && o.input.fileRoom() > a.roomiest.fileRoom() {
		a.roomiest = o.input
	}
	return nil
}

func (a *API) serveUnknown(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := a.mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		WriteError(w, Errorf(NotFound, "There is nothing at this address. The API is described at /docs."))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	WriteError(w, Errorf(wrongMethod, "This address takes only %s.", strings.Join(allowed, " or ")))
}
