package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Structured asks for a value of the struct type T, and checks the reply itself
// whether or not the server enforces the schema. The model writes the fields in
// the order of the struct, so put working before its result.
//
// Fields are required unless tagged omitempty. Three more tags are read:
//
//	jsonschema:"words"  describes the field to the model
//	enum:"a,b,c"        lists what a string, or each of a slice of them, may be
//	maxItems:"8"        bounds a slice
//
// The value must also pass T's method Validate() error, if it has one, and then
// each of checks. An invalid reply gets the one retry, which is shown the error.
func Structured[T any](ctx context.Context, client *Client, request Request, checks ...func(T) error) (T, Reply, error) {
	client = client.current()
	var value T
	shape, err := shapeOf(reflect.TypeFor[T]())
	if err != nil {
		return value, Reply{}, fmt.Errorf("making a schema for %T: %w", value, err)
	}
	f := &format{shape: shape, decode: func(text string) (err error) {
		value, err = decodeFirst(text, shape.lenient, checks)
		return err
	}}
	reply, err := (&call{Client: client, request: request, format: f}).run(ctx)
	return value, reply, err
}

// A format is what a structured reply must be.
type format struct {
	*shape
	// decode's error may quote the reply, so it goes only to the model.
	decode func(text string) error
}

func (f *format) instruction() string {
	return "Reply with only a JSON object of this type, on one line. Double every backslash in its strings.\n" + f.sketch
}

func withCorrection(messages []Message, reply string, complaint error) []Message {
	return append(slices.Clip(messages),
		Message{Role: Assistant, Text: reply},
		Message{Role: User, Text: fmt.Sprintf("That cannot be used: %v. Reply again with only the corrected JSON object.", complaint)})
}

// decodeFirst returns the first object in text that is a valid T.
func decodeFirst[T any](text string, schema *jsonschema.Resolved, checks []func(T) error) (T, error) {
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
		for _, check := range checks {
			if complaint == nil {
				complaint = check(value)
			}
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
