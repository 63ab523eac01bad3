package signs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// word is a word in lower case, without accents or apostrophes; or a number; or the end of a sentence.
type word struct {
	text       string
	afterPause bool // it is the first, or punctuation or a line break comes before it
}

const (
	number   = "0"
	fullStop = "."
)

// beforeFolding keeps SA'd apart from sad, and drops an accent typed for an apostrophe, which would become a space.
var beforeFolding = strings.NewReplacer("'d", " d", "’d", " d", "'D", " d", "’D", " d", "´", "")

// fold takes away case, accents, apostrophes, invisible characters and fancy alphabets.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\'' || r == '`':
			return -1
		case r < utf8.RuneSelf:
		case strings.ContainsRune("’‘ʼ′", r) || unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(beforeFolding.Replace(text))))
}

// standsAlone reports a character of a script that joins words or their endings. Each counts as a word.
func standsAlone(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func isLetter(r rune) bool {
	return (unicode.IsLetter(r) || r > unicode.MaxLatin1 && unicode.IsMark(r)) && !standsAlone(r)
}

// inDisguise reports a character that may be part of a word such as k1ll or $uicide.
func inDisguise(r rune) bool {
	return isLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("@$!*", r)
}

// leading returns the start of text whose characters all pass the test.
func leading(text string, test func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, test))]
}

// split cuts folded text into words. unmask, unless nil, says what word a run of letters, digits and symbols hides.
func split(text string, unmask func(run string) (plain string, ok bool)) []word {
	var words []word
	pause, tried := true, 0
	add := func(text string, length int) int {
		words, pause = append(words, word{text, pause}), false
		return length
	}
	for at := 0; at < len(text); {
		rest := text[at:]
		r, size := utf8.DecodeRuneInString(rest)
		if unmask != nil && at >= tried && inDisguise(r) {
			run := leading(rest, inDisguise)
			tried, run = at+len(run), strings.TrimRight(run, "!*")
			if plain, ok := unmask(run); ok {
				at += add(plain, len(run))
				continue
			}
		}
		switch {
		case standsAlone(r):
			size = add(rest[:size], size)
		case isLetter(r):
			letters := leading(rest, isLetter)
			size = add(letters, len(letters))
		case unicode.IsDigit(r):
			size = add(number, len(leading(rest, unicode.IsDigit)))
		case strings.HasPrefix(rest, ".."):
			pause, size = true, len(leading(rest, func(r rune) bool { return r == '.' }))
		case endsSentence(r, rest[size:]):
			words, pause = append(words, word{fullStop, true}), true
		case r == '\n' || !unicode.IsSpace(r) && !strings.ContainsRune("-_*/", r):
			pause = true
		}
		at += size
	}
	return words
}

// endsSentence leaves out the stops in 2.5 and k.m.s.
func endsSentence(r rune, after string) bool {
	return r == '?' || r == '。' || (r == '.' || r == '!') && (after == "" || after[0] <= ' ')
}
