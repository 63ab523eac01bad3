package expr

import (
	"strings"
	"unicode"
)

// separator is peek, but also knows LaTeX's {,} and thin space.
func (l *lexer) separator(pos int) (rune, int) {
	switch rest := l.text[pos:l.end]; {
	case strings.HasPrefix(rest, "{,}"):
		return ',', pos + len("{,}")
	case strings.HasPrefix(rest, `\,`):
		return ' ', pos + len(`\,`)
	default:
		return l.peek(pos)
	}
}

// grouping is the digits before the point, as far as their separators were followed.
type grouping struct {
	digits string
	mark   rune // between the groups
	groups int  // after the first
	end    int
}

// mostGroups is more groups of three digits than anybody writes in one number.
const mostGroups = 20

// thousands follows the groups of 1,234,567 or 1 234 567 or 1.234.567.
func (l *lexer) thousands(first string, pos int) grouping {
	alone := grouping{digits: first, end: pos}
	if first == "" || len(first) > 3 || first[0] == '0' || l.inScript() {
		return alone
	}
	g := alone
	for {
		mark, next := l.separator(g.end)
		if mark > unicode.MaxASCII && unicode.Is(unicode.Zs, mark) {
			mark = ' '
		}
		if mark != ',' && mark != ' ' && mark != '.' || g.groups > 0 && mark != g.mark || g.groups > mostGroups {
			break
		}
		group, end := l.digits(next)
		// In "1 125/200" the three digits are a numerator.
		if after, _ := l.peek(end); len(group) != 3 || after == '/' && mark == ' ' {
			break
		}
		g = grouping{g.digits + group, mark, g.groups + 1, end}
	}
	if g.groups == 0 || g.groups > mostGroups || g.mark == '.' && g.groups == 1 && (l.depth > 0 || l.inList() || !l.endsInDecimalComma(g.end)) ||
		g.mark == ',' && (l.inList() || l.digitAfter(',', g.end) || l.isPair(g, pos)) {
		return alone
	}
	return g
}

// endsInDecimalComma tells 1.234,5 from the list 1.234,5.678.
func (l *lexer) endsInDecimalComma(pos int) bool {
	if !l.digitAfter(',', pos) {
		return false
	}
	_, next := l.separator(pos)
	_, end := l.digits(next)
	return !l.digitAfter('.', end) && !l.digitAfter(',', end)
}

// digitAfter reports whether the mark is at pos, with a digit after it.
func (l *lexer) digitAfter(mark rune, pos int) bool {
	r, next := l.separator(pos)
	after, _ := l.peek(next)
	return r == mark && unicode.IsDigit(after)
}

// beforeNumber looks back past the minus sign of the number being read, if it has one.
func (l *lexer) beforeNumber() (i int, negative bool) {
	i = len(l.out) - 1
	if before := l.out.at(i - 1); l.out.at(i).is(tokOperator, "-") && !before.endsOperand() && (before.kind != tokWord || len(before.text) > 1) {
		return i - 1, true
	}
	return i, false
}

// inList reports whether the number being read follows a comma with no space, as in 5,25,125.
func (l *lexer) inList() bool {
	i, _ := l.beforeNumber()
	return l.out.at(i).kind == tokComma && !l.spaced && !l.out.at(min(i+1, len(l.out)-1)).spaced
}

// isPair tells the point (2,100) from the thousands of 4(2,100) and (2,000).
func (l *lexer) isPair(g grouping, comma int) bool {
	if l.depth == 0 || g.groups > 1 || l.text[comma] != ',' || g.digits[len(g.digits)-3] == '0' {
		return false
	}
	i, _ := l.beforeNumber()
	open, before := l.out.at(i), l.out.at(i-1)
	rest := strings.TrimPrefix(strings.TrimPrefix(l.text[g.end:l.end], `\right`), `\`)
	return open.kind == tokOpen && rest != "" && strings.ContainsAny(rest[:1], ")]}") && before.kind != tokNumber &&
		(before.kind != tokOperator || before.text == Union) && before.text != "sqrt"
}

// decimalComma reports whether the comma at pos is a decimal point, and whether
// it could also be a list's.
func (l *lexer) decimalComma(g grouping) (decimal, doubtful bool) {
	_, next := l.separator(g.end)
	decimals, end := l.digits(next)
	switch {
	case decimals == "" || g.mark == ',':
		return false, false
	case g.groups > 0, l.text[g.end] == '{':
		return true, false
	case l.depth > 0 || l.inScript() || l.inList() || l.digitAfter(',', end) || l.digitAfter('.', end) || l.digitAfter('/', end):
		return false, false
	case decimals[0] == '0' && len(decimals) > 1:
		return true, false
	}
	i, negative := l.beforeNumber()
	rest := strings.TrimLeft(l.text[end:min(l.end, end+reach)], " ")
	ends := rest == "" || !strings.ContainsAny(rest[:1], `+-*/^=<>(\%`) && rest[0] < 0x80 && !isASCIILetter(rune(l.text[end]))
	switch before := l.out.at(i); {
	case before.is(tokOperator, "/"), negative && ends && g.digits != "0":
		return false, false
	case before.kind == tokSign && !ends && isASCIILetter(rune(l.text[end])) && strings.Contains(rest, "="):
		return false, false // x+y=5,2x-y=1
	default:
		return true, ends && !negative && (before.isProse() || before.kind == tokSign)
	}
}

// inScript reports whether the number being read is an exponent or a subscript.
func (l *lexer) inScript() bool {
	last := l.out.at(len(l.out) - 1)
	return last.kind == tokScript || last.is(tokOperator, "^") || last.is(tokOperator, "-") && l.out.at(len(l.out)-2).is(tokOperator, "^")
}
