package picture

import (
	"testing"
)

// FuzzClean seldom gets as far as the orientation, which is read only once the pixels have been.
func FuzzOrientation(f *testing.F) {
	const tiff = "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"
	f.Add([]byte("\xFF\xD8\xFF\xE1\x00\x1E" + exifPrefix + tiff))
	f.Add([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x16eXIf" + tiff))
	f.Add([]byte("RIFF\x00\x00\x00\x00WEBPEXIF\x16\x00\x00\x00" + tiff))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, find := range []func([]byte) []byte{jpegEXIF, pngEXIF, webpEXIF} {
			if got := (format{exif: find}).orientation(data); got != 0 && len(find(data)) < 14 {
				t.Errorf("read %d from a block that is too short to hold it", got)
			}
		}
	})
}
