// Package op is the one way in to every feature. An operation is declared once, with [Register],
// and from that come its REST route, its OpenAPI entry, its MCP tool and its place on /docs.
// Each door only gathers arguments and shows a result: authorisation, validation, limits and
// idempotency happen in between, once.
package op

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"strings"
)

// Spec declares an operation.
type Spec struct {
	// Name is the OpenAPI operation id and the MCP tool's name, such as take_turn.
	Name string
	// Route is the method and path, such as "POST /api/v1/problems/{id}/turns".
	Route   string
	Summary string
	// Description tells a model, or a newcomer, when to call it and what comes back.
	Description string

	// Who may call it. There is no default.
	Who Rule
	// Limit is how often, if it is limited. Operations may share one.
	Limit *Limit
	// MaxFileBytes bounds each [File] of the input. There is no default.
	MaxFileBytes int

	// Status is the HTTP status of success: by default 200, or 204 for an output of [None].
	Status int
	// ReadOnly says that it changes nothing. A GET is always read-only.
	ReadOnly bool
	// Destructive says that it removes something for good. A DELETE always does.
	Destructive bool
	// NoTool is the reason why it is not an MCP tool. Without a reason it is one.
	NoTool string
	// Toolset is by default that of [API.Within]. A tool with none is listed for everybody.
	Toolset Toolset
	// Socket says that it can also be called through the WebSocket at [SocketPath].
	Socket bool
	// Unkept says that its response must never be stored, so it takes no Idempotency-Key.
	// It is for one that gives a credential, or somebody else's data.
	Unkept bool
	// Events gives the name, and a value of the type, of each event that it may [Emit].
	Events map[string]any
}

// None is the input or output of an operation that has none.
type None struct{}

// Handler carries an operation out. Its input has been validated and its caller is allowed.
// An error that a learner should see comes from [Errorf]; any other is logged and hidden.
type Handler[In, Out any] func(ctx context.Context, caller Caller, in In) (Out, error)

// operation is a Spec with its types erased.
type operation struct {
	Spec
	method, path string
	input        *input
	output       reflect.Type
	handle       func(ctx context.Context, caller Caller, in any) (any, error)
}

// Register adds an operation to the API, and panics if its declaration is incomplete.
//
// In is one flat struct. Each field has a json, path or query tag, and may have huma's tags for
// documentation and validation (doc, example, default, enum, minLength, maximum and so on).
// A json field is required unless it is omitempty; a query field is optional. `limit:"message"`
// holds a string to the owner's limit on a message's length. A [File] field makes the body a form.
//
// Out is a struct. Its embedded structs are flattened, and its nil slices are sent as [].
// A [Download] is sent as the file that it holds.
func Register[In, Out any](api *API, spec Spec, handler Handler[In, Out]) {
	o := &operation{
		Spec:   spec,
		output: reflect.TypeFor[Out](),
		handle: func(ctx context.Context, caller Caller, in any) (any, error) {
			return handler(ctx, caller, in.(In))
		},
	}
	if err := api.add(o, reflect.TypeFor[In]()); err != nil {
		panic(fmt.Sprintf("operation %q: %v", spec.Name, err))
	}
}

var (
	namePattern  = regexp.MustCompile(`^[a-z]+(_[a-z]+)*$`)
	routePattern = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) /api/\S+$`)
)

// complete checks the declaration and fills in what follows from it.
func (o *operation) complete() error {
	switch {
	case o.Who == nil:
		return errors.New("say who may call it")
	case !namePattern.MatchString(o.Name):
		return errors.New("its name must be in snake_case")
	case !routePattern.MatchString(o.Route):
		return errors.New("its route must be a method and a path under /api/")
	case o.Summary == "" || o.Description == "":
		return errors.New("it needs a summary and a description")
	case o.output.Kind() != reflect.Struct:
		return errors.New("its output must be a struct, so that fields can be added")
	case o.downloads() && (!strings.HasPrefix(o.Route, http.MethodGet) || o.Status != 0 || len(o.Events) > 0):
		return errors.New("a download must be a plain GET")
	}
	o.method, o.path, _ = strings.Cut(o.Route, " ")
	o.ReadOnly = o.ReadOnly || o.method == http.MethodGet
	o.Destructive = o.Destructive || o.method == http.MethodDelete
	if o.Status == 0 {
		o.Status = http.StatusOK
		if !o.hasOutput() && !o.downloads() {
			o.Status = http.StatusNoContent
		}
	}
	for name, payload := range o.Events {
		if name == resultEvent || name == errorEvent {
			return fmt.Errorf("the event %q is sent for it", name)
		}
		if err := checkEmbedding(reflect.TypeOf(payload), map[reflect.Type]bool{}); err != nil {
			return err
		}
	}
	return checkEmbedding(o.output, map[reflect.Type]bool{})
}

// hasOutput reports whether it answers with JSON.
func (o *operation) hasOutput() bool { return o.output != reflect.TypeFor[None]() && !o.downloads() }

func (o *operation) public() bool { return o.Who(Caller{}) }

// takesKey leaves public operations out: they have no account to keep a response for, and what
// signing in returns must never be stored.
func (o *operation) takesKey() bool { return !o.ReadOnly && !o.public() && !o.Unkept }
