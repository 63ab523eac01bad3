package expr

type tokenKind uint8

const (
	tokEnd      tokenKind = iota // past the last token
	tokBreak                     // punctuation, or anything else that ends a piece of maths
	tokWord                      // letters that are not (or not yet known to be) variables
	tokUnit                      // part of a unit that ends a piece of maths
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
	tokScript // the _ before a subscript
	tokUnfamiliar

	// Commands of LaTeX that leave no token.
	tokLook  // changes how the maths looks
	tokStyle // does so to its argument
	tokText  // holds prose
)

type token struct {
	text       string // the usual spelling, whatever was typed
	unit       string // the currency sign or the unit written with it
	node       *Node
	word       *lexeme // what is known of it as English
	start, end int     // bytes of the text
	kind       tokenKind
	spaced     bool // white space comes before it
	edge       bool // a LaTeX delimiter comes before it
	latex      bool // it stands between LaTeX delimiters
	worded     bool // it was spelled in words
	doubtful   bool // it is a number that could be read another way
}

// reach is how many tokens away a mark's meaning is looked for, which keeps
// the work on a long text in proportion to its length.
const reach = 100

func (t *token) is(kind tokenKind, text string) bool {
	return t.kind == kind && t.text == text
}

func (t *token) startsOperand() bool {
	return t.kind == tokNumber || t.kind == tokSymbol || t.kind == tokFunction || t.kind == tokOpen || t.kind == tokBar
}

func (t *token) endsOperand() bool {
	return t.kind == tokNumber || t.kind == tokSymbol || t.kind == tokPostfix || t.kind == tokClose || t.kind == tokBar
}

func (t *token) joins() bool {
	return t.kind == tokOperator || t.kind == tokSign
}

func (t *token) isProse() bool {
	return t.kind <= tokUnit
}

// tokens is a list that can be looked past either end of.
type tokens []token

// nothing is what lies past either end. It is never written to.
var nothing = token{spaced: true}

func (ts tokens) at(i int) *token {
	if uint(i) >= uint(len(ts)) {
		return &nothing
	}
	return &ts[i]
}

// from is the tokens within reach, starting at ts[i].
func (ts tokens) from(i int) tokens {
	return ts[min(i, len(ts)):min(i+reach, len(ts))]
}

// upTo is the tokens within reach before ts[i].
func (ts tokens) upTo(i int) tokens {
	return ts[max(0, i-reach):i]
}

// inside is the tokens within reach from the bracket at ts[open] to its partner.
func (ts tokens) inside(open int) tokens {
	near := ts.from(open)
	return near[:near.closing(0)]
}

func (ts tokens) has(kind tokenKind) bool {
	for i := range ts {
		if ts[i].kind == kind {
			return true
		}
	}
	return false
}

// closing finds the bracket that closes the one at ts[open], or the end.
func (ts tokens) closing(open int) int {
	depth := 0
	for i := open; i < len(ts); i++ {
		if depth += ts[i].nesting(); depth <= 0 {
			return i
		}
	}
	return len(ts)
}

// nesting is how the token changes the depth of brackets.
func (t *token) nesting() int {
	switch t.kind {
	case tokOpen:
		return 1
	case tokClose:
		return -1
	default:
		return 0
	}
}
