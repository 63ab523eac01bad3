package op

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = "Meno is a tutor that makes the learner do the thinking. You act as one signed-in learner. " +
	"Pass on the learner's own words, show them the tutor's replies, and do not work their problems for them."

type mcpCallerKey struct{}

func (a *API) newToolServer() (*mcp.Server, error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "meno", Title: "Meno", Version: version}, &mcp.ServerOptions{
		Instructions: instructions,
		// The list never changes, so no client need hold a connection open to hear of it.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, o := range a.operations {
		if o.NoTool != "" {
			continue
		}
		if err := a.addTool(server, o); err != nil {
			return nil, fmt.Errorf("describe the tool %s: %w", o.Name, err)
		}
	}
	return server, nil
}

// mcpHandler serves Streamable HTTP to callers with a bearer token. A cookie is not enough.
func (a *API) mcpHandler() http.HandlerFunc {
	transport := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server {
		server, _ := a.tools() // its error was answered before the request came here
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
			_, err = a.tools()
		}
		switch {
		case err != nil:
			a.options.Log.ErrorContext(r.Context(), "could not serve MCP", "error", err)
			WriteError(w, err)
		case !caller.SignedIn():
			WriteError(w, Errorf(Unauthenticated, "Send a valid token as “Authorization: Bearer …”. /docs shows how to get one."))
		case !a.limitBody(w, r, a.roomiest.base64Room()):
			WriteError(w, a.errBodySize(a.roomiest.maxFileBytes))
		default:
			transport.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), mcpCallerKey{}, caller)))
		}
	}
}

func (a *API) addTool(server *mcp.Server, o *operation) (err error) {
	tool := &mcp.Tool{
		Name:        o.Name,
		Title:       o.Summary,
		Description: o.Description,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: o.ReadOnly, DestructiveHint: new(o.Destructive), OpenWorldHint: new(false)},
	}
	if tool.InputSchema, err = a.standalone(o.input.object(inBody, inPath, inQuery)); err != nil {
		return err
	}
	if o.hasOutput() {
		if tool.OutputSchema, err = a.standalone(a.document.Components.Schemas.Schema(o.output, false, "Result")); err != nil {
			return err
		}
	}
	server.AddTool(tool, a.toolHandler(o, "mcp"))
	return nil
}

func (a *API) toolHandler(o *operation, door string) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		caller, _ := ctx.Value(mcpCallerKey{}).(Caller)
		c := &call{
			operation: o,
			door:      door,
			caller:    caller,
			arguments: func() (arguments, error) { return a.toolArguments(o.input, request.Params.Arguments) },
		}
		output, err := a.invoke(ctx, c)
		if err == nil && o.downloads() {
			var content mcp.Content
			if content, err = c.download.content(o.Name); err == nil {
				return &mcp.CallToolResult{Content: []mcp.Content{content}}, nil
			}
		}
		result := &mcp.CallToolResult{IsError: err != nil}
		text := "Done."
		if err != nil {
			text = detailsOf(err).Detail // in the result, where the model can read it and try again
		} else if o.hasOutput() {
			text, result.StructuredContent = string(output), json.RawMessage(output)
		}
		result.Content = []mcp.Content{&mcp.TextContent{Text: text}}
		return result, nil
	}
}

// toolArguments holds each tool to its own size, since the body may be as long as the roomiest needs.
func (a *API) toolArguments(in *input, data []byte) (arguments, error) {
	if int64(len(data)) > a.maxBody()+in.base64Room() {
		return arguments{}, a.errBodySize(in.maxFileBytes)
	}
	return parseArguments(data)
}

// standalone returns a schema that carries everything it refers to, under $defs.
func (a *API) standalone(schema *huma.Schema) (json.RawMessage, error) {
	defs := map[string]*huma.Schema{}
	var collect func(*huma.Schema)
	collect = func(s *huma.Schema) {
		if name, ok := strings.CutPrefix(s.Ref, schemaPrefix); ok && defs[name] == nil {
			defs[name] = a.document.Components.Schemas.SchemaFromRef(s.Ref)
			walk(defs[name], collect)
		}
	}
	walk(schema, collect)
	root := *schema
	if len(defs) > 0 {
		root.Extensions = map[string]any{"$defs": defs}
	}
	data, err := json.Marshal(&root)
	return bytes.ReplaceAll(data, []byte(schemaPrefix), []byte("#/$defs/")), err
}
