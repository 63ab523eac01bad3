package guard

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// token is a word of a text, with the characters that part it from the last.
type token struct {
	gap, text string
	word      string // folded
}

// follows reports whether the token runs on from the last, as the words of a number do.
func (t token) follows() bool { return t.gap == " " || t.gap == "-" }

func tokensOf(text string) (tokens []token, rest string) {
	tokens = make([]token, 0, strings.Count(text, " ")+1)
	for {
		start := strings.IndexFunc(text, unicode.IsLetter)
		if start < 0 {
			return tokens, text
		}
		end := len(text)
		if i := strings.IndexFunc(text[start:], func(r rune) bool {
			return !unicode.IsLetter(r) && r != '\'' && (r <= unicode.MaxLatin1 || !unicode.IsMark(r))
		}); i >= 0 {
			end = start + i
		}
		word := strings.TrimRight(text[start:end], "'")
		tokens, text = append(tokens, token{text[:start], word, folded(word)}), text[start+len(word):]
	}
}

// inEnglish puts into English the numbers of other languages and, where the text
// is in one of them, the few words that tell a number's role.
func inEnglish(text string) string {
	tokens, rest := tokensOf(text)
	overall := languages().spoken(tokens)
	spoken, sentenceEnd := overall, 0
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(tokens); {
		if i >= sentenceEnd {
			sentenceEnd = i + sentenceLength(tokens[i:])
			spoken = languages().spokenIn(tokens[i:sentenceEnd], overall)
		}
		out.WriteString(tokens[i].gap)
		english, used := numberAt(tokens[i:], spoken, out.String(), rest)
		if used == 0 && spoken != nil {
			english, used = spoken.phraseAt(tokens[i:], rest)
		}
		if used == 0 || strings.HasSuffix(tokens[i].gap, `\`) {
			english, used = tokens[i].text, 1
		}
		out.WriteString(english)
		i += used
	}
	return out.String() + rest
}

// sentenceLength counts the tokens of the first sentence.
func sentenceLength(tokens []token) int {
	if i := slices.IndexFunc(tokens[1:], func(t token) bool { return strings.ContainsAny(t.gap, ".?!:\n") }); i >= 0 {
		return i + 1
	}
	return len(tokens)
}

// phraseAt gives the English for the longest phrase that opens the tokens, and its length.
func (l *language) phraseAt(tokens []token, rest string) (english string, used int) {
	const longest = 3
	phrase := ""
	for i, t := range tokens[:min(longest, len(tokens))] {
		if i > 0 && !t.follows() {
			break
		}
		phrase = strings.TrimPrefix(phrase+" "+t.word, " ")
		if meaning := l.english[phrase]; meaning != "" && meaning != "." {
			english, used = meaning, i+1
		}
	}
	if len(tokens) > 1 {
		rest = tokens[1].gap
	}
	switch word := tokens[0].word; {
	case used > 0:
		return english, used
	case word == l.link && (len(word) > 1 || standsApart(tokens[0].gap, rest)):
		return "and", 1 // a "y" beside a sign is a letter
	case l.numbers[word].value == 1:
		return "one", 1
	default:
		return "", 0
	}
}

// standsApart reports whether a word has only spaces and numbers on either side.
func standsApart(before, after string) bool {
	left, spaced := strings.CutSuffix(before, " ")
	right, spacedToo := strings.CutPrefix(after, " ")
	return spaced && spacedToo && isDigits(left[max(0, len(left)-1):]) && isDigits(right[:min(1, len(right))])
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// smallNumbers stay in words, so that "los dos lados" is as ordinary as "the two sides".
var smallNumbers = strings.Fields("zero one two three four five six seven eight nine")

// numberAt reads the longest number that opens the tokens, in whichever language.
func numberAt(tokens []token, spoken *language, before, rest string) (english string, used int) {
	for _, l := range languages().byOpening[opening(tokens[0].word)] {
		value, n := l.numberAt(tokens)
		if n <= used || !l.isMeant(tokens, n, l == spoken, before, rest) {
			continue
		}
		if english, used = strconv.Itoa(value), n; value < len(smallNumbers) {
			english = smallNumbers[value]
		}
		if n+1 < len(tokens) && l.english[tokens[n].word] == "." && tokens[n].follows() && tokens[n+1].follows() {
			if decimals, more := l.decimalsAt(tokens[n+1:]); more > 0 {
				english, used = strconv.Itoa(value)+"."+decimals, n+1+more
			}
		}
	}
	return english, used
}

func (l *language) decimalsAt(tokens []token) (digits string, used int) {
	const most = 8
	for used < min(most, len(tokens)) && tokens[used].follows() {
		value, n := l.numberAt(tokens[used:])
		if n == 0 {
			break
		}
		digits, used = digits+strconv.Itoa(value), used+n
	}
	return digits, used
}

var stating = set(`is equals it's gives get answer result`)

// isMeant reports whether the first n tokens are meant as a number. A word with
// another meaning must be in a text of its language, or be stated as a value.
func (l *language) isMeant(tokens []token, n int, spoken bool, before, rest string) bool {
	everyday := l.numbers[tokens[0].word].mark == '!'
	sure := slices.ContainsFunc(tokens[:n], func(t token) bool { return l.numbers[t.word].mark == 0 && t.word != l.link })
	if sure || spoken && (n > 1 || !everyday) {
		return true
	}
	if word := tokens[0].word; n > 1 || !spoken && (len(word) < 3 || l.numbers[word].multiplies) { // "six cents", "get on"
		return false
	}
	if n < len(tokens) {
		rest = tokens[n].gap
	}
	if rest = strings.TrimLeft(rest, ` $}"'`); rest == "" && n < len(tokens) || rest != "" && !strings.ContainsAny(rest[:1], ".,;!?\n") {
		return false
	}
	const reach = 12
	lead := strings.TrimRight(before[max(0, len(before)-reach):], ` $"'¡`)
	return len(before) < reach && lead == "" && n == len(tokens) || strings.HasSuffix(lead, "=") || l.states(wordsOf(lead).last(0)) && !strings.HasSuffix(lead, ".")
}

// states reports whether a word, in English or in this language, comes before a value.
func (l *language) states(word string) bool { return stating[word] || stating[l.english[word]] }

// everydayEnglish words are far more often English than another language's number.
var everydayEnglish = set(`once bin due cent cents null zero six million millions seize`)

var beforeNouns = set(`a an the`)

// borrowed finds the answer as a doubtful number word, such as "quince", where
// nothing around it tells its language and the problem does not use it.
func (g *Guard) borrowed(r reading) string {
	const shortest = 3
	for i, t := range r.tokens {
		if i > 0 && beforeNouns[r.tokens[i-1].word] || len(t.word) < shortest || everydayEnglish[t.word] || g.known.nouns[stem(t.word)] {
			continue
		}
		for _, l := range languages().byOpening[opening(t.word)] {
			if n := l.numbers[t.word]; n.mark == '?' && g.key.has(float64(n.value)) && !g.known.hasSize(float64(n.value)) {
				return reasonAnswer
			}
		}
	}
	return ""
}
