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

// The outputs of tools whose operations answer with nothing, or with a file.
const (
	doneSchema = `{"type":"object","properties":{"done":{"type":"boolean"}},"required":["done"]}`
	fileSchema = `{"type":"object","description":"The file itself is the result's content.","properties":{"media_type":{"type":"string"}},"required":["media_type"]}`
)

func (a *API) addTool(server *mcp.Server, o *operation) (err error) {
	tool := &mcp.Tool{
		Name: o.Name, Title: o.Summary, Description: o.Summary + ". " + o.Description, OutputSchema: json.RawMessage(doneSchema),
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint: o.ReadOnly, DestructiveHint: new(o.Destructive), IdempotentHint: o.ReadOnly || o.method == http.MethodDelete, OpenWorldHint: new(false),
		},
	}
	if tool.InputSchema, err = a.standalone(o.input.object(inBody, inPath, inQuery)); err != nil {
		return err
	}
	if o.downloads() {
		tool.OutputSchema = json.RawMessage(fileSchema)
	} else if o.hasOutput() {
		tool.OutputSchema, err = a.standalone(a.document.Components.Schemas.Schema(o.output, false, "Result"))
	}
	server.AddTool(tool, a.toolHandler(o, "mcp"))
	return err
}

func (a *API) toolHandler(o *operation, door string) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		v := visitorOf(ctx)
		var given arguments
		c := &call{operation: o, door: door, caller: v.Caller, arguments: func() (_ arguments, err error) {
			given, err = a.toolArguments(o.input, request.Params.Arguments)
			return given, err
		}}
		output, err := a.invoke(ctx, c)
		result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(output)}}, StructuredContent: json.RawMessage(output)}
		switch {
		case err != nil:
		case o.downloads():
			result.Content[0], err = c.download.content(o.Name)
			result.StructuredContent = map[string]string{"media_type": c.download.mediaType()}
		case !o.hasOutput():
			result.Content[0], result.StructuredContent = &mcp.TextContent{Text: "Done."}, map[string]bool{"done": true}
		}
		if err != nil { // in the result, where the model can read it and try again
			v.refused(err)
			details := detailsOf(err)
			result = &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: details.Detail}, &mcp.TextContent{Text: details.nextStep()}}}
		}
		if note := o.input.ignored(given); note != "" {
			result.Content = append(result.Content, &mcp.TextContent{Text: note})
		}
		return result, nil
	}
}

// nextStep is for a model. The detail before it is for the learner.
func (p ProblemDetails) nextStep() string {
	switch {
	case p.RetryAfter > 0:
		return fmt.Sprintf("Next: wait %d seconds, then make the same call again.", p.RetryAfter)
	case p.Code == Invalid || p.Code == malformed || p.Code == tooLarge:
		return "Next: nothing was changed. Mend the arguments to fit that and the tool's input schema, or ask the learner again, and call once more."
	case p.Code == NotFound:
		return "Next: do not guess ids. Take one from the tool that made the record, or from a list_ tool."
	case p.Code == Conflict:
		return "Next: the same call will fail again as things stand. Do first what that says, or else read the record with its get_ tool and tell the person what is needed."
	case p.Code == Forbidden || p.Code == Unauthenticated:
		return "Next: do not try again. Tell the person, who may be able to do it in Meno's web app."
	}
	return "Next: check with a get_ or list_ tool whether it was done. If not, try once more in a minute, and then tell the person."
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
