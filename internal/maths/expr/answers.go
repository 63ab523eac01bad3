package expr

import "slices"

func answerPhrases() []phrase {
	return slices.Concat(
		answer(NoSolution, "no solutions", "no solution", "no real solutions", "no real solution", "no real roots",
			"never true", "the empty set", "empty set", "null set"),
		answer(AllReals, "all real numbers", "any real number", "every real number", "all reals", "all numbers", "any number",
			"every number", "always true"),
		answer(Infinitely, "infinitely many solutions", "infinitely many", "infinite solutions", "infinite number of solutions"),
		everyday(answer(NoSolution, "none", "no roots")),
		everyday(answer(Undefined, "undefined", "und", "not defined", "dne", "does not exist", "doesn't exist", "doesnt exist", "no limit")),
		everyday(answer(Even, "an even function", "even function", "even")),
		everyday(answer(Odd, "an odd function", "odd function", "odd")),
		everyday(answer(Neither, "neither even nor odd", "neither odd nor even", "neither")),
		everyday(answer(Upward, "upward", "upwards")),
		everyday(answer(Downward, "downward", "downwards")),
		everyday(answer(Fits, "it fits")),
		everyday(answer(DoesNotFit, "it does not fit", "it doesn't fit")),
		everyday(answer(NotReal, "not a real number", "not real", "no real number", "non real", "nonreal")),
		everyday(answer(Prime, "prime", "not factorable", "unfactorable", "irreducible", "cannot be factored", "can't be factored",
			"cant be factored", "cannot be factorised", "can't be factorised", "does not factor", "doesn't factor",
			"does not factorise", "doesn't factorise")),
	)
}

func answer(node *Node, ways ...string) []phrase {
	list := say(tokSymbol, node.Name, ways...)
	for i := range list {
		list[i].node = node
	}
	return list
}

func everyday(list []phrase) []phrase {
	for i := range list {
		list[i].everyday = true
	}
	return list
}

// answerWords finds the answers that are given in words.
func answerWords(ts tokens) tokens {
	kept := 0
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if t.kind == tokWord && t.word != nil {
			if p := match(t.word.answers, ts, i); p != nil && (!p.everyday || standsAsAnswer(p, ts[:kept], ts.at(i+len(p.words)))) {
				i += len(p.words) - 1
				t.kind, t.text, t.node, t.end, t.worded = p.kind, p.text, p.node, ts[i].end, true
			}
		}
		ts[kept] = t
		kept++
	}
	return ts[:kept]
}

// standsAsAnswer tells "it is prime" from "prime factors", "is 7 prime?" and
// "if the slope is undefined".
func standsAsAnswer(p *phrase, before tokens, next *token) bool {
	if next.kind == tokWord && !next.says("because") && !next.says("since") && !next.says("so") && !next.says("i") ||
		next.startsOperand() || next.is(tokOperator, "-") && !next.spaced {
		return false
	}
	for _, t := range slices.Backward(before.upTo(len(before))) {
		if t.text == "." || t.text == "?" || t.text == "\n" {
			break
		}
		if t.plays(roleSupposes) {
			return false
		}
	}
	last := before.at(len(before) - 1)
	if p.node == Even || p.node == Odd || p.node == Neither {
		// Not in "even, odd or neither", nor in "that's odd".
		return next.kind != tokComma && len(before) <= 5 && last.kind != tokComma && !last.says("that's") && !last.says("thats") &&
			(last.kind == tokEnd || last.plays(roleAnnounces))
	}
	return len(p.words) > 1 || last.kind == tokEnd || last.kind == tokSign || last.kind == tokComma || last.kind == tokOpen ||
		last.kind == tokBreak && last.text != `"` || last.plays(roleAnnounces) || p.words[0] == "dne" && last.kind != tokBreak
}

// isAnswerWord reports whether the word is a whole answer by itself.
func isAnswerWord(word string) bool {
	known := lookUp(word)
	return known != nil && slices.ContainsFunc(known.answers, func(p phrase) bool { return len(p.words) == 1 })
}
