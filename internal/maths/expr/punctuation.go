package expr

// punctuation settles the marks that are maths in one place and prose in another.
func punctuation(ts tokens) {
	for i := range ts {
		switch t := &ts[i]; t.kind {
		case tokOperator:
			if t.text == "-" && isDash(ts, i) || t.text == "/" && (ts.at(i-1).kind == tokWord || ts.at(i+1).kind == tokWord) {
				t.kind = tokBreak // x-axis, 3/day
			} else if t.text == "^" {
				closeExponent(ts, i)
			}
		case tokSymbol:
			letterAsMark(ts, i)
		case tokPostfix:
			if t.text == "°" && ts.at(i-1).kind == tokSymbol && usualFunctions.has(ts[i-1].text) && ts.at(i+1).kind == tokSymbol {
				t.kind, t.text = tokOperator, "∘"
			}
		case tokBreak, tokUnfamiliar:
			markAsMaths(ts, i)
		default:
		}
	}
	proseBrackets(ts)
}

func markAsMaths(ts tokens, i int) {
	switch t, before, after := &ts[i], ts.at(i-1), ts.at(i+1); {
	case t.text == "—" && after.startsOperand() && (before.joins() || before.endsOperand() && !t.spaced && !before.latex):
		t.kind, t.text = tokOperator, "-"
	case t.text == "=>" && before.kind == tokSymbol && !signBefore(ts, i):
		t.kind, t.text = tokSign, "≥"
	case t.text[0] == '\'' && isPrime(ts, i), t.text == "!" && isFactorial(ts, i):
		t.kind = tokPostfix
	case t.text == ":" && isRatio(ts, i), isTendsTo(ts, i):
		t.kind = tokOperator
	case t.text == "…" && isDots(ts, i):
		t.kind, t.node = tokSymbol, New(Dots)
	case isBlank(ts, i):
		t.kind, t.text, t.node = tokSymbol, "n", Letter("n")
	}
}

func letterAsMark(ts tokens, i int) {
	switch t := &ts[i]; t.text {
	case "x", "X":
		if isTimesLetter(ts, i) {
			t.kind, t.text = tokOperator, "×"
		}
	case "u", "U":
		if isUnionLetter(ts, i) {
			t.kind, t.text = tokOperator, Union
		}
	case "o":
		if usualFunctions.has(ts.at(i-1).text) && usualFunctions.has(ts.at(i+1).text) {
			t.kind, t.text = tokOperator, "∘"
		}
	case "Q":
		if end := ts.at(i + 2); i == 0 && ts.at(1).kind == tokNumber && (end.text == "." || end.text == ":" || end.text == ")") {
			t.kind, ts[1].kind, end.kind = tokBreak, tokBreak, tokBreak // a question's label
		}
	case "C", "P":
		if isCounting(ts, i) {
			t.kind, t.text = tokFunction, countingName(t)
		}
	}
}

// closeExponent reads f^{-1(x)} and sin^{2(x)}, whose brace closes too late, as f^{-1}(x) and sin^{2}(x).
func closeExponent(ts tokens, caret int) {
	if !ts.at(caret+1).is(tokOpen, "{") {
		return
	}
	name, number := ts.at(caret-1), caret+2
	if ts.at(number).text == "-" {
		number++
	}
	inverse := number > caret+2 && ts.at(number).text == "1" && usualFunctions.has(name.text)
	if ts.at(number).kind != tokNumber || !ts.at(number+1).is(tokOpen, "(") || !inverse && (name.kind != tokFunction || inverses[name.text] == "") {
		return
	}
	end := number + 2 + len(ts.inside(number+1))
	if brace := *ts.at(end); brace.is(tokClose, "}") {
		copy(ts[number+2:], ts[number+1:end])
		ts[number+1], ts[end].end = brace, brace.end
	}
}

// proseBrackets marks as prose the brackets that hold words, a label such as
// "a)", and the commas that are not inside a pair of maths brackets.
func proseBrackets(ts tokens) {
	type open struct {
		at     int
		prose  bool
		commas []int
	}
	stack := make([]open, 0, 8)
	for i := range ts {
		t := &ts[i]
		top := len(stack) - 1
		switch {
		case t.kind == tokOpen:
			if !t.spaced && ts.at(i-1).kind == tokWord && ts.at(i+1).text == "s" {
				ts[i+1].kind = tokWord // solution(s)
			}
			stack = append(stack, open{at: i})
		case t.kind == tokWord && (t.text == And || t.text == Or) && top >= 0 && isBrace(ts[stack[top].at].text) && ts[i-1].endsOperand(),
			t.is(tokBreak, ";") && top >= 0 && ts[i-1].endsOperand(), // (2; 5)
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

// isLongSum reports whether the sign before ts[i] is at least the second of a sum, as in "1 + 1/2 + …".
func isLongSum(ts tokens, i int) bool {
	isSign := func(j int) bool { return ts.at(j).is(tokOperator, "+") || ts.at(j).is(tokOperator, "-") }
	for j := i - 3; isSign(i-1) && j > max(0, i-reach) && !ts[j].isProse(); j-- {
		if isSign(j) {
			return true
		}
	}
	return false
}
