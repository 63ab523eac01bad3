package expr

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// shortWords could be mistaken for products of variables.
var shortWords = set(`ah am an as at be by do eh go he hi hm if im in is it me my no of oh ok on or so to uh um up us we
	add ago all and ans any are ask bit but can did end for get got had has her him his hmm how idk its let lol may new
	nor not now off old one our out own per pls plz put say see set she sum the too top try use was way who why yay yep
	yes yet you umm via age day ha`)

// suffixes follow a number without multiplying it.
var suffixes = set(`st nd rd th rds ths cm mm km kg mg ml lb lbs oz ft hr hrs min mph pm am rem`)

// needsBracket holds the functions whose names are also used in sentences.
var needsBracket = set(`gcd lcm binom perm floor ceil min max det`)

// variables decides which words are maths: x and the xy of 2xy are, "so" and
// the a of "a number" are not.
func variables(ts tokens) tokens {
	out := make(tokens, 0, len(ts))
	for i, t := range ts {
		if t.kind != tokWord {
			out = append(out, t)
			continue
		}
		pieces, named := splitNames(t)
		switch {
		case pieces == nil:
			out = append(out, t)
		case t.latex, named && isNameUsed(pieces, ts.at(i-1), ts.at(i+1)), !named && isVariables(ts, i):
			out = append(out, pieces...)
		default:
			out = append(out, t)
		}
	}
	return out
}

// splitNames cuts a word into letters and the names of functions and constants.
func splitNames(t token) (pieces tokens, named bool) {
	for rest := t.text; rest != ""; {
		piece := t
		if len(pieces) > 0 {
			piece.spaced, piece.edge = false, false
		}
		size := nameLength(rest)
		switch r, width := utf8.DecodeRuneInString(rest); {
		case size > 0:
			s := names()[strings.ToLower(rest[:size])]
			piece.kind, piece.text, piece.node, named = s.kind, s.text, symbolNode(s.text), true
		case isASCIILetter(r) || r >= 'α' && r <= 'ω' || r == 'Δ' || r == 'Ω':
			size = width
			piece.kind, piece.text, piece.node = tokSymbol, rest[:size], symbolNode(rest[:size])
		default:
			return nil, false
		}
		pieces, rest = append(pieces, piece), rest[size:]
	}
	return pieces, named
}

func nameLength(s string) int {
	for size := min(len(s), longestName); size >= 2; size-- {
		if _, ok := names()[strings.ToLower(s[:size])]; ok {
			return size
		}
	}
	return 0
}

// isNameUsed tells the sin of "sin x" and "2sinx" from that of "using" and "log in".
func isNameUsed(pieces tokens, before, after *token) bool {
	if len(pieces) == 1 {
		if needsBracket[pieces[0].text] {
			return after.kind == tokOpen && (!after.spaced || pieces[0].text == "det")
		}
		argument := after.startsOperand() || after.kind == tokWord && len(after.text) == 1
		return pieces[0].kind == tokSymbol || argument || !after.spaced && !after.isProse()
	}
	letter := pieces[0]
	if letter.kind == tokFunction {
		letter = pieces[1]
	}
	inMaths := before.joins() || after.joins() || after.kind == tokOpen || before.kind == tokNumber && !pieces[0].spaced
	return len(pieces) == 2 && (letter.text == "x" || inMaths && (letter.text == "y" || letter.text == "z" || letter.text == "θ"))
}

func isVariables(ts tokens, i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	word := strings.ToLower(t.text)
	gluedBefore := !t.spaced && !t.edge && !before.isProse() && before.kind != tokComma
	gluedAfter := !after.spaced && !after.edge && !after.isProse() && after.kind != tokComma
	switch length := utf8.RuneCountInString(word); {
	case isHyphenated(ts, i), length > 4:
		return false
	case before.kind == tokScript, after.kind == tokScript && length < 3, isDifferentialWord(ts, i):
		return true
	case length == 1:
		return isLetterUsed(ts, i, gluedBefore || gluedAfter)
	case suffixes[word] && gluedBefore && before.kind == tokNumber:
		return ts.at(i-2).joins() || after.joins() // 22rd is a term in a sum
	case shortWords[word] || suffixes[word]:
		return gluedBefore && before.joins() && before.text != "-" || before.joins() && after.joins()
	case length == 4:
		return gluedBefore && before.kind == tokNumber && !strings.ContainsAny(word[1:], "aeiou")
	default:
		return gluedBefore || gluedAfter || before.joins() || after.joins()
	}
}

// isLetterUsed tells a variable from the words "a" and "I", and from "e.g.".
func isLetterUsed(ts tokens, i int, glued bool) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	switch ts[i].text {
	case "a", "A", "i", "I":
		bracketsProse := before.kind == tokOpen && after.kind == tokWord
		stated := after.kind == tokWord && (after.text == "is" || after.text == "equals")
		return glued && !bracketsProse || stated || after.joins() || before.joins() && after.kind != tokWord
	default:
		dotted := after.text == "." && ts.at(i+2).kind == tokWord && !ts.at(i+2).spaced
		return !dotted && (before.text != "." || ts[i].spaced || after.text != ".")
	}
}

// isHyphenated finds the x of "x-axis" and the two of "two-step".
func isHyphenated(ts tokens, i int) bool {
	return isHyphen(ts, i-1) || isHyphen(ts, i+1)
}

func isHyphen(ts tokens, i int) bool {
	t, before, after := ts.at(i), ts.at(i-1), ts.at(i+1)
	if !t.is(tokOperator, "-") || t.latex || t.spaced || after.spaced || after.kind != tokWord {
		return false
	}
	isEnglish := func(w *token) bool {
		return w.kind == tokWord && nameLength(w.text) == 0 && (len(w.text) > 3 || shortWords[strings.ToLower(w.text)])
	}
	return isEnglish(after) || isEnglish(before)
}

// isDifferentialWord finds the dx that ends an integral.
func isDifferentialWord(ts tokens, i int) bool {
	return len(ts[i].text) == 2 && ts[i].text[0] == 'd' && ts[i].text != "do" && slices.ContainsFunc(ts[max(0, i-100):i], func(t token) bool {
		return t.is(tokFunction, "int")
	})
}
