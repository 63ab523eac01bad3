package op

import (
	"errors"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"
)

// plainWords rewords the validator's messages. The first match wins, and the bound in a message,
// if it has one, takes the place of %s.
var plainWords = []struct{ message, plain string }{
	{fmt.Sprintf(validation.MsgExpectedMinLength, 1), "cannot be empty"},
	{validation.MsgExpectedMinLength, "needs at least %s characters"},
	{validation.MsgExpectedMaxLength, "can have at most %s characters"},
	{validation.MsgExpectedMinimumNumber, "must be at least %s"},
	{validation.MsgExpectedMaximumNumber, "must be at most %s"},
	{validation.MsgExpectedMinItems, "needs at least %s items"},
	{validation.MsgExpectedMaxItems, "can have at most %s items"},
	{validation.MsgExpectedOneOf, "must be one of: %s"},
	{validation.MsgExpectedRequiredProperty, "needs a value for “%s”"},
	{validation.MsgExpectedString, "must be text"},
	{validation.MsgExpectedInteger, "must be a whole number"},
	{validation.MsgExpectedNumber, "must be a number"},
	{validation.MsgExpectedBoolean, "must be true or false"},
	{validation.MsgExpectedArray, "must be a list"},
}

// explain turns a validation error into a sentence that names the field.
func explain(err error) error {
	fault, ok := errors.AsType[*huma.ErrorDetail](err)
	if !ok {
		return err
	}
	for _, words := range plainWords {
		before, after, hasBound := strings.Cut(words.message, "%")
		if !hasBound && fault.Message == words.message {
			return Errorf(Invalid, "“%s” %s.", fault.Location, words.plain)
		}
		if bound, ok := strings.CutPrefix(fault.Message, before); ok && hasBound {
			return Errorf(Invalid, "“%s” "+words.plain+".", fault.Location, strings.TrimSuffix(bound, after[1:]))
		}
	}
	return Errorf(Invalid, "“%s” is not valid: %s.", fault.Location, fault.Message)
}
