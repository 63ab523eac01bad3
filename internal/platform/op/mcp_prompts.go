package op

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Prompt is a request that a client can make of its own model. It reads no record: all that it holds comes from its arguments.
type Prompt struct {
	Name, Title, Description string
	Toolset                  Toolset
	Arguments                []PromptArgument
	// Render may fail with [Errorf], if an argument is no good.
	Render func(ctx context.Context, arguments map[string]string) (string, error)
}

// PromptArgument is a text that a prompt takes.
type PromptArgument struct {
	Name, Description string
	Required          bool
}

// RegisterPrompt adds a prompt to the API, and panics if its name is taken.
func RegisterPrompt(api *API, p Prompt) {
	if slices.ContainsFunc(api.prompts, func(other Prompt) bool { return other.Name == p.Name }) {
		panic(fmt.Sprintf("prompt %q: its name is taken", p.Name))
	}
	api.prompts = append(api.prompts, p)
}

func (p Prompt) describe() *mcp.Prompt {
	described := &mcp.Prompt{Name: p.Name, Title: p.Title, Description: p.Description}
	for _, argument := range p.Arguments {
		described.Arguments = append(described.Arguments, &mcp.PromptArgument{Name: argument.Name, Description: argument.Description, Required: argument.Required})
	}
	return described
}

func (a *API) promptHandler(p Prompt) mcp.PromptHandler {
	return func(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text, err := a.render(ctx, p, request.Params.Arguments)
		if err != nil {
			return nil, a.protocolError(ctx, err)
		}
		return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	}
}

func (a *API) render(ctx context.Context, p Prompt, given map[string]string) (text string, err error) {
	defer catchPanic(&err)
	if !visitorOf(ctx).scopes.cover(p.Toolset, true) {
		return "", lacking(p.Toolset)
	}
	known := map[string]string{}
	for _, argument := range p.Arguments {
		switch value := given[argument.Name]; {
		case argument.Required && strings.TrimSpace(value) == "":
			return "", Errorf(Invalid, "The prompt %s needs the argument “%s”. %s", p.Name, argument.Name, argument.Description)
		case int64(len(value)) > a.maxBody():
			return "", Errorf(Invalid, "“%s” is longer than %d kB. Send a part of it.", argument.Name, a.maxBody()/1000)
		case value != "":
			known[argument.Name] = value
		}
	}
	return p.Render(ctx, known)
}

// protocolError is for a prompt or a resource, whose result has no place for an error.
func (a *API) protocolError(ctx context.Context, err error) error {
	visitorOf(ctx).refused(err)
	if _, told := errors.AsType[*Error](err); !told {
		a.options.Log.ErrorContext(ctx, "could not serve MCP", "error", err)
		return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: detailsOf(err).Detail}
	}
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: detailsOf(err).Detail}
}
