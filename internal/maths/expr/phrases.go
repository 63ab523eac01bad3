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
}

// phrases is searched in order, so a longer phrase comes before its beginning.
var phrases = slices.Concat(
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
	say(tokFunction, "sqrt", "the square root of", "square root of"),
	say(tokFunction, "cbrt", "the cube root of", "cube root of"),
	[]phrase{{[]string{"squared"}, spelling{tokPostfix, "^"}, Int(2)}, {[]string{"cubed"}, spelling{tokPostfix, "^"}, Int(3)}},
)

var answers = slices.Concat(
	answer(NoSolution, "no solutions", "no solution", "no real solutions", "no real solution", "never true", "the empty set"),
	answer(AllReals, "all real numbers", "any real number", "all reals", "all numbers", "any number", "every number", "always true"),
	answer(Infinitely, "infinitely many solutions", "infinitely many", "infinite solutions"),
	answer(Undefined, "undefined", "dne", "does not exist"),
	answer(NotReal, "not a real number"),
	answer(Prime, "prime", "not factorable"),
)

// answerWords finds the answers that are given in words.
func answerWords(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if p, ok := phraseIn(answers, ts, i); ok && (p.node != Prime && p.node != Undefined || len(ts) == len(p.words) || ts.at(i-1).kind == tokSign) {
			i += len(p.words) - 1
			t.kind, t.text, t.node, t.end, t.worded = p.kind, p.text, p.node, ts[i].end, true
		}
		out = append(out, t)
	}
	return out
}

func answer(node *Node, ways ...string) []phrase {
	list := say(tokSymbol, node.Name, ways...)
	for i := range list {
		list[i].node = node
	}
	return list
}

func say(kind tokenKind, text string, ways ...string) []phrase {
	var list []phrase
	for _, way := range ways {
		list = append(list, phrase{words: strings.Fields(way), spelling: spelling{kind, text}})
	}
	return list
}

func phraseAt(ts tokens, i int) (phrase, bool) { return phraseIn(phrases, ts, i) }

func phraseIn(phrases []phrase, ts tokens, i int) (phrase, bool) {
	if ts.at(i).kind != tokWord {
		return phrase{}, false
	}
	for _, p := range phrases {
		matched := 0
		for matched < len(p.words) && ts.at(i+matched).kind == tokWord && strings.EqualFold(ts[i+matched].text, p.words[matched]) {
			matched++
		}
		if matched == len(p.words) {
			return p, true
		}
	}
	return phrase{}, false
}

// operatorWords turns "3 times 4" and "x is less than 5" into maths.
func operatorWords(ts tokens) tokens {
	out := make(tokens, 0, len(ts))
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if p, ok := phraseAt(ts, i); ok && p.fits(out, ts[i+len(p.words):]) {
			i += len(p.words) - 1
			t.kind, t.text, t.node, t.end, t.worded = p.kind, p.text, p.node, ts[i].end, true
		}
		out = append(out, t)
	}
	return out
}

func (p phrase) fits(before, after tokens) bool {
	last := before.at(len(before) - 1)
	next, worded := phraseAt(after, 0)
	follows := after.at(0).startsOperand() || after.at(0).is(tokOperator, "-") || after.at(0).is(tokOperator, "±") ||
		worded && (next.isMinusSign() || next.kind == tokFunction) && after.at(len(next.words)).startsOperand()
	switch {
	case p.kind == tokPostfix:
		return last.endsOperand()
	case p.kind == tokFunction, p.isMinusSign():
		return follows
	case p.text == "of":
		return follows && endsInShare(before)
	case p.kind == tokSign:
		// In "2x = 8 is x = 4" the word joins two statements, not two sides.
		return last.endsOperand() && follows && !hasSign(slices.Backward(before)) && !hasSign(slices.All(after))
	default:
		return last.endsOperand() && follows
	}
}

func (p phrase) isMinusSign() bool {
	return p.text == "±" || p.words[0] == "minus" || p.words[0] == "negative"
}

// endsInShare reports whether ts ends in a percentage or a fraction.
func endsInShare(ts tokens) bool {
	last := ts.at(len(ts) - 1)
	return last.is(tokPostfix, "%") || last.is(tokClose, "}") || last.is(tokClose, ")") ||
		last.kind == tokNumber && (last.node.Kind != Num || ts.at(len(ts)-2).is(tokOperator, "/"))
}

// hasSign reports whether a relation's sign comes before any prose does.
func hasSign(ts func(func(int, token) bool)) bool {
	for _, t := range ts {
		if t.isProse() || t.kind == tokComma {
			return false
		}
		if t.kind == tokSign {
			return true
		}
	}
	return false
}
