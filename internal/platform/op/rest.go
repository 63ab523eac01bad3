package op

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
)

func (a *API) restHandler(o *operation) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{
			operation: o,
			door:      "rest",
			key:       r.Header.Get(keyHeader),
			arguments: func() (arguments, error) { return a.restArguments(o, w, r) },
			setCookie: func(token string, expires time.Time) { a.setCookie(w, r, token, expires) },
		}
		if err := a.identifyREST(c, r); err != nil {
			a.record(r.Context(), c, 0, err)
			WriteError(w, err)
			return
		}
		events := &stream{w: w, status: o.Status}
		if len(o.Events) > 0 && acceptsEvents(r) {
			c.emit = events.send
		}
		output, err := a.invoke(r.Context(), c)
		switch {
		case err != nil && events.started:
			events.send(errorEvent, detailsOf(err).encode())
		case err != nil:
			WriteError(w, err)
		case c.emit != nil:
			events.send(resultEvent, output)
		case o.downloads():
			if err := c.download.serve(w, r); err != nil {
				a.record(r.Context(), c, 0, err)
				panic(http.ErrAbortHandler) // so that half a file cannot pass for the whole
			}
		case o.hasOutput():
			writeJSON(w, o.Status, "application/json", output)
		default:
			w.WriteHeader(o.Status)
		}
	}
}

func (a *API) identifyREST(c *call, r *http.Request) error {
	token, byCookie := tokenOf(r)
	caller, renewedUntil, err := a.identify(r, token)
	if byCookie && !renewedUntil.IsZero() {
		c.setCookie(token, renewedUntil)
	}
	c.caller = caller
	return err
}

func (a *API) restArguments(o *operation, w http.ResponseWriter, r *http.Request) (arguments, error) {
	args, err := a.readBody(o.input, w, r)
	if err != nil {
		return arguments{}, err
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return arguments{}, Errorf(malformed, "The part of the address after “?” could not be read.")
	}
	for _, f := range o.input.fields {
		switch f.in {
		case inPath:
			args.values[f.name], err = f.fromText(r.PathValue(f.name))
		case inQuery:
			args.values[f.name], err = f.fromText(query.Get(f.name))
		}
		if err != nil {
			return arguments{}, err
		}
	}
	return args, nil
}

// fromText turns a part of an address or a form into JSON. An empty one counts as absent.
func (f field) fromText(text string) (json.RawMessage, error) {
	switch {
	case text == "":
		return nil, nil
	case !utf8.ValidString(text):
		return nil, f.errCharacter()
	case f.schema.Type != huma.TypeString && json.Valid([]byte(text)):
		return json.RawMessage(text), nil
	}
	return json.Marshal(text)
}

func writeJSON(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	// A failed write means that the caller has left, so there is nobody to tell.
	_, _ = w.Write(body) //nolint:gosec // JSON, sent as JSON
	_, _ = io.WriteString(w, "\n")
}
