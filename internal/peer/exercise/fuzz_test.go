package exercise

import (
	"errors"
	"strings"
	"testing"

	"meno/internal/platform/charset"
)

// FuzzRead holds that any file is either refused on lines that it has, or can be played and frozen.
func FuzzRead(f *testing.F) {
	f.Add(plain)
	f.Add(rich)
	f.Add(rich + "## Expected Outputs\n```yaml\ntests:\n- &a {inputs: [1], output: x}\n- *a\n```\n")
	f.Fuzz(func(t *testing.T, file string) {
		e, err := Read([]byte(file))
		if err == nil {
			e.Probes()
			roundTrip(t, e, "1", "2\n")
			return
		}
		text, _ := charset.Decode([]byte(file))
		faults, _ := errors.AsType[Faults](err)
		if len(faults) == 0 || faults[0].Line < 1 || faults[len(faults)-1].Line > strings.Count(text, "\n")+1 {
			t.Errorf("refused with: %v", err)
		}
	})
}

func FuzzFreeze(f *testing.F) {
	f.Add("007", "  ```\n\tyes\n\n")
	f.Fuzz(func(t *testing.T, input, output string) { roundTrip(t, parse(t, rich), input, output) })
}
