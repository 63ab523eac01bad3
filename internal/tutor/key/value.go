package key

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/task"
)

var unitBeforeSign = regexp.MustCompile(`(\d) *\pL{2,}(?:[ /]\pL{2,}){0,2}( *[-+−×*÷/=] *[\d($£€]| x \d)`)

// pence finds a closing "140p", which the engine would read as a product.
var pence = regexp.MustCompile(`^([\pL\s]*\d+)p\b\.?\s*$`)

// WithoutUnits turns "12 apples - 5 apples = 7" into a calculation.
func WithoutUnits(text string) string {
	text = pence.ReplaceAllString(text, "$1 pence")
	// A match takes the next number's first digit, so every other one needs a second pass.
	return unitBeforeSign.ReplaceAllString(unitBeforeSign.ReplaceAllString(text, "$1$2"), "$1$2")
}

// maths lists the pieces of maths in a text, or gives nil if any cannot be read or is too big.
func maths(text string, limits expr.Limits) []*expr.Node {
	var nodes []*expr.Node
	for _, s := range expr.Scan(WithoutUnits(text), limits).Joined().Spans {
		if s.Err != nil || algebra.Fits(s.Node, limits.Digits) != nil {
			return nil
		}
		nodes = append(nodes, s.Node)
	}
	if len(nodes) > 1 {
		nodes = slices.DeleteFunc(nodes, func(n *expr.Node) bool { return n.Kind == expr.Var })
	}
	return nodes
}

// Value reads the one value in a text such as "540 metres" or "9 × 60 = 540", or gives nil.
func Value(text string, limits expr.Limits) *expr.Node {
	nodes := maths(text, limits)
	if len(nodes) != 1 {
		return nil
	}
	return outcome(nodes[0])
}

// outcome is the end of a chain of equals.
func outcome(n *expr.Node) *expr.Node {
	if n.IsEquation() && (len(n.Args) > 2 || !n.HasKind(expr.Var)) {
		return n.Args[len(n.Args)-1]
	}
	return n
}

// Work is the engine's working of a step's expression, or nil if it has none.
func Work(expression string, limits expr.Limits) *solve.Problem {
	if expression == "" {
		return nil
	}
	work, _ := solve.Read(expression, limits)
	return work
}

// Matches reports whether two values are the same for a word problem's purposes.
func Matches(a, b *expr.Node) bool { return compare(a, b) == algebra.Yes }

// compare forgives a missing name or per cent sign, and a decimal that is the other value rounded.
func compare(a, b *expr.Node) algebra.Truth {
	if a == nil || b == nil {
		return algebra.Unknown
	}
	a, b = unnamed(a), unnamed(b)
	truth := solution.Equivalent(a, b, algebra.Positive)
	if truth != algebra.Yes && (isLoosely(a, b) || isLoosely(b, a)) {
		return algebra.Yes
	}
	return truth
}

// unnamed takes the 4 from x = 4, since a learner may choose another letter.
func unnamed(n *expr.Node) *expr.Node {
	if n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && !n.Args[1].HasKind(expr.Var) {
		return n.Args[1]
	}
	return n
}

func isLoosely(written, exact *expr.Node) bool {
	if written.Kind == expr.Percent || written.Kind == expr.Degrees {
		return exact.Kind != written.Kind && Matches(written.Args[0], exact)
	}
	value, ok := written.Signed()
	if !ok || value.IsInt() {
		return false
	}
	const fewestPlaces = 2
	places, ends := value.FloatPrec()
	rounded, err := algebra.Round(exact, max(places, fewestPlaces))
	return ends && err == nil && rounded.Cmp(value) == 0
}

// Numbers lists the numbers that a piece of maths is made from.
func Numbers(n *expr.Node) []*expr.Node {
	var numbers []*expr.Node
	for part := range n.All() {
		if part.Kind == expr.Num {
			numbers = append(numbers, part)
		}
	}
	return numbers
}

// Given lists the numbers that a problem gives, in digits or in words.
func Given(problem string, limits expr.Limits) []*expr.Node {
	var numbers []*expr.Node
	for word, value := range map[string]int64{"twice": 2, "double": 2, "half": 2, "pair": 2, "triple": 3, "dozen": 12} {
		if strings.Contains(strings.ToLower(problem), word) {
			numbers = append(numbers, expr.Int(value))
		}
	}
	for _, s := range expr.Scan(problem, limits).Spans {
		if s.Err != nil {
			continue
		}
		for n := range s.Node.All() {
			if n.IsNumeral() {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

// Among reports whether n has the value of one of the numbers.
func Among(numbers []*expr.Node, n *expr.Node) bool {
	return slices.ContainsFunc(numbers, func(other *expr.Node) bool { return algebra.Same(other, n) == algebra.Yes })
}

// FormulaInLetters rewrites "length times width" with the letters of the key's formula, where the words start with them.
func (k *Key) FormulaInLetters(text string) string {
	var letters string
	var pairs []string
	for _, r := range k.Formula {
		if unicode.IsLetter(r) && !strings.ContainsRune(letters, r) {
			letters += string(r)
			pairs = append(pairs, `(?i)\b`+string(r)+`\pL{3,}\b`, string(r))
		}
	}
	return task.FormulaInWords(letters, pairs...)(operationSigns.Replace(text))
}

// operationSigns keeps the words for operations from being taken for letters.
var operationSigns = strings.NewReplacer(" times ", " × ", " multiplied by ", " × ", " divided by ", " / ", " plus ", " + ", " minus ", " - ", " squared", "^2", " equals ", " = ")

// StatesFormula reports whether a claim is the key's formula, however it is arranged or lettered.
func (k *Key) StatesFormula(claim *expr.Node, limits expr.Limits) bool {
	formula, err := expr.Parse(k.Formula, limits)
	return err == nil && (task.IsFormula(formula, claim) || formula.IsEquation() && !claim.IsEquation() && task.IsFormula(formula.Args[1], claim))
}
