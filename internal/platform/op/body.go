package op

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
)

const formType = "multipart/form-data"

// maxBody leaves room for the longest message with every character escaped.
func (a *API) maxBody() int64 { return 1<<20 + 12*int64(a.options.MessageChars) }

// limitBody bounds a request's body, with room and time for its files. It fails, before
// anything is read, if the body says that it is longer or the server has no room for it.
func (a *API) limitBody(w http.ResponseWriter, r *http.Request, in *input, fileRoom int64) error {
	limit := a.maxBody() + fileRoom
	if r.ContentLength > limit {
		return a.errBodySize(in.maxFileBytes)
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	return awaitRoom(w, r, limit)
}

// errBodySize names the limit that a body which is too long has most likely passed.
func (a *API) errBodySize(maxFileBytes int) error {
	if maxFileBytes > 0 {
		return errFileSize(maxFileBytes)
	}
	return Errorf(tooLarge, "That is too much to send at once. The limit is %d kB, and %d characters for a message.",
		a.maxBody()/1000, a.options.MessageChars)
}

// readBody reads a form if the operation takes files and was sent one, and otherwise JSON,
// whatever the Content-Type. Forms on other sites are kept out by the server's check of their origin.
func (a *API) readBody(in *input, w http.ResponseWriter, r *http.Request) (arguments, error) {
	mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if mediaType == formType && in.fileCount() > 0 {
		if err := a.limitBody(w, r, in, in.fileRoom()); err != nil {
			return arguments{}, err
		}
		args, err := a.readForm(in, multipart.NewReader(r.Body, params["boundary"]))
		return args, a.explainRead(in, err, "The upload did not arrive whole, or is not a well-formed form. Please try again.")
	}
	if err := a.limitBody(w, r, in, in.base64Room()); err != nil {
		return arguments{}, err
	}
	a.limitValues(r)
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return arguments{}, a.explainRead(in, err, "The request did not arrive whole. Please try again.")
	}
	args, err := parseArguments(body)
	if err != nil && in.fileCount() > 0 {
		err = Errorf(malformed, "The request could not be read. Send the file as multipart/form-data, or in base64 inside one JSON object.")
	}
	return args, err
}

func (a *API) explainRead(in *input, err error, broken string) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return a.errBodySize(in.maxFileBytes)
	}
	if _, explained := errors.AsType[*Error](err); explained || err == nil {
		return err
	}
	return Errorf(malformed, "%s", broken)
}

// readForm keeps the parts that the input names, in memory. It stops at the first that is too long.
func (a *API) readForm(in *input, form *multipart.Reader) (arguments, error) {
	args, seen := newArguments(), map[string]bool{}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives a wrapped one
			return args, nil
		}
		if err != nil {
			return arguments{}, err
		}
		name := part.FormName()
		i := slices.IndexFunc(in.fields, func(f field) bool { return f.name == name && f.in == inBody })
		switch {
		case i < 0:
			continue
		case seen[name] && !in.fields[i].isFiles:
			return arguments{}, Errorf(Invalid, "“%s” was sent more than once. Please send one at a time.", name)
		case in.fields[i].isFile:
			err = readFilePart(args, part, in.maxFileBytes)
		default:
			err = a.readTextPart(args, part, in.fields[i])
		}
		if err != nil {
			return arguments{}, err
		}
		seen[name] = true
	}
}

func readFilePart(args arguments, part *multipart.Part, limit int) error {
	earlier := args.files[part.FormName()]
	data, err := io.ReadAll(io.LimitReader(part, int64(limit-size(earlier))+1))
	if size(earlier)+len(data) > limit {
		return errFileSize(limit)
	}
	if len(earlier) == mostFiles {
		return errFileCount
	}
	if len(data) > 0 || part.FileName() != "" { // a browser sends neither when no file was chosen
		args.files[part.FormName()] = append(earlier, File{Name: part.FileName(), Data: data})
	}
	return err
}

func (a *API) readTextPart(args arguments, part *multipart.Part, f field) error {
	data, readErr := io.ReadAll(io.LimitReader(part, a.maxBody()+1))
	if int64(len(data)) > a.maxBody() {
		return a.errBodySize(0)
	}
	// A browser's form changes each line break to CRLF.
	value, err := f.fromText(strings.ReplaceAll(string(data), "\r\n", "\n"))
	args.values[f.name] = value
	return cmp.Or(readErr, err)
}
