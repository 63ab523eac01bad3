package llm

import "reflect"

// Describe asks for a T in the words that [Structured] uses, for a model that somebody else calls.
func Describe[T any]() (string, error) {
	shape, err := shapeOf(reflect.TypeFor[T]())
	if err != nil {
		return "", err
	}
	return (&format{shape: shape}).instruction(), nil
}
