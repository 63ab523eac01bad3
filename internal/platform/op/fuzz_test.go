package op

import (
	"errors"
	"mime/multipart"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
)

func isRefusal(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}

func FuzzCursor(f *testing.F) {
	f.Add("1700000000000000.abc")
	f.Fuzz(func(t *testing.T, cursor string) {
		from := func(cursor string) (place Cursor, err error) {
			_, _, err = ReadPage(Page{Cursor: cursor, Limit: 1}, func(before Cursor, _ int) ([]Cursor, error) {
				place = before
				return nil, nil
			}, nil)
			return place, err
		}
		place, err := from(cursor)
		if isRefusal(err) {
			return
		}
		if again, errAgain := from(place.String()); err != nil || errAgain != nil || !again.At.Equal(place.At) || again.ID != place.ID {
			t.Errorf("%v came back as %v: %v, %v", place, again, err, errAgain)
		}
	})
}

const messageChars = 10

func inputOf[T any](f *testing.F, spec Spec) *input {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	in, err := newInput(schemas, reflect.TypeFor[T](), &operation{Spec: spec, method: "POST", path: "/a"})
	if err != nil {
		f.Fatal(err)
	}
	return in
}

func FuzzUpload(f *testing.F) {
	type request struct {
		Files []File `json:"files"`
		Page  int    `json:"page" default:"1"`
	}
	const fileBytes = 8
	in, api := inputOf[request](f, Spec{MaxFileBytes: fileBytes}), New(Options{})
	f.Add(`{"files":[{"name":"../a.txt","text":"c"},{"name":"b","base64":"AAE=","data":"AAE="}]}`)
	f.Add("--b\r\nContent-Disposition: form-data; name=files; filename=\"c:\\\\a.txt\"\r\n\r\nabc\r\n--b\r\nContent-Disposition: form-data; name=page\r\n\r\n2\r\n--b--")
	f.Fuzz(func(t *testing.T, body string) {
		args, err := parseArguments([]byte(body))
		if err != nil {
			args, err = api.readForm(in, multipart.NewReader(strings.NewReader(body), "b"))
		}
		if err != nil {
			return
		}
		decoded, err := in.decode(args, messageChars)
		if err != nil && !isRefusal(err) {
			t.Errorf("%v would be a 500", err)
		}
		r, _ := decoded.(request)
		for _, file := range r.Files {
			if size(r.Files) > fileBytes || !utf8.ValidString(file.Name) || strings.ContainsAny(file.Name, "/\\\x00") {
				t.Errorf("%+v is too large, or its name is not plain", file)
			}
		}
	})
}

func FuzzInput(f *testing.F) {
	type part struct {
		Name string `json:"name,omitempty" maxLength:"5"`
	}
	type request struct {
		Text  string    `json:"text" limit:"message"`
		Count int       `json:"count" default:"3" minimum:"1" maximum:"9"`
		Due   time.Time `json:"due,omitzero"`
		Parts []part    `json:"parts,omitempty" maxItems:"2"`
	}
	in := inputOf[request](f, Spec{})
	f.Add([]byte(`{"text":"a\u00e9","count":2,"due":"2026-01-02T03:04:05Z","parts":[{"name":"b"}]}`))
	f.Add([]byte(`{"text":"a","parts":[{"name":"b","Name":"far too long"}]}`))
	f.Add([]byte(`{"text":"a","parts":[{"NAME":"far too long"}]}`))
	f.Add([]byte(`{"text":"a","parts":[{"name":"\u0000","name":null}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		args, err := parseArguments(body)
		var decoded any
		if err == nil {
			decoded, err = in.decode(args, messageChars)
		}
		if err != nil {
			if !isRefusal(err) {
				t.Errorf("%v would be a 500", err)
			}
			return
		}
		fits := func(text string, most int) bool {
			return utf8.ValidString(text) && !strings.ContainsRune(text, 0) && utf8.RuneCountInString(text) <= most
		}
		r := decoded.(request)
		if !fits(r.Text, messageChars) || r.Count < 1 || r.Count > 9 || len(r.Parts) > 2 {
			t.Errorf("%+v is beyond its schema", r)
		}
		for _, p := range r.Parts {
			if !fits(p.Name, 5) {
				t.Errorf("%q is beyond its schema", p.Name)
			}
		}
	})
}
