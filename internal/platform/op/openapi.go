package op

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const schemaPrefix = "#/components/schemas/"

// schemaNamer names a schema for its Go type, after its package if that is one of those given.
func schemaNamer(prefixed []string) func(reflect.Type, string) string {
	return func(t reflect.Type, hint string) string {
		name := huma.DefaultSchemaNamer(t, hint)
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		i := slices.IndexFunc(prefixed, func(prefix string) bool { return strings.HasSuffix(t.PkgPath(), "/"+strings.ToLower(prefix)) })
		if i < 0 || strings.HasPrefix(name, prefixed[i]) {
			return name
		}
		return prefixed[i] + name
	}
}

func newDocument(prefixed []string) *huma.OpenAPI {
	return &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title:       "Meno",
			Version:     version,
			Description: "Everything that Meno's web app does, it does through this API.",
		},
		Components: &huma.Components{
			Schemas: huma.NewMapRegistry(schemaPrefix, schemaNamer(prefixed)),
			SecuritySchemes: map[string]*huma.SecurityScheme{
				"bearer": {Type: "http", Scheme: "bearer"},
				"cookie": {Type: "apiKey", In: "cookie", Name: cookieName},
			},
		},
	}
}

// OpenAPI returns the OpenAPI document. It is the same whatever the settings.
func (a *API) OpenAPI() ([]byte, error) { return json.MarshalIndent(a.document, "", "  ") }

func (a *API) serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	document, err := a.OpenAPI()
	if err != nil {
		WriteError(w, err)
		return
	}
	writeJSON(w, http.StatusOK, "application/json", document)
}

// describe adds an operation to the document.
func (a *API) describe(o *operation) {
	entry := &huma.Operation{
		OperationID: o.Name,
		Method:      o.method,
		Path:        o.path,
		Summary:     o.Summary,
		Description: o.Description,
		Parameters:  parameters(o),
		Responses: map[string]*huma.Response{
			strconv.Itoa(o.Status): a.success(o),
			"default": {Description: "An error", Content: map[string]*huma.MediaType{
				"application/problem+json": {Schema: a.schemaOf(reflect.TypeFor[ProblemDetails]())},
			}},
		},
	}
	if !o.public() {
		entry.Security = []map[string][]string{{"bearer": {}}, {"cookie": {}}}
	}
	if body := o.input.object(inBody); len(body.Properties) > 0 {
		entry.RequestBody = &huma.RequestBody{
			Required: len(body.Required) > 0,
			Content:  map[string]*huma.MediaType{"application/json": {Schema: body}},
		}
		if o.input.fileCount() > 0 {
			entry.RequestBody.Content[formType] = &huma.MediaType{Schema: o.input.form()}
		}
	}
	a.document.AddOperation(entry)

	walk(o.input.object(inBody, inPath, inQuery), settleSchema)
	for name, schema := range a.document.Components.Schemas.Map() {
		if !a.settled[name] {
			a.settled[name] = true
			walk(schema, settleSchema)
		}
	}
}

// form is the schema of the body as multipart/form-data.
func (in *input) form() *huma.Schema {
	form := in.object(inBody)
	for _, f := range in.fields {
		if f.isFiles {
			form.Properties[f.name] = &huma.Schema{Type: huma.TypeArray, Items: binarySchema(""), Description: f.schema.Description}
		} else if f.isFile {
			form.Properties[f.name] = binarySchema(f.schema.Description)
		}
	}
	return form
}

func binarySchema(description string) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "binary", Description: description}
}

func parameters(o *operation) []*huma.Param {
	var params []*huma.Param
	for _, f := range o.input.fields {
		if f.in != inBody {
			params = append(params, &huma.Param{Name: f.name, In: f.in, Required: f.required, Description: f.schema.Description, Schema: f.schema})
		}
	}
	if o.takesKey() {
		params = append(params, &huma.Param{
			Name: keyHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "Any unique text. A retry with the same key within a day gets the first response and changes nothing.",
		})
	}
	return params
}

func (a *API) success(o *operation) *huma.Response {
	response := &huma.Response{Description: http.StatusText(o.Status), Content: map[string]*huma.MediaType{}}
	if o.hasOutput() {
		response.Content["application/json"] = &huma.MediaType{Schema: a.schemaOf(o.output)}
	}
	if o.downloads() {
		response.Content["*/*"] = &huma.MediaType{Schema: binarySchema("The file itself.")}
	}
	if len(o.Events) > 0 {
		event := &huma.Schema{Description: "Server-sent events. The last is result or error."}
		for _, e := range o.events() {
			event.OneOf = append(event.OneOf, &huma.Schema{
				Type:     huma.TypeObject,
				Required: []string{"event", "data"},
				Properties: map[string]*huma.Schema{
					"event": {Type: huma.TypeString, Enum: []any{e.name}},
					"data":  a.schemaOf(e.payload),
				},
			})
		}
		response.Content[eventStream] = &huma.MediaType{Schema: event}
	}
	return response
}

type eventType struct {
	name    string
	payload reflect.Type
}

// events lists what a stream of this operation may hold.
func (o *operation) events() []eventType {
	var events []eventType
	for _, name := range slices.Sorted(maps.Keys(o.Events)) {
		events = append(events, eventType{name, reflect.TypeOf(o.Events[name])})
	}
	return append(events, eventType{resultEvent, o.output}, eventType{errorEvent, reflect.TypeFor[ProblemDetails]()})
}

func (a *API) schemaOf(t reflect.Type) *huma.Schema {
	return a.document.Components.Schemas.Schema(t, true, "Result")
}

// settleSchema changes two of huma's defaults: a list is never null, and an object may gain fields.
func settleSchema(s *huma.Schema) {
	if s.Type == huma.TypeArray {
		s.Nullable = false
	}
	if _, closed := s.AdditionalProperties.(bool); closed {
		s.AdditionalProperties = nil
	}
}

// walk visits a schema and those inside it, without following references.
func walk(s *huma.Schema, visit func(*huma.Schema)) {
	if s == nil {
		return
	}
	visit(s)
	values, _ := s.AdditionalProperties.(*huma.Schema)
	for _, inner := range slices.Concat(slices.Collect(maps.Values(s.Properties)), s.OneOf, s.AnyOf, s.AllOf, []*huma.Schema{s.Items, values}) {
		walk(inner, visit)
	}
}
