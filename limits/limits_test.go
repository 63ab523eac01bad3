//go:build limits

package limits

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf/compose"
)

// The caps on the whole server, for one row.
var (
	quick = cost{200, 2 * time.Second}
	fair  = cost{600, 10 * time.Second}
	heavy = cost{1200, 40 * time.Second}
)

const accepted = ""

type row struct {
	name string
	most cost
	want string // in the refusal
	try  try
}

func rows() []row {
	repeat := strings.Repeat
	const deep, unpacked, tooMuch, usedUp = 400_000, "limit of 500 MB", "too much in it", "used up"
	return []row{
		{"message/8000 characters", quick, accepted, turn(repeat("é ", 4000))},
		{"message/8001 characters", quick, "limit is 8000", turn(repeat("é ", 4000) + "a")},
		{"expression/2000 characters", fair, accepted, problem(repeat("1+", 999) + "11")},
		{"expression/2001 characters", quick, "2000 characters", problem(repeat("1+", 999) + "111")},
		{"expression/100 deep", quick, accepted, problem(nested("(", "1+1", ")", 100))},
		{"expression/101 deep", quick, "100 deep", problem(nested("(", "1+1", ")", 101))},
		{"expression/10000 digits", quick, accepted, problem("10^9999")},
		{"expression/10001 digits", quick, "10000 digits", problem("10^10000")},
		{"expression/a tower of powers", quick, "10000 digits", problem("9^(9^(9^9))")},

		{"photo/20 MB", quick, accepted, func(c caller) string { return c.photo(padded(png(99, 99, 99, grey), 20*mb)) }},
		{"photo/a byte more", quick, "20 MB", func(c caller) string { return c.photo(padded(png(99, 99, 99, grey), 20*mb+1)) }},
		{"photo/50 megapixels", heavy, accepted, func(c caller) string { return c.photo(png(10000, 5000, 5000, deepColour)) }},
		{"photo/a row more", quick, "50 megapixels", func(c caller) string { return c.photo(png(10000, 5001, 5001, grey)) }},
		{"photo/PNG bomb", quick, "50 megapixels", func(c caller) string { return c.photo(png(65000, 65000, 100, deepColour)) }},
		{"photo/JPEG bomb", quick, "50 megapixels", func(c caller) string { return c.photo([]byte(hugeJPEG)) }},
		{"photo/WebP bomb", quick, "50 megapixels", func(c caller) string { return c.photo([]byte(hugeWebP)) }},
		{"photo/more rows than it claims", quick, "damaged", func(c caller) string { return c.photo(png(1000, 10, 500_000, grey)) }},
		{"photo/bomb as a document", quick, "50 megapixels", func(c caller) string { return c.document("a.png", png(65000, 65000, 100, grey)) }},
		{"audio/25 MB", fair, accepted, func(c caller) string { return c.recording(25e6) }},
		{"audio/a byte more", quick, "25 MB", func(c caller) string { return c.recording(25e6 + 1) }},

		{"pdf/2000 pages", heavy, accepted, func(c caller) string { return c.document("a.pdf", book(2000)) }},
		{"pdf/2001 pages", fair, "2000 pages", func(c caller) string { return c.document("a.pdf", book(2001)) }},
		{"pdf/100 MB", heavy, accepted, func(c caller) string { return c.document("a.pdf", heavyPDF(100*mb-2000)) }},
		{"pdf/over 100 MB", fair, "100 MB", func(c caller) string { return c.document("a.pdf", heavyPDF(100*mb)) }},
		{"pdf/a page that unpacks to 1 GB", heavy, accepted, func(c caller) string { return c.document("a.pdf", swellingPDF(1000*mb)) }},
		{"pdf/a vast page as a photo", fair, accepted, func(c caller) string {
			return c.photo(compose.File(compose.Page{Width: 1e6, Height: 1e6, Content: page(1).Content}))
		}},

		{"text/23 MB", fair, "2000 pages", func(c caller) string { return c.document("a.txt", []byte(repeat("A b. ", 23e6/5))) }},

		{"zip/DOCX of 500 MB", quick, accepted, func(c caller) string { return c.document("a.docx", docx(sentence, filler(500*mb-1000))) }},
		{"zip/DOCX of more", quick, unpacked, func(c caller) string { return c.document("a.docx", docx(sentence, filler(500*mb))) }},
		{"zip/EPUB of more", quick, unpacked, func(c caller) string { return c.document("a.epub", epub(sentence, 1, filler(500*mb))) }},
		{"zip/a size understated", quick, "damaged", func(c caller) string { return c.document("a.docx", understated(docx(filler(600*mb)))) }},
		{"zip/60 MB of words", fair, "2000 pages", func(c caller) string {
			return c.document("a.docx", docx(part{start: "<p><t>", middle: "a b. ", times: 12 * mb}))
		}},
		{"zip/60 MB of attributes", fair, tooMuch, func(c caller) string {
			return c.document("a.docx", docx(part{start: "<p", middle: ` a=""`, times: 12 * mb, end: "/>"}))
		}},
		{"zip/60 MB of elements", fair, tooMuch, func(c caller) string { return c.document("a.docx", docx(part{middle: "<p/>", times: 15 * mb})) }},
		{"zip/words deep inside marks", fair, "2000 pages", func(c caller) string {
			return c.document("a.epub", epub(part{start: repeat("<b><sup>", 95), middle: "a b. ", times: 4 * mb}, 1))
		}},
		{"zip/one vast style many times", fair, accepted, func(c caller) string {
			return c.document("a.docx", docx(part{start: sentence.start, middle: "<p/>", times: 400_000},
				part{name: "word/_rels/document.xml.rels", start: link("styles", "s.xml")}, part{name: "word/s.xml", start: "<style>", middle: "<a/>", times: 400_000}))
		}},
		{"zip/one chapter of words many times", fair, "2000 pages", func(c caller) string {
			return c.document("a.epub", epub(part{middle: "a b. ", times: mb / 5}, 10_000))
		}},
		{"zip/one empty chapter many times", fair, tooMuch, func(c caller) string {
			return c.document("a.epub", epub(part{middle: "<p/>", times: 400_000}, 10_000))
		}},
		{"zip/one slide many times", fair, "2000 pages", func(c caller) string {
			return c.document("a.pptx", pptx(part{start: "<sld><sp><txBody><p><t>", middle: "a b. ", times: 40_000}, 2000))
		}},

		{"json/deep over REST", quick, "could not be read", rest("/problems", `{"text":`+nested("[", "", "]", deep)+"}")},
		{"json/nearly too deep over REST", quick, "text", rest("/problems", `{"text":`+nested(`{"a":`, "1", "}", 9990)+"}")},
		{"json/long over REST", quick, "limit is", rest("/problems", `{"text":"`+repeat("a", 2*mb)+`"}`)},
		{"json/wide over REST", quick, "limit is", rest("/gradings", `{"answers":[`+repeat("{},", 10*mb)+"{}]}")},
		{"json/plain over MCP", quick, accepted, tool("create_problem", `{"text":"2 + 2"}`)},
		{"json/deep over MCP", quick, "depth", tool("create_problem", `{"text":`+nested("[", "", "]", deep)+"}")},
		{"json/nearly too deep over MCP", quick, "text", tool("create_problem", `{"text":`+nested("[", "", "]", 900)+"}")},
		{"json/wide over MCP", quick, "exceeds 1144576 bytes", tool("create_problem", `{"text":[`+repeat("{},", 10*mb)+"{}]}")},

		{"rate/turns", quick, "60 turns a minute", onceMoreThan(60, problem("2 + 2"))},
		{"rate/guests after the first", quick, "120 new guests", onceMoreThan(119, newGuest)},
		{"rate/wrong passwords", fair, "10 wrong passwords", onceMoreThan(10, wrongPassword)},

		{"spending/one learner", fair, usedUp, spending(300, 301, nil)},
		{"spending/guests from other machines", fair, usedUp, spending(300, 100, optest.Header{"Via": "1.1 proxy"})},
		{"spending/the install", heavy, usedUp, spending(3000, 300, nil)},
	}
}

