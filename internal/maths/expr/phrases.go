package expr

import (
	"slices"
	"strings"
)

// phrase is an operator in words. It counts only where it has something to work on.
type phrase struct {
	words []string
	spelling
	node *Node
	// everyday is set for an answer whose words are also used in other ways.
	everyday bool
}

// operatorPhrases is searched in order, so a longer phrase comes before its beginning.
func operatorPhrases() []phrase {
	return slices.Concat(
		say(tokSign, "≤", "is less than or equal to", "less than or equal to", "is at most", "is no more than"),
		say(tokSign, "≥", "is greater than or equal to", "greater than or equal to", "is more than or equal to", "is at least"),
		say(tokSign, "<", "is less than", "is smaller than", "is below", "smaller than"),
		say(tokSign, ">", "is greater than", "is more than", "is bigger than", "is larger than", "is above", "greater than"),
		say(tokSign, "≠", "is not equal to", "is not", "isn't"),
		say(tokSign, "=", "is equal to", "equal to", "equals", "equal", "must be", "would be", "has to be", "makes", "is"),
		say(tokOperator, "±", "plus or minus"),
		say(tokPostfix, "°", "degrees", "degree", "deg"),
		say(tokPostfix, "!", "factorial"),
		say(tokOperator, "+", "plus", "add"),
		say(tokOperator, "-", "minus", "take away", "subtract", "negative"),
		say(tokOperator, "×", "times by", "times", "multiplied by", "lots of"),
		say(tokOperator, "÷", "divided by", "divide by", "shared by"),
		say(tokOperator, "/", "over"),
		say(tokOperator, "^", "to the power of", "to the power"),
		say(tokOperator, "of", "of"),
		say(tokPostfix, "%", "percent", "per cent"),
		say(tokFunction, "sqrt", "the square root of", "square root of", "square root", "root"),
		say(tokFunction, "cbrt", "the cube root of", "cube root of"),
		say(tokFunction, "lim", "the limit as", "limit as"),
		say(tokBreak, "→", "approaches", "tends to", "goes to"),
		say(tokScript, "_", "to the base", "to base", "base"),
		say(tokOperator, "choose", "choose"),
		[]phrase{
			{words: []string{"squared"}, spelling: spelling{tokPostfix, "^"}, node: Int(2)},
			{words: []string{"cubed"}, spelling: spelling{tokPostfix, "^"}, node: Int(3)},
		},
	)
}

func say(kind tokenKind, text string, ways ...string) []phrase {
	var list []phrase
	for _, way := range ways {
		list = append(list, phrase{words: strings.Fields(way), spelling: spelling{kind, text}})
	}
	return list
}

// match finds the first of the phrases that is spelled out from ts[i].
func match(phrases []phrase, ts tokens, i int) *phrase {
	for k := range phrases {
		p, matched := &phrases[k], 1
		for matched < len(p.words) && ts.at(i+matched).says(p.words[matched]) {
			matched++
		}
		if matched == len(p.words) {
			return p
		}
	}
	return nil
}

func phraseAt(ts tokens, i int) *phrase {
	if t := ts.at(i); t.kind == tokWord && t.word != nil {
		return match(t.word.phrases, ts, i)
	}
	return nil
}

// operatorWords turns "3 times 4" and "x is less than 5" into maths.
func operatorWords(ts tokens) tokens {
	kept := 0
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if t.says("of") && awaitsArgument(ts[:kept]) && !ts.at(i+1).isProse() {
			continue
		}
		if p := phraseAt(ts, i); p != nil && p.fits(ts.upTo(kept), ts.from(i+len(p.words))) {
			i += len(p.words) - 1
			t.kind, t.text, t.end, t.worded = p.kind, p.text, ts[i].end, true
			if p.node != nil {
				t.node = p.node.With()
			}
		}
		ts[kept] = t
		kept++
	}
	return ts[:kept]
}

// awaitsArgument reports whether ts ends in "sin", "log base 2", "lim x → 2" or "d/dx".
func awaitsArgument(ts tokens) bool {
	back := func(k int) *token { return ts.at(len(ts) - k) }
	return back(1).kind == tokFunction || back(2).kind == tokScript && back(3).text == "log" ||
		isTendsTo(ts, len(ts)-2) || isTendsTo(ts, len(ts)-3) || back(4).text == "d" && back(3).text == "/" && back(2).text == "d"
}

func (p *phrase) fits(before, after tokens) bool {
	last := before.at(len(before) - 1)
	next := phraseAt(after, 0)
	follows := after.at(0).startsOperand() || after.at(0).is(tokOperator, "-") || after.at(0).is(tokOperator, "±") ||
		next != nil && (next.isMinusSign() || next.kind == tokFunction) && after.at(len(next.words)).startsOperand()
	switch {
	case p.words[0] == "root":
		return after.at(0).kind == tokNumber && !after[0].worded && !last.worded && (last.kind != tokWord || last.says("is"))
	case p.kind == tokScript:
		return last.is(tokFunction, "log") && follows
	case p.text == "→":
		return afterLimit(before, len(before))
	case p.text == "lim":
		return after.at(0).kind == tokSymbol && (after.at(1).text == "→" || phraseAt(after, 1) != nil && phraseAt(after, 1).text == "→")
	case p.text == "choose":
		return last.kind == tokNumber && after.at(0).kind == tokNumber
	case p.kind == tokSign && after.at(0).kind == tokSymbol && after[0].node.Kind == Words && after[0].node != AllReals:
		return false
	case p.kind == tokPostfix:
		return last.endsOperand()
	case p.kind == tokFunction, p.isMinusSign():
		return follows
	case p.text == "of":
		return follows && endsInShare(before)
	case p.kind == tokSign:
		// In "2x = 8 is x = 4" the word joins two statements, not two sides.
		return last.endsOperand() && follows && !signBefore(before, len(before)) && !signFrom(after, 0)
	default:
		return last.endsOperand() && follows
	}
}

func (p *phrase) isMinusSign() bool {
	return p.text == "±" || p.words[0] == "minus" || p.words[0] == "negative"
}

// endsInShare reports whether ts ends in a percentage or a fraction.
func endsInShare(ts tokens) bool {
	last := ts.at(len(ts) - 1)
	return last.is(tokPostfix, "%") || last.is(tokClose, "}") || last.is(tokClose, ")") && ts.at(len(ts)-3).text != "(" ||
		last.kind == tokNumber && (last.node.Kind != Num || ts.at(len(ts)-2).is(tokOperator, "/"))
}

// signFrom reports whether a relation's sign comes before any prose does, from ts[i] on.
func signFrom(ts tokens, i int) bool { return findsSign(ts, i, 1) }

// signBefore is signFrom, looking back from before ts[i].
func signBefore(ts tokens, i int) bool { return findsSign(ts, i-1, -1) }

func findsSign(ts tokens, i, step int) bool {
	for range reach {
		if t := ts.at(i); t.isProse() || t.kind == tokComma || t.kind == tokSign {
			return t.kind == tokSign
		}
		i += step
	}
	return false
}
