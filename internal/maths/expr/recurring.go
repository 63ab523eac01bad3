package expr

import (
	"math/big"
	"strings"
	"unicode"
)

// longestBlock is the most digits that are looked for as the part that recurs.
const longestBlock = 6

// endless makes the number whose digits end at pos, taking the dots of 0.333...
// or the bar of 0.\overline{3} if they follow.
func (l *lexer) endless(whole, decimals string, pos int) (*Node, int) {
	if len(whole)+len(decimals) < l.limits.Digits {
		if block, end := l.overline(decimals, pos); block != "" {
			decimals += strings.Repeat(block, max(2, 4-len(block)))
			return recurring(numeral(whole, decimals), decimals, block), end
		}
		if block, end := l.dotted(decimals, pos); block != "" {
			decimals += strings.Repeat(block, max(1, 3-len(block)))
			return recurring(numeral(whole, decimals), decimals, block), end
		}
		if end := l.ellipsis(pos); end > pos && repeated(decimals) != "" {
			return recurring(numeral(whole, decimals), decimals, repeated(decimals)), end
		}
	}
	return l.numeral(whole, decimals), pos
}

func (l *lexer) overline(decimals string, pos int) (block string, end int) {
	rest, pointed := strings.CutPrefix(l.text[pos:l.end], ".")
	for _, command := range [...]string{`\overline`, `\bar`, `\dot`} {
		if pointed == (decimals == "") && strings.HasPrefix(rest, command) {
			block, end = l.argument(l.end - len(rest) + len(command))
		}
	}
	if len(block) > longestBlock || strings.Trim(block, "0123456789") != "" {
		return "", pos
	}
	return block, end
}

// dotted finds the block of "0.3 recurring", or of digits with a dot or a bar above them.
func (l *lexer) dotted(decimals string, pos int) (block string, end int) {
	const above = "\u0307\u0305\u0304"
	rest := l.text[pos:l.end]
	if decimals == "" {
		return "", pos
	}
	if after := strings.TrimLeft(rest, above); len(after) < len(rest) {
		typed := l.text[l.pos : l.end-len(after)]
		size := 1
		for _, r := range typed[strings.IndexAny(typed, above):] {
			if unicode.IsDigit(r) {
				size++
			}
		}
		if size <= min(longestBlock, len(decimals)) {
			return decimals[len(decimals)-size:], l.pos + len(typed)
		}
	}
	for _, word := range [...]string{" recurring", " repeating"} {
		if strings.HasPrefix(rest, word) {
			if block = repeated(decimals); len(decimals) == 1 {
				block = decimals
			}
			return block, pos + len(word)
		}
	}
	return "", pos
}

func (l *lexer) ellipsis(pos int) int {
	for _, dots := range [...]string{"...", "…", `\ldots`, `\dots`} {
		if strings.HasPrefix(l.text[pos:l.end], dots) {
			return pos + len(dots)
		}
	}
	return pos
}

// repeated finds the longest block of last digits that is written twice.
func repeated(decimals string) string {
	for size := min(longestBlock, len(decimals)/2); size > 0; size-- {
		if block := decimals[len(decimals)-size:]; strings.HasSuffix(decimals, block+block) {
			return block
		}
	}
	return ""
}

// recurring gives the exact value of n with the block written after it for ever.
func recurring(n *Node, decimals, block string) *Node {
	nines := strings.Repeat("9", len(block)) + strings.Repeat("0", len(decimals))
	tail := new(big.Rat).Quo(numeralValue(block), numeralValue(nines))
	return &Node{Kind: Num, Val: tail.Add(tail, n.Val), Name: n.Name + "..."}
}
