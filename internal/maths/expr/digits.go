package expr

import (
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// number takes 12, 12.5, .5, 12,500, 12 500, 2,5 (a decimal comma) or 0.333...
func (l *lexer) number() {
	whole, end := l.digits(l.pos)
	ungrouped := end
	if whole != "" && len(whole) <= 3 && whole[0] != '0' && !l.inScript() {
		whole, end = l.thousands(whole, end)
	}
	var decimals string
	if mark, next := l.separator(end); mark == '.' || mark == '٫' || mark == ',' && end == ungrouped && l.commaIsDecimal(next) {
		if digits, after := l.digits(next); digits != "" {
			decimals, end = digits, after
		}
	}
	node := numeral(whole, decimals)
	if dots := l.ellipsis(end); dots > end {
		if exact, ok := recurring(node, decimals); ok {
			node, end = exact, dots
		}
	}
	l.emit(spelling{tokNumber, node.Name}, node, end)
}

func numeral(whole, decimals string) *Node {
	name := strings.TrimLeft(whole, "0")
	if name == "" {
		name = "0"
	}
	if decimals != "" {
		name += "." + decimals
	}
	val, _ := new(big.Rat).SetString(name) // only digits and a point get here
	return &Node{Kind: Num, Val: val, Name: name}
}

// digits takes a run of digits in any script.
func (l *lexer) digits(pos int) (string, int) {
	var digits []byte
	for {
		r, next := l.peek(pos)
		if !unicode.IsDigit(r) {
			return string(digits), pos
		}
		digits, pos = append(digits, '0'+digitValue(r)), next
	}
}

// digitValue relies on Unicode keeping each script's digits in a row, from zero.
func digitValue(r rune) byte {
	var value byte
	for ; unicode.IsDigit(r - 1); r-- {
		value++
	}
	return value % 10
}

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

func (l *lexer) thousands(whole string, pos int) (string, int) {
	for {
		mark, next := l.separator(pos)
		if mark != ',' && !unicode.Is(unicode.Zs, mark) {
			return whole, pos
		}
		group, end := l.digits(next)
		// In "1 125/200" the three digits are a numerator.
		if after, _ := l.peek(end); len(group) != 3 || after == '/' && mark != ',' {
			return whole, pos
		}
		whole, pos = whole+group, end
	}
}

// commaIsDecimal reports whether the comma before pos cannot be a list's: it
// is outside brackets, and is the only one in the row.
func (l *lexer) commaIsDecimal(pos int) bool {
	_, end := l.digits(pos)
	mark, next := l.peek(end)
	after, _ := l.peek(next)
	inList := l.out.at(len(l.out)-1).kind == tokComma && !l.spaced
	return l.depth == 0 && !l.inScript() && !inList && (mark != ',' && mark != '.' || !unicode.IsDigit(after))
}

func (l *lexer) ellipsis(pos int) int {
	for _, dots := range []string{"...", "…", `\ldots`, `\dots`} {
		if strings.HasPrefix(l.text[pos:l.end], dots) {
			return pos + len(dots)
		}
	}
	return pos
}

// recurring gives the exact value of a decimal whose last digits are written twice or more.
func recurring(n *Node, decimals string) (*Node, bool) {
	const longestBlock = 6
	for size := 1; size <= longestBlock && 2*size <= len(decimals); size++ {
		block := decimals[len(decimals)-size:]
		if !strings.HasSuffix(decimals, block+block) {
			continue
		}
		nines := strings.Repeat("9", size) + strings.Repeat("0", len(decimals))
		tail := new(big.Rat).Quo(numeral(block, "").Val, numeral(nines, "").Val)
		return &Node{Kind: Num, Val: tail.Add(tail, n.Val), Name: n.Name + "..."}, true
	}
	return nil, false
}

var superscripts = map[rune]byte{
	'⁰': '0', '¹': '1', '²': '2', '³': '3', '⁴': '4', '⁵': '5', '⁶': '6', '⁷': '7', '⁸': '8', '⁹': '9', '⁻': '-',
}

func (l *lexer) superscript() bool {
	var typed []byte
	end := l.pos
	for {
		r, next := l.peek(end)
		if superscripts[r] == 0 || r == '⁻' && len(typed) > 0 {
			break
		}
		typed, end = append(typed, superscripts[r]), next
	}
	digits, negative := strings.CutPrefix(string(typed), "-")
	if digits == "" {
		return false
	}
	exponent := numeral(digits, "")
	if negative {
		exponent = New(Neg, exponent)
	}
	l.emit(spelling{tokPostfix, "^"}, exponent, end)
	return true
}

// vulgarFraction takes ¼ and its kin.
func (l *lexer) vulgarFraction(r rune, next int) bool {
	if !unicode.Is(unicode.No, r) {
		return false
	}
	top, bottom, _ := strings.Cut(norm.NFKD.String(string(r)), "⁄")
	if bottom == "" {
		return false
	}
	l.emit(spelling{tokNumber, string(r)}, New(Frac, numeral(top, ""), numeral(bottom, "")), next)
	return true
}

var subscripts = map[rune]byte{
	'₀': '0', '₁': '1', '₂': '2', '₃': '3', '₄': '4', '₅': '5', '₆': '6', '₇': '7', '₈': '8', '₉': '9', 'ₙ': 'n',
}

func (l *lexer) subscript() bool {
	var typed []byte
	end := l.pos
	for r, next := l.peek(end); subscripts[r] != 0 && r != 'ₙ'; r, next = l.peek(end) {
		typed, end = append(typed, subscripts[r]), next
	}
	if typed == nil {
		return false
	}
	l.emit(spelling{tokScript, "_"}, nil, l.pos)
	l.emit(spelling{tokNumber, string(typed)}, numeral(string(typed), ""), end)
	return true
}

// inScript reports whether the number being read is an exponent or a subscript.
func (l *lexer) inScript() bool {
	last := l.out.at(len(l.out) - 1)
	return last.kind == tokScript || last.is(tokOperator, "^")
}
