package program_test

import (
	"strings"
	"testing"

	"meno/internal/peer/program"
)

func FuzzTokens(f *testing.F) {
	f.Add("def f(a, b=1.5e3):  # why\n    return a // b >= len('#\\'') + \"\"\"c\"\"\"")
	f.Fuzz(func(t *testing.T, code string) {
		if spaced := "# A comment.\n\n" + code + "\n"; !program.Same(code, spaced) {
			t.Error("a comment and blank lines made it another program")
		}
		for line := range strings.SplitSeq(code, "\n") {
			if len(program.Tokens(line)) > 0 && !program.Has(code, line) {
				t.Errorf("it lacks its own line %q", line)
			}
		}
	})
}
