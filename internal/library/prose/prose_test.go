package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"meno/internal/maths/mathstest"
)

func sketch(blocks []Block) string {
	var out []string
	for _, b := range blocks {
		text := b.Kind[:1] + ":"
		for _, r := range b.Runs {
			text += fmt.Sprintf(map[bool]string{true: "<%s>", false: "%s"}[r.Strong], fmt.Sprintf(map[bool]string{true: "«%s»", false: "%s"}[r.Kind == Maths], r.Text))
		}
		out = append(out, text)
	}
	return strings.Join(out, "|")
}

func TestBlocks(t *testing.T) {
	for text, want := range map[string]string{
		"# Cells\nA **cell** is *small*.\n\n- one\n- two":            "h:Cells|p:A <cell> is small.|i:one|i:two",
		"Title\n=====\ntext\n\n---\n1. a\n2. b":                      "h:Title|p:text|p:1. a|p:2. b",
		"```\n# not a heading\n$x$\n```":                             "c:# not a heading\n$x$",
		`It costs $3 and $5, or $3-$5, or \$x\$.`:                    "p:It costs $3 and $5, or $3-$5, or $x$.",
		`$a_1 * b_2 * c$, \(x\) and $$\frac{1}{2}$$`:                 `p:«a_1 * b_2 * c», «x» and «\frac{1}{2}»`,
		"![a cat](http://example.org/cat.png) [b](javascript:x) <i>": "p:a cat b <i>",
		"2 ** 3, 2 * 3 * 4, a*b*c, snake_case_name and _____":        "p:2 ** 3, 2 * 3 * 4, a*b*c, snake_case_name and _____",
	} {
		if got := sketch(Blocks(text)); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	want := []string{"1. Dr. J. Snow found 3.5 wells, e.g. Broad St. pump.", "“Why?” he asked.", "It was 1854.", "水は大切。", "End"}
	if got := Sentences(strings.Join(want, " ")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPackingLosesNothingAndKeepsToItsSize(t *testing.T) {
	words := rapid.SampledFrom([]string{"cell ", "Wall. ", "\n\n", "\n## Head\n", "\n- ", "细胞", strings.Repeat("x", 70)})
	letters := strings.NewReplacer(" ", "", "\n", "", "#", "", "-", "")
	mathstest.Check(t, func(t *rapid.T) {
		text, most := strings.Join(rapid.SliceOfN(words, 0, 80).Draw(t, "words"), ""), rapid.IntRange(30, 200).Draw(t, "most")
		packed := Pack(Stretches(text), most, func(Stretch, int) bool { return true })
		if letters.Replace(strings.Join(packed, "")) != letters.Replace(text) {
			t.Fatalf("packed as %q", packed)
		}
		for _, each := range packed {
			if utf8.RuneCountInString(each) > most {
				t.Fatalf("%q is too long", each)
			}
		}
	})
}
