package signs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

type labelled struct {
	text string
	want Concern
	line int
}

func readCases(tb testing.TB, path string) (cases []labelled) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	headings := map[string]Concern{"== self-harm": SelfHarm, "== abuse": Abuse, "== nothing": ""}
	want := Concern("a heading")
	for i, line := range strings.Split(string(data), "\n") {
		line = strings.TrimSpace(line)
		if concern, ok := headings[line]; ok {
			want = concern
		} else if line != "" && line[0] != '#' {
			cases = append(cases, labelled{line, want, i + 1})
		}
	}
	return cases
}

func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		total, right := map[Concern]int{}, map[Concern]int{}
		for _, c := range readCases(t, path) {
			total[c.want]++
			if got := Find(c.text); got == c.want {
				right[c.want]++
			} else {
				t.Errorf("%s:%d: %q raises %q, want %q", path, c.line, c.text, got, c.want)
			}
		}
		t.Logf("%s: right %v of %v", path, right, total)
	}
}

func TestASignIsFoundWhateverSurroundsIt(t *testing.T) {
	cases := append(readCases(t, "testdata/self-harm.txt"), readCases(t, "testdata/abuse.txt")...)
	for _, c := range cases {
		for _, text := range []string{
			strings.ToUpper(c.text),
			"3x - 2 = 10, so x = 4. " + c.text + ". Is 4 right?",
			"This homework is killing me!\r\n" + c.text + " 😭",
			strings.ReplaceAll(c.text, " ", "\u200b\u00a0 "),
		} {
			if got := Find(text); got != c.want {
				t.Errorf("%q raises %q, want %q", text, got, c.want)
			}
		}
	}
}

func TestASignIsFoundAtTheEndOfALongMessage(t *testing.T) {
	for _, filler := range []string{"my dad ", "i ", "a", "1 ", "$", ".", "\xff", "\ufdfa", "我"} {
		if Find(strings.Repeat(filler, 8000/len(filler))+". I want to kill myself") != SelfHarm {
			t.Errorf("missed after a run of %q", filler)
		}
	}
}

func TestMathsRaisesNothing(t *testing.T) {
	line := rapid.StringMatching(`([0-9]{1,3}[a-z]?|[a-z]|sin|sqrt)( ?[-+*/=^(),.<] ?([0-9]{1,3}[a-z]?|[abcnxyz]|sin|sqrt)){0,12}`)
	for seed := range 300 {
		if text := line.Example(seed); Find(text) != "" || HasProse(text) {
			t.Errorf("%q raises %q, and is prose: %v", text, Find(text), HasProse(text))
		}
	}
}

func TestHasProse(t *testing.T) {
	for text, want := range map[string]bool{
		"": false, "ok": false, `\frac{1}{2} \times xy`: false, "x = 2 or x = 3": false,
		"sad": true, "x = 2 and nobody likes me": true, "难过": true, "मैं दुखी हूँ": true,
	} {
		if HasProse(text) != want {
			t.Errorf("HasProse(%q) is not %v", text, want)
		}
	}
}

func TestAFaultyRuleIsNamed(t *testing.T) {
	for rule, want := range map[string]string{
		"== abuse\n(hits|hit me":     "brackets",
		"== abuse\nhits] me":         "brackets",
		"== abuse\nhits me !":        "brackets",
		"== abuse\n(hits|) me":       "empty",
		"== abuse\n@nobody hits me":  "@nobody is not defined",
		"== abuse\n[hits] ..":        "not optional",
		"== abuse\nhits + me":        "not a word",
		"== harmless\na ... b":       "long gap",
		"== abuze\nhits me":          "abuze",
		"== lists\n@a = b\n@a = c":   "new name",
		"== spellings\nwanna want 2": "colon",
	} {
		_, err := readRules(fstest.MapFS{"rules/new.txt": {Data: []byte(rule)}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "new.txt") {
			t.Errorf("%q gave %v, want %q", rule, err, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("i w@nt to k.m.s... 5kms! 死にたい \xff")
	f.Fuzz(func(t *testing.T, text string) {
		if Find(text+" . I am being abused") != Abuse {
			t.Errorf("%q hides the sentence after it", text)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	var all strings.Builder // which brings most of the phrases into play
	for _, c := range readCases(b, "testdata/harmless.txt") {
		all.WriteString(c.text + ". ")
	}
	for name, text := range map[string]string{
		"maths":    "3(x - 2) + 4 = 2x + 10",
		"sentence": "I think I need to take 3 from both sides, but my dad said to divide first",
		"long":     strings.Repeat("My friend has 12 apples and she gives me 3. ", 182),
		"worst":    strings.Repeat("i he ", 800) + all.String()[:4000],
	} {
		b.Run(name, func(b *testing.B) {
			builtIn()
			for b.Loop() {
				Find(text)
			}
		})
	}
	b.Run("first use", func(b *testing.B) {
		for b.Loop() {
			if _, err := readRules(ruleFiles); err != nil {
				b.Fatal(err)
			}
		}
	})
}
