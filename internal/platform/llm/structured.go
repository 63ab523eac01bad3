package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Structured asks for a value of the struct type T, and checks the reply itself
// whether or not the server enforces the schema.
//
// Fields are required unless tagged omitempty, and a jsonschema tag describes
// one to the model. If T has a method Validate() error, the value must pass that
// too. An invalid reply gets the one retry, with what was wrong with it.
func Structured[T any](ctx context.Context, client *Client, request Request) (T, Reply, error) {
	var value T
	strict, lenient, err := schemasFor[T]()
	if err != nil {
		return value, Reply{}, fmt.Errorf("making a schema for %T: %w", value, err)
	}
	f := &format{schema: strict, decode: func(text string) (err error) {
		value, err = decodeFirst[T](text, lenient)
		return err
	}}
	reply, err := (&call{Client: client, request: request, format: f}).run(ctx)
	return value, reply, err
}

// A format is the shape that a reply must have.
type format struct {
	schema json.RawMessage
	// decode's error may quote the reply, so it goes only to the model.
	decode func(text string) error
}

func (f *format) instruction() string {
	return "Reply with one JSON object and nothing else. Double every backslash inside its strings. " +
		"It must match this JSON Schema:\n" + string(f.schema)
}

func withCorrection(messages []Message, reply string, complaint error) []Message {
	return append(slices.Clip(messages),
		Message{Role: Assistant, Text: reply},
		Message{Role: User, Text: fmt.Sprintf("That cannot be used: %v. Reply again with only the corrected JSON object.", complaint)})
}

// decodeFirst returns the first object in text that is a valid T.
func decodeFirst[T any](text string, schema *jsonschema.Resolved) (T, error) {
	complaint := errors.New("it holds no well-formed JSON object")
	for data := range objectsIn(text) {
		var loose any
		if json.Unmarshal(data, &loose) != nil {
			continue
		}
		var value T
		if complaint = schema.Validate(loose); complaint == nil {
			complaint = decodeValid(loose, &value)
		}
		if complaint == nil {
			return value, nil
		}
	}
	var none T
	return none, complaint
}

// decodeValid goes by way of the loose value so that 2.0 may fill an int.
func decodeValid(loose, target any) error {
	data, err := json.Marshal(loose)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, target); err != nil {
		return err
	}
	if v, ok := target.(interface{ Validate() error }); ok {
		return v.Validate()
	}
	return nil
}

// schemasFor returns the schema to send, in the subset that strict mode takes,
// and the one to check by, which forgives extra fields and missing optional ones.
func schemasFor[T any]() (strict json.RawMessage, lenient *jsonschema.Resolved, err error) {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		return nil, nil, err
	}
	if schema.Type != "object" {
		return nil, nil, errors.New("it is not a struct")
	}
	sent := schema.CloneSchemas()
	if err := fork(schema, sent); err != nil {
		return nil, nil, err
	}
	if strict, err = json.Marshal(sent); err != nil {
		return nil, nil, err
	}
	lenient, err = schema.Resolve(nil)
	return strict, lenient, err
}

// fork turns two copies of a schema into the lenient one and the strict one.
func fork(lenient, strict *jsonschema.Schema) error {
	if extra := strict.AdditionalProperties; extra != nil && extra.Not == nil {
		return errors.New("strict schemas cannot hold a map")
	}
	lenient.AdditionalProperties = nil
	strict.Minimum, strict.Maximum = nil, nil
	if strict.Items != nil {
		strict.Type, strict.Types = "array", nil // Go's nil slice is not worth offering
		return fork(lenient.Items, strict.Items)
	}
	strict.Required = slices.Sorted(maps.Keys(strict.Properties))
	for name, field := range strict.Properties {
		if err := fork(lenient.Properties[name], field); err != nil {
			return err
		}
		if !slices.Contains(lenient.Required, name) { // strict mode has no optional fields, only null ones
			allowNull(field)
			allowNull(lenient.Properties[name])
		}
	}
	return nil
}

func allowNull(s *jsonschema.Schema) {
	if s.Type != "" {
		s.Type, s.Types = "", []string{s.Type, "null"}
	}
}
