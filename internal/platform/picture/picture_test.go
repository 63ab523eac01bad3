package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

var cleaner = picture.NewCleaner(picture.Limits{MB: 1, Megapixels: 2})

// seen is the card as each EXIF orientation shows it.
var seen = map[uint16]string{0: "RGBK", 1: "RGBK", 2: "GRKB", 3: "KBGR", 4: "BKRG", 5: "RBGK", 6: "BRKG", 7: "KGBR", 8: "GKRB", 9: "RGBK"}

func clean(t *testing.T, file []byte) picture.Picture {
	t.Helper()
	p, err := cleaner.Clean(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryOrientationIsUndoneAndMetadataIsLeftBehind(t *testing.T) {
	for name, write := range map[string]func([]byte) []byte{"JPEG": jpegCard, "PNG": pngCard, "WebP": webpCard} {
		for orientation, want := range seen {
			order := []binary.ByteOrder{binary.BigEndian, binary.LittleEndian}[orientation%2]
			p := clean(t, write(exif(order, orientation)))
			onItsSide := orientation >= 5 && orientation <= 8
			if got := quarters(t, p.JPEG); got != want || (p.Height > p.Width) != onItsSide {
				t.Errorf("%s, orientation %d: got %s at %d by %d, want %s", name, orientation, got, p.Width, p.Height, want)
			}
			if bytes.Contains(p.JPEG, []byte(place)) || bytes.Contains(p.JPEG, []byte("Exif")) {
				t.Errorf("%s kept its metadata", name)
			}
		}
		for _, cut := range []int{0, 7, 9, 20, 33} {
			if got := quarters(t, clean(t, write(exif(binary.BigEndian, 6)[:cut])).JPEG); got != seen[1] {
				t.Errorf("%s with %d bytes of EXIF: got %s", name, cut, got)
			}
		}
	}
}

func TestHEICIsTurnedByItsOwnBoxes(t *testing.T) {
	if testing.Short() {
		t.Skip("the decoder is slow to compile under the race detector")
	}
	const acrossTheMiddle, leftToRight = "imir\x00", "imir\x01"
	for orientation, boxes := range map[uint16][]string{
		1: nil, 2: {leftToRight}, 3: {"irot\x02"}, 4: {acrossTheMiddle},
		5: {"irot\x03", leftToRight}, 6: {"irot\x03"}, 7: {"irot\x03", acrossTheMiddle}, 8: {"irot\x01"},
	} {
		if got := quarters(t, clean(t, heicCard(boxes...)).JPEG); got != seen[orientation] {
			t.Errorf("%q: got %s, want %s", boxes, got, seen[orientation])
		}
	}
	generic := heicCard()
	copy(generic[8:], "mif1")
	if got := quarters(t, clean(t, generic).JPEG); got != seen[1] {
		t.Errorf("with HEIC as a lesser brand: got %s", got)
	}
}

func TestTransparencyBecomesWhite(t *testing.T) {
	for _, width := range []int{64, 2400} {
		ink := image.NewNRGBA(image.Rect(0, 0, width, 64))
		draw.Draw(ink, image.Rect(0, 0, width/2, 32), image.NewUniform(color.Black), image.Point{}, draw.Src)
		if got := quarters(t, clean(t, asPNG(ink)).JPEG); got != "KWWW" {
			t.Errorf("%d wide: got %s", width, got)
		}
	}
	if got := quarters(t, clean(t, fixture("ink.webp")).JPEG); got != "KWWW" {
		t.Errorf("a lossy WebP: got %s", got)
	}
}

func TestOnlyLargePicturesAreScaled(t *testing.T) {
	for from, want := range map[image.Point]image.Point{{4000, 100}: {2000, 50}, {60, 3000}: {40, 2000}, {9000, 2}: {2000, 1}, {30, 20}: {30, 20}} {
		if p := clean(t, asPNG(card(from.X, from.Y))); image.Pt(p.Width, p.Height) != want {
			t.Errorf("%v became %d by %d, want %v", from, p.Width, p.Height, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	cutShort := func(file []byte) []byte { return file[:len(file)*2/3] }
	vast := heicCard()
	copy(vast[bytes.Index(vast, []byte("ispe"))+8:], "\x00\x00\x80\x00\x00\x00\x80\x00")
	moving := webpCard(nil)
	moving[20] |= 1 << 1
	for want, file := range map[string][]byte{
		"is empty":                             nil,
		"is not a picture":                     []byte("2x + 5 = 13"),
		"is a GIF":                             []byte("GIF89a\x01\x00\x01\x00"),
		"is a TIFF":                            []byte("II*\x00\x08\x00\x00\x00"),
		"is an SVG":                            []byte(`<?xml version="1.0"?><svg/>`),
		"is an AVIF":                           []byte("\x00\x00\x00\x14ftypavif\x00\x00\x00\x00mif1"),
		"is an animation":                      moving,
		"JPEG picture is damaged":              cutShort(jpegCard(nil)),
		"PNG picture is damaged":               pngHeader(2000, 1000), // just within the limit
		"WebP picture is damaged":              cutShort(fixture("card.webp")),
		"HEIC picture is damaged":              heicCard()[:len(heicCard())-20],
		"limit of 1 MB":                        append(jpegCard(nil), make([]byte, 1<<20)...),
		"2001 by 1000 pixels":                  pngHeader(2001, 1000),
		"limit of 2 megapixels":                vast,
		"limit of 65535 pixels along one side": pngHeader(1e6, 1),
	} {
		_, err := cleaner.Clean(t.Context(), file)
		if !strings.Contains(unusable.Why(err), want) {
			t.Errorf("got %#v, want a refusal that says %q", err, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	block := exif(binary.LittleEndian, 6)
	for _, file := range [][]byte{jpegCard(block), pngCard(block), webpCard(block), heicCard()[:400]} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := cleaner.Clean(t.Context(), file)
		if unusable.Why(err) == "" && (err != nil || max(p.Width, p.Height) > picture.MaxSide) {
			t.Errorf("got %d by %d, %v", p.Width, p.Height, err)
		}
	})
}
