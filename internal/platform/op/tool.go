package op

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const modelDoor = "model"

// CallTool is the door for Meno's own model: an in-process MCP client that acts as the learner, on a
// server that has only the named tool, which must be read-only. It returns the tool's text.
func (a *API) CallTool(ctx context.Context, caller Caller, name string, arguments any) (string, error) {
	o := a.find(name)
	if o == nil || !o.ReadOnly || o.NoTool != "" || !o.hasOutput() {
		return "", fmt.Errorf("there is no read-only tool %q", name)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "meno", Version: version}, nil)
	handle := a.toolHandler(o, modelDoor)
	caller.scopes = nil // they were checked for the operation that this is a part of
	// The operation validates its own input, and a call in memory carries no token.
	server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}},
		func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return handle(context.WithValue(ctx, visitorKey{}, visitor{Caller: caller}), request)
		})
	near, far := mcp.NewInMemoryTransports()
	served, err := server.Connect(ctx, far, nil)
	if err != nil {
		return "", fmt.Errorf("serve the tool %s: %w", name, err)
	}
	defer func() { _ = served.Close() }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "meno-model", Version: version}, nil).Connect(ctx, near, nil)
	if err != nil {
		return "", fmt.Errorf("reach the tool %s: %w", name, err)
	}
	defer func() { _ = session.Close() }()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return "", fmt.Errorf("call the tool %s: %w", name, err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return "", errors.New(text)
	}
	return text, nil
}

// ByModel tells a handler that its input was written by Meno's own model, and not by the caller.
func ByModel(ctx context.Context) bool {
	c, ok := ctx.Value(callKey{}).(*call)
	return ok && c.door == modelDoor
}

// ByClient tells a handler that it was called by somebody's own program, over MCP or with an access token, and not from the web app.
func ByClient(ctx context.Context) bool {
	c, ok := ctx.Value(callKey{}).(*call)
	return ok && (c.door == "mcp" || c.caller.scopes != nil)
}
