// Package extract turns files into pages of light Markdown. It is pure: a PDF's lines come from
// platform/pdf, and pictures are for a vision model.
package extract

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/platform/charset"
	"meno/internal/platform/unusable"
)

// The kinds of file that are read here. They are stored, and are the files' usual endings.
const (
	DOCX     = "docx"
	PPTX     = "pptx"
	EPUB     = "epub"
	Markdown = "md"
	Text     = "txt"
)

func refuse(format string, args ...any) error { return unusable.File(fmt.Sprintf(format, args...)) }

var (
	errUnknown = refuse("Meno cannot read that kind of file. It takes PDF, DOCX, PPTX, EPUB, Markdown, text and photos.")
	errEmpty   = refuse("That file has no text in it. If it is made of pictures, save it as a PDF and send that.")
	errDamaged = refuse("That file is damaged or cut short. Save or download it again.")
)

// Limits bound what a file may hold.
type Limits struct{ Pages, UnpackedMB int }

// TooManyPages is the refusal of a file that is over the limit.
func (l Limits) TooManyPages() error {
	return refuse("That document is over the limit of %d pages. Split it, and send the parts.", l.Pages)
}

// pageChars is about a printed page, for formats that have no pages of their own.
const pageChars = 3000

// mostText is the most bytes that the pages could hold.
func (l Limits) mostText() int { return l.Pages * pageChars * utf8.UTFMax }

// KindOf tells what a file is by its content. Only Markdown goes by its name too.
func KindOf(name string, data []byte, limits Limits) (string, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("PK\x05\x06")):
		a, err := openArchive(data, limits)
		if err != nil {
			return "", err
		}
		return a.kind()
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) && bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")):
		return "", errLocked
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")), bytes.HasPrefix(data, []byte(`{\rtf`)):
		return "", refuse("That is an older kind of Office file. Save it as DOCX, PPTX or PDF, and send that.")
	}
	text, err := charset.Decode(data[:min(len(data), 1<<20)])
	switch ending := strings.ToLower(name[strings.LastIndex(name, ".")+1:]); {
	case ending == "pdf" || ending == DOCX || ending == PPTX || ending == EPUB:
		return "", refuse("That file is named as a %s, but it is damaged or is something else. Save or download it again.", strings.ToUpper(ending))
	case err != nil:
		return "", errUnknown
	case !hasWords(text):
		return "", errEmpty
	case ending == Markdown || ending == "markdown":
		return Markdown, nil
	}
	return Text, nil
}

// Pages reads a file of one of the kinds. Whatever is wrong with it comes back as an [unusable.File].
func Pages(kind string, data []byte, limits Limits) (pages []string, err error) {
	if kind == Markdown || kind == Text {
		pages, err = textPages(kind, data, limits)
	} else {
		pages, err = archivePages(kind, data, limits)
	}
	switch {
	case err != nil:
		return nil, err
	case len(pages) > limits.Pages:
		return nil, limits.TooManyPages()
	case !hasWords(strings.Join(pages, "")):
		return nil, errEmpty
	}
	return pages, nil
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

var (
	frontMatter  = regexp.MustCompile(`\A---\n(?:[\w-]+:.*\n|[ \t-].*\n)+---\n`)
	plainHeading = regexp.MustCompile(`^(?i:(?:chapter|unit|lesson|part) (?:\d+|[ivxlc]+)\b|\d+(\.\d+)+ \pL)[^.\n]*(?:\. [^.\n]+)?$`)
)

func textPages(kind string, data []byte, limits Limits) ([]string, error) {
	if len(data) > limits.mostText() {
		return nil, limits.TooManyPages()
	}
	text, err := charset.Decode(data)
	if err != nil {
		return nil, errUnknown
	}
	if visible(text) > limits.Pages*pageChars { // which is known far sooner than its pages are
		return nil, limits.TooManyPages()
	}
	stretches := prose.Stretches(prose.Clean(frontMatter.ReplaceAllString(text, "")))
	for i, s := range stretches {
		if s.Kind != prose.Code {
			stretches[i].Text = unwrap(s.Text)
		}
		if kind == Text && s.Kind == prose.Paragraph && len(s.Text) < 80 {
			if parts := plainHeading.FindStringSubmatch(s.Text); parts != nil {
				stretches[i].Kind, stretches[i].Level = prose.Heading, 1+min(1, len(parts[1]))
			}
		}
	}
	return paginate(stretches), nil
}

func visible(text string) (chars int) {
	for _, r := range text {
		if r > ' ' {
			chars++
		}
	}
	return chars
}

// unwrap joins the lines of a sentence that was wrapped, and leaves notes that are written a line at a time.
func unwrap(paragraph string) string {
	const narrowest = 45
	lines := strings.Split(paragraph, "\n")
	var joined strings.Builder
	for i, line := range lines {
		joined.WriteString(line)
		switch {
		case i == len(lines)-1:
		case len(line) >= narrowest && !strings.ContainsAny(line[len(line)-1:], ".?!|") && !strings.Contains(lines[i+1][:min(30, len(lines[i+1]))], ": "):
			joined.WriteByte(' ')
		default:
			joined.WriteByte('\n')
		}
	}
	return joined.String()
}

// paginate starts a new page at each main heading, unless the page would be left nearly empty. A section of
// answers gets pages of its own, so that they can be hidden.
func paginate(stretches []prose.Stretch) (pages []string) {
	start, answersLevel := 0, 0
	cut := func(at int) {
		pages = append(pages, prose.Pack(stretches[start:at], pageChars, func(heading prose.Stretch, length int) bool { return heading.Level <= 2 && length > pageChars/5 })...)
		start = at
	}
	for i, s := range stretches {
		if s.Kind == prose.Heading && s.Level <= answersLevel {
			cut(i)
			answersLevel = 0
		}
		if s.Kind == prose.Heading && answersLevel == 0 && outline.IsAnswers(prose.Plain(s.Text)) {
			cut(i)
			answersLevel = s.Level
		}
	}
	cut(len(stretches))
	return pages
}
