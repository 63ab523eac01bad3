package expr

import "slices"

// punctuation settles the marks that are maths in one place and prose in another.
func punctuation(ts tokens) {
	for i, t := range ts {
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
		case t.is(tokBreak, "'") && before.kind == tokSymbol && (after.kind == tokOpen || after.kind == tokSign):
			ts[i].kind = tokUnfamiliar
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
	return (t.text == "?" || t.text == "_" || t.text == "□") && after.joins() && (before.joins() || before.isProse() && (t.spaced || t.text != "?"))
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
