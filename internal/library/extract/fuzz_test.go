package extract_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"meno/internal/library/extract"
	"meno/internal/platform/pdf"
	"meno/internal/platform/unusable"
)

// storable fails for a page that PostgreSQL would not take.
func storable(t *testing.T, page string) {
	t.Helper()
	if !utf8.ValidString(page) || strings.ContainsRune(page, 0) {
		t.Errorf("%q cannot be stored", page)
	}
}

func givesPagesOrARefusal(t *testing.T, name string, data []byte) {
	t.Helper()
	kind, err := extract.KindOf(name, data, limits)
	var pages []string
	if err == nil {
		pages, err = extract.Pages(kind, data, limits)
	}
	if unusable.Why(err) == "" && (err != nil || len(pages) == 0 || len(pages) > limits.Pages) {
		t.Errorf("got %d pages, %v", len(pages), err)
	}
	for _, page := range pages {
		storable(t, page)
	}
}

func FuzzFile(f *testing.F) {
	f.Add("a.md", []byte("---\ntitle: A\n---\n# Cells\n\n- one\n\n```\ncode\n```\n\n## Answers\n\n1. Two"))
	f.Add("a.txt", []byte("Chapter 1\r\rCaf\xe9 au lait.\r"))
	f.Add("a.docx", docx("<w:p><w:t>Cells</w:t></w:p>"))
	f.Fuzz(givesPagesOrARefusal)
}

// A changed archive fails its checksum, so these change the XML and pack it afterwards.

func FuzzDOCX(f *testing.F) {
	f.Add(`<p><pPr><pStyle val="a"/><numPr/></pPr><r><rPr><b/><vertAlign val="superscript"/></rPr><t>Sap</t><br/></r></p><tr><tc><t>1</t></tc></tr>`,
		`<style styleId="a"><name val="heading 2"/><basedOn val="a"/></style>`)
	f.Add(`<p><oMath><f><num><t>1</t></num><den><rad><deg/><e><sSup><e><t>x</t></e><sup><t>2</t></sup></sSup></e></rad></den></f><d><nary/></d></oMath></p>`, "")
	f.Fuzz(func(t *testing.T, document, styles string) {
		givesPagesOrARefusal(t, "a.docx", zipped("_rels/.rels", rels("officeDocument", "word/d.xml"),
			"word/_rels/d.xml.rels", rels("styles", "s.xml"), "word/d.xml", document, "word/s.xml", styles))
	})
}

func FuzzPPTX(f *testing.F) {
	f.Add(`<presentation><sldIdLst><sldId r:id="ra.xml"/></sldIdLst></presentation>`, slide("First"), slide("Notes"))
	f.Fuzz(func(t *testing.T, show, slide, notes string) {
		givesPagesOrARefusal(t, "a.pptx", zipped("_rels/.rels", rels("officeDocument", "ppt/p.xml"), "ppt/_rels/p.xml.rels", rels("slide", "a.xml"),
			"ppt/_rels/a.xml.rels", rels("notesSlide", "n.xml"), "ppt/p.xml", show, "ppt/a.xml", slide, "ppt/n.xml", notes))
	})
}

func FuzzEPUB(f *testing.F) {
	f.Add(`<item id="a" href="a.html" media-type="text/html"/><itemref idref="a"/>`,
		`<h1>Tides</h1><p><b>Up</b>&nbsp;&#65;<sup>2</sup><math><mfrac><mi>x</mi><msqrt><mn>2</mn></msqrt></mfrac></math></p><li>a</li><pre>b</pre><tr><td>c</td></tr>`)
	f.Fuzz(func(t *testing.T, book, chapter string) {
		givesPagesOrARefusal(t, "a.epub", zipped("META-INF/container.xml", `<container><rootfiles><rootfile full-path="p.opf"/></rootfiles></container>`,
			"p.opf", book, "a.html", chapter))
	})
}

func FuzzLayout(f *testing.F) {
	f.Add("1.2 Cells\nA cell is\nsmall.\n• one\nContents . . . 4\n12", []byte{18, 10, 10, 10, 10, 9})
	f.Fuzz(func(t *testing.T, page string, sizes []byte) {
		var lines []pdf.Line
		top := 800.0
		for i, text := range strings.Split(strings.ToValidUTF8(page, ""), "\n") {
			if text = strings.TrimSpace(text); text != "" && i < len(sizes) {
				size := float64(sizes[i])
				top -= 1.2 * size
				lines = append(lines, pdf.Line{Text: text, Size: size, Baseline: top, Right: size * float64(len(text)), Hyphenated: sizes[i]%7 == 0})
			}
		}
		text, _ := extract.Layout(lines)
		storable(t, text)
	})
}
