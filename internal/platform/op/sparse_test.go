package op

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestABodyMayBeLongOnlyInsideItsStrings(t *testing.T) {
	values := strings.Repeat("{},", 10)
	for body, fits := range map[string]bool{
		`["` + values + `"]`: true, `["\"` + values + `"]`: true,
		`[` + values + `1]`: false, `["\\",` + values + `1]`: false, `[` + strings.Repeat(`"",`, 20) + `1]`: false,
	} {
		_, err := io.ReadAll(&sparseJSON{ReadCloser: io.NopCloser(iotest.OneByteReader(strings.NewReader(body))), most: 20})
		if (err == nil) != fits {
			t.Errorf("%s gave %v", body, err)
		}
	}
}
