package expr

import (
	"slices"
	"strings"
)

// punctuation settles the marks that are maths in one place and prose in another.
func punctuation(ts tokens) {
	for i := range ts {
		t := &ts[i]
		before, after := ts.at(i-1), ts.at(i+1)
		switch {
		case t.is(tokOperator, "-") && isDash(ts, i), t.is(tokOperator, "/") && before.kind == tokWord:
			ts[i].kind = tokBreak
		case t.is(tokOperator, "/") && after.kind == tokWord:
			ts[i].kind = tokBreak // 60 km/h, 3/day
		case t.is(tokBreak, "—") && after.startsOperand() && (before.joins() || before.endsOperand() && !t.spaced && !before.latex):
			ts[i].kind, ts[i].text = tokOperator, "-"
		case t.is(tokBreak, "=>") && before.endsOperand() && !hasSign(slices.Backward(ts[:i])) && before.kind == tokSymbol:
			ts[i].kind, ts[i].text = tokSign, "≥"
		case t.kind == tokBreak && t.text[0] == '\'' && isPrime(ts, i), t.is(tokBreak, "!") && isFactorial(ts, i):
			t.kind = tokPostfix
		case t.is(tokBreak, ":") && isRatio(ts, i), t.is(tokBreak, "→") && isTendsTo(ts, i):
			t.kind = tokOperator
		case t.is(tokBreak, "…") && (before.kind == tokOperator || before.kind == tokComma && ts.at(i-2).endsOperand()):
			t.kind, t.node = tokSymbol, New(Dots)
		case isUnionLetter(ts, i):
			t.kind, t.text = tokOperator, "∪"
		case isBlank(ts, i):
			ts[i].kind, ts[i].text, ts[i].node = tokSymbol, "n", Letter("n")
		case isTimesLetter(ts, i):
			ts[i].kind, ts[i].text = tokOperator, "×"
		}
	}
	proseBrackets(ts)
}

// isDash tells a hyphen or a dash from a minus sign.
func isDash(ts tokens, i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	if t.latex || t.worded {
		return false
	}
	glued := !t.spaced && !after.spaced
	return after.kind == tokWord || before.kind == tokWord && (glued && before.text != "by" || after.spaced && after.kind != tokNumber)
}

// isBlank finds the gap of "5 + ? = 12", which is read as a letter.
func isBlank(ts tokens, i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	return t.kind != tokScript && (t.text == "?" || t.text == "_" || t.text == "□") && after.joins() && (before.joins() || before.isProse() && (t.spaced || t.text != "?"))
}

// isTimesLetter finds the x of "3 x 4".
func isTimesLetter(ts tokens, i int) bool {
	t, before, after := ts[i], ts.at(i-1), ts.at(i+1)
	if t.kind != tokSymbol || t.text != "x" && t.text != "X" || t.latex {
		return false
	}
	if before.isProse() {
		return after.kind == tokNumber && !after.worded && ts.at(i+2).isProse() // "x3", as a thing to do
	}
	if !before.endsOperand() || before.kind == tokSymbol || before.kind == tokBar {
		return false
	}
	usedAsLetter := func(other token) bool {
		return other.kind == tokSymbol && other.start != t.start && other.text != t.text
	}
	if after.kind == tokNumber {
		return t.spaced == after.spaced || !slices.ContainsFunc(ts, usedAsLetter)
	}
	negative := after.is(tokOperator, "-") && !ts.at(i+2).spaced && !hasSign(slices.All(ts[i:]))
	return t.spaced && after.spaced && (after.kind == tokOpen || after.kind == tokFunction || negative)
}

// proseBrackets marks as prose the brackets that hold words, a label such as
// "a)", and the commas that are not inside a pair of maths brackets.
func proseBrackets(ts tokens) {
	type open struct {
		at     int
		prose  bool
		commas []int
	}
	var stack []open
	for i, t := range ts {
		top := len(stack) - 1
		switch {
		case t.kind == tokOpen:
			stack = append(stack, open{at: i})
		case t.kind == tokWord && (t.text == And || t.text == Or) && top >= 0 && isBrace(ts[stack[top].at].text) && ts[i-1].endsOperand(),
			t.is(tokBreak, ":") && top >= 0 && isBrace(ts[stack[top].at].text):
			stack[top].commas = append(stack[top].commas, i)
		case t.kind == tokComma:
			ts[i].kind = tokBreak
			if top >= 0 {
				stack[top].commas = append(stack[top].commas, i)
			}
		case t.kind == tokClose && top < 0:
			unlabel(ts, i)
		case t.kind == tokClose:
			pair := stack[top]
			if stack = stack[:top]; pair.prose {
				ts[pair.at].kind, ts[i].kind = tokBreak, tokBreak
				if top > 0 {
					stack[top-1].prose = true
				}
				continue
			}
			for _, comma := range pair.commas {
				ts[comma].kind = tokComma
			}
		case t.isProse() && top >= 0:
			stack[top].prose = true
		}
	}
}

