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
	matrices int // open matrices
}

// lex cuts all of text into tokens. With onlyMaths, it is read as if it stood
// between LaTeX delimiters.
func lex(text string, onlyMaths bool) tokens {
	l := lexer{text: text, spaced: true, out: make(tokens, 0, min(len(text), 64))}
	from := 0
	for _, r := range regions(text) {
		l.run(from, r.start, onlyMaths)
		first := len(l.out)
		l.edge = true
		l.run(r.bodyStart, r.bodyEnd, true)
		if last := len(l.out) - 1; last >= first {
			l.out[first].start, l.out[last].end = r.start, r.end
		}
		l.edge, from = true, r.end
	}
	l.run(from, len(text), onlyMaths)
	return l.out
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
	for pos < l.end {
		r, size := utf8.DecodeRuneInString(l.text[pos:l.end])
		pos += size
		switch {
		case r < utf8.RuneSelf:
			return r, pos
		case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me):
		case r >= 0xFF01 && r <= 0xFF5E, r >= 0x1D400 && r <= 0x1D7FF:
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
		node = symbolNode(s.text)
	}
	l.out = append(l.out, token{
		kind: s.kind, text: s.text, node: node, start: l.pos, end: end, spaced: l.spaced, edge: l.edge, latex: l.latex,
	})
	l.pos, l.spaced, l.edge = end, false, false
}

func (l *lexer) token() {
	r, next := l.peek(l.pos)
	after, _ := l.peek(next)
	switch {
	case r == '\n' && !l.latex:
		l.emit(spelling{tokBreak, "\n"}, nil, next)
		l.spaced, l.depth = true, 0
	case r == '&' && l.matrices > 0:
		l.emit(spelling{tokComma, ","}, nil, next)
	case r == 0 || unicode.IsSpace(r) || (r == '&' || r == '~') && l.latex:
		l.pos, l.spaced = next, true
	case unicode.IsDigit(r), r == '.' && unicode.IsDigit(after) && l.mayStartDecimal():
		l.number()
	case unicode.Is(unicode.Sc, r):
		l.pos = next
	case r == '\\':
		l.command(next)
	case isWordLetter(r):
		l.letters()
	case !l.superscript() && !l.subscript() && !l.vulgarFraction(r, next):
		l.symbol(r, next)
	}
}

// mayStartDecimal tells ".5" from the full stop in "Solve.5x = 10" or "so...5".
func (l *lexer) mayStartDecimal() bool {
	last := l.out.at(len(l.out) - 1)
	return l.spaced || l.edge || last.kind != tokWord && last.text != "." && last.text != "…"
}

func (l *lexer) symbol(r rune, next int) {
	for _, m := range longMarks {
		if rune(m.typed[0]) == r && strings.HasPrefix(l.text[next:l.end], m.typed[1:]) {
			l.longMark(m.spelling, next, next+len(m.typed)-1)
			return
		}
	}
	s := mark(r)
	switch {
	case r == '_':
		s, next = l.underscore(next)
	case r == '{' || r == '}':
		l.brace(s, next)
		return
	}
	l.bracket(s, next)
}

func mark(r rune) spelling {
	if r < utf8.RuneSelf && asciiMarks[r].kind != tokEnd {
		return asciiMarks[r]
	}
	text := string(r)
	if s, ok := unicodeMarks()[text]; ok {
		return s
	}
	if r != '~' && unicode.In(r, unicode.Sm, unicode.No) {
		return spelling{tokUnfamiliar, text}
	}
	return spelling{tokBreak, text}
}

// longMark emits a mark of several keys, or only its first, which ends at next.
func (l *lexer) longMark(s spelling, next, end int) {
	last := l.out.at(len(l.out) - 1)
	switch {
	case s.text == "+-":
		// "5+-3" adds a negative number, but "x = +-3" and "2 +- √3" give two values.
		rest := strings.TrimPrefix(l.text[end:l.end], `\`)
		if !last.endsOperand() && last.kind != tokWord || strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "sqrt") ||
			strings.HasPrefix(rest, "√") || last.kind == tokWord && len(last.text) > 1 && l.spaced {
			s.text = "±"
		} else {
			s.text, end = "+", next
		}
	case l.text[l.pos] == '!' && !l.spaced && last.kind == tokNumber && l.out.at(len(l.out)-2).isProse():
		s, end = spelling{tokPostfix, "!"}, next // 5!=120
	}
	l.emit(s, nil, end)
}

// underscore tells the mark of a subscript from a gap to fill, however long.
func (l *lexer) underscore(next int) (spelling, int) {
	end := next
	for end < l.end && l.text[end] == '_' {
		end++
	}
	last := l.out.at(len(l.out) - 1)
	after, _ := l.peek(end)
	if end == next && after != 0 && (last.endsOperand() || last.kind == tokWord || last.kind == tokFunction || after == '{') &&
		(l.latex || !l.spaced && after != ' ') {
		return spelling{tokScript, "_"}, end
	}
	return asciiMarks['_'], end
}

// bracket emits a token, keeping count of the brackets that a comma could be inside.
func (l *lexer) bracket(s spelling, end int) {
	switch s.kind {
	case tokOpen:
		l.depth++
	case tokClose:
		l.depth = max(0, l.depth-1)
	default:
	}
	l.emit(s, nil, end)
}

func isWordLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(r)
	}
	return unicode.IsLetter(r) && !strings.ContainsRune("πΣℝØº", r) && superscripts[r] == 0 && subscripts[r] == 0
}

// letters takes a word, apostrophes and all. Whether it is really a product of
// variables is decided later, from what stands around it.
func (l *lexer) letters() {
	var word strings.Builder
	end := l.pos
	for {
		r, next := l.peek(end)
		after, _ := l.peek(next)
		if (r == '\'' || r == '’') && unicode.IsLetter(after) && !l.latex {
			r = '\''
		} else if !isWordLetter(r) {
			break
		}
		word.WriteRune(r)
		end = next
	}
	l.emit(spelling{tokWord, word.String()}, nil, end)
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
