package guard

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Each file of languages/ lists entries, parted by "|" or a new line. An entry is
// a meaning and the words for it, with "_" for a space. The meaning is a number,
// "×" and a number that multiplies, "+" for the word that links the parts of a
// number, "." for the decimal point, or else English. A number word may end in a mark:
//
//	?  it is a word of another language too, as "once" is
//	!  it is an everyday word of its own language too, as "un" is
//	-  it only begins a longer word
//
//go:embed languages
var languageFiles embed.FS

// language holds the words of one language, made plain as a reply is.
type language struct {
	numbers map[string]numberWord
	english map[string]string
	link    string
}

type numberWord struct {
	value      int
	multiplies bool
	mark       byte
}

// lexicon finds the languages that a word may belong to.
type lexicon struct {
	byWord    map[string][]*language // by words that are not numbers
	byOpening map[string][]*language // by how their number words open
}

var languages = sync.OnceValue(func() lexicon {
	all := lexicon{byWord: map[string][]*language{}, byOpening: map[string][]*language{}}
	files, _ := languageFiles.ReadDir("languages") // embedded, so neither can fail
	for _, file := range files {
		text, _ := languageFiles.ReadFile("languages/" + file.Name())
		l := &language{numbers: map[string]numberWord{}, english: map[string]string{}}
		for entry := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '|' || r == '\n' }) {
			meaning, list, _ := strings.Cut(strings.TrimSpace(entry), " ")
			for word := range strings.FieldsSeq(list) {
				l.add(strings.ReplaceAll(meaning, "_", " "), strings.ReplaceAll(folded(word), "_", " "))
			}
		}
		all.index(l)
	}
	return all
})

// folded is a word as it is looked up: in lower case, without accents.
func folded(word string) string {
	if word = strings.ToLower(word); utf8.RuneCountInString(word) < len(word) {
		return plainCharacters(word)
	}
	return word
}

func (l *language) add(meaning, word string) {
	digits, multiplies := strings.CutPrefix(meaning, "×")
	value, err := strconv.Atoi(digits)
	switch bare := strings.TrimRight(word, "?!-"); {
	case meaning == "+":
		l.link = word
	case err != nil:
		l.english[word] = meaning
	case bare == word:
		l.numbers[word] = numberWord{value: value, multiplies: multiplies}
	default:
		l.numbers[bare] = numberWord{value: value, multiplies: multiplies, mark: word[len(bare)]}
	}
}

func (x lexicon) index(l *language) {
	for word := range l.english {
		x.byWord[word] = append(x.byWord[word], l)
	}
	for word := range l.numbers {
		if list := x.byOpening[opening(word)]; len(list) == 0 || list[len(list)-1] != l {
			x.byOpening[opening(word)] = append(list, l)
		}
	}
}

func opening(word string) string { return word[:min(3, len(word))] }

var plainlyEnglish = set(`the you your and what that this with of to it it's how are can have does from both we at for he she his her
	be by if now next many each then good try not there will about yes they which think`)

// spoken gives the language that most of the words point to, or nil for English.
func (x lexicon) spoken(tokens []token) *language {
	var candidates []*language
	english := 0
	for _, t := range tokens {
		if plainlyEnglish[t.word] {
			english++
		}
		for _, l := range x.byWord[t.word] {
			if !slices.Contains(candidates, l) {
				candidates = append(candidates, l)
			}
		}
	}
	var best *language
	most := 0
	for _, l := range candidates {
		if common, numbers := l.count(tokens); common > english && common+numbers > most {
			best, most = l, common+numbers
		}
	}
	return best
}

// spokenIn gives the language of one sentence, which may not be that of the whole text.
func (x lexicon) spokenIn(sentence []token, overall *language) *language {
	const telling = 2 // one word may be a name or a look-alike
	if l := x.spoken(sentence); overall == nil && l != nil {
		if common, _ := l.count(sentence); common >= telling {
			return l
		}
	}
	return overall
}

// count says how many tokens are common words of the language, and how many are its number words.
func (l *language) count(tokens []token) (common, numbers int) {
	for _, t := range tokens {
		if l.english[t.word] != "" {
			common++
		} else if _, ok := l.numbers[t.word]; ok || t.word == l.link {
			numbers++
		}
	}
	return common, numbers
}