// unlabel drops the "a)" or "3)" that starts a line.
func unlabel(ts tokens, closing int) {
	label, before := ts.at(closing-1), ts.at(closing-2)
	if (label.kind == tokSymbol || label.kind == tokNumber) && before.isProse() && before.kind != tokWord && !ts.at(closing+1).isProse() {
		ts[closing-1].kind, ts[closing].kind = tokBreak, tokBreak
	}
}

func isBrace(open string) bool { return open == "{" || open == `\{` }

// isPrime tells the mark of f'(x) from an apostrophe or a quotation mark.
func isPrime(ts tokens, i int) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	if ts[i].spaced || before.kind != tokSymbol && (before.kind != tokPostfix || before.text[0] != '\'') {
		return false
	}
	return ts[i].latex || after.kind == tokOpen || after.joins() || after.text == "'" || before.kind == tokPostfix ||
		(before.text == "y" || before.text == "f") && ts.at(i-2).text != "'"
}

// isFactorial tells 5! from the end of "it's 5!".
func isFactorial(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if t.spaced || t.edge || !before.endsOperand() || before.worded {
		return false
	}
	if t.latex || after.joins() || after.kind == tokClose && !after.spaced && ts.at(i+2).joins() || after.startsOperand() && !after.spaced ||
		after.text == "." || after.text == "?" && ts.at(i+2).kind == tokEnd {
		return true
	}
	for i--; !ts.at(i).isProse(); i-- {
		if ts[i].is(tokPostfix, "!") {
			return true
		}
	}
	if ts.at(i).text == ":" {
		i--
	}
	word := strings.ToLower(ts.at(i).text)
	return asksToWorkOut[word] || word == "is" && strings.EqualFold(ts.at(i-1).text, "what")
}

var asksToWorkOut = set(`evaluate find calculate compute simplify what's whats out of`)

// isRatio tells 3:4 from the colon of "Solve for x: 2x = 8" and from 3:05.
func isRatio(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if !before.endsOperand() || !after.startsOperand() && !after.is(tokOperator, "-") || before.worded {
		return false
	}
	if t.latex {
		return !after.edge && !isSetBuilder(ts, i)
	}
	clock := after.kind == tokNumber && (len(after.text) == 1 && after.end-after.start == 2 || ts.at(i+2).text == "am" || ts.at(i+2).text == "pm")
	named := ts.at(i-2).kind == tokWord && labels[strings.ToLower(ts[i-2].text)]
	return t.spaced == after.spaced && !clock && !named && !isSetBuilder(ts, i)
}

var labels = set(`for problem question step exercise example part at`)

// isSetBuilder reports whether ts[i] follows the "{x" or "{x ∈ ℝ" of a set.
func isSetBuilder(ts tokens, i int) bool {
	open := i - 2
	if ts.at(open).is(tokOperator, "∈") {
		open -= 2
	}
	return isBrace(ts.at(open).text) && ts[open+1].kind == tokSymbol &&
		slices.ContainsFunc(ts[open:ts.closing(open)], func(t token) bool { return t.kind == tokSign || t.text == "∈" })
}

// isTendsTo finds the arrow of "lim x → 2".
func isTendsTo(ts tokens, i int) bool {
	for back := 2; back <= 4; back++ {
		if ts.at(i-back).is(tokFunction, "lim") {
			return ts[i-1].kind == tokSymbol
		}
	}
	return false
}

// isUnionLetter finds the U of "(0, 1) U (2, 3)".
func isUnionLetter(ts tokens, i int) bool {
	if t := &ts[i]; t.text != "U" && t.text != "u" || ts.at(i-1).kind != tokClose || ts.at(i+1).kind != tokOpen {
		return false
	}
	return isBrace(ts[i+1].text) && !ts[i].latex || ts[i+1].text == `\{` || slices.ContainsFunc(ts[i+1:ts.closing(i+1)], func(t token) bool { return t.kind == tokComma })
}
