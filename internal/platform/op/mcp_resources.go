package op

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Resource gives a read-only operation an address, so it has that operation's rules and nothing more to keep secret.
type Resource struct {
	// URI may end in one of the operation's fields, in braces.
	URI, Name, Description string
	// Read names the operation.
	Read string
	// List names one whose output has Items, each with an id, for an address that has a field.
	List, Items string
	// Status, if set, is what an item's must be for it to be listed, because no other can be read.
	Status string
}

// RegisterResource adds a resource to the API, after its operations. It panics if one of those is no read-only tool.
func RegisterResource(api *API, r Resource) {
	for _, name := range []string{r.Read, cmp.Or(r.List, r.Read)} {
		if o := api.find(name); o == nil || !o.ReadOnly || o.NoTool != "" || !o.hasOutput() {
			panic(fmt.Sprintf("resource %q: %s is no read-only tool", r.URI, name))
		}
	}
	api.resources = append(api.resources, r)
}

const resourceType = "application/json"

// parts splits "doc://{doc_id}" into "doc://" and "doc_id".
func (r Resource) parts() (prefix, field string) {
	prefix, field, _ = strings.Cut(strings.TrimSuffix(r.URI, "}"), "{")
	return prefix, field
}

func (a *API) resource(uri string) Resource {
	if i := slices.IndexFunc(a.resources, func(r Resource) bool { return r.URI == uri }); i >= 0 {
		return a.resources[i]
	}
	return Resource{}
}

func (a *API) addResource(server *mcp.Server, r Resource) {
	prefix, field := r.parts()
	read := func(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		uri := request.Params.URI
		output, err := a.read(ctx, r.Read, map[string]string{field: strings.TrimPrefix(uri, prefix)})
		if err != nil && detailsOf(err).Code == NotFound {
			return nil, mcp.ResourceNotFoundError(uri)
		} else if err != nil {
			return nil, a.protocolError(ctx, err)
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: resourceType, Text: string(output)}}}, nil
	}
	if field == "" {
		server.AddResource(&mcp.Resource{URI: r.URI, Name: r.Name, Description: r.Description, MIMEType: resourceType}, read)
	} else {
		server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: r.URI, Name: r.Name, Description: r.Description, MIMEType: resourceType}, read)
	}
}

func (a *API) read(ctx context.Context, operation string, input map[string]string) ([]byte, error) {
	data, _ := json.Marshal(input) //nolint:errchkjson // strings always encode
	return a.invoke(ctx, &call{operation: a.find(operation), door: "mcp", caller: visitorOf(ctx).Caller, arguments: func() (arguments, error) { return parseArguments(data) }})
}

// instance is one of the caller's own records that a resource's address can name.
type instance struct{ ID, Title, Text, Status string }

// instances gives the first page of a resource's list, if the caller may see that.
func (a *API) instances(ctx context.Context, r Resource) (found []instance, err error) {
	if r.List == "" || !visitorOf(ctx).lists(a.find(r.List)) {
		return nil, nil
	}
	var page map[string]json.RawMessage
	output, err := a.read(ctx, r.List, nil)
	if err == nil {
		err = json.Unmarshal(output, &page)
	}
	if err == nil {
		err = json.Unmarshal(page[r.Items], &found)
	}
	if err != nil {
		return nil, a.protocolError(ctx, err)
	}
	return slices.DeleteFunc(found, func(each instance) bool { return r.Status != "" && each.Status != r.Status }), nil
}

func (a *API) listResources(ctx context.Context, v visitor, list *mcp.ListResourcesResult) error {
	const longestName = 80
	list.Resources = slices.DeleteFunc(slices.Clone(list.Resources), func(r *mcp.Resource) bool { return !v.lists(a.find(a.resource(r.URI).Read)) })
	for _, r := range a.resources {
		found, err := a.instances(ctx, r)
		if err != nil {
			return err
		}
		prefix, _ := r.parts()
		for _, each := range found {
			name := fmt.Sprintf("%.*s", longestName, cmp.Or(each.Title, each.Text, r.Name))
			list.Resources = append(list.Resources, &mcp.Resource{URI: prefix + each.ID, Name: name, Description: r.Description, MIMEType: resourceType})
		}
	}
	return nil
}

// completeID offers the caller's own ids for a resource's address. A prompt's arguments are free text.
func (a *API) completeID(ctx context.Context, request *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	result := &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: []string{}}}
	if request.Params.Ref == nil {
		return result, nil
	}
	found, err := a.instances(ctx, a.resource(request.Params.Ref.URI))
	for _, each := range found {
		if strings.HasPrefix(each.ID, request.Params.Argument.Value) {
			result.Completion.Values = append(result.Completion.Values, each.ID)
		}
	}
	return result, err
}
