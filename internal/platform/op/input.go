package op

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
)

// arguments are an input's fields by name, in the form that every door can give.
type arguments struct {
	values map[string]json.RawMessage
	files  map[string][]File // those that came outside JSON
}

func newArguments() arguments {
	return arguments{values: map[string]json.RawMessage{}, files: map[string][]File{}}
}

func isAbsent(value json.RawMessage) bool { return value == nil || string(value) == "null" }

// Where REST carries a field. Each is also the name of the struct tag.
const (
	inBody  = "json"
	inPath  = "path"
	inQuery = "query"
)

// input describes an operation's input struct.
type input struct {
	structType   reflect.Type
	fields       []field
	schemas      huma.Registry
	maxFileBytes int
}

type field struct {
	name, in  string
	index     []int
	required  bool
	isMessage bool
	isFile    bool
	isFiles   bool // several, when isFile is set too
	schema    *huma.Schema
}

func newInput(schemas huma.Registry, t reflect.Type, o *operation) (*input, error) {
	if t.Kind() != reflect.Struct {
		return nil, errors.New("its input must be a struct")
	}
	in := &input{structType: t, schemas: schemas, maxFileBytes: o.MaxFileBytes}
	inRoute := strings.Count(o.path, "{")
	for _, member := range reflect.VisibleFields(t) {
		if member.Anonymous || !member.IsExported() {
			continue
		}
		f, err := newField(schemas, member)
		switch {
		case err != nil:
			return nil, err
		case slices.ContainsFunc(in.fields, func(other field) bool { return other.name == f.name }):
			return nil, fmt.Errorf("two fields are called %q", f.name)
		case f.in == inBody && (o.method == http.MethodGet || o.method == http.MethodDelete):
			return nil, fmt.Errorf("a %s has no body for the field %q", o.method, f.name)
		case f.isFile && f.in != inBody:
			return nil, fmt.Errorf("the file %q needs a json tag", f.name)
		case f.in == inPath && !strings.Contains(o.path, "{"+f.name+"}"):
			return nil, fmt.Errorf("its route has no {%s}", f.name)
		case f.in == inPath:
			inRoute--
		}
		in.fields = append(in.fields, f)
	}
	if inRoute != 0 {
		return nil, errors.New("a part of its route has no path field")
	}
	return in, in.checkFiles()
}

func newField(schemas huma.Registry, member reflect.StructField) (field, error) {
	limit := member.Tag.Get("limit")
	if limit != "" && (limit != "message" || member.Type.Kind() != reflect.String) {
		return field{}, fmt.Errorf("the field %s cannot have the limit %q", member.Name, limit)
	}
	file := reflect.TypeFor[File]()
	if member.Type == reflect.PointerTo(file) {
		return field{}, fmt.Errorf("the field %s must be an op.File, with omitzero if it is optional", member.Name)
	}
	for _, place := range []string{inPath, inQuery, inBody} {
		name, options, _ := strings.Cut(member.Tag.Get(place), ",")
		if name == "" || name == "-" {
			continue
		}
		schema := huma.SchemaFromField(schemas, member, member.Name)
		required := place == inPath || member.Tag.Get("required") == "true" ||
			place == inBody && !strings.Contains(options, "omit") && schema.Default == nil
		return field{
			name: name, in: place, index: member.Index, schema: schema,
			required: required, isMessage: limit != "", isFile: member.Type == file || member.Type == reflect.SliceOf(file), isFiles: member.Type == reflect.SliceOf(file),
		}, nil
	}
	return field{}, fmt.Errorf("the field %s needs a json, path or query tag", member.Name)
}

// decode validates arguments and returns the input struct. Unknown ones are ignored, so that a
// newer client can talk to an older server.
func (in *input) decode(args arguments, messageChars int) (any, error) {
	result := reflect.New(in.structType).Elem()
	for _, f := range in.fields {
		if f.isFile {
			files, err := in.files(f, args)
			if err != nil {
				return nil, err
			}
			if f.isFiles {
				result.FieldByIndex(f.index).Set(reflect.ValueOf(files))
			} else if len(files) > 0 {
				result.FieldByIndex(f.index).Set(reflect.ValueOf(files[0]))
			}
			continue
		}
		raw := args.values[f.name]
		if isAbsent(raw) {
			if f.required {
				return nil, Errorf(Invalid, "The request needs a value for “%s”.", f.name)
			}
			raw, _ = json.Marshal(f.schema.Default) //nolint:errchkjson // it was parsed from a tag
		} else if err := in.validate(f, raw, messageChars); err != nil {
			return nil, err
		}
		if json.Unmarshal(raw, result.FieldByIndex(f.index).Addr().Interface()) != nil {
			return nil, f.errRange()
		}
	}
	return result.Interface(), nil
}

func (in *input) validate(f field, raw json.RawMessage, messageChars int) error {
	var value any
	if json.Unmarshal(raw, &value) != nil {
		return f.errRange()
	}
	if !utf8.Valid(raw) || holdsNUL(value) {
		return f.errCharacter()
	}
	if text, ok := value.(string); ok && f.isMessage {
		if length := utf8.RuneCountInString(text); length > messageChars {
			return Errorf(Invalid, "That message has %d characters, and the limit is %d. Please shorten it.", length, messageChars)
		}
	}
	if bytes.ContainsRune(raw, '{') && in.repeats(json.NewDecoder(bytes.NewReader(raw)), f.schema) {
		return Errorf(Invalid, "“%s” gives one of its fields twice.", f.name)
	}
	var result huma.ValidateResult
	huma.Validate(in.schemas, f.schema, huma.NewPathBuffer([]byte(f.name), len(f.name)), huma.ModeWriteToServer, value, &result)
	if len(result.Errors) > 0 {
		return explain(result.Errors[0])
	}
	return nil
}

// holdsNUL looks for the one character that PostgreSQL cannot store.
func holdsNUL(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.ContainsRune(v, 0)
	case []any:
		return slices.ContainsFunc(v, holdsNUL)
	case map[string]any:
		for key, item := range v {
			if holdsNUL(key) || holdsNUL(item) {
				return true
			}
		}
	}
	return false
}

func (f field) errCharacter() error {
	if f.in == inPath {
		return Errorf(NotFound, "There is nothing with that %s.", f.name)
	}
	return Errorf(Invalid, "“%s” holds a character that is not text. Please type it again.", f.name)
}

func (f field) errRange() error {
	return Errorf(Invalid, "“%s” holds a value that is too large or of the wrong kind.", f.name)
}

// object is the schema of the fields carried in the given places.
func (in *input) object(places ...string) *huma.Schema {
	object := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	for _, f := range in.fields {
		if slices.Contains(places, f.in) {
			object.Properties[f.name] = f.schema
			if f.required {
				object.Required = append(object.Required, f.name)
			}
		}
	}
	return object
}

// parseArguments reads a JSON object. Nothing at all counts as an empty one.
func parseArguments(data []byte) (arguments, error) {
	args := newArguments()
	if data = bytes.TrimSpace(data); len(data) > 0 && !isAbsent(data) && json.Unmarshal(data, &args.values) != nil {
		return arguments{}, Errorf(malformed, "The request could not be read. Send one JSON object, such as {\"text\": \"2 + 2\"}.")
	}
	return args, nil
}
