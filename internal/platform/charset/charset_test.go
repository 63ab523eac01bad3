package charset

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEncodings(t *testing.T) {
	const french = "L’élève a mangé une crème brûlée à l’école, près de la fenêtre.\nC’était l’été.\n"
	for text, encodings := range map[string][]encoding.Encoding{
		"Zoë\n": {charmap.Windows1252},
		strings.Repeat(french, 3): {
			unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		},
		"Клетка является основной единицей строения всех живых организмов на земле, и она состоит из ядра и оболочки.\n": {charmap.Windows1251, charmap.KOI8R},
		"細胞はすべての生物の基本的な単位です。植物の細胞には、かたい細胞壁があります。\n":                                                                      {japanese.ShiftJIS},
		"细胞是生物体的基本单位，我们可以在显微镜下看到它的结构，这是一个重要的发现。\n":                                                                       {simplifiedchinese.GBK},
		"세포는 모든 생물의 기본 단위이다. 식물의 세포에는 단단한 세포벽이 있고 동물의 세포에는 없다.\n":                                                        {korean.EUCKR},
	} {
		for _, e := range encodings {
			for _, ending := range []string{"\n", "\r\n", "\r"} {
				data, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", ending)))
				if err != nil {
					t.Fatal(err)
				}
				if got, err := Decode(data); got != text {
					t.Errorf("%v was read as %q, %v", e, got, err)
				}
			}
		}
	}
}

func TestOneDamagedCharacterSpoilsNoOther(t *testing.T) {
	if got, _ := Decode([]byte(strings.Repeat("é", 20) + "\xC3")); !strings.HasPrefix(got, "ééé") {
		t.Errorf("read %q", got)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, data := range []string{"PK\x03\x04\x14\x00", "%PDF-1.4", "\x89PNG\r\n\x1a\n\x00\x00"} {
		if _, err := Decode([]byte(data)); !errors.Is(err, ErrNotText) {
			t.Errorf("%q gave %v", data, err)
		}
	}
}
