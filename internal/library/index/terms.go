// Package index is the arithmetic of search: a text's terms, their postings as bytes, BM25, vectors,
// and the fusing of two rankings. It is pure, so both databases give the very same results.
package index

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

const stopWords = `a about after all also am an and any are as at be because been before being between both but by can could did do does
	doing during each for from had has have having he her here hers him his how i if in into is it its just may me might more most must my
	no nor not of on once only or other our out over own s same shall she should so some such t than that the their them then there these
	they this those through to too under until up upon us very was we were what when where which while who whom whose why will with would
	you your`

// Each group is one word, whose other forms the stemmer cannot tell. Forms that are also common nouns are left out.
const irregulars = `become became|begin began begun|blow blew blown|break broke broken|bring brought|build built|buy bought|catch caught
	|child children|choose chose chosen|come came|die died dying|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten
	|fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown|foot feet|forget forgot forgotten|freeze froze frozen
	|get got|give gave given|go went gone goes|grow grew grown|hang hung|hear heard|hide hid hidden|hold held|keep kept|know knew known
	|lead led|lose lost|make made|man men|mean meant|meet met|mouse mice|nucleus nuclei|pay paid|radius radii|ride rode ridden|run ran
	|say said|see saw seen|seek sought|sell sold|send sent|shake shook|shoot shot|sing sang sung|sink sank sunk|sit sat|sleep slept
	|speak spoke spoken|spend spent|stand stood|steal stole stolen|strike struck|swim swam|take took taken|teach taught|tell told
	|think thought|throw threw thrown|tooth teeth|understand understood|wake woke|wear wore worn|weep wept|win won|woman women
	|write wrote written|bacterium bacteria|fungus fungi|matrix matrices|vertex vertices|axis axes|mitochondrion mitochondria`

// special maps a stop word to nothing, and an irregular form to its plain one.
var special = sync.OnceValue(func() map[string]string {
	words := map[string]string{}
	for word := range strings.FieldsSeq(stopWords) {
		words[word] = ""
	}
	for group := range strings.SplitSeq(irregulars, "|") {
		forms := strings.Fields(group)
		for _, form := range forms[1:] {
			words[form] = forms[0]
		}
	}
	return words
})

// Token is a term, and the bytes of the text that it stands for.
type Token struct {
	Term       string
	Start, End int
}

const longestTerm = 64

// Tokens yields the words that carry a text's meaning, stemmed as English. A script with no spaces gives
// each character and each pair. Stored postings depend on this, so a change needs them written again.
func Tokens(text string) iter.Seq[Token] { return tokensFor(text, nil) }

// tokensFor saves the stemming of words that cannot be among some terms, since a stem keeps its word's first letter.
func tokensFor(text string, wanted map[string]bool) iter.Seq[Token] {
	var initials []byte
	for term := range wanted {
		initials = append(initials, term[0])
	}
	return func(yield func(Token) bool) {
		stemmer := snowballstem.NewEnv("")
		start, previous := -1, -1
		for i, r := range text + " " {
			unspaced := r > 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
			if inWord := !unspaced && (unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)); inWord && start < 0 {
				start = i
			} else if !inWord && start >= 0 {
				if term := stem(stemmer, text[start:i], initials); term != "" && !yield(Token{term, start, i}) {
					return
				}
				start = -1
			}
			if !unspaced {
				previous = -1
				continue
			}
			end := i + utf8.RuneLen(r)
			if previous >= 0 && !yield(Token{text[previous:end], previous, end}) || !yield(Token{text[i:end], i, end}) {
				return
			}
			previous = i
		}
	}
}

func stem(stemmer *snowballstem.Env, word string, initials []byte) string {
	word = Fold(word)
	if plain, ok := special()[word]; ok {
		word = plain
	}
	if word == "" || len(word) > longestTerm {
		return ""
	}
	if initials != nil && !slices.Contains(initials, word[0]) {
		return word
	}
	stemmer.SetCurrent(word)
	english.Stem(stemmer)
	return stemmer.Current()
}

// Fold puts a text in lower case, and takes off its accents and ligatures.
func Fold(text string) string {
	text = strings.ToLower(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036F' { // the marks of other scripts are vowels
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFKD.String(text), "ß", "ss")))
}

// Terms lists a text's terms in order.
func Terms(text string) []string {
	var terms []string
	for token := range Tokens(text) {
		terms = append(terms, token.Term)
	}
	return terms
}

// Set holds a text's terms.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	for token := range Tokens(text) {
		set[token.Term] = true
	}
	return set
}

// Places finds where a text has any of the terms.
func Places(text string, terms map[string]bool) (places [][]int) {
	for token := range tokensFor(text, terms) {
		if last := len(places) - 1; terms[token.Term] && last >= 0 && token.Start <= places[last][1] {
			places[last][1] = max(places[last][1], token.End)
		} else if terms[token.Term] {
			places = append(places, []int{token.Start, token.End})
		}
	}
	return places
}

// Coverage is the share of the terms that a text has.
func Coverage(text string, terms map[string]bool) float64 {
	count := 0
	for term := range Set(text) {
		if terms[term] {
			count++
		}
	}
	return float64(count) / float64(max(1, len(terms)))
}
