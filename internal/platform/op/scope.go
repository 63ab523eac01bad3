package op

import (
	"slices"
	"strings"
)

// Toolset is a place's operations, prompts and resources. The names are in stored tokens and in clients' settings.
type Toolset string

// The toolsets.
const (
	Solve  Toolset = "solve"
	Study  Toolset = "study"
	Memory Toolset = "memory"
	Grade  Toolset = "grade"
	Teach  Toolset = "teach"
	Class  Toolset = "class"
)

// Toolsets lists them all.
var Toolsets = []Toolset{Solve, Study, Memory, Grade, Teach, Class}

// Within gives the API to register a toolset's operations with.
func (a *API) Within(set Toolset) *API { return &API{a.registry, set} }

// Scopes are what a token is held to: each is a toolset's name, or that with ":read" for only its read-only tools.
// Nil holds it to nothing, as for somebody who has signed in.
type Scopes []string

const readOnlyScope = ":read"

// AllScopes lists every scope.
func AllScopes() (all Scopes) {
	for _, set := range Toolsets {
		all = append(all, string(set), string(set)+readOnlyScope)
	}
	return all
}

// ReadScopes keeps the scopes among some words, and is never nil.
func ReadScopes(words string) Scopes {
	return slices.DeleteFunc(AllScopes(), func(scope string) bool { return !slices.Contains(strings.Fields(words), scope) })
}

func (s Scopes) cover(set Toolset, readOnly bool) bool {
	return s == nil || slices.Contains(s, string(set)) || readOnly && (set == "" || slices.Contains(s, string(set)+readOnlyScope))
}

// allow keeps a scoped token to tools, at every door. So it can never sign in, make another token or change a setting.
func (s Scopes) allow(o *operation) error {
	switch {
	case s == nil, o.NoTool == "" && s.cover(o.Toolset, o.ReadOnly):
		return nil
	case o.NoTool != "" || o.Toolset == "":
		return Errorf(Forbidden, "An access token cannot do that. Sign in to the web app to do it.")
	}
	return lacking(o.Toolset)
}

func lacking(set Toolset) error {
	return &Error{Code: Forbidden, scope: set, Detail: "This token lacks the scope “" + string(set) + "”. Make one that has it, on your profile page."}
}
