package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lexer cuts text into tokens. It never fails: what is not maths is prose.
type lexer struct {
	text     string
	pos, end int
	out      tokens
	spaced   bool
	edge     bool
	latex    bool
	depth    int // open round and square brackets, and the braces of sets
	braces   []brace
	matrices int    // open matrices
	system   bool   // the rows being read are those of a system
	currency string // a sign that waits for its number
	words    bool   // a word of two or more letters was seen
	nodes    *arena
	options
}

// lex cuts all of the text into tokens.
func (l *lexer) lex() {
	text, from := l.text, 0
	for r := range regions(text) {
		l.run(from, r.start, l.onlyMaths)
		first := len(l.out)
		l.edge = true
		l.run(r.bodyStart, r.bodyEnd, true)
		if last := len(l.out) - 1; last >= first {
			l.out[first].start, l.out[last].end = r.start, r.end
		}
		l.edge, from = true, r.end
	}
	l.run(from, len(text), l.onlyMaths)
}

func (l *lexer) run(from, to int, latex bool) {
	l.pos, l.end, l.latex = from, to, latex
	for l.pos < l.end {
		l.token()
	}
}

// peek returns the next character, with wide and styled forms made plain and
// invisible ones skipped, and the position after it.
func (l *lexer) peek(pos int) (rune, int) {
	if pos < l.end && l.text[pos] < utf8.RuneSelf {
		return rune(l.text[pos]), pos + 1
	}
	return l.decode(pos)
}

func (l *lexer) decode(pos int) (rune, int) {
	for pos < l.end {
		r, size := utf8.DecodeRuneInString(l.text[pos:l.end])
		pos += size
		switch {
		case r < utf8.RuneSelf:
			return r, pos
		case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me):
		case r >= 0xFF01 && r <= 0xFF5E, r >= 0x1D400 && r <= 0x1D7FF, r == 'ℎ', r == 'ℯ', r == 'ⅈ', r == 'ϕ', r == 'ϑ', r == 'µ':
			plain, _ := utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
			return plain, pos
		default:
			return r, pos
		}
	}
	return 0, l.end
}

func (l *lexer) emit(s spelling, node *Node, end int) {
	if s.kind == tokSymbol && node == nil {
		node = l.nodes.symbol(s.text)
	}
	l.out = append(l.out, token{})
	t := &l.out[len(l.out)-1]
	t.kind, t.text, t.node, t.start, t.end = s.kind, s.text, node, l.pos, end
	t.spaced, t.edge, t.latex = l.spaced, l.edge, l.latex
	l.pos, l.spaced, l.edge = end, false, false
}

func (l *lexer) token() {
	r, next := l.peek(l.pos)
	switch {
	case r == ' ':
		l.pos, l.spaced = next, true
	case isWordLetter(r):
		l.letters()
	case unicode.IsDigit(r), r == '.' && l.digitAfter('.', l.pos) && l.mayStartDecimal():
		l.number()
	case r == '\\':
		l.command(next)
	case r == '\n' && !l.latex:
		l.emit(spelling{tokBreak, "\n"}, nil, next)
		l.spaced, l.depth = true, 0
	case r == '&' && l.matrices > 0:
		l.emit(spelling{tokComma, ","}, nil, next)
	case r == 0 || unicode.IsSpace(r) || (r == '&' || r == '~') && l.latex:
		l.pos, l.spaced = next, true
	case r == '$', r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r):
		l.money(string(r), next)
	case r < utf8.RuneSelf, !l.small(r) && !l.vulgarFraction(r, next):
		l.symbol(r, next)
	}
}

// money gives a currency sign to the number that it touches.
func (l *lexer) money(sign string, next int) {
	after, _ := l.peek(next)
	if last := l.out.at(len(l.out) - 1); last.kind == tokNumber && !unicode.IsDigit(after) {
		last.unit = sign
	} else {
		l.currency = sign
	}
	l.pos = next
}

// mayStartDecimal tells ".5" from the full stop in "Solve.5x = 10" or "so...5".
func (l *lexer) mayStartDecimal() bool {
	last := l.out.at(len(l.out) - 1)
	return l.spaced || l.edge || last.kind != tokWord && last.text != "." && last.text != "…"
}

func isWordLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(r)
	}
	return unicode.IsLetter(r) && !strings.ContainsRune("πΣℝØºⁿˣₙₖ", r)
}

// letters takes a word, apostrophes and all. Whether it is really a product of
// variables is decided later, from what stands around it.
func (l *lexer) letters() {
	end := l.pos
	for end < l.end && isASCIILetter(rune(l.text[end])) {
		end++
	}
	word := l.text[l.pos:end]
	if end < l.end && (l.text[end] >= utf8.RuneSelf || l.text[end] == '\'') {
		word, end = l.unusualWord()
	}
	l.emit(spelling{tokWord, word}, nil, end)
	if len(word) > 1 {
		l.out[len(l.out)-1].word, l.words = lookUp(word), true
	}
}

func (l *lexer) unusualWord() (string, int) {
	var word strings.Builder
	for end := l.pos; ; {
		r, next := l.peek(end)
		after, _ := l.peek(next)
		if (r == '\'' || r == '’') && unicode.IsLetter(after) && !l.latex {
			r = '\''
		} else if !isWordLetter(r) {
			return word.String(), end
		}
		word.WriteRune(r)
		end = next
	}
}

func isASCIILetter(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}
