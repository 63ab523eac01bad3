package extract

import (
	"slices"
	"strings"

	"meno/internal/library/prose"
)

const epubContainer = "META-INF/container.xml"

// epub reads a book's chapters in the order of its spine. Each starts a page.
func (a *archive) epub() (pages []string, err error) {
	container, err := a.read(epubContainer)
	if err != nil {
		return nil, err
	}
	root := resolve("", container.child("container", "rootfiles", "rootfile").attribute("full-path"))
	book, err := a.read(root)
	if err != nil {
		return nil, err
	}
	parts := map[string]string{}
	for _, item := range book.all("item") {
		if strings.Contains(item.attribute("media-type"), "html") && item.attribute("properties") != "nav" {
			parts[item.attribute("id")] = resolve(root, item.attribute("href"))
		}
	}
	encryption, _ := a.read("META-INF/encryption.xml") // it may list only fonts
	locked := map[string]bool{}
	for _, listed := range encryption.all("CipherReference") {
		locked[resolve("", listed.attribute("URI"))] = true
	}
	for _, listed := range book.all("itemref") {
		part := parts[listed.attribute("idref")]
		if part == "" {
			continue
		}
		if locked[part] {
			return nil, errLocked
		}
		chapter, err := a.read(part)
		if err != nil {
			return nil, err
		}
		var h htmlReader
		h.block(chapter, prose.Stretch{Kind: prose.Paragraph})
		if pages = append(pages, paginate(h.stretches)...); len(pages) > a.limits.Pages {
			return nil, a.limits.TooManyPages()
		}
	}
	return pages, nil
}

type htmlReader struct{ stretches []prose.Stretch }

var htmlBlocks = strings.Fields("html body p div section article aside main header footer blockquote figure figcaption ul ol li dl dt dd " +
	"table thead tbody tfoot caption tr pre hr h1 h2 h3 h4 h5 h6")

// block gathers the text that lies between an element's own blocks.
func (h *htmlReader) block(e *element, as prose.Stretch) {
	switch name := e.name; {
	case name == "pre":
		h.stretches = add(h.stretches, prose.Stretch{Kind: prose.Code}, e.content())
		return
	case name == "tr":
		h.stretches = add(h.stretches, as, row(append(e.all("th"), e.all("td")...), htmlText))
		return
	case name == "li":
		as = prose.Stretch{Kind: prose.Item}
	case len(name) == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6':
		as = prose.Stretch{Kind: prose.Heading, Level: int(name[1] - '0')}
	}
	var loose strings.Builder
	flush := func() {
		h.stretches = add(h.stretches, as, strings.Join(strings.Fields(loose.String()), " "))
		loose.Reset()
	}
	for _, c := range e.children {
		if slices.Contains(htmlBlocks, c.name) {
			flush()
			h.block(c, as)
		} else {
			loose.WriteString(htmlText(c))
		}
	}
	flush()
}

func htmlText(e *element) string {
	switch e.name {
	case "":
		return e.text
	case "head", "script", "style", "svg":
		return ""
	case "br", "p", "div", "li":
		return " " + e.join(htmlText) + " "
	case "b", "strong", "dfn":
		return strong(e.join(htmlText))
	case "sup":
		return raised(e.join(htmlText))
	case "math":
		return "$" + strings.TrimSpace(mathML(e)) + "$"
	}
	return e.join(htmlText)
}

// mathML writes presentation MathML as LaTeX.
func mathML(e *element) string {
	var parts []string
	for _, c := range e.children {
		if c.name != "" {
			parts = append(parts, mathML(c))
		}
	}
	forms := map[string]string{
		"mfrac": `\frac{§0}{§1}`, "msup": "{§0}^{§1}", "msub": "{§0}_{§1}", "msubsup": "{§0}_{§1}^{§2}", "munderover": "{§0}_{§1}^{§2}", "mroot": `\sqrt[§1]{§0}`,
	}
	switch whole := strings.Join(parts, ""); {
	case strings.HasPrefix(e.name, "annotation"):
		return ""
	case e.name == "mtext":
		return `\text{` + e.content() + "}"
	case len(parts) == 0:
		return strings.TrimSpace(e.content())
	case e.name == "msqrt":
		return `\sqrt{` + whole + "}"
	case e.name == "mfenced":
		return "(" + strings.Join(parts, ", ") + ")"
	case forms[e.name] != "":
		parts = append(parts, "", "")
		return strings.NewReplacer("§0", parts[0], "§1", parts[1], "§2", parts[2]).Replace(forms[e.name])
	default:
		return whole
	}
}
