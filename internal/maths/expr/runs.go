package expr

// runEnd finds where the maths that starts at ts[start] stops.
func runEnd(ts tokens, start int) int {
	depth, signed := 0, false
	for i := start; ; i++ {
		t := ts.at(i)
		if t.isProse() || i > start && depth == 0 && startsAfresh(ts, i, signed) {
			return i
		}
		switch t.kind {
		case tokOpen:
			depth++
		case tokClose:
			depth--
		case tokSign:
			signed = true
		default:
		}
	}
}

// startsAfresh reports whether ts[i] begins other maths rather than a further
// factor, as the second number of "3 4" and the second x of "2x = 8 x = 4" do.
func startsAfresh(ts tokens, i int, signed bool) bool {
	t, before := &ts[i], &ts[i-1]
	switch {
	case !t.spaced && !t.edge && !t.worded:
		return false
	case t.edge && t.latex && before.latex && t.text == "-" && !ts.at(i+1).edge:
		return signed && before.endsOperand() && signFrom(ts, i) // $x = 2$ $-y = 3$
	case !before.endsOperand() || !t.startsOperand() || before.kind == tokBar:
		return false
	case t.edge && (isMixed(ts, i-1) || endsHeading(ts, i)):
		return false
	case t.edge, t.worded && t.kind == tokSymbol, before.worded && before.kind == tokSymbol:
		return true
	case t.latex || !t.spaced, endsHeading(ts, i):
		return false
	case before.kind == tokNumber && t.kind == tokNumber:
		return !isMixed(ts, i-1)
	case signed && before.kind == tokNumber && t.kind == tokSymbol && t.node.Kind == Var && (ts.at(i+1).text == "+" || ts.at(i+1).text == "-"):
		return ts.at(i-2).text != "<" && ts.at(i-2).text != "≤" && !ts[i+1].spaced && signFrom(ts, i) // x+y=5 x-y=1
	default:
		return t.worded && t.kind == tokNumber || signed && before.kind == tokNumber && ts.at(i+1).kind == tokSign
	}
}

// endsHeading reports whether ts[i] follows the base of a logarithm, the bounds
// of an integral or a sum, or what a letter tends to.
func endsHeading(ts tokens, i int) bool {
	mark := i - 2
	if ts.at(mark).is(tokOperator, "-") {
		mark--
	}
	t := ts.at(mark)
	return t.kind == tokScript || t.is(tokOperator, "→") || t.is(tokFunction, "log") && !ts[i-1].spaced ||
		t.is(tokOperator, "^") && (ts.at(mark-1).kind == tokFunction || ts.at(mark-1).kind == tokClose || ts.at(mark-2).kind == tokScript)
}
