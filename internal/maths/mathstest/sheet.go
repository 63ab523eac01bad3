// Package mathstest runs the text files in which the engine's tests are written.
package mathstest

import (
	"os"
	"strings"
	"testing"
)

// Rows checks a file in which each line is inputs and an expected result,
// separated by " ;; ". Blank lines and lines that start with # are skipped.
func Rows(t *testing.T, path string, result func(inputs []string) string) {
	t.Helper()
	rows := 0
	for i, line := range strings.Split(read(t, path), "\n") {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(line, " ;; ")
		for j, cell := range cells {
			cells[j] = strings.ReplaceAll(strings.TrimSpace(cell), "⏎", "\n")
		}
		inputs, want := cells[:len(cells)-1], cells[len(cells)-1]
		if got := result(inputs); got != want {
			t.Errorf("%s:%d: %q\n got: %s\nwant: %s", path, i+1, inputs, got, want)
		}
		rows++
	}
	if rows == 0 {
		t.Fatalf("%s has no rows", path)
	}
}

// Blocks checks a file of paragraphs. Each paragraph, less its # comments, is
// given to rewrite, and must come back the same. With MENO_REWRITE=1 the file
// is updated instead, for the change to be read in a diff.
func Blocks(t *testing.T, path string, rewrite func(t *testing.T, lines []string) []string) {
	t.Helper()
	blocks := strings.Split(strings.TrimSpace(read(t, path)), "\n\n")
	for i, block := range blocks {
		lines := strings.Split(block, "\n")
		comments := 0
		for comments < len(lines) && strings.HasPrefix(lines[comments], "#") {
			comments++
		}
		if comments == len(lines) {
			continue
		}
		got := strings.Join(append(lines[:comments:comments], rewrite(t, lines[comments:])...), "\n")
		if got != block && os.Getenv("MENO_REWRITE") == "" {
			t.Errorf("%s:\n--- got\n%s\n--- want\n%s", path, got, block)
		}
		blocks[i] = got
	}
	if os.Getenv("MENO_REWRITE") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(blocks, "\n\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
