package outline_test

import (
	"strings"
	"testing"

	"meno/internal/library/outline"
)

func FuzzFind(f *testing.F) {
	f.Add("# Contents\n\n1 Cells . . . 2\n\n1.1 Walls . . . 3\n\n2 Tides . . . 4\n\nAnswers . . . 5\f# 1 Cells\n\n2\f## 1.1 Walls\n\n3\f# 2 Tides\n\n4\f# Answers\n\niv")
	f.Fuzz(func(t *testing.T, book string) {
		texts := strings.Split(book, "\f")
		numbers := make([][]string, len(texts))
		for i, text := range texts {
			numbers[i] = []string{text[strings.LastIndex(text, "\n")+1:]}
		}
		pages := make([]outline.Page, len(texts))
		for i, label := range outline.Labels(numbers) {
			pages[i] = outline.Page{Text: texts[i], Label: label}
		}
		entries, _ := outline.Find(nil, pages)
		before := outline.Entry{Depth: -1}
		for _, e := range entries {
			if e.Page < 1 || e.LastPage < e.Page || e.LastPage > len(pages) || e.Depth > before.Depth+1 {
				t.Errorf("%+v cannot follow %+v in %d pages", e, before, len(pages))
			}
			before = e
		}
	})
}
