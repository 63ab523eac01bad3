package op

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// ignored tells a model of a name that it made up, among the arguments or in a list's items.
// Nothing else would show it that a call did less than it meant.
func (in *input) ignored(given arguments) string {
	if note := unknownName(given.values, in.object(inBody, inPath, inQuery), "the arguments"); note != "" {
		return note
	}
	for _, f := range in.fields {
		var items []map[string]json.RawMessage
		if f.isFile || f.schema.Items == nil || f.schema.Items.Ref == "" || json.Unmarshal(given.values[f.name], &items) != nil {
			continue
		}
		for i, item := range items {
			if note := unknownName(item, in.schemas.SchemaFromRef(f.schema.Items.Ref), fmt.Sprintf("%s[%d]", f.name, i)); note != "" {
				return note
			}
		}
	}
	return ""
}

func unknownName(given map[string]json.RawMessage, object *huma.Schema, where string) string {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if object.Properties[name] == nil && !isAbsent(given[name]) {
			known := strings.Join(slices.Sorted(maps.Keys(object.Properties)), ", ")
			return fmt.Sprintf("Note: “%.40s” in %s was ignored. The names that count there are: [%s].", name, where, known)
		}
	}
	return ""
}
