package sequence

import (
	"maps"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// kind is the arithmetic or the geometric sequences.
type kind struct {
	word, gapName, gapLetter, skill, sumSkill string
	// apart gives the gap between two terms.
	apart                             expr.Kind
	formula, overshot                 string
	findGap, carryOn, askFormula, sum *step.Rule
}

var (
	arithmetic = &kind{
		word: "arithmetic", gapName: "difference", gapLetter: "d", skill: "arithmetic-sequences", sumSkill: "arithmetic-series",
		apart: expr.Sub, formula: "a_n = a_1 + (n - 1)d", overshot: "a_1 + nd",
		findGap: wording.Rule("common-difference"), carryOn: wording.Rule("add-the-difference"),
		askFormula: wording.Rule("arithmetic-term-formula"), sum: wording.Rule("arithmetic-sum-formula"),
	}
	geometric = &kind{
		word: "geometric", gapName: "ratio", gapLetter: "r", skill: "geometric-sequences", sumSkill: "geometric-series",
		apart: expr.Div, formula: "a_n = a_1 × r^(n - 1)", overshot: "a_1 × r^n",
		findGap: wording.Rule("common-ratio"), carryOn: wording.Rule("multiply-by-the-ratio"),
		askFormula: wording.Rule("geometric-term-formula"), sum: wording.Rule("geometric-sum-formula"),
	}
	gapFromApart = wording.Rule("gap-from-distant-terms")
	gapReversed  = wording.Rule("terms-compared-backward")
)

// progression is an arithmetic or a geometric sequence that fits all that a question says.
type progression struct {
	*question
	*kind
	first, step *expr.Node
	// places are the positions of the known terms, in order.
	places []int
}

// progression is nil if neither kind fits. Two terms alone would fit both, unless the problem says which, or just one of them reaches the last term.
func (q *question) progression() *progression {
	var reaching []*progression
	for _, k := range []*kind{arithmetic, geometric} {
		named := q.stated == k.word || q.stated == "" && q.wanted.word == k.gapName
		switch p := q.as(k); {
		case p == nil:
		case named, len(q.known) > 2 && (q.stated == "" || q.added): // a sum is the same, whatever it is called
			return p
		case q.stated == "" && q.listed:
			if _, _, ok := p.counting(); ok {
				reaching = append(reaching, p)
			}
		}
	}
	if len(reaching) != 1 {
		return nil
	}
	return reaching[0]
}

func (q *question) as(k *kind) *progression {
	p := &progression{question: q, kind: k, step: q.gap, places: slices.Sorted(maps.Keys(q.known))}
	if len(p.places) == 0 || p.places[0] == 0 || p.step == nil && len(p.places) < 2 {
		return nil
	}
	if p.step == nil {
		p.step = p.gapBetween(p.places[0], p.places[1])
	}
	if p.step == nil || k == geometric && algebra.Same(p.step, number(0)) != algebra.No {
		return nil
	}
	if p.first = p.moved(q.known[p.places[0]], 1-p.places[0]); p.first == nil {
		return nil
	}
	for i, known := range q.known {
		if term := p.term(i); term == nil || algebra.Same(term, known) != algebra.Yes {
			return nil
		}
	}
	return p
}

// gapBetween is nil where the ratio could have either sign, or is not rational.
func (p *progression) gapBetween(i, j int) *expr.Node {
	whole := expr.New(p.apart, p.known[j], p.known[i])
	switch {
	case j-i == 1:
		return p.worked(whole)
	case p.kind == arithmetic:
		return p.worked(expr.New(expr.Div, whole, number(j-i)))
	case (j-i)%2 == 0 && !p.positive, j-i > mostListed:
		return nil
	default:
		if root := p.worked(expr.New(expr.Root, whole, number(j-i))); root != nil && root.IsNumeral() {
			return root
		}
		return nil
	}
}

func (p *progression) moved(from *expr.Node, steps int) *expr.Node {
	if p.kind == arithmetic {
		return p.worked(expr.New(expr.Add, from, expr.New(expr.Mul, number(steps), p.step)))
	}
	return p.worked(expr.New(expr.Mul, from, expr.New(expr.Pow, p.step, number(steps))))
}

func (p *progression) term(i int) *expr.Node { return p.moved(p.first, i-1) }

// placeOf finds a term's position.
func (p *progression) placeOf(term *expr.Node) (int, bool) {
	const mostTried = 64
	if p.kind == arithmetic {
		steps, ok := position(expr.New(expr.Div, expr.New(expr.Sub, term, p.first), p.step))
		return steps + 1, ok
	}
	if v, err := algebra.Value(p.step); err != nil || new(big.Rat).Abs(v).Cmp(big.NewRat(1, 1)) == 0 {
		return 0, false
	}
	for i := 1; i <= mostTried; i++ {
		if own := p.term(i); own != nil && algebra.Same(own, term) == algebra.Yes {
			return i, true
		}
	}
	return 0, false
}

// shown lists the terms that the learner has been given.
func (p *progression) shown() *expr.Node {
	var nodes []*expr.Node
	for _, i := range p.places {
		if p.listed {
			nodes = append(nodes, p.known[i])
		} else {
			nodes = append(nodes, expr.Relate(p.name(i), expr.Eq, p.known[i]))
		}
	}
	return listOf(nodes...)
}

// findingGap is the stage for the common difference or ratio, unless that is given.
func (p *progression) findingGap() []task.Stage {
	if p.gap != nil {
		return nil
	}
	s := step.Change(p.findGap, p.shown(), expr.Relate(expr.Letter(p.gapLetter), expr.Eq, p.step))
	if p.places[1]-p.places[0] > 1 {
		s.Rule, s.Words = gapFromApart, map[string]string{"gap": p.gapName}
	}
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(gapReversed, expr.New(p.apart, p.known[p.places[0]], p.known[p.places[1]]))}
	}
	return []task.Stage{task.AskNumber(s)}
}
