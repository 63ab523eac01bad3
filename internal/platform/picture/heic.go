package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"iter"
	"slices"

	"github.com/gen2brain/heic"
)

// A HEIC file is a tree of boxes (ISO/IEC 14496-12). It says how it is turned in boxes
// of its own, which the decoder obeys. Its EXIF only repeats them, and must not be applied again.

// hasBrand reports whether the file's first box lists one of the brands.
func hasBrand(data []byte, brands ...string) bool {
	for kind, body := range boxes(data) {
		for brand := range slices.Chunk(body, 4) {
			if kind == "ftyp" && slices.Contains(brands, string(brand)) {
				return true
			}
		}
		break
	}
	return false
}

// measureHEIC gives the size of the largest image in the file. The decoder's own measure
// would start its WebAssembly, and misses a header that follows the pixels, as some phones write it.
func measureHEIC(data []byte) (image.Config, error) {
	const versionAndFlags = 4
	meta := box(data, "meta")
	if len(meta) < versionAndFlags || box(data, "mdat") == nil {
		return image.Config{}, errors.New("the header or the pixels are missing")
	}
	var largest image.Config
	for kind, body := range boxes(box(box(meta[versionAndFlags:], "iprp"), "ipco")) {
		if kind != "ispe" || len(body) < versionAndFlags+8 {
			continue
		}
		width, height := binary.BigEndian.Uint32(body[versionAndFlags:]), binary.BigEndian.Uint32(body[versionAndFlags+4:])
		if float64(width)*float64(height) > float64(largest.Width)*float64(largest.Height) {
			largest.Width, largest.Height = int(width), int(height)
		}
	}
	return largest, nil
}

// decodeHEIC names HEIC as the main brand, since the decoder does not look among the others.
func decodeHEIC(data []byte) (image.Image, error) {
	return heic.Decode(bytes.NewReader(slices.Concat(data[:8], []byte("heic"), data[12:])))
}

func box(data []byte, want string) []byte {
	for kind, body := range boxes(data) {
		if kind == want {
			return body
		}
	}
	return nil
}

// boxes yields each whole box's kind and body.
func boxes(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= 8; {
			header, size := uint64(8), uint64(binary.BigEndian.Uint32(rest))
			switch {
			case size == 0: // to the end of the file
				size = uint64(len(rest))
			case size == 1 && len(rest) >= 16: // a 64-bit size follows
				header, size = 16, binary.BigEndian.Uint64(rest[8:])
			}
			if size < header || size > uint64(len(rest)) || !yield(string(rest[4:8]), rest[header:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}
