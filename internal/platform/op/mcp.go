package op

import (
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = "Meno is a tutor that makes the learner do the thinking. You act as one signed-in person, with their rights. " +
	"Pass on the learner's own words, show them the tutor's replies, and do not work their problems for them. " +
	"For a maths problem use create_problem and take_turn. To teach a topic or a document with your own model, begin with create_session. " +
	"get_today says what the learner should look at."

// visitor is who is asking over MCP, and what they have asked to be listed.
type visitor struct {
	Caller
	// toolsets is empty for all that the caller may use.
	toolsets []Toolset
	// refuse, if set, is told of a scope that the token lacks.
	refuse func(err error)
}

type visitorKey struct{}

func visitorOf(ctx context.Context) visitor {
	v, _ := ctx.Value(visitorKey{}).(visitor)
	return v
}

func (v visitor) wants(set Toolset) bool {
	return set == "" || len(v.toolsets) == 0 || slices.Contains(v.toolsets, set)
}

func (v visitor) lists(o *operation) bool {
	return o.Who(v.Caller) && v.scopes.allow(o) == nil && v.wants(o.Toolset)
}

func (v visitor) refused(err error) {
	if v.refuse != nil && lackedScope(err) != "" {
		v.refuse(err)
	}
}

// newMCPServer makes the one server that everybody shares. Each list is cut down for its caller on the way out.
func (a *API) newMCPServer() (*mcp.Server, error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "meno", Title: "Meno", Version: version}, &mcp.ServerOptions{
		Instructions: instructions,
		// With no notice of changes, no client need hold a connection open.
		Capabilities: &mcp.ServerCapabilities{
			Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}, Resources: &mcp.ResourceCapabilities{}, Completions: &mcp.CompletionCapabilities{},
		},
		CompletionHandler: a.completeID,
		SetCacheable:      func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	for _, o := range a.operations {
		if o.NoTool != "" {
			continue
		}
		if err := a.addTool(server, o); err != nil {
			return nil, fmt.Errorf("describe the tool %s: %w", o.Name, err)
		}
	}
	for _, p := range a.prompts {
		server.AddPrompt(p.describe(), a.promptHandler(p))
	}
	for _, r := range a.resources {
		a.addResource(server, r)
	}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if err != nil {
				return result, err
			}
			return result, a.cutDown(ctx, result)
		}
	})
	return server, nil
}

// cutDown leaves in a list only what its caller may use.
func (a *API) cutDown(ctx context.Context, result mcp.Result) error {
	v := visitorOf(ctx)
	switch list := result.(type) {
	case *mcp.ListToolsResult:
		list.Tools = slices.DeleteFunc(slices.Clone(list.Tools), func(t *mcp.Tool) bool { return !v.lists(a.find(t.Name)) })
	case *mcp.ListPromptsResult:
		list.Prompts = slices.DeleteFunc(slices.Clone(list.Prompts), func(listed *mcp.Prompt) bool {
			set := a.prompts[slices.IndexFunc(a.prompts, func(p Prompt) bool { return p.Name == listed.Name })].Toolset
			return !v.scopes.cover(set, true) || !v.wants(set)
		})
	case *mcp.ListResourceTemplatesResult:
		list.ResourceTemplates = slices.DeleteFunc(slices.Clone(list.ResourceTemplates), func(t *mcp.ResourceTemplate) bool {
			return !v.lists(a.find(a.resource(t.URITemplate).Read))
		})
	case *mcp.ListResourcesResult:
		return a.listResources(ctx, v, list)
	}
	return nil
}
