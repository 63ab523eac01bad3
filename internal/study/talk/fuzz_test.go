package talk_test

import (
	"testing"

	"meno/internal/study/talk"
)

func FuzzCitations(f *testing.F) {
	f.Add("Cells divide [p. 3], see pages 2-4 of the book (page 9) [7]. `a[1]` and $x$.")
	f.Add("Cells divide [p. 12345].")
	f.Fuzz(func(t *testing.T, reply string) {
		const retrieved = 3
		vetted := talk.Vet(reply, []int{retrieved})
		cited := talk.Cited(vetted)
		if len(cited) > 1 || len(cited) == 1 && cited[0] != retrieved {
			t.Errorf("%q cites a page that was not retrieved", vetted)
		}
		talk.Blocks(vetted, cited)
	})
}
