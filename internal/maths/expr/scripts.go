package expr

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋ₙₖ"
)

// small takes a run of raised or lowered characters, as in x², 2ⁿ⁻¹ or a₁.
func (l *lexer) small(first rune) bool {
	alphabet, opening := superscripts, spelling{tokOperator, "^"}
	if strings.ContainsRune(subscripts, first) {
		alphabet, opening = subscripts, spelling{tokScript, "_"}
	}
	end := l.pos
	var typed []rune
	for r, next := l.peek(end); r != 0 && strings.ContainsRune(alphabet, r); r, next = l.peek(end) {
		typed, end = append(typed, r), next
	}
	if end == l.pos {
		return false
	}
	plain := strings.ReplaceAll(norm.NFKC.String(string(typed)), "−", "-")
	digits, negative := strings.CutPrefix(plain, "-")
	if opening.text == "^" && digits != "" && strings.Trim(digits, "0123456789") == "" {
		exponent := l.numeral(digits, "")
		if negative {
			exponent = New(Neg, exponent)
		}
		l.emit(spelling{tokPostfix, "^"}, exponent, end)
		return true
	}
	l.emit(opening, nil, end)
	l.insert("{" + plain + "}")
	return true
}

// insert adds the tokens of LaTeX that stands for the last token's text.
func (l *lexer) insert(latex string) {
	last := l.out[len(l.out)-1]
	inner := lexer{text: latex, out: l.out, options: l.options, nodes: l.nodes}
	inner.run(0, len(latex), true)
	for i := len(l.out); i < len(inner.out); i++ {
		inner.out[i].start, inner.out[i].end = last.start, last.end
	}
	l.out = inner.out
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
