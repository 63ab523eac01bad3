package task

import (
	"cmp"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// Qualifier is the part of an instruction that asks for only some of an answer,
// as "the larger root" and "the y-coordinate" do.
type Qualifier struct {
	// Sorts are the kinds of number that are wanted: "positive", "integer", "extraneous".
	Sorts []string
	// End is 1 for the greatest of those, and -1 for the least.
	End int
	// Count is set when only their number is wanted.
	Count bool
	// Letter is set when the sorts are said of one: "where x is negative".
	Letter string
	// Axis is the letter of the one coordinate that is wanted.
	Axis string
	// Stray is set when a qualifying word stands where the grammar cannot tell what it does.
	Stray bool
}

// Picks reports whether only some of the solutions are wanted.
func (q Qualifier) Picks() bool { return len(q.Sorts) > 0 || q.End != 0 }

const (
	sortWords     = "positive negative nonnegative nonpositive nonzero integer whole natural rational irrational even odd prime extraneous"
	greatestWords = "larger largest greater greatest bigger biggest higher highest maximum"
	leastWords    = "smaller smallest lesser least lower lowest minimum"
	solutionWords = "solution root zero zeroes value answer intercept"
)

// Unqualified reads a request again without the words that pick among its solutions.
func (l *Lexicon) Unqualified(first *Request) (*Request, Qualifier) {
	var q Qualifier
	all := sentences(l.tokens(first.Reading))
	for i, s := range all {
		if !s.has("first", "order") || s.has("only") { // "the larger root first" wants both
			all[i] = q.take(l, s, first)
		}
	}
	if !q.Picks() {
		return first, q
	}
	return l.request(first.Text, first.Limits, first.Reading, all), q
}

// take notes a sentence's qualifiers, and leaves the rest.
func (q *Qualifier) take(l *Lexicon, s sentence, r *Request) sentence {
	var kept sentence
	for i := 0; i < len(s); {
		length := 1
		found, end := adjectives(s, i)
		switch term := l.match(s[i:]); {
		case asksForAxis(s, i):
			q.Axis = s[i].word
		case term != nil && len(term.words) > 1 && !s.says(i+len(term.words), "solution root zero"): // "least common multiple"
			length = len(term.words)
		case end == i:
		case describesForm(s, i, end) || slices.Contains(found.Sorts, "extraneous") && isReminder(s, i, r):
			length = end - i
		case found.qualifies(s, i, end):
			kept, i = q.join(found, kept), end
			if s.isZero(end) {
				kept, i = append(kept, token{word: "root"}), end+1
			} else if !s.says(end, solutionWords) {
				kept = append(kept, token{word: "value"})
			}
			continue
		default:
			q.Stray, length = q.Stray || !s.isAboutTyping() && !isHeading(s, i, end), end-i
		}
		kept, i = append(kept, s[i:i+length]...), i+length
	}
	return kept
}

// join adds a run of adjectives, and takes any "many" or "number of" off the words before it.
func (q *Qualifier) join(run Qualifier, before sentence) sentence {
	q.Sorts, q.Letter, q.End = append(q.Sorts, run.Sorts...), run.Letter, cmp.Or(run.End, q.End)
	switch n := len(before); {
	case before.says(n-1, "many"):
		q.Count = true
		return before[:n-1]
	case before.says(n-2, "number") && before.says(n-1, "of"):
		q.Count = true
		return before[:n-2]
	default:
		return before
	}
}

// asksForAxis finds "the y-coordinate of", unless that is given and not sought.
func asksForAxis(s sentence, i int) bool {
	return s.says(i, "x y") && s.says(i+1, "coordinate value") && s.says(i+2, "of") && !s.says(i-2, "if that when where and") && !s.says(i-1, "and")
}

// isZero finds the word "zero", which the reader takes for a number.
func (s sentence) isZero(i int) bool { return s.node(i) != nil && s.node(i).Is(0) && s[i].span.Worded }

// adjectives reads a run such as "smallest positive whole number", and gives the place after it.
func adjectives(s sentence, i int) (q Qualifier, end int) {
	for end = i; end < len(s); end++ {
		switch {
		case s.says(end, "non") && s.says(end+1, "negative positive"):
			end++
			q.Sorts = append(q.Sorts, "non"+s[end].word)
		case s.says(end, "non") && (s.says(end+1, "zero") || s.isZero(end+1)):
			end++
			q.Sorts = append(q.Sorts, "nonzero")
		case s.says(end, sortWords):
			sorts := strings.Fields(sortWords)
			q.Sorts = append(q.Sorts, sorts[slices.IndexFunc(sorts, func(sort string) bool { return s.says(end, sort) })])
		case s.says(end, greatestWords):
			q.End = 1
		case s.says(end, leastWords):
			q.End = -1
		case end == i || !s.says(end, "real possible number valued"):
			return q, end
		}
	}
	return q, end
}

// qualifies reports whether the run from i to end is said of the solutions.
func (q *Qualifier) qualifies(s sentence, i, end int) bool {
	subject := i - 2
	if s.says(i-1, "a an") {
		subject--
	}
	isLetter := func(i int) bool { return i >= 0 && s.node(i) != nil && s.node(i).Kind == expr.Var }
	switch {
	case s.says(i-1, "not non no or"), s.says(end, "than or and"):
		return false
	case s.says(end, solutionWords), s.says(end+1, "intercept"), s.isZero(end):
		return true
	case s.says(end, "of") && s.says(end+1, "the") && q.End != 0:
		return s.says(end+2, solutionWords)
	case s.says(subject+1, "is are") && isLetter(subject):
		q.Letter = s.node(subject).Name
		return true
	case s.says(subject+1, "is are"):
		return s.says(subject, "that which solution root")
	case isLetter(end):
		q.Letter = s.node(end).Name
		return true
	default: // "the largest integer that", "all whole numbers for which"
		return s.says(end-1, "integer number") && s.says(i-1, "the all which what many") && s.has("satisfy", "satisfies", "satisfying", "such", "which", "over")
	}
}

// describesForm finds "with positive exponents", "the rational equation" and "as an integer".
func describesForm(s sentence, i, end int) bool {
	const things = "exponent power index indices coefficient expression equation inequality function infinity sign denominator degree theorem test"
	return s.says(end, things) || s.says(end+1, "theorem test") || s.says(i-1, "nearest at as") || s.says(i-2, "as into") || s[:i].has("form") ||
		s.says(i-1, "from") && s.says(end, "to") || s.says(i-1, "to") && s.says(i-3, "from")
}

// isHeading finds the name of a lesson: "equations with integers", "inequalities with greater than".
func isHeading(s sentence, i, end int) bool {
	return s.says(i-1, "with using involving") || s.says(end, "than") && s.node(end+1) == nil && !s.says(end+1, "the")
}

// isReminder finds "check for extraneous solutions", which asks for the true ones.
func isReminder(s sentence, i int, r *Request) bool {
	return s.has("check", "checking", "discard", "reject", "eliminate", "exclude", "excluding") || r.Says("solve") && !s.says(i-1, "the")
}

// WithoutCondition takes the "x > 0" out of "solve x² = 9 where x > 0". It gives nil if there is none.
func (r *Request) WithoutCondition() (rest *Request, condition *expr.Node) {
	if len(r.Maths) != 2 {
		return nil, nil
	}
	for _, i := range []int{1, 0} {
		o, other := r.Maths[i], r.Maths[1-i]
		if o.Node.Kind != expr.Relation || o.Node.IsEquation() || len(o.Node.Letters()) != 1 || other.Node.Kind == expr.Relation && !other.Node.IsEquation() {
			continue
		}
		if !slices.Contains(r.Maths[1].Before, "or") && slices.ContainsFunc(o.Node.Args, func(n *expr.Node) bool { return n.Kind == expr.Var }) {
			without := *r
			without.Maths = []Operand{other}
			return &without, o.Node
		}
	}
	return nil, nil
}
