// Package charset reads a text file whose encoding nobody has stated.
package charset

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ErrNotText means that a file is a workbook, a picture or the like.
var ErrNotText = errors.New("the file is not text")

// Decode reads Unicode in any form, Windows-1252 and the older encodings of other scripts, and ends every line with \n.
func Decode(data []byte) (string, error) {
	text, err := guess(data).NewDecoder().String(string(data))
	if err != nil || strings.ContainsAny(text, "\x00\x01\x02\x03\x04") || strings.HasPrefix(text, "%PDF-") {
		return "", ErrNotText
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "", "\uFEFF", "").Replace(text), nil
}

func guess(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xFF\xFE\x00\x00") || starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE") || len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xFE\xFF") || len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case starts("\xEF\xBB\xBF") || utf8.Valid(data) || isMostlyUTF8(data):
		return unicode.UTF8
	}
	return legacy(data[:min(len(data), 64<<10)])
}

// isMostlyUTF8 finds a file with a few damaged characters. In any other encoding, valid sequences are the rarer.
func isMostlyUTF8(data []byte) bool {
	var valid, invalid int
	for _, r := range string(data) {
		if r == utf8.RuneError {
			invalid++
		} else if r >= utf8.RuneSelf {
			valid++
		}
	}
	return valid > 10*invalid
}

// legacy trusts the detector only with enough to go on: a few accents are far likelier to be Western than anything else.
func legacy(sample []byte) encoding.Encoding {
	const fewest = 24
	var high, paired int
	for i, b := range sample {
		if b >= utf8.RuneSelf {
			if high++; i > 0 && sample[i-1] >= utf8.RuneSelf {
				paired++
			}
		}
	}
	found, err := chardet.NewTextDetector().DetectBest(sample)
	if err != nil || high < fewest {
		return charmap.Windows1252
	}
	otherLatin := slices.Contains([]string{"ISO-8859-2", "windows-1250", "ISO-8859-9", "windows-1254"}, found.Charset)
	named, err := htmlindex.Get(strings.Replace(found.Charset, "GB-", "GB", 1))
	if otherScript := 3*paired > high; err != nil || !otherScript && (!otherLatin || 25*high < len(sample)) {
		return charmap.Windows1252
	}
	return named
}
