package expr

import (
	"strings"
	"unicode/utf8"
)

// variables decides which words are maths: x and the xy of 2xy are, "so" and
// the a of "a number" are not. It appends the tokens to out.
func (s *scanner) variables(out, ts tokens) tokens {
	nodes, matrices := &s.nodes, strings.Contains(s.text, "matrix}") || strings.Contains(s.text, "[[")
	for i := range ts {
		t := &ts[i]
		out = append(out, *t)
		switch last := len(out) - 1; {
		case t.kind != tokWord:
		case len(t.text) == 1:
			if t.latex || isVariables(ts, i) {
				out[last].kind, out[last].node = tokSymbol, nodes.symbol(t.text)
			}
		case matrices && len(t.text) <= 3 && strings.Trim(t.text, "ABCDEFGHI") == "" && nameLength(t.text) == 0:
			out, _ = splitNames(out[:last], ts, i)
			s.giveNodes(out[last:])
		case t.latex && !isLinkWord(ts, i) && (s.onlyMaths || !isLongWord(t.text)) || !t.latex && mayBeMaths(ts, i):
			split, named := splitNames(out[:last], ts, i)
			if split == nil || !t.latex && (named && !isNameUsed(split[last:], ts, i) || !named && !isVariables(ts, i)) {
				out = append(out[:last], *t)
				continue
			}
			out = split
			s.giveNodes(out[last:])
		}
	}
	return out
}

func (s *scanner) giveNodes(pieces tokens) {
	for i := range pieces {
		if t := &pieces[i]; t.kind == tokSymbol {
			t.node = s.nodes.symbol(t.text)
		}
	}
}

// isLongWord finds English that was left between LaTeX delimiters, as in $x-intercept$.
func isLongWord(word string) bool {
	letters, vowels := 0, 0
	for len(word) > 0 {
		size := nameLength(word)
		if size < 3 {
			size, letters = 1, letters+1
			vowels += strings.Count("aeiou", word[:1])
		}
		word = word[size:]
	}
	return letters >= 5 && vowels >= 2
}

// loneLetters is variables for a text with no longer words, which needs no copy.
func loneLetters(ts tokens, nodes *arena) {
	for i := range ts {
		if t := &ts[i]; t.kind == tokWord && (t.latex || isVariables(ts, i)) {
			t.node = nodes.symbol(t.text)
		}
	}
	// Each letter is judged while its neighbours are still words.
	for i := range ts {
		if t := &ts[i]; t.kind == tokWord && t.node != nil {
			t.kind = tokSymbol
		}
	}
}

// isLinkWord finds the words that stay words even between LaTeX delimiters.
func isLinkWord(ts tokens, i int) bool {
	t := &ts[i]
	return (t.text == "of" || t.text == And || t.text == Or) && (t.spaced && ts.at(i+1).spaced || t.word == nil)
}

// mayBeMaths quickly rules out most of the words of a sentence.
func mayBeMaths(ts tokens, i int) bool {
	t := &ts[i]
	if !ts.at(i-1).isProse() || !ts.at(i+1).isProse() || len(ts) == 1 {
		return true
	}
	return t.word == nil && (nameLength(t.text) > 0 || t.text[0] == 'x' || t.text[0] == 'd' || greekCommands[t.text] != "")
}

// usualProducts holds the rows of letters that are maths even when typed alone.
const usualProducts = "abc mn pqr uv xyz"

func isVariables(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	gluedBefore := !t.spaced && !t.edge && !before.isProse() && before.kind != tokComma
	gluedAfter := !after.spaced && !after.edge && !after.isProse() && after.kind != tokComma
	switch length := utf8.RuneCountInString(t.text); {
	case length > 4, isHyphenated(ts, i):
		return false
	case before.kind == tokScript, after.kind == tokScript && length < 3, length == 2 && isDifferentialWord(ts, i):
		return true
	case length == 1:
		return isLetterUsed(ts, i, gluedBefore || gluedAfter)
	case t.plays(roleSuffix) && gluedBefore && before.kind == tokNumber:
		return ts.at(i-2).kind == tokOperator || after.joins() // 22rd is a term in a sum
	case t.plays(roleShort | roleSuffix):
		return gluedBefore && before.joins() && before.text != "-" || before.joins() && after.joins() || isFactorWord(ts, i)
	case length == 4:
		return gluedBefore && before.kind == tokNumber && !strings.ContainsAny(t.text[1:], "aeiou")
	default:
		return gluedBefore || gluedAfter || before.joins() || after.joins() || len(ts) == 1 && strings.Contains(usualProducts, t.text)
	}
}

