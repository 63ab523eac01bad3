package expr

import "slices"

// isDash tells a hyphen or a dash from a minus sign.
func isDash(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if t.latex || t.worded {
		return t.latex && after.kind == tokWord && before.kind == tokSymbol // the $x-$ and y-intercepts
	}
	glued := !t.spaced && !after.spaced
	return after.kind == tokWord || before.kind == tokWord && (glued && before.text != "by" || after.spaced && after.kind != tokNumber)
}

// isBlank finds the gap of "5 + ? = 12", which is read as a letter.
func isBlank(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	return (t.text == "?" || t.text == "_" || t.text == "□") && after.joins() && (before.joins() || before.isProse() && (t.spaced || t.text != "?"))
}

// isTimesLetter finds the x of "3 x 4".
func isTimesLetter(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if t.latex {
		return false
	}
	if before.isProse() {
		return after.kind == tokNumber && !after.worded && ts.at(i+2).isProse() && after.text != "1" // "x3", as a thing to do
	}
	if !before.endsOperand() || before.kind == tokSymbol || before.kind == tokBar || endsHeading(ts, i) {
		return false
	}
	usedAsLetter := func(other token) bool {
		return other.kind == tokSymbol && other.start != t.start && other.text != t.text
	}
	if after.kind == tokNumber {
		return t.spaced == after.spaced || !slices.ContainsFunc(ts.upTo(i), usedAsLetter) && !slices.ContainsFunc(ts.from(i), usedAsLetter)
	}
	negative := after.is(tokOperator, "-") && !ts.at(i+2).spaced && !signFrom(ts, i)
	return t.spaced && after.spaced && (after.kind == tokOpen || after.kind == tokFunction && (after.text == "sqrt" || after.text == "frac") || negative)
}

// isPrime tells the mark of f'(x) from an apostrophe or a quotation mark.
func isPrime(ts tokens, i int) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	if ts[i].spaced && !ts[i].latex || before.kind != tokSymbol && (before.kind != tokPostfix || before.text[0] != '\'') {
		return false
	}
	return ts[i].latex || after.text == "}" || after.kind == tokOpen || after.joins() || after.text == "'" || before.kind == tokPostfix ||
		(before.text == "y" || before.text == "f") && ts.at(i-2).text != "'"
}

// isFactorial tells 5! from the end of "it's 5!".
func isFactorial(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if t.spaced && !t.latex || t.edge || !before.endsOperand() || before.worded {
		return false
	}
	if t.latex || before.text == "n" || before.text == "k" || before.kind == tokClose && (ts.at(i-4).text == "n" || ts.at(i-2).text == "n") ||
		after.joins() || after.kind == tokClose && !after.spaced && ts.at(i+2).joins() || after.startsOperand() && !after.spaced ||
		after.text == "." || after.text == "?" && ts.at(i+2).kind == tokEnd {
		return true
	}
	for stop := i - reach; i > stop && !ts.at(i-1).isProse(); i-- {
		if ts[i-1].is(tokPostfix, "!") {
			return true
		}
	}
	return isAskedFor(ts, i)
}

// isAskedFor reports whether "evaluate", "what is" or the like comes just before ts[i].
func isAskedFor(ts tokens, i int) bool {
	if ts.at(i-1).text == ":" {
		i--
	}
	return ts.at(i-1).plays(roleWorkOut) || ts.at(i-1).says("is") && ts.at(i-2).says("what")
}

// isCounting tells the C(5, 2) of a calculation from a point named C.
func isCounting(ts tokens, i int) bool {
	n, k := ts.at(i+2), ts.at(i+4)
	if ts.at(i+1).text != "(" || n.kind != tokNumber || k.kind != tokNumber || ts[i+3].kind != tokComma || ts.at(i+5).text != ")" ||
		!n.node.IsWhole() || !k.node.IsWhole() || n.node.Val.Cmp(k.node.Val) < 0 {
		return false
	}
	after := ts.at(i + 6)
	return ts.at(i-1).kind == tokOperator || after.joins() || len(ts) == 6 ||
		isAskedFor(ts, i) && !ts.at(i-1).says("of") && after.kind != tokWord && after.kind != tokComma
}

// isRatio tells 3:4 from the colon of "Solve for x: 2x = 8" and from 3:05.
func isRatio(ts tokens, i int) bool {
	t, before, after := &ts[i], ts.at(i-1), ts.at(i+1)
	if !before.endsOperand() || !after.startsOperand() && after.text != "-" && after.text != "±" || before.worded {
		return false
	}
	if t.latex {
		return !after.edge && !isSetBuilder(ts, i)
	}
	clock := after.kind == tokNumber && (len(after.text) == 1 && after.end-after.start == 2 || ts.at(i+2).text == "am" || ts.at(i+2).text == "pm")
	named := ts.at(i - 2).plays(roleLabel)
	return t.spaced == after.spaced && !clock && !named && !isSetBuilder(ts, i)
}

// isSetBuilder reports whether ts[i] follows the "{x" or "{x ∈ ℝ" of a set.
func isSetBuilder(ts tokens, i int) bool {
	open := i - 2
	if ts.at(open).is(tokOperator, "∈") {
		open -= 2
	}
	return isBrace(ts.at(open).text) && ts[open+1].kind == tokSymbol &&
		slices.ContainsFunc(ts.inside(open), func(t token) bool { return t.kind == tokSign || t.text == "∈" })
}

// isTendsTo finds the arrow of "lim x → 2".
func isTendsTo(ts tokens, i int) bool {
	return ts.at(i).text == "→" && afterLimit(ts, i)
}

// afterLimit reports whether "lim" and its letter come just before ts[i].
func afterLimit(ts tokens, i int) bool {
	for back := 2; back <= 4; back++ {
		if ts.at(i-back).is(tokFunction, "lim") {
			return ts[i-1].kind == tokSymbol
		}
	}
	return false
}

// isUnionLetter finds the U of "(0, 1) U (2, 3)".
func isUnionLetter(ts tokens, i int) bool {
	if ts.at(i-1).kind != tokClose || ts.at(i+1).kind != tokOpen {
		return false
	}
	return ts[i+1].text == "{" && !ts[i].latex || ts[i+1].text == `\{` || ts.inside(i+1).has(tokComma)
}

// isDots tells the dots of a list or a sum that goes on from those of "hmm...".
func isDots(ts tokens, i int) bool {
	switch before, after := ts.at(i-1), ts.at(i+1); {
	case ts[i].latex && (i == 0 || before.joins() || before.kind == tokOpen || before.kind == tokComma || after.joins()):
		return true
	case before.kind == tokOperator:
		return after.kind == tokOperator || isLongSum(ts, i)
	default:
		return before.kind == tokComma && ts.at(i-2).endsOperand() || before.kind == tokOpen && after.kind == tokComma
	}
}
