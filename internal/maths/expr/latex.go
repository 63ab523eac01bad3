package expr

import "strings"

// brace is what an open "{" is for.
type brace uint8

const (
	braceGroup  brace = iota // an argument, as in \frac{1}{2}
	braceSet                 // a set, or a group that stands where a set could
	braceUnseen              // the argument of \boxed and its kin, which leaves no token
)

func (l *lexer) brace(s spelling, end int) {
	last := l.out.at(len(l.out) - 1)
	kind := braceGroup
	if s.kind == tokOpen {
		argument := last.kind == tokFunction || last.kind == tokScript || last.text == "^" || last.text == "}" || last.text == "]"
		if !argument || s.text != "{" {
			kind = braceSet
		}
		l.braces = append(l.braces, kind)
	} else if top := len(l.braces) - 1; top >= 0 {
		kind, l.braces = l.braces[top], l.braces[:top]
	}
	switch kind {
	case braceUnseen:
		l.pos = end
	case braceSet:
		l.bracket(s, end)
	case braceGroup:
		l.emit(s, nil, end)
	}
}

// command takes what follows a backslash.
func (l *lexer) command(from int) {
	end := from
	for end < l.end && isASCIILetter(rune(l.text[end])) {
		end++
	}
	if end == from {
		_, end = l.peek(from)
	}
	name := l.text[from:end]
	switch s, ok := commands()[name]; {
	case !ok:
		l.layout(name, end)
	case s.kind == tokLook:
		if (name == "left" || name == "right") && strings.HasPrefix(l.text[end:l.end], ".") {
			end++
		}
		l.pos, l.spaced = end, l.spaced || len(name) == 1
	case s.kind == tokStyle:
		if l.pos = end; strings.HasPrefix(l.text[end:l.end], "{") {
			l.pos, l.braces = end+1, append(l.braces, braceUnseen)
		}
		l.spaced = l.spaced || name == "operatorname"
	case s.kind == tokText:
		l.textArgument(end)
	case s.text == `\{` || s.text == "}":
		l.brace(s, end)
	case s.text == "∘" && l.degreeSign(end):
	default:
		l.bracket(s, end)
		l.words = l.words || s.kind == tokWord
	}
}

// layout takes the commands that arrange maths on the page.
func (l *lexer) layout(name string, end int) {
	argument, after := l.argument(end)
	switch {
	case name == "$":
		l.money(name, end)
	case strings.TrimSpace(name) == "":
		l.pos, l.spaced = end, true
	case name == `\` && l.matrices > 0:
		l.emit(spelling{tokComma, ";"}, nil, end)
	case name == `\` && l.system:
		l.emit(spelling{tokBreak, ","}, nil, end)
	case name == `\`:
		l.emit(spelling{tokBreak, "\n"}, nil, end)
	case name == "quad", name == "qquad":
		l.emit(spelling{tokBreak, " "}, nil, end)
	case name == "mathbb" && argument == "R":
		l.emit(spelling{tokSymbol, "ℝ"}, nil, after)
	case name == "mathbb" && len(argument) == 1:
		l.emit(spelling{tokUnfamiliar, argument}, nil, after)
	case name == "hspace", name == "phantom", name == "color":
		l.pos, l.spaced = after, true
	case name == "begin":
		l.begin(argument, after)
	case name == "end":
		l.finish(after)
	default:
		l.emit(spelling{tokUnfamiliar, `\` + name}, nil, end)
	}
}

// argument returns the short {…} at pos, and where it ends.
func (l *lexer) argument(pos int) (string, int) {
	const longest = 400
	rest := l.text[pos:min(l.end, pos+longest)]
	if !strings.HasPrefix(rest, "{") {
		return "", pos
	}
	length := strings.IndexByte(rest, '}')
	if length < 0 {
		return "", pos
	}
	return rest[1:length], pos + length + 1
}

// textArgument reads the {…} at pos as prose.
func (l *lexer) textArgument(pos int) {
	text, after := l.argument(pos)
	switch text {
	case "":
		l.pos = after
		return
	case "d", "e", "i": // upright letters
		l.emit(spelling{tokSymbol, text}, nil, after)
		return
	}
	end, latex := l.end, l.latex
	l.spaced = true
	l.run(pos+1, after-1, false)
	l.pos, l.end, l.latex, l.spaced = after, end, latex, true
}

// degreeSign turns the ^\circ or ^{\circ} that ends at end into one token.
func (l *lexer) degreeSign(end int) bool {
	caret := len(l.out) - 1
	if l.out.at(caret).is(tokOpen, "{") && strings.HasPrefix(l.text[end:l.end], "}") && l.out.at(caret-1).text == "^" {
		caret, end, l.braces = caret-1, end+1, l.braces[:max(0, len(l.braces)-1)]
	}
	if !l.out.at(caret).is(tokOperator, "^") {
		return false
	}
	l.pos, l.out = l.out[caret].start, l.out[:caret]
	l.emit(spelling{tokPostfix, "°"}, nil, end)
	return true
}

// begin opens a matrix, or a system whose rows are separate relations.
func (l *lexer) begin(environment string, end int) {
	if environment == "array" {
		_, end = l.argument(end)
	}
	last := l.out.at(len(l.out) - 1)
	braced := last.is(tokOpen, `\{`) && (environment == "matrix" || !strings.HasSuffix(environment, "matrix"))
	if l.system = braced || environment == "cases"; braced {
		l.out, l.braces, l.depth = l.out[:len(l.out)-1], l.braces[:max(0, len(l.braces)-1)], max(0, l.depth-1)
		last = l.out.at(len(l.out) - 1)
	}
	switch {
	case strings.HasSuffix(environment, "matrix") && !braced, environment == "array" && (last.kind == tokOpen || last.kind == tokBar):
		if environment == "vmatrix" {
			l.emit(spelling{tokFunction, "det"}, nil, l.pos+1)
		}
		l.matrices++
		l.bracket(spelling{tokOpen, matrixBracket}, end)
	case last.kind == tokSign:
		// A function in pieces: its rows must not be taken for relations.
		_, rest, _ := strings.Cut(l.text[end:l.end], `\end{`+environment+"}")
		l.emit(spelling{tokUnfamiliar, "{"}, nil, l.end-len(rest))
	default:
		l.pos, l.spaced = end, true
	}
}

// matrixBracket is the text of the tokens at both ends of a LaTeX matrix.
const matrixBracket = "matrix"

func (l *lexer) finish(end int) {
	if last := l.out.at(len(l.out) - 1); last.is(tokComma, ";") || last.is(tokBreak, "\n") || last.is(tokBreak, ",") {
		l.out = l.out[:len(l.out)-1]
	}
	if l.matrices == 0 {
		l.pos, l.spaced, l.system = end, true, false
		return
	}
	l.matrices--
	l.bracket(spelling{tokClose, matrixBracket}, end)
}
