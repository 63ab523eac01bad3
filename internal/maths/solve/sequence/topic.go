// Package sequence works sequences and series: terms from a formula, arithmetic
// and geometric sequences and their sums, Σ notation, and a term of a binomial expansion.
package sequence

import (
	_ "embed"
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

// Topic takes a problem only when it can account for every word, and just one thing is asked for.
var Topic = task.Topic{Terms: terms, Build: build}

func build(r *task.Request) *task.Task {
	if !mightBeOurs(r) {
		return nil
	}
	q := readQuestion(r)
	switch {
	case q == nil:
		return nil
	case q.sigma != nil:
		return q.sigmaTask()
	case q.rule != nil && q.wanted.word == "term" && !q.named && isBinomialPower(q.rule):
		return binomialTerm(q.rule, q.wanted.count)
	case q.rule != nil:
		return q.ruleTask()
	default:
		return q.progressionTask()
	}
}

func mightBeOurs(r *task.Request) bool {
	for _, o := range r.Maths {
		if o.Node.Has(func(n *expr.Node) bool {
			_, _, subscripted := termOf(n)
			return n.Kind == expr.Series || n.Kind == expr.Dots || subscripted && n.Kind != expr.Apply
		}) {
			return true
		}
	}
	return r.Mentions("sequence") || r.HasWord("term", "terms", "next", "sum", "add")
}

// farthest is the last position that is worked with.
const farthest = 100_000

// position reads a whole number up to farthest.
func position(n *expr.Node) (int, bool) {
	v, err := algebra.Value(n)
	if err != nil || !v.IsInt() || v.Sign() < 0 || !v.Num().IsInt64() || v.Num().Int64() > farthest {
		return 0, false
	}
	return int(v.Num().Int64()), true
}

func number(i int) *expr.Node { return expr.Int(int64(i)) }

func listOf(nodes ...*expr.Node) *expr.Node { return expr.Join(expr.Commas, nodes...) }

func at(letter string, i int) map[string]*expr.Node { return map[string]*expr.Node{letter: number(i)} }
