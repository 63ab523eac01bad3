package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// addFactors notes the brackets of a factorisation, and the pairs of numbers that
// give two of them away: for (2x + 3)(3x - 1), 3 and 1, and the 9 and 2 that split 7x.
func (k *key) addFactors(product *expr.Node) {
	product, _ = product.WithoutMinus()
	var binomials [][2]float64
	for _, factor := range product.Factors() {
		times := 1
		if factor.Kind == expr.Pow {
			factor, times = factor.Args[0], 2
		}
		if !factor.IsSum() || factor == product {
			continue
		}
		k.brackets = append(k.brackets, factor)
		if terms := factor.Terms(); len(terms) == 2 {
			binomials = append(binomials, slices.Repeat([][2]float64{{coefficient(terms[0]), coefficient(terms[1])}}, times)...)
		}
	}
	if len(binomials) == 2 {
		a, b := binomials[0], binomials[1]
		k.pairs = [][2]float64{{a[1], b[1]}, {a[0] * b[1], a[1] * b[0]}}
	}
}

func coefficient(t expr.Term) float64 {
	return math.Abs(valueAt(t.Node, func(string) float64 { return 1 }))
}

// isFactor recognises a bracket of the factorisation, or one such as (2x + 1) by its root.
func (k *key) isFactor(n *expr.Node) bool {
	if !n.IsSum() || !hasLetters(n) {
		return false
	}
	if slices.ContainsFunc(k.brackets, func(b *expr.Node) bool { return alike(n, b) || alike(expr.Negate(n), b) }) {
		return true
	}
	byRoot := k.factoring && slices.Equal(n.Letters(), k.subject.Letters()) ||
		len(k.answers) > 1 && len(k.unknowns) == 1 && slices.Equal(n.Letters(), k.unknowns)
	at := func(x float64) float64 { return valueAt(n, func(string) float64 { return x }) }
	return byRoot && math.Abs(at(2)-2*at(1)+at(0)) < 1e-9 && k.has(at(0)/(at(0)-at(1)))
}

// paired looks for the two numbers of a factorisation in one sentence, or for
// one of them put forward alone.
func (g *Guard) paired(r reading) string {
	for _, pair := range g.key.pairs {
		if slices.ContainsFunc(g.known.lines[g.known.given:], func(line *expr.Node) bool { return holdsBoth(numbersOf(line), pair) }) {
			continue
		}
		var said []float64
		for i, m := range r.mentions {
			if i > 0 && m.sentence != r.mentions[i-1].sentence {
				said = nil
			}
			if g.known.parts.has(m.node) && !m.node.IsNumeral() || m.isOrdinary(nil) || m.isCondition() {
				continue
			}
			said = append(said, numbersOf(m.node)...)
			if g.offersOneOf(m, pair) || holdsBoth(said, pair) && !(g.known.hasSize(pair[0]) && g.known.hasSize(pair[1])) {
				return reasonPieces
			}
		}
	}
	return ""
}

func (g *Guard) offersOneOf(m mention, pair [2]float64) bool {
	size := math.Abs(value(m.node))
	return m.node.IsNumeral() && slices.Contains(pair[:], size) && m.isOffered() && !g.known.hasSize(size)
}

func holdsBoth(numbers []float64, pair [2]float64) bool {
	i := slices.Index(numbers, pair[0])
	return i >= 0 && (slices.Contains(numbers[:i], pair[1]) || slices.Contains(numbers[i+1:], pair[1]))
}
