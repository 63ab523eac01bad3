package extract

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"meno/internal/platform/charset"
)

var errLocked = refuse("That file is locked with a password or copy protection. Save a copy without it, and send that.")

// archive is a ZIP file of XML parts, as DOCX, PPTX and EPUB are.
type archive struct {
	files  map[string]*zip.File
	limits Limits
	// left is how many more bytes may be read. A part can be named many times over.
	left  int64
	spent allowance
}

func openArchive(data []byte, limits Limits) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written to disk
		return nil, errDamaged
	}
	a := &archive{files: map[string]*zip.File{}, limits: limits, left: int64(limits.UnpackedMB) << 20, spent: allowance{limits: limits}}
	var total float64 // package zip holds each part to the size that it declares
	for _, f := range reader.File {
		if total += float64(f.UncompressedSize64); total > float64(a.left) {
			return nil, a.errTooBig()
		}
		if f.Flags&1 != 0 {
			return nil, errLocked
		}
		a.files[strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(f.Name, `\`, "/"), "/"))] = f
	}
	return a, nil
}

func (a *archive) errTooBig() error {
	return refuse("That file unpacks to more than the limit of %d MB.", a.limits.UnpackedMB)
}

func (a *archive) has(name string) bool { return a.files[strings.ToLower(name)] != nil }

func (a *archive) kind() (string, error) {
	switch main := a.mainPart(); {
	case a.has(epubContainer):
		return EPUB, nil
	case strings.HasPrefix(main, "word/") && a.has(main):
		return DOCX, nil
	case strings.HasPrefix(main, "ppt/") && a.has(main):
		return PPTX, nil
	}
	return "", errUnknown
}

func archivePages(kind string, data []byte, limits Limits) ([]string, error) {
	a, err := openArchive(data, limits)
	if err != nil {
		return nil, err
	}
	return map[string]func() ([]string, error){DOCX: a.docx, PPTX: a.pptx, EPUB: a.epub}[kind]()
}

// element is an XML element by its local name, or with no name a piece of text.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
}

// These bound the memory that one part can take.
const (
	mostElements = 1_000_000
	deepest      = 200
	longestToken = 32 << 20
)

// read parses a part. It forgives what it can, since EPUBs are seldom well formed.
func (a *archive) read(name string) (*element, error) {
	f := a.files[strings.ToLower(name)]
	if f == nil {
		return nil, errDamaged
	}
	if f.UncompressedSize64 > 2*longestToken {
		return nil, a.limits.TooManyPages()
	}
	if a.left -= int64(f.UncompressedSize64); a.left < 0 {
		return nil, a.errTooBig()
	}
	opened, err := f.Open()
	if err != nil {
		return nil, errDamaged
	}
	data, err := io.ReadAll(opened)
	text, decodeErr := charset.Decode(data)
	if errors.Join(err, decodeErr, opened.Close()) != nil {
		return nil, errDamaged
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return a.parse(decoder, text)
}

func (a *archive) parse(decoder *xml.Decoder, text string) (*element, error) {
	open := []*element{{name: "root"}}
	for range mostElements {
		if startsCrowdedTag(text[decoder.InputOffset():]) {
			break
		}
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if err != nil || len(open) > deepest {
			return nil, errDamaged
		}
		if err := a.spent.spend(token, len(open)); err != nil {
			return nil, err
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			child := &element{name: token.Name.Local, attributes: token.Attr}
			if parent.children = append(parent.children, child); child.name != "br" && child.name != "img" && child.name != "hr" {
				open = append(open, child)
			}
		case xml.CharData:
			parent.children = append(parent.children, &element{text: string(token)})
		case xml.EndElement:
			for i := len(open) - 1; i > 0; i-- {
				if open[i].name == token.Name.Local {
					open = open[:i]
					break
				}
			}
		}
	}
	return nil, errTooMuch
}

// attribute takes a local name, or a prefix and one, as "r:id". A missing element has none.
func (e *element) attribute(name string) string {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name || a.Name.Space+":"+a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// child follows names downward, and gives nil where one is missing.
func (e *element) child(names ...string) *element {
	for _, name := range names {
		if e == nil {
			break
		}
		at := slices.IndexFunc(e.children, func(c *element) bool { return c.name == name })
		if at < 0 {
			return nil
		}
		e = e.children[at]
	}
	return e
}

// all finds the outermost elements of a name.
func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, c := range e.children {
		if c.name == name {
			found = append(found, c)
		} else {
			found = append(found, c.all(name)...)
		}
	}
	return found
}

// join writes each child with write.
func (e *element) join(write func(*element) string) string {
	if e == nil {
		return ""
	}
	var text strings.Builder
	for _, c := range e.children {
		text.WriteString(write(c))
	}
	return text.String()
}

func (e *element) content() string { return e.text + e.join((*element).content) }

// resolve names the part that a link in another leads to.
func resolve(from, link string) string {
	link, _, _ = strings.Cut(link, "#")
	if plain, err := url.PathUnescape(link); err == nil {
		link = plain
	}
	if strings.HasPrefix(link, "/") {
		return link[1:]
	}
	return path.Join(path.Dir(from), link)
}
