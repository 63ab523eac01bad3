package solve

import (
	"cmp"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// inOwnLetters mends a tablet's capital letters, and names any other letter that does not belong.
func (p *Problem) inOwnLetters(claim *expr.Node) (mended *expr.Node, stranger string) {
	claim = claim.AsLetters(p.letters...)
	if claim.Has(func(n *expr.Node) bool { return n.Kind == expr.Apply && slices.Contains(p.letters, n.Name) }) &&
		!slices.ContainsFunc(p.allMaths(), func(n *expr.Node) bool { return n.HasKind(expr.Apply) }) {
		claim = claim.AsProducts()
	}
	renamed := map[string]*expr.Node{}
	for _, letter := range claim.Letters() {
		if slices.Contains(p.letters, letter) {
			continue
		}
		if i := slices.IndexFunc(p.letters, equalFold(letter)); i >= 0 {
			renamed[letter] = expr.Letter(p.letters[i])
		} else {
			stranger = cmp.Or(stranger, letter)
		}
	}
	return claim.Substitute(renamed), stranger
}

// unitsAsLetters reads "5 m" as a product, in a problem about the letter m.
func (p *Problem) unitsAsLetters(spans []expr.Span) {
	for i, s := range spans {
		if s.Node != nil && s.Node.IsNumeral() && p.takesALoneLetter() && slices.Contains(p.Answer().Letters(), s.Unit) {
			spans[i].Node = expr.Beside(s.Node, expr.Letter(s.Unit))
		}
	}
}

func equalFold(s string) func(string) bool {
	return func(t string) bool { return strings.EqualFold(s, t) }
}
