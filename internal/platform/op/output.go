package op

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// encode returns a value as JSON in which no list or map is null, as its schema promises.
func encode(value any) ([]byte, error) {
	data, err := json.Marshal(filledCopy(reflect.ValueOf(value)).Interface())
	if err != nil {
		return nil, fmt.Errorf("encode a %T: %w", value, err)
	}
	return data, nil
}

// fillNil replaces nil slices and maps with empty ones. It copies whatever v points to before
// changing it, because a handler may return data that it shares.
func fillNil(v reflect.Value) {
	if !v.CanSet() || v.Type().Implements(reflect.TypeFor[json.Marshaler]()) {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fillNil(field)
		}
	case reflect.Slice:
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		for i := range items.Len() {
			fillNil(items.Index(i))
		}
		v.Set(items)
	case reflect.Map:
		items := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, item := range v.Seq2() {
			items.SetMapIndex(key, filledCopy(item))
		}
		v.Set(items)
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(filledCopy(v.Elem()).Addr())
		}
	}
}

func filledCopy(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	fillNil(clone)
	return clone
}

// checkEmbedding refuses an embedded unexported struct, whose fields would be in the JSON and
// missing from the schema.
func checkEmbedding(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return checkEmbedding(t.Elem(), seen)
	case reflect.Struct:
		for member := range t.Fields() {
			if member.Anonymous && !member.IsExported() {
				return fmt.Errorf("%s embeds %s, which must be exported", t, member.Name)
			}
			if member.IsExported() && member.Tag.Get("json") != "-" {
				if err := checkEmbedding(member.Type, seen); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
