package sequence

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

func (q *question) takeKind(kind string) bool {
	agrees := q.stated == "" || q.stated == kind
	q.stated = kind
	return agrees
}

func (q *question) takeValue(it item, value *expr.Node) bool {
	switch {
	case it.word == "nth", it.word == "formula":
		return value.HasKind(expr.Var) && q.takeRule(expr.Letter("n"), value)
	case !task.IsConstant(value):
		return false
	case it.word == "term" && q.known[it.count] == nil:
		q.known[it.count] = value
	case it.word == "last" && q.last == nil:
		q.last = value
	case it.word == "difference" && q.gap == nil:
		q.gap = value
		return q.takeKind("arithmetic")
	case it.word == "ratio" && q.gap == nil:
		q.gap = value
		return q.takeKind("geometric")
	default:
		return false
	}
	return true
}

func (q *question) takeRule(place, rule *expr.Node) bool {
	first := q.rule == nil
	q.place, q.rule = place, rule
	return first
}

func (q *question) takeMaths(it item, list *task.Gist, asked *[]item) bool {
	n := it.Node
	letter, place, isTerm := termOf(n)
	switch {
	case n.Kind == expr.Series && q.sigma == nil:
		q.sigma = n
	case n.IsEquation():
		return len(n.Args) == 2 && q.takeEquation(n.Args[0], n.Args[1])
	case n.Kind == expr.Relation: // "for n ≥ 2"
		return q.rule != nil && n.Args[0].Kind == expr.Var && n.Args[0].Name == "n"
	case isTerm:
		count, ok := position(place)
		word := map[bool]string{true: "partial", false: "term"}[letter == "S"]
		if !ok {
			word = map[bool]string{true: "unknown", false: "nth"}[letter == "S"]
		}
		*asked = append(*asked, item{word: word, count: count})
	case n.Kind == expr.Var:
		*asked = append(*asked, item{word: map[string]string{"d": "difference", "r": "ratio"}[n.Name]})
	case n.HasKind(expr.Var):
		return q.takeRule(expr.Letter("n"), n)
	case n.IsSum() && !q.listed:
		var terms []*expr.Node
		for _, t := range n.Terms() {
			if t.Node.Kind == expr.Dots {
				t.Minus = false
			}
			terms = append(terms, t.Signed())
		}
		q.added = true
		return q.takeList(terms)
	default:
		*list = append(*list, it.Piece)
	}
	return true
}

func (q *question) takeEquation(name, value *expr.Node) bool {
	letter, place, isTerm := termOf(name)
	if !isTerm {
		if name.Name == "n" && q.count == 0 {
			q.count, _ = position(value)
			return q.count > 0
		}
		word := map[string]string{"d": "difference", "r": "ratio", "a": "term"}[name.Name]
		return name.Kind == expr.Var && q.takeValue(item{word: word, count: 1}, value)
	}
	if letter == "S" {
		return false
	}
	q.letter, q.named = letter, true
	if i, ok := position(place); ok {
		return q.takeValue(item{word: "term", count: i}, value)
	}
	if task.IsConstant(value) && !value.HasKind(expr.Apply) {
		return q.takeValue(item{word: "last"}, value)
	}
	return q.takeRule(place, value)
}

// takeList reads "3, 7, 11", "3, 7, 11, …" and "3, 7, …, 99".
func (q *question) takeList(terms []*expr.Node) bool {
	if q.listed || len(q.known) > 0 || len(terms) < 2 {
		return false
	}
	q.listed = true
	dots := slices.IndexFunc(terms, func(n *expr.Node) bool { return n.Kind == expr.Dots })
	switch dots {
	case -1:
	case len(terms) - 1:
		q.endless, terms = q.endless || q.added, terms[:dots]
	case len(terms) - 2:
		q.last, terms = terms[dots+1], terms[:dots]
	default:
		return false
	}
	for i, term := range terms {
		q.known[i+1] = term
	}
	return !slices.ContainsFunc(terms, func(n *expr.Node) bool { return !task.IsConstant(n) })
}

// takeRun reads "odd numbers" and "the integers from 1 to 100".
func (q *question) takeRun(words []string, ends []*expr.Node) bool {
	first, gap := 1, 1
	odd, even := slices.Contains(words, "odd"), slices.Contains(words, "even")
	if odd || even {
		gap = 2
	}
	if even {
		first = 2
	}
	terms := func() []*expr.Node { return []*expr.Node{number(first), number(first + gap), number(first + 2*gap)} }
	if !slices.Contains(words, "from") {
		return len(ends) == 0 && (!odd || !even) && q.takeList(terms())
	}
	if len(ends) != 2 || odd && even {
		return false
	}
	from, starts := position(ends[0])
	to, stops := position(ends[1])
	parity := first % gap
	first, to = from+(from+parity)%gap, to-(to+parity)%gap
	return starts && stops && q.takeList(append(terms(), expr.New(expr.Dots), number(to)))
}
