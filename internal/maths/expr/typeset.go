package expr

import (
	"slices"
	"strings"
	"unicode"
)

// Piece is a stretch of a text made ready for the screen.
type Piece struct {
	// Maths is set when Text is LaTeX. Otherwise Text is plain text.
	Maths bool
	Text  string
}

// Typeset splits a text into prose and LaTeX. Maths is shown the way it is
// read, so a learner sees what will be judged; what cannot be read stays as typed.
func Typeset(text string, limits Limits) []Piece {
	var pieces []Piece
	from := 0
	for r := range regions(text) {
		pieces = appendScanned(pieces, text[from:r.start], false, limits)
		pieces = append(pieces, Piece{Maths: true, Text: delimited(text[r.bodyStart:r.bodyEnd], limits)})
		from = r.end
	}
	return appendScanned(pieces, text[from:], from == 0, limits)
}

// delimited keeps real LaTeX as it is, and typesets plain maths such as $3/4$.
func delimited(body string, limits Limits) string {
	body = strings.TrimSpace(body)
	if strings.Contains(body, `\`) || strings.HasPrefix(body, "+") {
		return body
	}
	if n, err := Parse(body, limits); err == nil && (n.Kind != Neg || body[0] != '(') {
		return n.LaTeX()
	}
	return body
}

var leads = map[string]string{"×": `\times `, "÷": `\div `, "/": `\div `, "+": "+", "∪": `\cup `, "=": "= "}

// appendScanned adds text that has no delimiters. Numbers and number words in
// the middle of a sentence are left as prose.
func appendScanned(pieces []Piece, text string, whole bool, limits Limits) []Piece {
	r := Scan(text, limits)
	alone := whole && len(r.Spans) == 1 && !slices.ContainsFunc(r.Prose(), isWord)
	from := 0
	for _, s := range r.Spans {
		if s.Err != nil || s.Start < from || s.Unit != "" && (s.Node.Kind == Num || s.unitWords == 0 || s.Node.Size() > 2 && !s.Node.IsNumeral() && !isValue(s.Node)) {
			continue
		}
		worded := s.Worded && !isShare(text[s.Start:s.End])
		plain := s.Node.Kind == Num || s.Node.Kind == Percent || s.Node.Kind == Dots || worded
		if plain && s.Lead == "" && (!alone || worded && (s.Node.IsNumeral() || s.Node.Kind == Words)) {
			continue
		}
		latex := leads[s.Lead] + s.Node.LaTeX()
		if s.Blank {
			latex += " ="
		}
		pieces = append(appendProse(pieces, text[from:s.Start]), Piece{Maths: true, Text: latex})
		from = s.End
	}
	return appendProse(pieces, text[from:])
}

func isWord(prose string) bool { return strings.ContainsFunc(prose, unicode.IsLetter) }

// isShare reports whether "of" is the only word in maths such as 15% of 80.
func isShare(maths string) bool {
	for word := range strings.FieldsSeq(maths) {
		if len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) || word == "is" {
			return false
		}
	}
	return strings.Contains(maths, " of ")
}

// isValue reports whether n is like x = 5, which has room for no unit but the one at its end.
func isValue(n *Node) bool {
	return n.Kind == Relation && len(n.Args) == 2 && n.Args[0].Kind == Var && n.Args[1].IsNumeral()
}

func appendProse(pieces []Piece, text string) []Piece {
	if text == "" {
		return pieces
	}
	return append(pieces, Piece{Text: strings.ReplaceAll(text, `\$`, "$")})
}
