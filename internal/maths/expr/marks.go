package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// symbol takes a mark that starts with r.
func (l *lexer) symbol(r rune, next int) {
	if next < l.end && strings.IndexByte("=<>*/-.", l.text[next]) >= 0 {
		for i := range longMarks {
			if m := &longMarks[i]; rune(m.typed[0]) == r && strings.HasPrefix(l.text[next:l.end], m.typed[1:]) {
				l.longMark(m.spelling, next, next+len(m.typed)-1)
				return
			}
		}
	}
	s := mark(r)
	switch {
	case s.kind == tokOpen && r != '{', s.kind == tokClose && r != '}':
		next = l.pastSurplus(r, next)
	case r == '_':
		s, next = l.underscore(next)
	case r == '{' || r == '}':
		l.brace(s, next)
		return
	}
	l.bracket(s, next)
}

// pastSurplus passes over a row of brackets, all but enough to be refused as too deep.
func (l *lexer) pastSurplus(bracket rune, pos int) int {
	end := pos
	for end < l.end && rune(l.text[end]) == bracket && bracket < utf8.RuneSelf {
		end++
	}
	return max(pos, end-l.limits.Depth-1)
}

func mark(r rune) spelling {
	if r < utf8.RuneSelf && asciiMarks[r].kind != tokEnd {
		return asciiMarks[r]
	}
	if r < utf8.RuneSelf {
		return spelling{tokBreak, string(r)}
	}
	text := string(r)
	if s, ok := unicodeMarks()[text]; ok {
		return s
	}
	if unicode.In(r, unicode.Sm, unicode.No) {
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
