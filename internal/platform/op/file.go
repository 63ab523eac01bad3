package op

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/danielgtaylor/huma/v2"
)

// File is an input field that holds a file of at most [Spec.MaxFileBytes]. It arrives as a part
// of multipart/form-data, or inside JSON. A file that was sent is never empty, so an omitzero one
// is absent when it has no Data. A []File takes the part several times, within the same bound, and one of several may be empty.
type File struct {
	// Name is the sender's word: fit to store and show as text, but no guide to what Data is.
	Name string `json:"name,omitempty" doc:"The file's name, if it has one."`
	Data []byte `json:"base64,omitempty" doc:"The file's bytes, in base64."`
	// Text is moved into Data before a handler sees it.
	Text string `json:"text,omitempty" doc:"In place of base64, the whole of a text file, such as Markdown. Give it a name, such as notes.md."`
}

const maxFileNameChars, mostFiles = 255, 200

var errFileCount = Errorf(Invalid, "That is too many files at once. The limit is %d.", mostFiles)

// checkFiles refuses a declaration whose files are unbounded, or which a form cannot carry.
func (in *input) checkFiles() error {
	if in.fileCount() == 0 {
		return nil
	}
	if in.maxFileBytes <= 0 {
		return errors.New("it takes a file, so it needs MaxFileBytes")
	}
	scalars := []string{huma.TypeString, huma.TypeInteger, huma.TypeNumber, huma.TypeBoolean}
	for _, f := range in.fields {
		if f.in == inBody && !f.isFile && !slices.Contains(scalars, f.schema.Type) {
			return fmt.Errorf("a form cannot carry the field %q beside a file", f.name)
		}
	}
	return nil
}

func (in *input) fileCount() (count int) {
	for _, f := range in.fields {
		if f.isFile {
			count++
		}
	}
	return count
}

// fileRoom is how much longer a body may be for its files, when they are sent as they are.
func (in *input) fileRoom() int64 { return int64(in.fileCount()) * int64(in.maxFileBytes) }

// base64Room is fileRoom for JSON. Base64 adds a third, and some clients break its lines and
// escape its slashes.
func (in *input) base64Room() int64 { return in.fileRoom() * 3 / 2 }

// files returns a field's files, whichever way they came.
func (in *input) files(f field, args arguments) ([]File, error) {
	files := args.files[f.name]
	if raw := args.values[f.name]; files == nil && !isAbsent(raw) {
		if !f.isFiles || raw[0] != '[' {
			raw = slices.Concat([]byte("["), raw, []byte("]"))
		}
		if err := json.Unmarshal(raw, &files); err != nil {
			return nil, f.errNotFile(err)
		}
	}
	if err := f.takeTexts(files); err != nil {
		return nil, err
	}
	switch {
	case len(files) == 0 && f.required:
		return nil, Errorf(Invalid, "The request needs a file as “%s”.", f.name)
	case len(files) == 1 && len(files[0].Data) == 0:
		return nil, Errorf(Invalid, "That file is empty. Please choose another.")
	case len(files) > mostFiles:
		return nil, errFileCount
	case size(files) > in.maxFileBytes:
		return nil, errFileSize(in.maxFileBytes)
	}
	for i := range files {
		files[i].Name = plainName(files[i].Name)
	}
	return files, nil
}

// takeTexts gives its bytes to each file that came as text.
func (f field) takeTexts(files []File) error {
	for i, file := range files {
		if file.Text == "" {
			continue
		}
		if len(file.Data) > 0 {
			return Errorf(Invalid, "Send “%s” as “text” or as “base64”, and not as both.", f.name)
		}
		files[i] = File{Name: file.Name, Data: []byte(file.Text)}
	}
	return nil
}

func size(files []File) (bytes int) {
	for _, file := range files {
		bytes += len(file.Data)
	}
	return bytes
}

func (f field) errNotFile(cause error) error {
	if _, ok := errors.AsType[base64.CorruptInputError](cause); ok {
		return Errorf(Invalid, "The “base64” of “%s” is not base64. Send only the encoded bytes, with no “data:” before them.", f.name)
	}
	return Errorf(Invalid, "“%s” must be a file. Send it as multipart/form-data, as {\"name\": …, \"base64\": …}, or as {\"name\": …, \"text\": …}.", f.name)
}

func errFileSize(limit int) error {
	return Errorf(tooLarge, "That file is too big. The limit is %s. Please send a smaller one.", sizeInWords(limit))
}

// sizeInWords names a limit as its owner would, whether they count in thousands or in 1,024s.
func sizeInWords(size int) string {
	switch {
	case size%(1<<20) == 0:
		return strconv.Itoa(size>>20) + " MB"
	case size >= 1e6:
		return strconv.FormatFloat(float64(size/1e5)/10, 'f', -1, 64) + " MB"
	case size >= 1e3:
		return strconv.Itoa(size/1e3) + " kB"
	}
	return strconv.Itoa(size) + " bytes"
}

// plainName drops a name's folders, and whatever in it is not visible text.
func plainName(name string) string {
	var kept []rune
	for _, r := range name[strings.LastIndexAny(name, `/\`)+1:] {
		if unicode.IsGraphic(r) && len(kept) < maxFileNameChars {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// fingerprint stands for a field's value under an idempotency key, without copying a file.
func fingerprint(value reflect.Value) any {
	if value.Type() == reflect.TypeFor[[]File]() {
		prints := make([]any, value.Len())
		for i := range prints {
			prints[i] = fingerprint(value.Index(i))
		}
		return prints
	}
	if file, ok := reflect.TypeAssert[File](value); ok {
		return fmt.Sprintf("%x %s", sha256.Sum256(file.Data), file.Name)
	}
	return value.Interface()
}
