package number

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// phrase reads algebra in words, by this grammar. A comma closes all that is before it.
//
//	statement = clause [("is" | "is less than" | …) clause]
//	clause    = sum {"," ("increased by" | "times" | …) product}
//	sum       = product {("plus" | "minus" | …) product} [("more than" | "less than" | …) sum]
//	product   = factor {("times" | "divided by" | "of") factor}
//	factor    = ("sum of" | "difference of" | …) sum "and" product | ("twice" | "square of" | …) factor | atom ["squared"]
type phrase struct {
	g  task.Gist
	at int
	// letter stands for "a number".
	letter string
	// inOrder takes "5 less than n" in the order of its words, as learners often do.
	inOrder bool
	// worded counts the phrases that the reader of symbols does not know.
	worded int
	failed bool
}

var (
	relations = map[string]expr.Sign{"is": expr.Eq, "=": expr.Eq, "below": expr.Lt, "above": expr.Gt, "at-most": expr.Le, "at-least": expr.Ge}
	additions = map[string]expr.Kind{"plus": expr.Add, "increased": expr.Add, "minus": expr.Sub, "decreased": expr.Sub}
	products  = map[string]expr.Kind{"times": expr.Mul, "of": expr.Mul, "over": expr.Frac}
	pairs     = map[string]expr.Kind{"sum": expr.Add, "difference": expr.Sub, "product": expr.Mul, "quotient": expr.Frac}
	multiples = map[string]int64{"twice": 2, "triple": 3, "doubled": 2, "tripled": 3}
	exponents = map[string]int64{"square": 2, "cube": 3, "squared": 2, "cubed": 3}
)

// statement is nil unless it uses every word.
func (p *phrase) statement() *expr.Node {
	n := p.clause()
	if sign, ok := relations[p.g.Word(p.at)]; ok {
		p.at++
		n = expr.Relate(n, sign, p.clause())
	}
	if p.failed || p.at < len(p.g) {
		return nil
	}
	return n
}

func (p *phrase) take(words ...string) bool {
	if !slices.Contains(words, p.g.Word(p.at)) {
		return false
	}
	p.at++
	return true
}

// operator takes a word of the table, if it comes after a comma or not as wanted.
func (p *phrase) operator(table map[string]expr.Kind, afterComma bool) (expr.Kind, bool) {
	word := p.g.Word(p.at)
	kind, ok := table[word]
	if !ok || (p.g[p.at].Mark == ",") != afterComma {
		return 0, false
	}
	if p.at++; word == "increased" || word == "decreased" || afterComma {
		p.worded++
	}
	return kind, true
}

func (p *phrase) clause() *expr.Node {
	n := p.sum()
	for {
		kind, ok := p.operator(additions, true)
		if !ok {
			kind, ok = p.operator(products, true)
		}
		if !ok {
			return n
		}
		n = joined(kind, n, p.product())
	}
}

func (p *phrase) sum() *expr.Node {
	n := p.product()
	for kind, ok := p.operator(additions, false); ok; kind, ok = p.operator(additions, false) {
		n = joined(kind, n, p.product())
	}
	kind := expr.Add
	switch {
	case p.take("less-than"):
		kind = expr.Sub
	case !p.take("more-than"):
		return n
	}
	p.worded++
	if p.inOrder {
		return joined(kind, n, p.sum())
	}
	return joined(kind, p.sum(), n)
}

func (p *phrase) product() *expr.Node {
	n := p.factor()
	for kind, ok := p.operator(products, false); ok; kind, ok = p.operator(products, false) {
		// "3 of 12" is no product, as "a third of 12" is.
		p.failed = p.failed || p.g.Word(p.at-1) == "of" && n.Kind != expr.Frac && n.Kind != expr.Percent && !n.IsDecimal()
		n = joined(kind, n, p.factor())
	}
	return n
}

func (p *phrase) factor() *expr.Node {
	word := p.g.Word(p.at)
	if kind, ok := pairs[word]; ok || word == "between" {
		p.at, p.worded = p.at+1, p.worded+1
		first := p.sum()
		for (kind == expr.Add || kind == expr.Mul) && p.at < len(p.g) && p.g[p.at].Node != nil && p.g[p.at].Mark == "," {
			first = joined(kind, first, p.atom())
		}
		p.failed = !p.take("and", "to") || p.failed
		second := p.product()
		if word != "between" {
			return joined(kind, first, second)
		}
		if sign, sure := algebra.Sign(expr.New(expr.Sub, first, second)); sure && sign < 0 {
			first, second = second, first
		}
		return joined(expr.Sub, first, second)
	}
	switch {
	case p.take("twice", "triple"):
		p.worded++
		return joined(expr.Mul, expr.Int(multiples[word]), p.factor())
	case p.take("square", "cube"):
		p.worded++
		return expr.New(expr.Pow, p.factor(), expr.Int(exponents[word]))
	case p.take("subtract"):
		taken := p.sum()
		p.failed = !p.take("from") || p.failed
		return joined(expr.Sub, p.sum(), taken)
	default:
		return p.atom()
	}
}

func (p *phrase) atom() *expr.Node {
	n := expr.Letter(p.letter)
	named := p.take("number")
	switch {
	case p.at < len(p.g) && p.g[p.at].Node != nil && (!named || p.g[p.at].Mark == ""):
		n = p.g[p.at].Node
		p.at++
		p.failed = p.failed || n.Kind == expr.Relation || n.Kind == expr.Tuple || n.Kind == expr.List || n.Kind == expr.Words
	case named:
		p.worded++
	case p.take("a"):
		n = expr.Letter("a")
	default:
		p.failed = true
	}
	// "Half a number" and "half the sum of …" need no "of".
	if _, opens := pairs[p.g.Word(p.at)]; n.Kind == expr.Frac && (opens || p.g.Word(p.at) == "number") {
		return joined(expr.Mul, n, p.factor())
	}
	switch word := p.g.Word(p.at); {
	case p.take("squared", "cubed"):
		return expr.New(expr.Pow, n, expr.Int(exponents[word]))
	case p.take("doubled", "tripled"):
		return joined(expr.Mul, expr.Int(multiples[word]), n)
	default:
		return n
	}
}

// joined writes a product as a book would: 2n and 3(x + 1), but 2 × 5.
func joined(kind expr.Kind, a, b *expr.Node) *expr.Node {
	switch {
	case kind == expr.Frac && !a.HasKind(expr.Var) && !b.HasKind(expr.Var):
		return expr.New(expr.Div, a, b)
	case kind != expr.Mul || a.Kind == expr.Percent:
		return expr.New(kind, a, b)
	case b.IsNumeral() && a.HasKind(expr.Var):
		return joined(kind, b, a)
	case b.Kind == expr.Var || b.IsSum() || b.Kind == expr.Pow && b.Args[0].Kind == expr.Var:
		return expr.Beside(a, b)
	default:
		return expr.New(kind, a, b)
	}
}
