package algebra

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// counts reports whether n makes sense only for whole numbers.
func counts(n *expr.Node) bool {
	return n.Kind == expr.Factorial || n.Kind == expr.Call && slices.Contains([]string{"binom", "perm", "gcd", "lcm"}, n.Name)
}

// compareAsCounts tries whole numbers for the letters that count something, as in
// n!, in the limits of a series, or in (-1)^n. With none, what was found stands.
func (c *compiler) compareAsCounts(a, b *expr.Node, assume Assume, found numeric.Finding) numeric.Finding {
	const maxCases, enough = 400, 3
	both := expr.New(expr.Sub, a, b)
	letters, samples := countingLetters(both, found != numeric.Unsure)
	if len(letters) == 0 {
		return found
	}
	if found == numeric.Unsure && c.attempt(a, b, AnyReal, opaque) == numeric.Agree {
		return numeric.Agree
	}
	if assume == Positive {
		samples = slices.DeleteFunc(samples, func(k int64) bool { return k <= 0 })
	}
	cases := 1
	for range letters {
		cases = min(cases*len(samples), maxCases+1)
	}
	all, agreed := numeric.Neither, 0
	for i := 0; i < min(cases, maxCases) && all < numeric.Unsure; i++ {
		x, y := a, b
		for place, rest := 0, i; place < len(letters); place, rest = place+1, rest/len(samples) {
			letter, value := expr.Letter(letters[place]), expr.Int(samples[(rest+place)%len(samples)])
			x, y = put(x, letter, value), put(y, letter, value)
		}
		here := c.compare(x, y, assume)
		if all = max(all, here); here == numeric.Agree {
			agreed++
		}
	}
	if all != numeric.Differ && (cases > maxCases || all == numeric.Agree && agreed < enough || irregular(both, letters)) {
		return numeric.Unsure
	}
	return all
}

// countingLetters also gives the values to try: small ones, a few larger, and those
// around each number that is counted with. Exponents count only if asked.
func countingLetters(n *expr.Node, exponents bool) (letters []string, samples []int64) {
	samples = []int64{5, 4, 3, 2, 1, 0, -1, -2, 11, 24, 37}
	for m := range n.All() {
		var parts []*expr.Node
		switch {
		case counts(m):
			parts = m.Args
		case m.Kind == expr.Series && len(m.Args) == 4:
			parts = m.Args[2:]
		case exponents && (m.Kind == expr.Pow || m.Kind == expr.Root):
			parts = m.Args[1:]
		}
		if !slices.ContainsFunc(parts, func(part *expr.Node) bool { return part.HasKind(expr.Var) }) {
			continue
		}
		for _, part := range parts {
			letters = append(letters, part.Letters()...)
			samples = append(samples, around(part)...)
		}
	}
	return slices.DeleteFunc(unique(letters), func(letter string) bool { return isCounter(n, letter) }), unique(samples)
}

// isCounter reports whether the letter stands nowhere but inside the series that count with it.
func isCounter(n *expr.Node, letter string) bool {
	return expr.Equal(put(n, expr.Letter(letter), expr.Pi), n)
}

func unique[T comparable](all []T) (distinct []T) {
	for _, v := range all {
		if !slices.Contains(distinct, v) {
			distinct = append(distinct, v)
		}
	}
	return distinct
}

// around gives whole numbers on both sides of each large constant in n.
func around(n *expr.Node) (samples []int64) {
	const small, widest = 5, 31
	if n.HasKind(expr.Var) {
		for _, arg := range n.Args {
			samples = append(samples, around(arg)...)
		}
		return samples
	}
	v, err := Value(n)
	if err != nil {
		return nil
	}
	k := new(big.Int).Abs(floor(v).Num())
	if k.BitLen() > widest {
		k.Lsh(k.SetInt64(1), widest)
	}
	if k.Int64() <= small {
		return nil
	}
	return []int64{k.Int64() - 1, k.Int64(), k.Int64() + 1, k.Int64() + 2, k.Int64() + 7}
}

// irregular reports whether a counting letter stands where a few values say little of the rest.
func irregular(n *expr.Node, letters []string) bool {
	for m := range n.All() {
		if m.Kind == expr.Series && len(m.Args) == 4 { // its counter goes as far as the letters do
			letters = append(slices.Clip(letters), m.Args[1].Name)
		}
	}
	return n.Has(func(m *expr.Node) bool {
		var under *expr.Node
		switch {
		case m.Kind == expr.Call && !slices.Contains([]string{"binom", "perm", "sin", "cos", "exp"}, m.Name):
			under = m
		case m.Kind == expr.Abs, m.Kind == expr.Root, m.Kind == expr.Pow && isFraction(m.Args[1]):
			under = m.Args[0]
		default:
			return false
		}
		return under.Has(func(leaf *expr.Node) bool { return len(leaf.Args) == 0 && slices.Contains(letters, leaf.Name) })
	})
}

func isFraction(n *expr.Node) bool {
	v, err := Value(n)
	return err == nil && !v.IsInt()
}
