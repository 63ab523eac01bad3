package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"testing"
)

const place = "taken at 12 Home Street"

// card has red and green quarters above blue and black ones.
func card(width, height int) image.Image {
	img := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{
		color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}, color.Black,
	})
	for i := range img.Pix {
		img.Pix[i] = uint8(i%width*2/width + i/width*2/height*2)
	}
	return img
}

// quarters names the colour of each quarter of a JPEG, in reading order: Red, Green, Blue, blacK or White.
func quarters(t *testing.T, data []byte) (names string) {
	t.Helper()
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for i := range 4 {
		r, g, b, _ := img.At(img.Bounds().Dx()*(1+i%2*2)/4, img.Bounds().Dy()*(1+i/2*2)/4).RGBA()
		names += string("KBG?R??W"[r>>15<<2|g>>15<<1|b>>15])
	}
	return names
}

func fixture(name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		panic(err)
	}
	return data
}

func asPNG(img image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.Bytes()
}

// exif holds a description, and then the orientation.
func exif(order binary.ByteOrder, orientation uint16) []byte {
	block := []byte("MM")
	if order == binary.LittleEndian {
		block = []byte("II")
	}
	for _, field := range []any{
		uint16(42), uint32(8), uint16(2),
		[]uint16{0x010E, 2}, []uint32{uint32(len(place)), 38},
		[]uint16{0x0112, 3}, uint32(1), []uint16{orientation, 0},
		uint32(0), []byte(place),
	} {
		block, _ = binary.Append(block, order, field)
	}
	return block
}

func jpegCard(exif []byte) []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, card(256, 128), nil)
	segment := func(body []byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{0xFF, 0xE1}, uint16(len(body)+2)), body...)
	}
	return slices.Concat(out.Bytes()[:2], segment([]byte("XMP comes first")), segment(append([]byte("Exif\x00\x00"), exif...)), out.Bytes()[2:])
}

func pngChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func pngCard(exif []byte) []byte {
	file := asPNG(card(256, 128))
	return slices.Insert(file, len(file)-12, pngChunk("eXIf", exif)...)
}

// pngHeader claims a size, and holds no pixels.
func pngHeader(width, height uint32) []byte {
	size, _ := binary.Append(nil, binary.BigEndian, []uint32{width, height})
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, 8, 6, 0, 0, 0))...)
}

func webpCard(exif []byte) []byte {
	chunk := func(kind string, body []byte) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body, make([]byte, len(body)%2))
	}
	header := chunk("VP8X", []byte{1 << 3, 0, 0, 0, 255, 0, 0, 127, 0, 0})
	return chunk("RIFF", slices.Concat([]byte("WEBP"), header, fixture("card.webp")[12:], chunk("EXIF", exif)))
}

// heicCard has its transformations applied in order, such as "irot\x01" for a quarter turn anticlockwise.
func heicCard(transformations ...string) []byte {
	file := fixture("card.heic")
	start := func(kind string) int { return bytes.Index(file, []byte(kind)) - 4 }
	add := func(at, n int) { binary.BigEndian.PutUint32(file[at:], binary.BigEndian.Uint32(file[at:])+uint32(n)) }
	extend := func(box string, with []byte) {
		file = slices.Insert(file, start(box)+int(binary.BigEndian.Uint32(file[start(box):])), with...)
		for _, kind := range []string{box, "iprp", "meta"} {
			add(start(kind), len(with))
		}
		add(start("iloc")+20, len(with)) // where the pixels start
	}
	for _, t := range transformations {
		extend("ipco", append([]byte{0, 0, 0, 9}, t...))
		count := start("ipma") + 18
		file[count]++
		extend("ipma", []byte{0x80 | file[count]})
	}
	return file
}
