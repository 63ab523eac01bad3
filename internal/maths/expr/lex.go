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
	depth    int // open round and square brackets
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
		node = &Node{Kind: Const, Name: s.text}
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
	case r == 0 || unicode.IsSpace(r) || r == '&' && l.latex:
		l.pos, l.spaced = next, true
	case unicode.IsDigit(r), r == '.' && unicode.IsDigit(after) && l.mayStartDecimal():
		l.number()
	case unicode.Is(unicode.Sc, r):
		l.pos = next
	case r == '\\':
		l.command(next)
	case unicode.IsLetter(r) && r != 'π' && superscripts[r] == 0:
		l.letters()
	case !l.superscript() && !l.vulgarFraction(r, next):
		l.symbol(r, next)
	}
}

// mayStartDecimal tells ".5" from the full stop in "Solve.5x = 10" or "so...5".
func (l *lexer) mayStartDecimal() bool {
	last := l.out.at(len(l.out) - 1)
	return l.spaced || l.edge || last.kind != tokWord && last.text != "."
}

func (l *lexer) symbol(r rune, next int) {
	second, afterPair := l.peek(next)
	if s, ok := pairs[string([]rune{r, second})]; ok {
		l.emit(s, nil, afterPair)
		return
	}
	for r == '_' && second == '_' { // one gap, however long
		next = afterPair
		second, afterPair = l.peek(next)
	}
	s, ok := symbols[r]
	switch {
	case ok:
	case unicode.In(r, unicode.Sm, unicode.No), l.latex && (r == '!' || r == '\''):
		s = spelling{tokUnfamiliar, string(r)}
	default:
		s = spelling{tokBreak, string(r)}
	}
	switch s.text {
	case "(", "[":
		l.depth++
	case ")", "]":
		l.depth = max(0, l.depth-1)
	}
	l.emit(s, nil, next)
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
		} else if !unicode.IsLetter(r) || r == 'π' || superscripts[r] != 0 {
			break
		}
		word.WriteRune(r)
		end = next
	}
	l.emit(spelling{tokWord, word.String()}, nil, end)
}

func (l *lexer) command(from int) {
	end := from
	for end < l.end && isASCIILetter(rune(l.text[end])) {
		end++
	}
	if end == from {
		_, end = l.peek(from)
	}
	name := l.text[from:end]
	s, ok := commands[name]
	if !ok {
		s, ok = names[name]
	}
	switch {
	case ok:
		l.emit(s, nil, end)
	case decorations[name] || strings.TrimSpace(name) == "":
		l.pos = end
	case textCommands[name] && l.textArgument(end):
	default:
		l.emit(spelling{tokUnfamiliar, `\` + name}, nil, end)
	}
}

// textArgument reads the {…} at pos as prose.
func (l *lexer) textArgument(pos int) bool {
	length := strings.IndexByte(l.text[pos:l.end], '}')
	if length < 0 || l.text[pos] != '{' {
		return false
	}
	end, latex := l.end, l.latex
	l.spaced = true
	l.run(pos+1, pos+length, false)
	l.pos, l.end, l.latex, l.spaced = pos+length+1, end, latex, true
	return true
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
