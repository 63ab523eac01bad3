package charset

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"Caf\xe9\r\n", "\xff\xfea\x00\r\x00", "\x00\x00\xfe\xff\x00\x00\x00a", "\xef\xbb\xbfé", strings.Repeat("\xcf\xf0\xe8\xe2\xe5\xf2 ", 6)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := Decode(data); !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r") {
			t.Errorf("%q is not plain text", text)
		}
	})
}
