// Package number works the problems about numbers that are set in words: factors
// and multiples, rounding, ratio, percents, changes of form, averages, variation,
// and algebra in words.
package number

import (
	_ "embed"
	"math/big"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var (
	//go:embed terms.txt
	terms string
	//go:embed vocabulary.txt
	words      string
	vocabulary = sync.OnceValue(func() task.Vocabulary { return task.NewVocabulary(words) })
)

// Topic takes a problem only when it can account for every word.
var Topic = task.Topic{Terms: terms, Build: build}

func build(r *task.Request) *task.Task {
	if len(r.Words) == 0 && (len(r.Maths) != 1 || !isOwnNotation(r.Maths[0].Node)) {
		return nil
	}
	g := withPercents(vocabulary().Gist(r))
	if _, agree := g.Unit(); !agree {
		return nil
	}
	for _, kind := range []func(*task.Request, task.Gist) *task.Task{
		commonNumbers, factors, rounding, ratio, percent, conversion, scientific, average, inverse, variation, inWords,
	} {
		if t := kind(r, g); t != nil {
			return t
		}
	}
	return nil
}

func isOwnNotation(n *expr.Node) bool {
	return n.HasKind(expr.Ratio) || n.Kind == expr.Call || isScientificWork(n)
}

// withPercents joins "20" and "percent".
func withPercents(g task.Gist) task.Gist {
	var joined task.Gist
	for _, p := range g {
		last := len(joined) - 1
		if p.Word == "percent" && p.Mark == "" && last >= 0 && joined[last:].Is("#") {
			joined[last].Node = expr.New(expr.Percent, joined[last].Node)
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// valuesOf gives nil unless each node is one number as people write them.
func valuesOf(nodes ...*expr.Node) []*big.Rat {
	var values []*big.Rat
	for _, n := range nodes {
		v, err := algebra.Value(n)
		if err != nil || !n.IsNumeral() {
			return nil
		}
		values = append(values, v)
	}
	return values
}

func plus(a, b *big.Rat) *big.Rat  { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func over(a, b *big.Rat) *big.Rat  { return new(big.Rat).Quo(a, b) }
func whole(n int) *big.Rat         { return big.NewRat(int64(n), 1) }

// tenTo is a power of ten.
func tenTo(exponent int) *big.Rat {
	if exponent < 0 {
		return new(big.Rat).Inv(tenTo(-exponent))
	}
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil))
}

func listOf(nodes ...*expr.Node) *expr.Node { return expr.Join(expr.Commas, nodes...) }

// hasValue makes a test for claims that are worth any of the values.
func hasValue(values ...*big.Rat) func(*expr.Node) bool {
	return func(claim *expr.Node) bool {
		v, err := algebra.Value(claim)
		for _, value := range values {
			if err == nil && v.Cmp(value) == 0 {
				return true
			}
		}
		return false
	}
}
