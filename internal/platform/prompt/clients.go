package prompt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"meno/internal/platform/op"
)

// Reader turns what a client gave for an argument into what Meno's own code would have. Its error says what is wanted.
type Reader func(given string) (string, error)

// Register offers each prompt to MCP clients. readers are for the kinds of argument that only a feature understands.
// It panics if a file names a toolset or a kind that there is not.
func (b *Book) Register(api *op.API, readers map[string]Reader) {
	all := map[string]Reader{"": func(given string) (string, error) { return given, nil }, "flag": readFlag, "json": readJSON}
	maps.Copy(all, readers)
	for _, name := range b.names() {
		f := b.files[name]
		if !slices.Contains(op.Toolsets, op.Toolset(f.Toolset)) || slices.ContainsFunc(f.Arguments, func(a argument) bool { return all[a.Kind] == nil }) {
			panic(fmt.Sprintf("prompt %q: its toolset or an argument's kind is unknown", name))
		}
		if f.Fragment {
			continue
		}
		p := op.Prompt{Name: name, Title: f.Title, Description: f.Description, Toolset: op.Toolset(f.Toolset)}
		for _, a := range f.Arguments {
			p.Arguments = append(p.Arguments, op.PromptArgument{Name: a.Name, Description: a.Description, Required: a.Required})
		}
		p.Render = func(_ context.Context, given map[string]string) (string, error) { return b.forClient(f, given, all) }
		op.RegisterPrompt(api, p)
	}
}

// forClient is a whole request in one text, since an MCP prompt has no system role and no schema.
func (b *Book) forClient(f *file, given map[string]string, readers map[string]Reader) (text string, err error) {
	values := Values{}
	for _, a := range f.Arguments {
		if values[a.variable()] = ""; strings.TrimSpace(given[a.Name]) == "" {
			continue
		}
		if values[a.variable()], err = readers[a.Kind](given[a.Name]); err != nil {
			return "", op.Errorf(op.Invalid, "The argument “%s” must be %v.", a.Name, err)
		}
	}
	request, err := b.fill(f.name, values)
	text = request.Instructions + "\n\n" + strings.TrimSpace(request.Material)
	if err != nil || f.shape == nil {
		return text, err
	}
	shape, err := f.shape()
	return text + "\n\n" + shape, err
}

func readFlag(given string) (string, error) {
	switch strings.ToLower(strings.TrimSpace(given)) {
	case "yes", "true":
		return Flag(true), nil
	case "no", "false":
		return Flag(false), nil
	}
	return "", errors.New("yes or no")
}

// readJSON takes any other text as a string.
func readJSON(given string) (string, error) {
	if json.Valid([]byte(given)) {
		return given, nil
	}
	return quote(given), nil
}
