//go:build limits

package limits

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"meno/internal/platform/pdf/compose"
)

const mb = 1 << 20

// part is a file in an archive: a start, a middle so many times over, and an end.
type part struct {
	name, start, middle string
	times               int
	end                 string
}

func (p part) write(w io.Writer) {
	const together = 1 << 14
	_, _ = io.WriteString(w, p.start)
	many := bytes.Repeat([]byte(p.middle), min(p.times, together))
	for left := p.times; left > 0; left -= together {
		_, _ = w.Write(many[:min(left, together)*len(p.middle)])
	}
	_, _ = io.WriteString(w, p.end)
}

func zipped(parts ...part) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, p := range parts {
		p.write(must(archive.Create(p.name)))
	}
	_ = archive.Close()
	return file.Bytes()
}

// understated makes an archive's last part claim to be small.
func understated(archive []byte) []byte {
	const sizeAt = 24
	binary.LittleEndian.PutUint32(archive[bytes.LastIndex(archive, []byte("PK\x01\x02"))+sizeAt:], 1000)
	return archive
}

func filler(size int) part { return part{name: "media/a.bmp", middle: "\x00", times: size} }

var sentence = part{start: "<p><t>A cell is the smallest unit of life.</t></p>"}

func link(kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="a" Type="x/%s" Target="%s"/>`, kind, target)
}

func docx(document part, others ...part) []byte {
	document.name = "word/document.xml"
	return zipped(append(others, part{name: "_rels/.rels", start: link("officeDocument", document.name)}, document)...)
}

// pptx shows one slide so many times.
func pptx(slide part, times int) []byte {
	slide.name = "ppt/a.xml"
	return zipped(slide, part{name: "_rels/.rels", start: link("officeDocument", "ppt/p.xml")}, part{name: "ppt/_rels/p.xml.rels", start: link("slide", "a.xml")},
		part{"ppt/p.xml", "<presentation><sldIdLst>", `<sldId r:id="a"/>`, times, "</sldIdLst></presentation>"})
}

// epub lists one chapter so many times.
func epub(chapter part, times int, others ...part) []byte {
	chapter.name = "a.html"
	return zipped(append(others, chapter,
		part{name: "META-INF/container.xml", start: `<container><rootfiles><rootfile full-path="p.opf"/></rootfiles></container>`},
		part{name: "p.opf", start: `<item id="a" href="a.html" media-type="text/html"/>`, middle: `<itemref idref="a"/>`, times: times})...)
}

func page(number int) compose.Page {
	return compose.Page{Width: 595, Height: 842, Content: fmt.Sprintf("BT 15 TL 60 780 Td /F 10 Tf %s ET",
		strings.Repeat(fmt.Sprintf("(The tide at station %d rises and falls twice in a day.) Tj T* ", number), 10))}
}

func book(pages int) []byte {
	all := make([]compose.Page, pages)
	for i := range all {
		all[i] = page(i + 1)
	}
	return compose.File(all...)
}

// heavyPDF is within 2 kB above a size.
func heavyPDF(size int) []byte {
	p := page(1)
	p.Content += strings.Repeat(" ", size)
	return compose.File(p)
}

func deflated(p part) []byte {
	var packed bytes.Buffer
	w := must(zlib.NewWriterLevel(&packed, zlib.BestSpeed))
	p.write(w)
	_ = w.Close()
	return packed.Bytes()
}

// swellingPDF has a page that unpacks to a size. Its table of offsets is out, which readers forgive.
func swellingPDF(size int) []byte {
	p := page(1)
	p.Content = string(deflated(filler(size)))
	return bytes.Replace(compose.File(p), []byte("<< /Length"), []byte("<< /Filter /FlateDecode /Length"), 1)
}

// The kinds of PNG pixel: its depth, its colour type and its bytes.
var grey, deepColour = [3]byte{8, 0, 1}, [3]byte{16, 6, 8}

// png is blank. It holds so many rows, whatever height it claims.
func png(width, height, rows int, pixel [3]byte) []byte {
	number := func(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
	chunk := func(kind string, data []byte) []byte {
		body := append([]byte(kind), data...)
		return slices.Concat(number(len(data)), body, number(int(crc32.ChecksumIEEE(body))))
	}
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", slices.Concat(number(width), number(height), pixel[:2], []byte{0, 0, 0})),
		chunk("IDAT", deflated(filler(rows*(1+width*int(pixel[2]))))), chunk("IEND", nil))
}

// hugeJPEG and hugeWebP are headers that claim the most pixels that their formats allow.
const (
	hugeJPEG = "\xFF\xD8\xFF\xC2\x00\x0B\x08\xFF\xFF\xFF\xFF\x01\x01\x11\x00\xFF\xDA\x00\x08\x01\x01\x00\x00\x00\x00"
	hugeWebP = "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2F\xFF\xFF\xFF\x0F\x00"
)

const wav = "RIFF\xFF\xFF\xFF\xFFWAVEfmt "

func padded(start []byte, size int) []byte { return append(start, make([]byte, size-len(start))...) }

func nested(open, inner, shut string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(shut, depth)
}
