package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
)

// row is the output for one line of JSON Lines.
type row map[string]any

// eachRow answers every line of standard input with one line, in order. A bad
// row gets a row with "error", and the run goes on.
func eachRow[In any](c console, answer func(In) (row, error)) error {
	in, out := bufio.NewReader(c.in), json.NewEncoder(c.out)
	out.SetEscapeHTML(false)
	for {
		line, readErr := in.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
			if err := out.Encode(answerRow(line, answer)); err != nil {
				return fmt.Errorf("write a row: %w", err)
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return fmt.Errorf("read a row: %w", readErr)
		}
	}
}

func answerRow[In any](line []byte, answer func(In) (row, error)) row {
	var head struct {
		ID json.RawMessage `json:"id"`
	}
	if err := json.Unmarshal(line, &head); err != nil {
		return row{"id": nil, "error": errNotAnObject.Error()}
	}
	var fields row
	in, err := decodeRow[In](line)
	if err == nil {
		fields, err = answer(in)
	}
	if err != nil {
		fields = row{"error": err.Error()}
	}
	out := row{"id": head.ID}
	maps.Copy(out, fields)
	return out
}

var errNotAnObject = errors.New("this line is not a JSON object in UTF-8")

func decodeRow[In any](line []byte) (in In, err error) {
	err = json.Unmarshal(line, &in)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && line[0] == '{' {
		return in, fmt.Errorf("%q cannot be a JSON %s", wrongType.Field, wrongType.Value)
	}
	if err != nil {
		return in, errNotAnObject
	}
	return in, nil
}

// maths is a field that may be a JSON string or, as an answer often is, a number.
type maths string

func (m *maths) UnmarshalJSON(data []byte) error {
	var number json.Number
	if data[0] != '"' && json.Unmarshal(data, &number) == nil {
		*m = maths(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

func missing(field string) error {
	return fmt.Errorf("%q is missing", field)
}
