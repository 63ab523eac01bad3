package prompt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"meno/internal/platform/op"
)

// Summary is a prompt or a fragment, as a list shows it.
type Summary struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Toolset     string `json:"toolset" doc:"Empty for an override whose prompt this version does not have."`
	Fragment    bool   `json:"fragment" doc:"Whether it is only included by prompts."`
	Overridden  bool   `json:"overridden"`
	Unusable    string `json:"unusable,omitempty" doc:"Why the override cannot be used, so that the built-in text stands."`
}

// List is the whole book.
type List struct {
	Prompts []Summary `json:"prompts"`
}

// Detail is all that the owner needs to word a prompt.
type Detail struct {
	Summary
	BuiltIn   string     `json:"built_in"`
	Override  string     `json:"override,omitempty"`
	Material  string     `json:"material" doc:"The template of what Meno adds after the text. It cannot be overridden."`
	Variables []Variable `json:"variables"`
	Fragments []string   `json:"fragments" doc:"Those that the text may include."`
}

// Variable is an argument as a text can use it.
type Variable struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Required    bool   `json:"required" doc:"If not, it may be empty."`
}

type named struct {
	Name string `path:"name" maxLength:"100"`
}

// Override is the owner's wording.
type Override struct {
	Name string `path:"name" maxLength:"100"`
	Text string `json:"text"`
}

var errNoPrompt = op.Errorf(op.NotFound, "This version of Meno has no prompt of that name.")

// Register declares the settings' operations, for those whom owner lets in. noTool says why they are not MCP tools.
func (o *Overrides) Register(api *op.API, owner op.Rule, noTool string) {
	setting := func(name, route, summary, description string) op.Spec {
		return op.Spec{Name: name, Route: route, Summary: summary, Description: description, Who: owner, NoTool: noTool}
	}
	op.Register(api, setting("list_prompts", "GET /api/v1/settings/prompts", "List the prompts",
		"Gives every prompt and fragment, and says which are overridden."), o.list)
	op.Register(api, setting("get_prompt", "GET /api/v1/settings/prompts/{name}", "Get a prompt",
		"Gives its built-in text, any override, and what a text may use."), o.get)
	op.Register(api, setting("override_prompt", "PUT /api/v1/settings/prompts/{name}", "Override a prompt",
		"Changes its wording for Meno's own model and for every MCP client. A text that cannot be used is refused, with its line."), o.set)
	op.Register(api, setting("reset_prompt", "DELETE /api/v1/settings/prompts/{name}", "Reset a prompt",
		"Deletes its override, and goes back to the built-in text."), o.reset)
}

func (o *Overrides) summary(name string, s stored) Summary {
	f := cmp.Or(o.book.files[name], &file{Title: name})
	_, overridden := s.texts[name]
	return Summary{name, f.Title, f.Description, f.Toolset, f.Fragment, overridden, s.unusable[name]}
}

func (o *Overrides) list(ctx context.Context, _ op.Caller, _ op.None) (list List, err error) {
	s, err := o.read(ctx)
	names := slices.AppendSeq(o.book.names(), maps.Keys(s.texts))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		list.Prompts = append(list.Prompts, o.summary(name, s))
	}
	return list, err
}

func (o *Overrides) get(ctx context.Context, _ op.Caller, in named) (Detail, error) {
	s, err := o.read(ctx)
	if err != nil {
		return Detail{}, err
	}
	d, f := Detail{Summary: o.summary(in.Name, s), Override: s.texts[in.Name]}, o.book.files[in.Name]
	switch {
	case f == nil && d.Overridden:
		return d, nil
	case f == nil:
		return Detail{}, errNoPrompt
	}
	d.BuiltIn, d.Material = f.text, f.Material
	for _, a := range f.Arguments {
		if a.Fills != "" {
			a.Description = fmt.Sprintf("A sentence that Meno writes from “%s”. %s", a.Name, a.Description)
		}
		d.Variables = append(d.Variables, Variable{a.variable(), a.Description, a.Required})
	}
	d.Fragments = slices.DeleteFunc(o.book.names(), func(name string) bool { return !f.canInclude(o.book.files[name]) })
	return d, nil
}

func (o *Overrides) set(ctx context.Context, caller op.Caller, in Override) (Detail, error) {
	if o.book.files[in.Name] == nil {
		return Detail{}, errNoPrompt
	}
	text := unixLines(in.Text)
	if err := o.book.accepts(in.Name, text); err != nil {
		return Detail{}, op.Errorf(op.Invalid, "%v", err)
	}
	if _, err := o.db.Exec(ctx, `INSERT INTO prompt_overrides (name, text) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET text = $2`, in.Name, text); err != nil {
		return Detail{}, fmt.Errorf("store the override of a prompt: %w", err)
	}
	o.changed()
	return o.get(ctx, caller, named{in.Name})
}

func (o *Overrides) reset(ctx context.Context, caller op.Caller, in named) (op.None, error) {
	if _, err := o.get(ctx, caller, in); err != nil {
		return op.None{}, err
	}
	if _, err := o.db.Exec(ctx, `DELETE FROM prompt_overrides WHERE name = $1`, in.Name); err != nil {
		return op.None{}, fmt.Errorf("delete the override of a prompt: %w", err)
	}
	o.changed()
	return op.None{}, o.Apply(ctx)
}
