package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

// Only one EXIF tag is wanted, and it is read in place. A general reader allocates whatever
// a file claims to hold, and gives up on a sound photo over a fault in some other tag.

const exifPrefix = "Exif\x00\x00"

// upright undoes an EXIF orientation. Anything but 2 to 8 leaves the picture as it is.
func upright(img image.Image, orientation uint16) image.Image {
	turns := []func(image.Image) image.Image{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
		5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if orientation < 2 || int(orientation) >= len(turns) {
		return img
	}
	return turns[orientation](img)
}

// orientation looks in the first directory of the EXIF block, which is a small TIFF file. It is 0 if it is not there.
func (f format) orientation(data []byte) uint16 {
	const orientationTag, entrySize = 0x0112, 12
	if f.exif == nil {
		return 0
	}
	tiff := bytes.TrimPrefix(f.exif(data), []byte(exifPrefix))
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	_, directory := split(tiff, uint64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return 0
	}
	entries, _ := split(directory[2:], uint64(order.Uint16(directory))*entrySize)
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
}

func jpegEXIF(data []byte) []byte {
	const fill, app1, startOfScan = 0xFF, 0xE1, 0xDA
	for _, rest := split(data, 2); len(rest) >= 4 && rest[0] == fill && rest[1] != startOfScan; {
		marker := rest[1]
		if marker == fill {
			rest = rest[1:]
			continue
		}
		var segment []byte
		segment, rest = split(rest[2:], uint64(binary.BigEndian.Uint16(rest[2:])))
		if _, body := split(segment, 2); marker == app1 && bytes.HasPrefix(body, []byte(exifPrefix)) {
			return body
		}
	}
	return nil
}

func pngEXIF(data []byte) []byte {
	for _, rest := split(data, 8); len(rest) >= 8; {
		body, after := split(rest[8:], uint64(binary.BigEndian.Uint32(rest)))
		if string(rest[4:8]) == "eXIf" {
			return body
		}
		_, rest = split(after, 4) // the checksum
	}
	return nil
}

func webpEXIF(data []byte) []byte {
	for _, rest := split(data, 12); len(rest) >= 8; {
		size := uint64(binary.LittleEndian.Uint32(rest[4:]))
		body, after := split(rest[8:], size)
		if string(rest[:4]) == "EXIF" {
			return body
		}
		_, rest = split(after, size%2) // the padding
	}
	return nil
}

// split cuts data after n bytes, or at its end.
func split(data []byte, n uint64) (before, after []byte) {
	n = min(n, uint64(len(data)))
	return data[:n], data[n:]
}