func TestLimits(t *testing.T) {
	binary, cache := build(t), t.TempDir()
	start := func(t *testing.T, settings ...string) (server, caller) {
		data := t.TempDir()
		if err := os.Symlink(cache, filepath.Join(data, "cache")); err != nil {
			t.Fatal(err)
		}
		ears := llmtest.Start(t, llmtest.Always(llmtest.Reply{Raw: `{"text": "four"}`, Header: http.Header{"Content-Type": {"application/json"}}}))
		s := serve(t, binary, data, append(settings, "MENO_TRANSCRIPTION_URL="+ears.URL, "MENO_TRANSCRIPTION_MODEL=ears")...)
		return s, caller{T: t, Client: optest.Client{URL: s.URL}}.guest()
	}
	t.Run("pdf/PDFium is compiled once", func(t *testing.T) {
		s, c := start(t)
		s.hold(t, heavy)
		if refusal := c.document("a.pdf", book(1)); refusal != "" {
			t.Error(refusal)
		}
	})
	for _, r := range rows() {
		t.Run(r.name, func(t *testing.T) {
			var settings []string
			if strings.HasPrefix(r.name, "spending/") {
				settings = []string{"MENO_LIMIT_TURNS=0"} // or a day's calls would take an hour
			}
			s, c := start(t, settings...)
			s.hold(t, r.most)
			if got := r.try(c); (got == accepted) != (r.want == accepted) || !strings.Contains(got, r.want) {
				t.Errorf("the refusal is %.400q, want %q", got, r.want)
			}
			if r := c.do("GET /me", nil); r.Status != http.StatusOK {
				t.Errorf("afterwards the server gives %d", r.Status)
			}
		})
	}
}
