package op

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
)

//go:embed docs
var docsFiles embed.FS

var docsTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(docsFiles, "docs/page.html"))
})

// docsPage and the types below it are what docs/page.html shows.
type docsPage struct {
	Intro      string
	Origin     string
	Operations []docsOperation
	Types      []docsType
}

type docsOperation struct {
	Spec
	Method, Path, Rate          string
	FileSize                    string
	Public, TakesKey, Downloads bool
	Input, Stream               []docsField
	Output                      string
}

type docsType struct {
	Name   string
	Fields []docsField
}

type docsField struct {
	Name, In, Type, Description, Values string
	Optional, List, Named               bool
}

func serveDocsStyle(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, docsFiles, "docs/style.css")
}

func (a *API) serveDocs(w http.ResponseWriter, r *http.Request) {
	page := docsPage{Intro: a.document.Info.Description, Origin: "http://" + r.Host}
	if a.options.PublicURL != nil {
		page.Origin = a.options.PublicURL.String()
	}
	for _, o := range a.operations {
		page.Operations = append(page.Operations, a.docsOperation(o))
	}
	schemas := a.document.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		page.Types = append(page.Types, docsType{Name: name, Fields: docsFields(schemas[name])})
	}
	var html bytes.Buffer
	if err := docsTemplate().Execute(&html, page); err != nil {
		WriteError(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = html.WriteTo(w)
}

func (a *API) docsOperation(o *operation) docsOperation {
	d := docsOperation{Spec: o.Spec, Method: o.method, Path: o.path, Public: o.public(), TakesKey: o.takesKey(), Downloads: o.downloads()}
	if o.input.fileCount() > 0 {
		d.FileSize = sizeInWords(o.MaxFileBytes)
	}
	if o.Limit != nil {
		d.Rate = o.Limit.name
	}
	for _, f := range o.input.fields {
		field := newDocsField(f.name, f.schema, f.required)
		field.In = f.in
		d.Input = append(d.Input, field)
	}
	if o.hasOutput() {
		d.Output = strings.TrimPrefix(a.schemaOf(o.output).Ref, schemaPrefix)
	}
	if len(o.Events) > 0 {
		for _, e := range o.events() {
			d.Stream = append(d.Stream, newDocsField(e.name, a.schemaOf(e.payload), true))
		}
	}
	return d
}

func docsFields(object *huma.Schema) []docsField {
	var fields []docsField
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		fields = append(fields, newDocsField(name, object.Properties[name], slices.Contains(object.Required, name)))
	}
	return fields
}

func newDocsField(name string, s *huma.Schema, required bool) docsField {
	f := docsField{Name: name, Description: s.Description, Optional: !required, List: s.Items != nil}
	if f.List {
		s = s.Items
	}
	if f.Type, f.Named = strings.CutPrefix(s.Ref, schemaPrefix); !f.Named {
		f.Type = s.Type
	}
	values := make([]string, len(s.Enum))
	for i, value := range s.Enum {
		values[i] = fmt.Sprint(value)
	}
	f.Values = strings.Join(values, " · ")
	return f
}
