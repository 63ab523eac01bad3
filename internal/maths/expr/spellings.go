package expr

import (
	"maps"
	"strings"
	"sync"
)

// spelling maps a way of typing something to its token.
type spelling struct {
	kind tokenKind
	text string
}

// spell reads a table in which each entry is a token's text and the ways of
// typing it, as "≤:le,leq". An entry with no colon is typed as it stands.
func spell(tables map[tokenKind]string) map[string]spelling {
	found := map[string]spelling{}
	for kind, table := range tables {
		for entry := range strings.FieldsSeq(table) {
			text, ways, ok := strings.Cut(entry, ":")
			if !ok {
				ways = text
			}
			for way := range strings.SplitSeq(ways, ",") {
				found[way] = spelling{kind, text}
			}
		}
	}
	return found
}

// asciiMarks are the marks on a keyboard. The rest of them end a piece of maths.
var asciiMarks = [128]spelling{
	'+': {tokOperator, "+"}, '-': {tokOperator, "-"}, '*': {tokOperator, "×"}, '/': {tokOperator, "/"},
	'^': {tokOperator, "^"}, '%': {tokPostfix, "%"}, '=': {tokSign, "="}, '<': {tokSign, "<"}, '>': {tokSign, ">"},
	'(': {tokOpen, "("}, '[': {tokOpen, "["}, '{': {tokOpen, "{"}, ')': {tokClose, ")"}, ']': {tokClose, "]"},
	'}': {tokClose, "}"}, '|': {tokBar, "|"}, ',': {tokComma, ","}, '_': {tokUnfamiliar, "_"},
}

// longMarks are typed with several keys. A longer one comes before its beginning.
var longMarks = []struct {
	typed string
	spelling
}{
	{"<=>", spelling{tokBreak, "→"}}, {"<=", spelling{tokSign, "≤"}}, {"=<", spelling{tokSign, "≤"}},
	{">=", spelling{tokSign, "≥"}}, {"!=", spelling{tokSign, "≠"}}, {"=/=", spelling{tokSign, "≠"}},
	{"==>", spelling{tokBreak, "→"}}, {"==", spelling{tokSign, "="}}, {"=>", spelling{tokBreak, "=>"}},
	{"->", spelling{tokBreak, "→"}}, {"**", spelling{tokOperator, "^"}}, {"+/-", spelling{tokOperator, "±"}},
	{"+-", spelling{tokOperator, "+-"}}, {"...", spelling{tokBreak, "…"}},
}

var unicodeMarks = sync.OnceValue(func() map[string]spelling {
	return spell(map[tokenKind]string{
		tokOperator:   "-:−,–,‐,‑ ×:×,·,⋅,∙,•,∗,✕,✖,⨯ ÷:÷,➗ /:⁄,∕ +:➕ ± ∪:∪,⋃ ∘:∘,○,◦ ∈:∈,∊",
		tokSign:       "=:≈ ≠ ≤:≤,⩽,≦ ≥:≥,⩾,≧",
		tokPostfix:    "°:°,º,˚",
		tokFunction:   "sqrt:√ cbrt:∛ qdrt:∜ int:∫ sum:∑,Σ",
		tokSymbol:     "pi:π inf:∞ ∅:∅,Ø,⌀ ℝ",
		tokOpen:       "⌊ ⌈",
		tokClose:      "⌋ ⌉",
		tokBar:        "|:∣",
		tokBreak:      "— →:→,⇒,⟹,⇔,⟶,∴ …:…,⋯ ':′,’ '':″ ''':‴",
		tokUnfamiliar: "□",
	})
})

const greek = `α:alpha β:beta γ:gamma δ:delta ε:epsilon,varepsilon θ:theta,vartheta λ:lambda μ:mu ρ:rho σ:sigma
	τ:tau φ:phi,varphi ω:omega`

// names are words that are maths with or without a backslash.
var names = sync.OnceValue(func() map[string]spelling {
	return spell(map[tokenKind]string{
		tokFunction: `sqrt cbrt abs sin cos tan sec csc:csc,cosec cot sinh cosh tanh sech csch coth
			arcsin:arcsin,asin arccos:arccos,acos arctan:arctan,atan arcsec arccsc arccot
			arsinh:arsinh,arcsinh,asinh arcosh:arcosh,arccosh,acosh artanh:artanh,arctanh,atanh
			ln log exp lim det gcd:gcd,gcf,hcf lcm binom:binom,ncr perm:perm,npr floor ceil min max`,
		tokSymbol: "pi inf:inf,infty,infinity,oo " + greek,
	})
})

// commands are LaTeX's own, by the name after the backslash.
var commands = sync.OnceValue(func() map[string]spelling {
	found := spell(map[tokenKind]string{
		tokFunction: "frac:frac,dfrac,tfrac,cfrac binom:dbinom,tbinom int sum",
		tokOperator: "×:times,cdot,ast,bullet ÷:div ±:pm ∪:cup,bigcup ∘:circ ∈:in",
		tokSign:     "≤:le,leq,leqslant <:lt ≥:ge,geq,geqslant >:gt ≠:ne,neq =:approx",
		tokPostfix:  "% °:degree",
		tokSymbol: `∅:emptyset,varnothing ℝ:R,Reals Δ:Delta Ω:Omega ζ:zeta η:eta ι:iota κ:kappa ν:nu ξ:xi χ:chi ψ:psi
			υ:upsilon`,
		tokOpen:  `\{:{,lbrace [:lbrack ⌊:lfloor ⌈:lceil`,
		tokClose: `}:},rbrace ]:rbrack ⌋:rfloor ⌉:rceil`,
		tokBar:   "|:lvert,rvert,vert,mid",
		tokBreak: `→:to,Rightarrow,implies,rightarrow,longrightarrow,Longrightarrow,Leftrightarrow,iff,therefore
			…:ldots,cdots,dots ':prime`,
		tokWord:       "or:lor,vee and:land,wedge",
		tokUnfamiliar: "□:square,Box _",
		tokLook: `left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr displaystyle textstyle
			limits hline ; !`,
		tokStyle: "boxed fbox mathbf boldsymbol bm mathit underline operatorname",
		tokText:  "text textrm textbf textit textnormal mathrm mbox",
	})
	maps.Copy(found, names())
	found[","], found[":"] = found[";"], found[";"]
	return found
})
