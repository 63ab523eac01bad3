package index

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"What did the children eat?":       "child eat",
		"The child ATE; it's the eﬃcient.": "child eat effici",
		"Café cafe\u0301 Straße":           "cafe cafe strass",
		"细胞壁 x2":                           "细 细胞 胞 胞壁 壁 x2",
		"कोशिका":                           "कोशिका",
	} {
		if got := strings.Join(Terms(text), " "); got != want {
			t.Errorf("%q has the terms %q, want %q", text, got, want)
		}
	}
}

func search(query string, passages ...string) Scores {
	var b Batch
	for i, text := range passages {
		b.Add(i, text)
	}
	var terms [][]Hit
	for _, term := range Terms(query) {
		var hits []Hit
		for p := range Postings(b.Buckets()[Bucket(term)], term) {
			hits = AddHit(hits, 0, p)
		}
		terms = append(terms, hits)
	}
	return BM25(terms, []Size{{b.Passages, b.Terms}})
}

func TestPostingsComeBackAsTheyWentIn(t *testing.T) {
	var b Batch
	numbers := []int{0, 127, 256, 1 << 14, 512_255, 1 << 21}
	for _, number := range numbers {
		b.Add(number, "cell wall cell")
	}
	for i, p := range slices.Collect(Postings(b.Buckets()[Bucket("cell")], "cell")) {
		if p == (Posting{numbers[i], 2, 3}) {
			numbers[i] = -1
		}
	}
	if slices.Max(numbers) >= 0 {
		t.Errorf("these were lost: %v", numbers)
	}
}

func TestBM25IsTheTextbookFormula(t *testing.T) {
	scores := search("cat", "cat cat dog", "cat dog dog dog dog", "bird")
	formula := func(count, length float64) float64 {
		return math.Log(1+1.5/2.5) * count * 2.2 / (count + 1.2*(0.25+0.75*length/3))
	}
	// Their document adds the same to both.
	if got, want := scores[Ref{0, 0}]-scores[Ref{0, 1}], formula(2, 3)-formula(1, 5); len(scores) != 2 || math.Abs(got-want) > 1e-9 {
		t.Errorf("scores %v differ by %v, want %v", scores, got, want)
	}
}

func TestARareWordOutweighsACommonOne(t *testing.T) {
	if best := search("cell wall", "cell cell cell", "cell", "wall", "cell").Best(2); !slices.Equal(best, []Ref{{0, 2}, {0, 0}}) {
		t.Errorf("best are %v", best)
	}
}

func TestFusing(t *testing.T) {
	a, b, c, fresh := Ref{0, 1}, Ref{0, 2}, Ref{0, 3}, Ref{0, 4}
	if best := Fuse(Scores{a: 9, b: 8, c: 1}, Scores{a: 0.1, b: 0.8, c: 0.9}).Best(1); best[0] != b {
		t.Errorf("%v beat the passage that both like", best)
	}
	if best := Fuse(Scores{fresh: 9, b: 3, c: 1}, Scores{b: 0.9, c: 0.1}).Best(1); best[0] != fresh {
		t.Errorf("%v beat a passage that only lacks its vector", best)
	}
}

func TestCosine(t *testing.T) {
	if got := NewVector([]float32{0.3, -0.4}).Cosine(NewVector([]float32{4, 0})); math.Abs(got-0.6) > 0.01 {
		t.Errorf("cosine is %v", got)
	}
}

func TestAPassageIsAsNearAsItsNearestPiece(t *testing.T) {
	passage := PackVectors([][]float32{{0, 1}, {0.6, 0.8}, {-1, 0}})
	if got := NewVector([]float32{1, 0}).Nearest(passage); math.Abs(got-0.6) > 0.01 {
		t.Errorf("nearness is %v", got)
	}
}

func FuzzPostings(f *testing.F) {
	var b Batch
	b.Add(300, "cell")
	f.Add(b.Buckets()[Bucket("cell")])
	f.Fuzz(func(t *testing.T, data []byte) {
		for p := range Postings(data, "cell") {
			if p.Passage < 0 || p.Length <= 0 {
				t.Errorf("read %v", p)
			}
		}
	})
}
