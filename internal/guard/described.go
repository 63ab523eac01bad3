package guard

import (
	"regexp"
	"slices"

	"meno/internal/maths/expr"
)

var (
	never = regexp.MustCompile(`(?i)∅|\\emptyset|\\varnothing|\\?\{\s*\\?\}|\b(?:` +
		`(?:no|zero|n't any|not any|n't an?|not an?|n't have an?y?|not have an?y?|without an?y?) (?:\w+ )?(?:solution|value|number|answer|root|\$?[a-z]\b)|` +
		`nothing (?:\w+ )?(?:works?|fits?|makes?|solves?|satisf)|none\b|never (?:be )?(?:true|equal|works?|holds?|meet|cross|intersect)|are parallel|always (?:be )?false|` +
		`impossible|unsolvable|inconsistent|contradiction|(?:empty|null) set|is empty|(?:can't|cannot) be (?:solved|true))|n't (?:have )?an?y? solution`)
	always = regexp.MustCompile(`(?i)ℝ|\\mathbb\s*\{?R|\\R\b|\b(?:` +
		`(?:all|any|every) (?:\w+ )?(?:real|value|number|\$?[a-z]\b)|(?:anything|everything) (?:\w+ )?(?:works?|fits?)|be anything|` +
		`always (?:be )?(?:true|equal|works?|holds?)|true (?:whatever|regardless|no matter)|(?:whatever|no matter what|whichever) (?:value|number|\$?[a-z]\b)|` +
		`identity|infinite|whole number line)`)
	// valueless speaks of where an expression is undefined, not of the solutions.
	valueless  = regexp.MustCompile(`(?i)\b(?:side|fraction|denominator|root|logarithm|expression) has no value`)
	sideOfZero = regexp.MustCompile(`(?i)(?:\b(?:all|any|every|only)(?: the)?|\b(?:[b-z]\$?|answer|solutions?) (?:is|are|(?:must|can|has to) be)(?: not)?) (?:non-?)?(?:positive|negative)`)
)

// described looks for an answer that is given in words and not as a number.
func (g *Guard) described(r reading) string {
	k := &g.key
	switch {
	case k.special != nil && !g.known.claims.has(k.special) && !g.known.lines.has(k.special) && describes(r, k.special),
		k.inequality && k.has(0) && sideOfZero.MatchString(r.text),
		g.saysKey(r):
		return reasonAnswer
	default:
		return ""
	}
}

func describes(r reading, special *expr.Node) bool {
	if saying := sayings()[special.Name]; saying != nil {
		return pronounces(r.text, saying)
	}
	everything := expr.Equal(special, expr.AllReals)
	said := slices.ContainsFunc(r.mentions, func(m mention) bool {
		return m.node.Has(func(n *expr.Node) bool {
			return expr.Equal(n, special) || everything && n.Kind == expr.Const && n.Name == "inf"
		})
	})
	return said || everything && always.MatchString(r.text) || !everything && never.MatchString(valueless.ReplaceAllString(r.text, ""))
}
