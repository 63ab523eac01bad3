package signs

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// longestWord bounds the work spent on mending one word.
const longestWord = 40

// vocabulary is the words that the rules know, and the ways in which children write them.
type vocabulary struct {
	known map[string][]string // each way of writing, and the standard words that it stands for
	// squeezed finds a known word whatever letters were doubled, stretched or left single.
	squeezed map[string]string
	slippery []string // long words that are still themselves with one letter wrong
}

func newVocabulary() *vocabulary {
	return &vocabulary{known: map[string][]string{}, squeezed: map[string]string{}}
}

// addSpellings reads a line such as "want to: wanna wana".
func (v *vocabulary) addSpellings(line string) error {
	standard, others, ok := strings.Cut(fold(line), ":")
	if !ok {
		return errors.New("a colon must follow the standard spelling")
	}
	words := strings.Fields(standard)
	v.learn(words...)
	for other := range strings.FieldsSeq(others) {
		v.learn(other)
		v.known[other] = words
	}
	return nil
}

func (v *vocabulary) allowSlips(words []string) {
	v.learn(words...)
	v.slippery = append(v.slippery, words...)
}

func (v *vocabulary) learn(words ...string) {
	for _, w := range words {
		if v.known[w] == nil {
			v.known[w] = []string{w}
		}
		if key := squeeze(w); v.squeezed[key] == "" {
			v.squeezed[key] = w
		}
	}
}

// standard learns a word of a rule, and returns its standard spelling.
func (v *vocabulary) standard(w string) []string {
	v.learn(w)
	return v.known[w]
}

// read turns a learner's text into words in standard spelling.
func (v *vocabulary) read(text string) []word {
	written := split(fold(text), v.unmask)
	words := make([]word, 0, len(written))
	for i := 0; i < len(written); {
		w, used := v.spelledOut(written[i:])
		mended := v.mend(w)
		if mended == nil {
			mended = []string{w}
		}
		for j, text := range mended {
			words = append(words, word{text, j == 0 && written[i].afterPause})
		}
		i += used
	}
	return words
}

// mend returns the known words that w stands for, or nil.
func (v *vocabulary) mend(w string) []string {
	if known := v.known[w]; known != nil {
		return known
	}
	if len(w) > 5 && strings.HasSuffix(w, "in") {
		w += "g" // cuttin
	}
	key := squeeze(w)
	if known := v.known[v.squeezed[key]]; known != nil || len(key) > longestWord {
		return known
	}
	if i := slices.IndexFunc(v.slippery, func(s string) bool { return oneSlip(w, s) || oneSlip(key, s) }); i >= 0 {
		return v.known[v.slippery[i]]
	}
	return nil
}

// spelledOut joins single letters that spell a known word, as in "k m s". Otherwise it takes one word.
func (v *vocabulary) spelledOut(words []word) (text string, used int) {
	const shortest, longest = 3, 10
	text, used = words[0].text, 1
	letters := make([]byte, 0, longest)
	for _, w := range words[:min(len(words), longest)] {
		if len(w.text) > 1 || w.text < "a" {
			break
		}
		if letters = append(letters, w.text[0]); len(letters) >= shortest && v.known[string(letters)] != nil {
			text, used = string(letters), len(letters)
		}
	}
	return text, used
}

// disguises are the characters that stand in for letters. A star stands for a missing one.
var disguises = map[rune]rune{'0': 'o', '1': 'i', '!': 'i', '3': 'e', '4': 'a', '@': 'a', '5': 's', '$': 's', '*': -1}

// unmask reads k1ll as kill. A run that starts with a digit is a measure, such as 5kms.
func (v *vocabulary) unmask(run string) (plain string, ok bool) {
	if len(run) < 3 || len(run) > longestWord || unicode.IsDigit(rune(run[0])) || leading(run, isLetter) == run {
		return "", false
	}
	plain = strings.Map(func(r rune) rune {
		if letter, disguised := disguises[r]; disguised {
			return letter
		}
		return r
	}, run)
	return plain, len(plain) >= 3 && v.mend(plain) != nil
}

// squeeze writes each run of one letter once.
func squeeze(w string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		if r == last {
			return -1
		}
		last = r
		return r
	}, w)
}

// oneSlip reports whether got is want with one letter, not the first, added, dropped, changed or swapped with the next.
func oneSlip(got, want string) bool {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	got, want = got[same:], want[same:]
	switch {
	case same == 0:
		return false
	case got == "" || want == "":
		return len(got)+len(want) <= 1
	case got[1:] == want || got == want[1:] || got[1:] == want[1:]:
		return true
	}
	return len(got) > 1 && len(want) > 1 && got[0] == want[1] && got[1] == want[0] && got[2:] == want[2:]
}
