package lesson_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/tutor/lesson"
)

// sheetRows gives the first two cells of the engine's test rows: a problem, and an answer or a line of working.
func sheetRows(t *testing.T) (rows [][2]string) {
	t.Helper()
	own, _ := filepath.Glob("../../maths/solve/testdata/*.txt")
	topics, _ := filepath.Glob("../../maths/solve/*/testdata/*.txt")
	for _, path := range append(own, topics...) {
		sheet, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(sheet)) {
			if cells := strings.Split(line, ";;"); len(cells) > 1 && !strings.HasPrefix(line, "#") {
				rows = append(rows, [2]string{strings.TrimSpace(cells[0]), strings.TrimSpace(cells[1])})
			}
		}
	}
	return rows
}

var (
	piece   = regexp.MustCompile(`\\?\pL+|[\d.]+|\s+|.`)
	awkward = strings.Fields(`0 1 -1 24 0.5 1/2 (-2) 1/0 0/5 00 99999999999999999999 x y i pi inf # % ~ : , = < ( ) [ ] {} () ^ ! | ± ° ... sqrt(2) 1:0 0%`)
)

// garbled swaps, drops or adds a few of a text's words, numbers and signs. A fuzzer's changed bytes seldom get past the reader to a topic.
func garbled(t *rapid.T, text string, rows [][2]string) string {
	pieces := piece.FindAllString(text, -1)
	for range rapid.IntRange(0, 3).Draw(t, "edits") {
		at, from := rapid.IntRange(0, len(pieces)).Draw(t, "at"), awkward
		if rapid.Bool().Draw(t, "borrowed") {
			from = slices.Concat(piece.FindAllString(rapid.SampledFrom(rows).Draw(t, "row")[0], -1), []string{" "})
		}
		added := rapid.SliceOfN(rapid.SampledFrom(from), 0, 1).Draw(t, "added")
		pieces = slices.Replace(pieces, at, min(at+rapid.IntRange(0, 1).Draw(t, "dropped"), len(pieces)), added...)
	}
	return strings.Join(pieces, "")
}

func TestAGarbledProblemIsRefusedOrAnsweredAtEveryTurn(t *testing.T) {
	rows := sheetRows(t)
	mathstest.Check(t, func(t *rapid.T) {
		row := rapid.SampledFrom(rows).Draw(t, "row")
		problem, reply := garbled(t, row[0], rows), garbled(t, row[1], rows)
		t.Logf("%q, then %q", problem, reply)
		if _, _, err := lesson.Start(problem, expr.DefaultLimits); err != nil {
			return
		}
		s, _ := begin(t, problem)
		for _, text := range []string{reply, "hint", "hint", "hint", "hint", reply} {
			if s.state.Over() {
				return
			}
			if s.take(text).Reply == "" {
				t.Fatalf("%q gets no reply", text)
			}
		}
	})
}
