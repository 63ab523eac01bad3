package picture

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"strings"

	"meno/internal/platform/unusable"

	"github.com/kovidgoyal/imaging/jpeg"
	"golang.org/x/image/webp"
)

// format is one kind of file that can be read.
type format struct {
	name    string
	measure func([]byte) (image.Config, error)
	decode  func([]byte) (image.Image, error)
	// exif finds the file's EXIF block. It is nil where the decoder turns the picture itself.
	exif func([]byte) []byte
}

func sniff(data []byte) (format, error) {
	switch kind := http.DetectContentType(data); {
	case len(data) == 0:
		return format{}, unusable.File("That file is empty. Take or choose the picture again.")
	case kind == "image/jpeg":
		// The standard decoder refuses the colour sampling of some cameras.
		return format{"JPEG", ofBytes(jpeg.DecodeConfig), ofBytes(jpeg.Decode), jpegEXIF}, nil
	case kind == "image/png":
		return format{"PNG", ofBytes(png.DecodeConfig), ofBytes(png.Decode), pngEXIF}, nil
	case kind == "image/webp" && animatedWebP(data):
		return format{}, otherFormat("an animation")
	case kind == "image/webp":
		return format{"WebP", ofBytes(webp.DecodeConfig), ofBytes(webp.Decode), webpEXIF}, nil
	case hasBrand(data, "heic", "heix"):
		return format{"HEIC", measureHEIC, decodeHEIC, nil}, nil
	default:
		return format{}, otherFormat(describe(data, kind))
	}
}

func ofBytes[T any](read func(io.Reader) (T, error)) func([]byte) (T, error) {
	return func(data []byte) (T, error) { return read(bytes.NewReader(data)) }
}

func animatedWebP(data []byte) bool {
	const flags, animated = 20, 1 << 1
	return len(data) > flags && string(data[12:16]) == "VP8X" && data[flags]&animated != 0
}

// describe names what people send in place of a photo.
func describe(data []byte, kind string) string {
	switch {
	case kind == "image/gif":
		return "a GIF"
	case kind == "image/bmp":
		return "a BMP"
	case hasBrand(data, "avif", "avis"):
		return "an AVIF"
	case bytes.HasPrefix(data, []byte("II*\x00")), bytes.HasPrefix(data, []byte("MM\x00*")):
		return "a TIFF"
	case strings.HasPrefix(kind, "video/"), hasBrand(data, "qt  "):
		return "a video"
	case bytes.Contains(data[:min(len(data), 512)], []byte("<svg")):
		return "an SVG drawing"
	default:
		return "not a picture"
	}
}

func otherFormat(what string) error {
	return unusable.File("That file is " + what + ". Send a JPEG, PNG, WebP or HEIC picture, such as a photo or a screenshot.")
}

func (f format) damaged() error {
	return unusable.File("That " + f.name + " picture is damaged or cut short. Take or save it again.")
}

// Is reports whether a file is a picture by its content, even one that [Cleaner.Clean] would refuse.
func Is(data []byte) bool {
	kind := http.DetectContentType(data)
	// Two letters are all that mark a BMP, and notes on BMI start with them.
	return strings.HasPrefix(kind, "image/") && bytes.IndexByte(data, 0) >= 0 || hasBrand(data, "heic", "heix", "avif", "avis") ||
		bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}
