package extract_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"meno/internal/library/extract"
)

var limits = extract.Limits{Pages: 50, UnpackedMB: 1}

// zipped takes names and contents in turn.
func zipped(parts ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(parts); i += 2 {
		w, _ := archive.Create(parts[i])
		_, _ = w.Write([]byte(parts[i+1]))
	}
	_ = archive.Close()
	return file.Bytes()
}

func rels(targets ...string) string {
	text := "<Relationships>"
	for i := 0; i < len(targets); i += 2 {
		text += `<Relationship Id="r` + targets[i+1] + `" Type="http://x/` + targets[i] + `" Target="` + targets[i+1] + `"/>`
	}
	return text + "</Relationships>"
}

func docx(body string) []byte {
	return zipped("_rels/.rels", rels("officeDocument", "word/document.xml"), "word/document.xml", `<w:document xmlns:w="w" xmlns:m="m"><w:body>`+body+`</w:body></w:document>`)
}

func slide(text string) string {
	return `<p:sld xmlns:p="p" xmlns:a="a"><p:sp><p:nvSpPr><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>` + text + `</a:t></a:r></a:p></p:txBody></p:sp></p:sld>`
}

func read(name string, data []byte) string {
	kind, err := extract.KindOf(name, data, limits)
	var pages []string
	if err == nil {
		pages, err = extract.Pages(kind, data, limits)
	}
	if err != nil {
		return "refused: " + err.Error()
	}
	return strings.Join(pages, " | ")
}

func TestEachKindOfFileGivesItsTextInOrder(t *testing.T) {
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"a.txt", []byte("Chapter 1\r\rCaf\xe9 au lait is tr\xe8s bon.\r"), "# Chapter 1\n\nCafé au lait is très bon."},
		{"a.md", []byte("\xff\xfe#\x00 \x00A\x00\r\x00\n\x00b\x00"), "# A\n\nb"},
		{"named.wrongly", docx(`<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Cells</w:t></w:r></w:p>
			<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Sap</w:t></w:r><w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:t xml:space="preserve"> is wet.</w:t></w:r></w:p>`),
			"# Cells\n\n**Sap** is wet."},
		{"styled.docx", zipped("_rels/.rels", rels("officeDocument", "word/d.xml"), "word/_rels/d.xml.rels", rels("styles", "s.xml"),
			"word/s.xml", `<style styleId="Titre2"><name val="heading 2"/></style><style styleId="Mine"><basedOn val="Titre2"/></style><style styleId="List"><pPr><numPr/></pPr></style>`,
			"word/d.xml", `<p><pPr><pStyle val="Mine"/></pPr><t>Cells</t></p><p><pPr><pStyle val="List"/></pPr><t>Sap</t></p><p><pPr><outlineLvl val="2"/></pPr><t>Walls</t></p>`),
			"## Cells\n\n- Sap\n\n### Walls"},
		{"a.pptx", zipped("_rels/.rels", rels("officeDocument", "ppt/presentation.xml"),
			"ppt/presentation.xml", `<p:presentation xmlns:p="p" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><p:sldIdLst><p:sldId id="1" r:id="rb.xml"/><p:sldId id="2" r:id="ra.xml"/></p:sldIdLst></p:presentation>`,
			"ppt/_rels/presentation.xml.rels", rels("slide", "a.xml", "slide", "b.xml"), "ppt/a.xml", slide("Last"), "ppt/b.xml", slide("First")), "# First | # Last"},
		{"a.epub", zipped("mimetype", "application/epub+zip", "META-INF/container.xml", `<container><rootfiles><rootfile full-path="o/p.opf"/></rootfiles></container>`,
			"o/p.opf", `<package><manifest><item id="a" href="a%20b.html" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>`,
			"o/a b.html", `<html><head><title>No</title><style>p{}</style></head><body><h1>Tides</h1><p>Up&nbsp;&amp; down<script>no()</script></p><ul><li>Neap</li></ul></body></html>`),
			"# Tides\n\nUp & down\n\n- Neap"},
	} {
		if got := read(c.name, c.data); got != c.want {
			t.Errorf("%s gave %q, want %q", c.name, got, c.want)
		}
	}
}

func TestABadArchiveIsRefusedByItsCause(t *testing.T) {
	for cause, data := range map[string][]byte{
		"no text": docx(""), "1 MB": docx(strings.Repeat(" ", 2<<20)), "damaged": docx("<w:p>")[:60],
		"too much": docx("<w:p" + strings.Repeat(" a", 10_000) + "/>"), "50 pages": docx(strings.Repeat("<w:r>", 190) + strings.Repeat("a ", 30_000)),
		"password": []byte("\xD0\xCF\x11\xE0E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00"),
	} {
		if got := read("a.docx", data); !strings.HasPrefix(got, "refused") || !strings.Contains(got, cause) {
			t.Errorf("got %q, want %q", got, cause)
		}
	}
}
