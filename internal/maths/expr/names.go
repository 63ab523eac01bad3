package expr

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

type name struct {
	typed string
	spelling
}

// namesByInitial holds the names under their first letter, longest first.
var namesByInitial = sync.OnceValue(func() *[26][]name {
	var index [26][]name
	for typed, s := range names() {
		index[typed[0]-'a'] = append(index[typed[0]-'a'], name{typed, s})
	}
	for _, list := range index {
		slices.SortFunc(list, func(a, b name) int { return len(b.typed) - len(a.typed) })
	}
	return &index
})

// nameAt finds the longest name that the word starts with, whatever its case.
func nameAt(word string) (s spelling, size int) {
	if len(word) < 2 || !isASCIILetter(rune(word[0])) {
		return s, 0
	}
	const lowerCase = 'a' - 'A'
	list := namesByInitial()[(word[0]|lowerCase)-'a']
	for i := range list {
		if n := &list[i]; n.typed[1] == word[1]|lowerCase && len(n.typed) <= len(word) && strings.EqualFold(n.typed, word[:len(n.typed)]) {
			return n.spelling, len(n.typed)
		}
	}
	return s, 0
}

func nameLength(word string) int {
	_, size := nameAt(word)
	return size
}

// splitNames cuts the word ts[i] into letters and the names of functions and
// constants, and appends them to out. It gives nil for a word of another script.
func splitNames(out, ts tokens, i int) (pieces tokens, named bool) {
	piece := ts[i]
	for rest := piece.text; rest != ""; piece.spaced, piece.edge = false, false {
		s, size := nameAt(rest)
		if needsBracket(s.text) && size == len(ts[i].text) && !piece.latex && ts.at(i+1).kind == tokSign {
			return nil, false // lcm = 12
		}
		if needsBracket(s.text) && (size < len(ts[i].text) || ts.at(i+1).kind != tokOpen && (s.text != "det" || !isCapital(ts.at(i+1).text))) ||
			piece.latex && size > 0 && rest[0] == 'a' && rest[1] != 'r' && s.text != "abs" { // the a of y = asin(bx)
			size = 0
		}
		switch r, width := utf8.DecodeRuneInString(rest); {
		case size > 0:
			piece.kind, piece.text, named = s.kind, s.text, true
		case isASCIILetter(r) || greekCommands[rest[:width]] != "":
			size = width
			piece.kind, piece.text = tokSymbol, rest[:size]
		default:
			return nil, false
		}
		out, rest = append(out, piece), rest[size:]
	}
	return out, named
}

func isCapital(word string) bool { return len(word) == 1 && word[0] >= 'A' && word[0] <= 'Z' }

// needsBracket reports whether a function's name is also used in sentences, or could be a product.
func needsBracket(name string) bool {
	switch name {
	case "gcd", "lcm", "binom", "perm", "floor", "ceil", "min", "max", "det":
		return true
	default:
		return false
	}
}

// isNameUsed tells the sin of "sin x" and "2sinx" from that of "using" and "log in".
func isNameUsed(pieces, ts tokens, i int) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	first, last := &pieces[0], &pieces[len(pieces)-1]
	argument := after.startsOperand() || !after.spaced && !after.isProse() && after.kind != tokComma ||
		after.kind == tokWord && (len(after.text) == 1 && after.text != "a" && after.text != "I" || nameLength(after.text) == len(after.text))
	switch {
	case len(pieces) == 2 && after.kind == tokEnd && (i == 0 || i == 1 && before.text == "-") && first.kind == tokFunction &&
		(last.text == "t" || last.text == "e" && first.text == "ln"):
		return true
	case len(pieces) > 1:
		return (last.kind == tokSymbol || argument) && isSpelledMaths(pieces, before, after)
	case first.kind == tokSymbol:
		common := first.text == "pi" || first.text == "inf" || first.text == "θ"
		return common || !before.isProse() || after.joins() || before.kind == tokWord && nameLength(before.text) == len(before.text)
	case needsBracket(first.text):
		return !after.spaced || first.text == "det" || first.text == "gcd" || first.text == "lcm"
	default:
		return argument || after.is(tokOperator, "-") && !ts.at(i+2).spaced ||
			(after.says("of") || after.says("base")) && (ts.at(i+2).startsOperand() || len(ts.at(i+2).text) == 1 && ts[i+2].text != "a")
	}
}

// isSpelledMaths judges a word of names and letters, such as "xlnx" or "cost".
// The less usual its letters, the more closely maths must surround it.
func isSpelledMaths(pieces tokens, before, after *token) bool {
	usual, unusual := 0, 0
	for i := range pieces {
		switch t := &pieces[i]; {
		case t.kind == tokFunction, t.text == "x", t.text == "θ", t.text == "pi" && i > 0:
		case t.text == "y", t.text == "z", t.text == "pi":
			usual++
		default:
			unusual++
		}
	}
	glued := !pieces[0].spaced && (before.kind == tokNumber || before.kind == tokOperator && before.text != "-" && before.text != "/") ||
		!after.spaced && (after.text == "^" || after.text == "+")
	near := glued || before.joins() || after.joins() || after.kind == tokOpen
	called := pieces[len(pieces)-1].kind == tokFunction && after.kind == tokOpen && !after.spaced
	return unusual == 0 && (usual == 0 || near) || unusual == 1 && called || unusual <= 2 && glued
}
