package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNoticesAreCurrent(t *testing.T) {
	const root = "../.."
	// The test cache cannot see what "go list" reads, so look at it here too.
	for _, source := range []string{"go.mod", "cmd", "internal"} {
		if err := filepath.Walk(filepath.Join(root, source), func(_ string, _ os.FileInfo, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	want, err := generate(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(root, fileName))
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf(`%s is stale. Run "make notices" and commit the result.`, fileName)
	}
}
