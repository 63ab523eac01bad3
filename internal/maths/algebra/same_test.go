package algebra_test

import (
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/maths/algebra"
	"meno/internal/maths/mathstest"
)

func TestSame(t *testing.T) {
	files, err := filepath.Glob("testdata/same/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, file := range files {
		mathstest.Rows(t, file, func(in []string) string {
			a, b := parse(t, in[0]), parse(t, in[1])
			forwards, backwards := algebra.Same(a, b), algebra.Same(b, a)
			if forwards != backwards {
				return words[forwards] + ", but backwards " + words[backwards]
			}
			return words[forwards]
		})
	}
}

func TestConventions(t *testing.T) {
	mathstest.Rows(t, "testdata/conventions.txt", func(in []string) string {
		var found []string
		for _, assume := range []algebra.Assume{algebra.Positive, algebra.AnyReal, algebra.EitherWay} {
			found = append(found, words[algebra.SameIf(parse(t, in[0]), parse(t, in[1]), assume)])
		}
		return strings.Join(found, " ")
	})
}
