package expr

type tokenKind uint8

const (
	tokEnd      tokenKind = iota // past the last token
	tokBreak                     // punctuation, or anything else that ends a piece of maths
	tokWord                      // letters that are not (or not yet known to be) variables
	tokNumber                    // node holds the number
	tokSymbol                    // node holds a variable or a constant
	tokFunction                  // sqrt, sin, \frac …
	tokOperator                  // + - × ÷ / ^ of
	tokPostfix                   // %, or a superscript whose exponent is in node
	tokSign                      // = < ≤ …
	tokOpen
	tokClose
	tokBar
	tokComma
	tokUnfamiliar
)

type token struct {
	kind       tokenKind
	text       string // the usual spelling, whatever was typed
	node       *Node
	start, end int  // bytes of the text
	spaced     bool // white space comes before it
	edge       bool // a LaTeX delimiter comes before it
	latex      bool // it stands between LaTeX delimiters
	worded     bool // it was spelled in words
}

func (t token) is(kind tokenKind, text string) bool {
	return t.kind == kind && t.text == text
}

func (t token) startsOperand() bool {
	return t.kind == tokNumber || t.kind == tokSymbol || t.kind == tokFunction || t.kind == tokOpen || t.kind == tokBar
}

func (t token) endsOperand() bool {
	return t.kind == tokNumber || t.kind == tokSymbol || t.kind == tokPostfix || t.kind == tokClose || t.kind == tokBar
}

func (t token) joins() bool {
	return t.kind == tokOperator || t.kind == tokSign
}

func (t token) isProse() bool {
	return t.kind == tokEnd || t.kind == tokBreak || t.kind == tokWord
}

// tokens is a list that can be looked past either end of.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{spaced: true}
	}
	return ts[i]
}

// spelling maps a way of typing something to its token.
type spelling struct {
	kind tokenKind
	text string
}

var pairs = map[string]spelling{
	"<=": {tokSign, "≤"}, "=<": {tokSign, "≤"}, ">=": {tokSign, "≥"}, "!=": {tokSign, "≠"}, "==": {tokSign, "="},
	"**": {tokOperator, "^"}, "=>": {tokBreak, "=>"}, "->": {tokBreak, "→"},
}

var symbols = map[rune]spelling{
	'+': {tokOperator, "+"}, '-': {tokOperator, "-"}, '−': {tokOperator, "-"}, '–': {tokOperator, "-"},
	'‐': {tokOperator, "-"}, '‑': {tokOperator, "-"}, '—': {tokBreak, "—"},
	'*': {tokOperator, "×"}, '×': {tokOperator, "×"}, '·': {tokOperator, "×"}, '⋅': {tokOperator, "×"},
	'∙': {tokOperator, "×"}, '•': {tokOperator, "×"}, '∗': {tokOperator, "×"}, '✕': {tokOperator, "×"},
	'÷': {tokOperator, "÷"}, '/': {tokOperator, "/"}, '⁄': {tokOperator, "/"}, '∕': {tokOperator, "/"},
	'^': {tokOperator, "^"}, '%': {tokPostfix, "%"},
	'=': {tokSign, "="}, '≈': {tokSign, "="}, '≠': {tokSign, "≠"}, '<': {tokSign, "<"}, '>': {tokSign, ">"},
	'≤': {tokSign, "≤"}, '⩽': {tokSign, "≤"}, '≦': {tokSign, "≤"}, '≥': {tokSign, "≥"}, '⩾': {tokSign, "≥"}, '≧': {tokSign, "≥"},
	'(': {tokOpen, "("}, '[': {tokOpen, "["}, '{': {tokOpen, "{"}, ')': {tokClose, ")"}, ']': {tokClose, "]"}, '}': {tokClose, "}"},
	'|': {tokBar, "|"}, ',': {tokComma, ","},
	'√': {tokFunction, "sqrt"}, '∛': {tokFunction, "cbrt"}, 'π': {tokSymbol, "pi"}, '∞': {tokSymbol, "inf"},
	'→': {tokBreak, "→"}, '⇒': {tokBreak, "→"}, '⟹': {tokBreak, "→"}, '⇔': {tokBreak, "→"}, '∴': {tokBreak, "→"}, '~': {tokBreak, "~"},
	'∈': {tokBreak, "∈"}, '_': {tokUnfamiliar, "_"}, '°': {tokUnfamiliar, "°"}, '′': {tokUnfamiliar, "′"}, '□': {tokUnfamiliar, "□"},
}

// names are words that are maths with or without a backslash.
var names = map[string]spelling{
	"sqrt": {tokFunction, "sqrt"}, "cbrt": {tokFunction, "cbrt"}, "abs": {tokFunction, "abs"},
	"sin": {tokFunction, "sin"}, "cos": {tokFunction, "cos"}, "tan": {tokFunction, "tan"},
	"sec": {tokFunction, "sec"}, "csc": {tokFunction, "csc"}, "cot": {tokFunction, "cot"},
	"ln": {tokFunction, "ln"}, "log": {tokFunction, "log"}, "exp": {tokFunction, "exp"},
	"pi": {tokSymbol, "pi"}, "inf": {tokSymbol, "inf"}, "infty": {tokSymbol, "inf"},
	"infinity": {tokSymbol, "inf"}, "oo": {tokSymbol, "inf"},
}

var commands = map[string]spelling{
	"frac": {tokFunction, "frac"}, "dfrac": {tokFunction, "frac"}, "tfrac": {tokFunction, "frac"},
	"times": {tokOperator, "×"}, "cdot": {tokOperator, "×"}, "ast": {tokOperator, "×"}, "div": {tokOperator, "÷"},
	"le": {tokSign, "≤"}, "leq": {tokSign, "≤"}, "leqslant": {tokSign, "≤"}, "lt": {tokSign, "<"},
	"ge": {tokSign, "≥"}, "geq": {tokSign, "≥"}, "geqslant": {tokSign, "≥"}, "gt": {tokSign, ">"},
	"ne": {tokSign, "≠"}, "neq": {tokSign, "≠"}, "approx": {tokSign, "="},
	"lvert": {tokBar, "|"}, "rvert": {tokBar, "|"}, "vert": {tokBar, "|"}, "%": {tokPostfix, "%"},
	"{": {tokOpen, "{"}, "}": {tokClose, "}"},
	"Rightarrow": {tokBreak, "→"}, "implies": {tokBreak, "→"}, "rightarrow": {tokBreak, "→"}, "iff": {tokBreak, "→"},
	"therefore": {tokBreak, "→"}, "in": {tokBreak, "∈"}, `\`: {tokBreak, "\n"}, "quad": {tokBreak, " "}, "qquad": {tokBreak, " "},
}

// decorations are commands that change only how the maths looks.
var decorations = set(`left right big Big bigl bigr Bigl Bigr displaystyle boxed mathbf boldsymbol mathit underline , ; : ! $`)

// textCommands hold prose.
var textCommands = set(`text textrm textbf textit mathrm mbox operatorname`)
