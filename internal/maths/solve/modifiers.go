package solve

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// The words around a number can change what it claims: "12 thousand", "less
// than 12" and "it can't be 12" do not say 12.

var (
	scales = map[string]string{
		"dozen": "12", "tens": "10", "hundred": "100", "hundreds": "100", "thousand": "1000", "thousands": "1000",
		"million": "1e6", "millions": "1e6", "billion": "1e9", "billions": "1e9", "trillion": "1e12",
		"halves": "1/2", "thirds": "1/3", "quarters": "1/4", "fourths": "1/4", "fifths": "1/5", "sixths": "1/6", "sevenths": "1/7",
		"eighths": "1/8", "ninths": "1/9", "tenths": "1/10", "twelfths": "1/12", "hundredths": "1/100", "thousandths": "1/1000",
	}
	bounds = map[string]expr.Sign{
		"greater than": expr.Gt, "more than": expr.Gt, "bigger than": expr.Gt, "larger than": expr.Gt, "above": expr.Gt, "over": expr.Gt,
		"less than": expr.Lt, "smaller than": expr.Lt, "fewer than": expr.Lt, "below": expr.Lt, "under": expr.Lt,
		"at least": expr.Ge, "no less than": expr.Ge, "at most": expr.Le, "no more than": expr.Le, "up to": expr.Le,
	}
	openEnds = map[string]expr.Sign{
		"more": expr.Ge, "greater": expr.Ge, "bigger": expr.Ge, "above": expr.Ge, "over": expr.Ge,
		"less": expr.Le, "fewer": expr.Le, "smaller": expr.Le, "below": expr.Le, "under": expr.Le,
	}
	denials     = set(`not don't dont doesn't doesnt can't cant cannot isn't isnt won't wont wouldn't couldn't never except nor neither`)
	multipliers = set(`twice double triple half than`)
	// afresh ends the reach of a denial: "I don't know, maybe 12".
	afresh = set(`know sure maybe perhaps but so then and because , . ; ! ? ` + "\n")
)

// withModifiers puts into each number what its words do to it, where that is maths.
func (p *Problem) withModifiers(at Position, reading expr.Reading) {
	letter := p.stages[min(at.Stage, len(p.stages)-1)].Letter
	for i := range reading.Spans {
		s, after := &reading.Spans[i], slices.Concat(reading.Following(i), []string{"", ""})
		if s.Node == nil || !s.Node.IsNumeral() {
			continue
		}
		s.Node = scaled(s.Node, after[0], p.request.Words)
		sign, length := boundIn(s.Before)
		if end, open := openEnds[after[1]]; open && after[0] == "or" {
			sign = end
		}
		if sign != "" && letter != "" {
			s.Node, s.Before = expr.Relate(expr.Letter(letter), sign, s.Node), s.Before[:len(s.Before)-length]
		}
	}
}

// scaled reads "12 thousand", unless the problem itself counts in thousands.
func scaled(n *expr.Node, word string, asked []string) *expr.Node {
	by, isScale := new(big.Rat).SetString(scales[word])
	v, err := algebra.Value(n)
	if !isScale || err != nil || slices.Contains(asked, strings.TrimSuffix(word, "s")+"s") {
		return n
	}
	if !by.IsInt() && v.IsInt() && by.Denom().Int64()%10 != 0 {
		return expr.New(expr.Frac, n, expr.Whole(by.Denom()))
	}
	return expr.Decimal(by.Mul(by, v))
}

// boundIn finds the comparison that the words end in, and how many of them it takes.
func boundIn(words []string) (expr.Sign, int) {
	for length := min(3, len(words)); length > 0; length-- {
		if sign, ok := bounds[strings.Join(words[len(words)-length:], " ")]; ok {
			return sign, length
		}
	}
	return "", 0
}

// isWithheld reports whether a span's words deny it, ask about it, or make it only part of a quantity.
func isWithheld(reading expr.Reading, i int) bool {
	s, after := reading.Spans[i], reading.Following(i)
	clause := s.Before
	for j, word := range s.Before {
		if afresh[word] && (word != "but" || j == 0 || !slices.Contains([]string{"anything", "everything", "all"}, s.Before[j-1])) {
			clause = s.Before[j+1:]
		}
	}
	asksTutor := slices.Contains(clause, "you") && hasAny(clause, set(`how where`))
	rejected := len(after) > 0 && (denials[after[0]] && after[0] != "not" || len(after) > 1 && after[0] == "is" && (after[1] == "wrong" || after[1] == "not"))
	if hasAny(clause, denials) || slices.Contains(clause, "but") || asksTutor || rejected {
		return true
	}
	_, bounded := boundIn(clause)
	open := len(after) > 1 && after[0] == "or" && openEnds[after[1]] != ""
	return !isStatement(s.Node) && (bounded > 0 || open || multipliers[lastWord(clause)])
}
