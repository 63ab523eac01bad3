package prose_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"meno/internal/library/prose"
)

func FuzzMarkdown(f *testing.F) {
	f.Add("# Cells\n\n**Sap** is $x^2$, e.g. [wet](a). It costs $3 and $5!\n\n- one\n1. two\n\n```\ncode\n```\n\\(a\\) ![b](c)", uint8(20))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		text, most := prose.Clean(text), int(size)+1
		for _, block := range prose.Blocks(text) {
			for _, run := range block.Runs {
				if !utf8.ValidString(run.Text) {
					t.Errorf("the run %q cuts a character in two", run.Text)
				}
			}
		}
		letters := func(texts ...string) string { return strings.Join(strings.Fields(strings.Join(texts, "")), "") }
		if sentences := prose.Sentences(text); letters(sentences...) != letters(text) {
			t.Errorf("the sentences %q are not the text", sentences)
		}
		pieces := prose.Pieces(text, most)
		if letters(pieces...) != letters(text) {
			t.Errorf("the pieces %q are not the text", pieces)
		}
		for _, piece := range pieces {
			if utf8.RuneCountInString(piece) > most {
				t.Errorf("%q is longer than %d", piece, most)
			}
		}
	})
}
