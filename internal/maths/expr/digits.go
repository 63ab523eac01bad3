package expr

import (
	"cmp"
	"math/big"
	"unicode"
	"unicode/utf8"
)

// number takes 12, 12.5, .5, 12,500, 12 500, 2,5 (a decimal comma), 0.333... or 3.2e5.
func (l *lexer) number() {
	whole, end := l.digits(l.pos)
	if end == l.end || endsNumerals(l.text[end]) {
		l.emitNumber(l.numeral(whole, ""), end, false)
		return
	}
	g := l.thousands(whole, end)
	doubtful := g.mark == ',' && g.groups == 1 && !l.digitAfter('.', g.end)
	if doubtful && l.otherwise {
		l.emitNumber(l.numeral(whole, g.digits[len(whole):]), g.end, true)
		return
	}
	var decimals string
	mark, next := l.separator(g.end)
	point := mark == '.' && g.mark != '.' || mark == '٫'
	if mark == ',' {
		decimal, list := l.decimalComma(g)
		point, doubtful = decimal && (!list || !l.otherwise), doubtful || list
	}
	if end = g.end; point {
		if digits, after := l.digits(next); digits != "" {
			decimals, end = digits, after
		}
	}
	node, end := l.endless(g.digits, decimals, end)
	if power, after, sure := l.powerOfTen(node, end); power != nil && (sure || !l.otherwise) {
		node, end, doubtful = New(Mul, node, New(Pow, Int(10), power)), after, !sure
	}
	l.emitNumber(node, end, doubtful)
}

// endsNumerals reports whether c, after digits, is sure to be no part of the number.
func endsNumerals(c byte) bool {
	return c < utf8.RuneSelf && c != ' ' && c != ',' && c != '.' && c != '\\' && c != '{' && c != 'e' && c != 'E'
}

func (l *lexer) emitNumber(n *Node, end int, doubtful bool) {
	l.emit(spelling{tokNumber, cmp.Or(n.Name, l.text[l.pos:end])}, n, end)
	t := &l.out[len(l.out)-1]
	t.doubtful, t.unit, l.currency = doubtful, l.currency, ""
}

// powerOfTen reads the e5 of 3.2e5. It is not sure of 3e-2, whose e may be the constant.
func (l *lexer) powerOfTen(mantissa *Node, pos int) (power *Node, end int, sure bool) {
	rest := l.text[pos:l.end]
	if len(rest) < 2 || rest[0] != 'e' && rest[0] != 'E' || l.inScript() {
		return nil, pos, false
	}
	sign, from := l.peek(pos + 1)
	negative := sign == '-' || sign == '−'
	if !negative && sign != '+' {
		from = pos + 1
	}
	digits, end := l.digits(from)
	sure = from == pos+1 || rest[0] == 'E' || mantissa.IsDecimal() || mantissa.Is(1)
	if after, _ := l.peek(end); digits == "" || isWordLetter(after) || l.digitAfter('.', end) || !sure && (l.latex || !negative) {
		return nil, pos, false
	}
	if power = l.numeral(digits, ""); negative {
		power = New(Neg, power)
	}
	return power, end, sure
}

// numeral is the function of that name, but spares the work on too many digits,
// which the parser refuses by their count.
func (l *lexer) numeral(whole, decimals string) *Node {
	n := l.nodes.node(Num)
	if n.Name = numeralName(whole, decimals); len(n.Name) > l.limits.Digits {
		n.Val = new(big.Rat)
	} else {
		n.Val = numeralValue(n.Name)
	}
	return n
}

func numeral(whole, decimals string) *Node {
	name := numeralName(whole, decimals)
	return &Node{Kind: Num, Val: numeralValue(name), Name: name}
}

func numeralName(whole, decimals string) string {
	for len(whole) > 1 && whole[0] == '0' {
		whole = whole[1:]
	}
	if whole == "" {
		whole = "0"
	}
	if decimals == "" {
		return whole
	}
	return whole + "." + decimals
}

// numeralValue is the value of digits that may have a point among them.
func numeralValue(name string) *big.Rat {
	const fitsInWord = 18
	if len(name) > fitsInWord {
		val, _ := new(big.Rat).SetString(name)
		return val
	}
	top, bottom := int64(0), int64(0)
	for i := range len(name) {
		if name[i] == '.' {
			bottom = 1
			continue
		}
		top, bottom = 10*top+int64(name[i]-'0'), 10*bottom
	}
	if bottom == 0 {
		return wholeValue(top)
	}
	return big.NewRat(top, bottom)
}

// digits takes a run of digits in any script.
func (l *lexer) digits(pos int) (string, int) {
	end := pos
	for end < l.end && l.text[end] >= '0' && l.text[end] <= '9' {
		end++
	}
	if end == l.end || l.text[end] < utf8.RuneSelf {
		return l.text[pos:end], end
	}
	digits := []byte(l.text[pos:end])
	for {
		r, next := l.peek(end)
		if !unicode.IsDigit(r) {
			return string(digits), end
		}
		digits, end = append(digits, '0'+digitValue(r)), next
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
