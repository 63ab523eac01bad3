package task

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Reread reads a request again without the words and maths that only describe
// the problem. It gives nil if there are none, or if no command is left.
func (l *Lexicon) Reread(first *Request) *Request {
	all := sentences(l.tokens(first.Reading))
	var shorter, imaginary bool
	var caveats []*expr.Node
	for i, s := range all {
		all[i] = s.withoutAsides()
		shorter = shorter || len(all[i]) < len(s)
		for j := range s {
			imaginary = imaginary || pattern(s, j) > 0 && s.node(j).Has(func(n *expr.Node) bool { return expr.Equal(n, expr.I) })
			if caveat(s, j) > 0 {
				caveats = append(caveats, s.node(j))
			}
		}
	}
	if !shorter {
		return nil
	}
	r := l.request(first.Text, first.Limits, first.Reading, all)
	if r.Err != nil || len(r.Verbs) == 0 || len(r.Maths) == 0 {
		return nil
	}
	// A caveat picks among an equation's roots, so it is no aside there.
	if len(caveats) > 0 && slices.ContainsFunc(r.Nodes(), func(n *expr.Node) bool { return n.Kind == expr.Relation }) {
		return nil
	}
	if slices.ContainsFunc(caveats, statesPositive) {
		r.Assume = algebra.Positive
	}
	if imaginary {
		r.Words = append(r.Words, "imaginary")
	}
	return r
}

// asides each give the number of tokens from s[i] on that only describe the problem.
var asides = []func(s sentence, i int) int{count, caveat, pattern, afterthought, typingNote}

// withoutAsides leaves what a sentence asks for.
func (s sentence) withoutAsides() sentence {
	var kept sentence
	for i := 0; i < len(s); i++ {
		length := 0
		for _, aside := range asides {
			length = max(length, aside(s, i))
		}
		if length == 0 {
			kept = append(kept, s[i])
		}
		i += max(length-1, 0)
	}
	return kept
}

// says reports whether the token at i is one of the words, or a plural of one.
func (s sentence) says(i int, words string) bool {
	return i >= 0 && i < len(s) && hasAny(singulars(s[i].word), strings.Fields(words))
}

func (s sentence) node(i int) *expr.Node {
	if i >= len(s) || s[i].span == nil {
		return nil
	}
	return s[i].span.Node
}

// count finds the numbers of "the two binomials", "a one-term denominator" and "of degree 2".
func count(s sentence, i int) int {
	const things = `fraction monomial binomial trinomial polynomial radical square cube rational complex expression equation term step side exponent power`
	switch n := s.node(i); {
	case n == nil || !n.IsWhole() || s.says(i-1, "first last next"):
		return 0
	case s.says(i+1, things) && (s[i].span.Worded || s.says(i-1, "with")),
		n.Is(0) && s.says(i+1, "or and") && s.says(i+2, "negative"),
		s.says(i+1, "solution") && s.says(i-1, "the than"),
		s.says(i-1, "degree example coefficient"),
		n.Is(0) && s.says(i-2, "exponent") && s.says(i-1, "of"),
		s.says(i-2, "coefficient other") && s.says(i-1, "of than"):
		return 1
	default:
		return 0
	}
}

// caveat finds the maths of "assume x ≠ 0" and "assume that no denominator is zero".
// A caveat such as x < 0 could change the answer, so it stays.
func caveat(s sentence, i int) int {
	if s[i].span == nil || !s[:i].has("assume", "assuming", "provided", "where") {
		return 0
	}
	n := s.node(i)
	isZero := n != nil && n.Is(0) && s[:i].has("no", "not", "non", "greater") || n == nil && s[i].span.Worded
	if isZero || excludesValues(n) || statesPositive(n) {
		return 1
	}
	return 0
}

func excludesValues(n *expr.Node) bool {
	return n != nil && n.Kind == expr.Relation && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Signs[0] == expr.Ne
}

func statesPositive(n *expr.Node) bool {
	return n != nil && n.Kind == expr.Relation && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Args[1].Is(0) && (n.Signs[0] == expr.Gt || n.Signs[0] == expr.Ge)
}

// pattern finds the maths of "in terms of i", "as a + bi" and "of the form ax² + bx + c".
func pattern(s sentence, i int) int {
	n := s.node(i)
	if n == nil {
		return 0
	}
	written := strings.ReplaceAll(n.String(), " ", "")
	general := s.says(i-1, "form") && s.says(i-3, "of") && len(n.Letters()) > 2
	if general || slices.Contains([]string{"i", "a+bi", "a+ib", "i=√(-1)", "i^2=-1", "a^(1/n)", "a^(m/n)"}, written) {
		return 1
	}
	return 0
}

// afterthought finds "verify your answer", "do not round" and "state any excluded
// values", none of which changes the answer.
func afterthought(s sentence, i int) int {
	checks := s.says(i, "verify check") && s.says(i+1, "your the by it")
	forbids := s.says(i, "not don't") && s.says(i+1, "round approximate use")
	excludes := s.says(i, "state") && s.has("excluded", "restrictions")
	if !checks && !forbids && !excludes {
		return 0
	}
	end := slices.IndexFunc(s[i:], func(t token) bool { return t.span != nil && t.word == "" })
	if end < 0 {
		return len(s) - i
	}
	return end
}

// typingNote finds "Use sqrt() for roots" and "Write x² as x^2".
func typingNote(s sentence, i int) int {
	switch {
	case i > 0 || len(s) < 4 || s[1].span == nil:
		return 0
	case s.says(0, "use") && s[1].span.Err != nil && s.has("for", "to"),
		s.says(0, "write") && s.says(2, "as") && s.node(1) != nil && s.node(3) != nil && expr.Equal(s.node(1), s.node(3)):
		return len(s)
	default:
		return 0
	}
}
