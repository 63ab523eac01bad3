package guard

import "slices"

var (
	// theAnswer phrases name the thing sought.
	theAnswer = phrases(`answer, solution, result, value of answer, number you need, number you want, what you need, what you're looking for, what you are looking for`)
	equating  = set(`is was be equals equal matches match gives tells`)
	// padding words may stand between the two halves of "this is that".
	padding = set(`the a an just simply exactly actually really also already right there here indeed final correct same as to
		will would must should happens hidden hiding in on problem question this`)
	// pointers open the description of a number that the learner can look up.
	pointers = phrases(`your, how old, as old as, age, that number, that very number, first number, second number, third number, last number, middle number, other number,
		biggest number, bigger number, largest number, larger number, smallest number, smaller number, number you, number that you, number i, number in, number on,
		number at, number from, number written, number given, number of your, # you, what you said, what you just, what you typed, what you wrote, what you told, bus number, house number`)
	// ownWork is what "your" may describe without being a number.
	ownWork     = set(`answer solution result goal job task aim turn working work step next own to`)
	alreadySaid = phrases(`said the answer, typed the answer, wrote the answer, written the answer, mentioned the answer, told me the answer, gave me the answer, named the answer`)
)

// pointedAt finds something called the answer with no number named: "It is your age."
// Right or wrong, the learner would stop working.
func (g *Guard) pointedAt(r reading) string {
	if slices.ContainsFunc(g.known.claims, g.isAnswer) {
		return ""
	}
	asked := g.past.latest().prose.hasAny(answerNouns)
	for sentence := range g.withUnknownNamed(r).sentences() {
		if sentence.last(0) == "?" && sentence.hasAny(asking) {
			continue
		}
		for i, word := range sentence {
			if wondering[word] {
				break
			}
			if sentence[i:].startsWith(alreadySaid) && !sentence[max(0, i-2):i].hasAny(denying) || equatesToPointer(sentence, i, asked) {
				return reasonHandedOver
			}
		}
	}
	return ""
}

// withUnknownNamed puts "answer" into the prose for the unknown.
func (g *Guard) withUnknownNamed(r reading) reading {
	r.prose = slices.Clone(r.prose)
	next := 0
	for i, word := range r.prose {
		if word == placeholder && next < len(r.mentions) {
			if slices.Contains(g.key.unknowns, r.mentions[next].node.Name) {
				r.prose[i] = "answer"
			}
			next++
		}
	}
	return r
}

// equatesToPointer reports whether word i joins the answer to a pointer, in either
// order. "It" is the answer once the learner has asked for that.
func equatesToPointer(sentence words, i int, asked bool) bool {
	const reach = 12
	word := sentence[i]
	if !equating[word] && word != "it's" && word != "that's" && word != "answer's" {
		return false
	}
	before, after := sentence[max(0, i-reach):i], sentence[i+1:min(len(sentence), i+reach)]
	for padding[after.at(0)] {
		after = after[1:]
	}
	subject := before.withoutAny(padding)
	if subject.endsIn(theAnswer) || word == "answer's" || asked && (word == "it's" || subject.last(0) == "it") {
		if opensWithPointer(after) {
			return true
		}
	}
	if after.at(0) == "your" || after.at(0) == "you" && word != "is" {
		after = after[1:]
	}
	if !after.startsWith(theAnswer) {
		return false
	}
	for start := range before {
		if opensWithPointer(before[start:]) {
			return true
		}
	}
	return false
}

func opensWithPointer(w words) bool {
	return w.startsWith(pointers) && (w[0] != "your" || !ownWork[w.at(1)]) && !w[:min(4, len(w))].hasAny(stillToFind)
}

// stillToFind words describe the answer without pointing at it: "the number you get".
var stillToFind = set(`get need want find looking trying multiply divide add subtract can end`)
