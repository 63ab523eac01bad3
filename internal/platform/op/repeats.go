package op

import (
	"encoding/json"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// repeats reports whether an object in the next value, which is sound JSON, gives one field twice, in any case.
// The validator would look at one of the two, and the handler could be given the other.
func (in *input) repeats(values *json.Decoder, schema *huma.Schema) bool {
	if schema != nil && schema.Ref != "" {
		schema = in.schemas.SchemaFromRef(schema.Ref)
	}
	if schema == nil || schema.Properties == nil && schema.Items == nil {
		return values.Decode(new(json.RawMessage)) != nil
	}
	opening, _ := values.Token()
	if _, opens := opening.(json.Delim); !opens {
		return false
	}
	seen := map[string]bool{}
	for values.More() {
		inner := schema.Items
		if opening == json.Delim('{') {
			key, _ := values.Token()
			name := propertyFor(schema, key)
			if name != "" && seen[name] {
				return true
			}
			seen[name], inner = true, schema.Properties[name]
		}
		if in.repeats(values, inner) {
			return true
		}
	}
	_, err := values.Token()
	return err != nil
}

func propertyFor(schema *huma.Schema, key json.Token) string {
	given, _ := key.(string)
	for name := range schema.Properties {
		if strings.EqualFold(name, given) {
			return name
		}
	}
	return ""
}
