package llm

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// sketch writes a schema much as TypeScript would. That takes about a third of
// the tokens, and cannot be mistaken for the reply that is wanted.
func sketch(s *jsonschema.Schema) string {
	var choices []string
	for _, value := range s.Enum {
		written, _ := json.Marshal(value) // a string or null
		choices = append(choices, string(written))
	}
	if choices == nil {
		for _, name := range append([]string{s.Type}, s.Types...) {
			if name != "" {
				choices = append(choices, sketchAs(name, s))
			}
		}
	}
	if choices == nil {
		return "any"
	}
	return strings.Join(choices, "|")
}

func sketchAs(typeName string, s *jsonschema.Schema) string {
	switch typeName {
	case "array":
		return "[" + sketch(s.Items) + ", ...]"
	case "object":
		var fields []string
		for _, name := range s.PropertyOrder {
			field := s.Properties[name]
			fields = append(fields, fmt.Sprintf("%q: %s%s", name, sketch(field), remarks(field)))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return typeName
}

func remarks(s *jsonschema.Schema) string {
	var notes []string
	if s.Description != "" {
		notes = append(notes, s.Description)
	}
	if s.MaxItems != nil {
		notes = append(notes, fmt.Sprintf("at most %d", *s.MaxItems))
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}
