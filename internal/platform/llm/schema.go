package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// A shape is a struct type in the forms that a structured call needs.
type shape struct {
	// strict is the schema to send, in the subset that strict mode takes.
	// unbounded is the same for a server that refuses maxItems.
	strict, unbounded json.RawMessage
	// lenient checks replies. It forgives extra fields and missing optional ones.
	lenient *jsonschema.Resolved
	sketch  string // for the prompt
}

func shapeOf(t reflect.Type) (*shape, error) {
	if t.Kind() != reflect.Struct {
		return nil, errors.New("it is not a struct")
	}
	lenient, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	if err := applyTags(lenient, t); err != nil {
		return nil, err
	}
	strict := lenient.CloneSchemas()
	if err := fork(lenient, strict); err != nil {
		return nil, err
	}
	s := &shape{sketch: sketch(strict)}
	if s.strict, err = json.Marshal(strict); err != nil {
		return nil, err
	}
	dropMaxItems(strict)
	if s.unbounded, err = json.Marshal(strict); err != nil {
		return nil, err
	}
	s.lenient, err = lenient.Resolve(nil)
	return s, err
}

// applyTags copies the enum and maxItems tags of t's fields, at any depth, into its schema.
func applyTags(s *jsonschema.Schema, t reflect.Type) error {
	switch {
	case t.Kind() == reflect.Pointer:
		return applyTags(s, t.Elem())
	case s.Items != nil:
		return applyTags(s.Items, t.Elem())
	case t.Kind() != reflect.Struct:
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			name = field.Name
		}
		property := s.Properties[name]
		if property == nil || !field.IsExported() {
			continue
		}
		if err := errors.Join(applyEnum(property, field.Tag), applyMaxItems(property, field.Tag), applyTags(property, field.Type)); err != nil {
			return fmt.Errorf("field %s: %w", field.Name, err)
		}
	}
	return nil
}

func applyEnum(s *jsonschema.Schema, tag reflect.StructTag) error {
	values, tagged := tag.Lookup("enum")
	switch {
	case !tagged:
		return nil
	case s.Items != nil:
		return applyEnum(s.Items, tag)
	case !hasType(s, "string"):
		return errors.New("only strings can have an enum")
	}
	for value := range strings.SplitSeq(values, ",") {
		s.Enum = append(s.Enum, strings.TrimSpace(value))
	}
	if hasType(s, "null") {
		s.Enum = append(s.Enum, nil)
	}
	return nil
}

func applyMaxItems(s *jsonschema.Schema, tag reflect.StructTag) error {
	value, tagged := tag.Lookup("maxItems")
	if !tagged {
		return nil
	}
	most, err := strconv.Atoi(value)
	if err != nil || most < 1 || s.Items == nil {
		return errors.New("maxItems needs a slice and a positive whole number")
	}
	s.MaxItems = &most
	return nil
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
	strict.Required = strict.PropertyOrder
	for name, field := range strict.Properties {
		if err := fork(lenient.Properties[name], field); err != nil {
			return err
		}
		if !slices.Contains(lenient.Required, name) { // strict mode has no optional fields, only null ones
			allowNull(field)
			allowNull(lenient.Properties[name])
			allowEmpty(lenient.Properties[name])
		}
	}
	return nil
}

func allowNull(s *jsonschema.Schema) {
	if s.Type == "" {
		return
	}
	s.Type, s.Types = "", []string{s.Type, "null"}
	if s.Enum != nil {
		s.Enum = append(slices.Clip(s.Enum), nil)
	}
}

// allowEmpty lets a model write "" for a choice that it means to leave out.
func allowEmpty(s *jsonschema.Schema) {
	if s.Enum != nil {
		s.Enum = append(slices.Clip(s.Enum), "")
	}
}

func dropMaxItems(s *jsonschema.Schema) {
	s.MinItems, s.MaxItems = nil, nil
	if s.Items != nil {
		dropMaxItems(s.Items)
	}
	for _, field := range s.Properties {
		dropMaxItems(field)
	}
}

func hasType(s *jsonschema.Schema, name string) bool {
	return s.Type == name || slices.Contains(s.Types, name)
}