// isFactorWord finds the "by" of "ax + 3by" and "ax + by", and the "at" of "at^2".
func isFactorWord(ts tokens, i int) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	isPair := func(t *token) bool { return t.kind == tokWord && len(t.text) == 2 }
	endsSum := after.kind == tokEnd && (before.text == "+" || before.text == "-") && isPair(ts.at(i-2))
	opensSum := before.kind == tokEnd && after.text == "+" && isPair(ts.at(i+2))
	return len(ts[i].text) == 2 && (endsSum || opensSum || after.text == "^" && !after.spaced ||
		before.kind == tokNumber && !ts[i].spaced && (after.joins() || ts.at(i-2).kind == tokOperator && after.kind == tokEnd))
}

// isLetterUsed tells a variable from the words "a" and "I", and from "e.g.".
func isLetterUsed(ts tokens, i int, glued bool) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	switch t := &ts[i]; t.text {
	case "a", "A", "i", "I":
		bracketsProse := before.kind == tokOpen && after.kind == tokWord
		return glued && !bracketsProse || after.joins() || before.joins() && after.kind != tokWord || isNoWord(ts, i) || isSpacedFactor(ts, i)
	default:
		dotted := after.text == "." && ts.at(i+2).kind == tokWord && !ts.at(i+2).spaced
		return !dotted && (before.text != "." || t.spaced || after.text != ".")
	}
}

// isSpacedFactor finds the letters of "2 a b", "6 a (a - 1)", "√7 i" and "i √7".
func isSpacedFactor(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	isLetter := func(w *token) bool { return w.kind == tokWord && len(w.text) == 1 }
	follows := before.endsOperand() || isLetter(before)
	opens := before.kind == tokEnd || before.kind == tokOpen || before.joins()
	switch {
	case t.text != "a" && t.text != "i":
		return false
	case after.kind == tokEnd, after.kind == tokClose, after.kind == tokComma:
		return follows
	case after.says("sqrt"):
		return follows || opens || t.text == "i"
	case isLetter(after):
		return (follows || opens) && ts.at(i+2).kind != tokWord && !isHyphen(ts, i+2) || follows && isLetter(ts.at(i+2))
	default:
		return (follows || opens) && (after.kind == tokOpen && (ts.at(i+2).kind != tokWord || isLetter(ts.at(i+2))) || after.is(tokFunction, "sqrt"))
	}
}

// isNoWord reports whether the a or i at ts[i] stands where the English word could not.
func isNoWord(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	ends := after.kind == tokEnd || after.kind == tokComma || after.text == "?" || after.text == ":" ||
		after.text == "." && ts.at(i+2).spaced && (i > 0 || len(ts) == 2)
	switch {
	case after.says("is"), after.says("equals"):
		return true
	case t.text == "I":
		return before.says("for") && ends
	case t.text == "i":
		return ends && (before.kind == tokEnd || before.plays(roleAnnounces) && !before.says("so") || before.kind == tokComma || before.says(Or) || before.says(And)) ||
			before.kind == tokNumber && ends || before.kind == tokEnd && after.says(Or)
	default:
		return (ends || after.plays(roleNoNoun)) && (!before.plays(roleLabel) || before.says("for")) && (after.text != ":" || i > 0)
	}
}

// isHyphenated finds the x of "x-axis" and the two of "two-step".
func isHyphenated(ts tokens, i int) bool {
	return isHyphen(ts, i-1) || isHyphen(ts, i+1)
}

func isHyphen(ts tokens, i int) bool {
	t, after := ts.at(i), ts.at(i+1)
	if !t.is(tokOperator, "-") || t.latex || t.spaced || after.spaced || after.kind != tokWord {
		return false
	}
	isEnglish := func(w *token) bool {
		return w.kind == tokWord && (len(w.text) > 1 && nameLength(w.text) == 0 && nameLength(w.text[1:]) < 3 && !strings.HasSuffix(w.text, "lnx")) && (len(w.text) > 3 || w.plays(roleShort))
	}
	return isEnglish(after) || isEnglish(ts.at(i-1))
}

// isDifferentialWord finds the dx that ends an integral.
func isDifferentialWord(ts tokens, i int) bool {
	if ts[i].text[0] != 'd' || ts[i].text == "do" {
		return false
	}
	for _, t := range ts.upTo(i) {
		if t.is(tokFunction, "int") {
			return true
		}
	}
	return false
}
