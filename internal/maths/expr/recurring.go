package expr

import (
	"math/big"
	"strings"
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
