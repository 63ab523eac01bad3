package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

// story is the wording of a problem. It tells a number that is quoted from the
// same number given as the answer.
type story struct {
	problem reading
	isStory bool            // the engine cannot work it
	nouns   map[string]bool // the stems of the problem's words
	sought  map[string]bool // those of its question
	// counts holds the stems that the answer may be counting: the question's, if it names them.
	counts map[string]bool
	named  bool // it does
}

var (
	questioning = set(`how what which who find calculate determine`)
	// filler words say nothing of which quantity is meant.
	filler = set(`the and she her his him they them their its has have had was were are did does will would that this there you your for with
		but can not then than from into only also still just how many much what all`)
	clauseEnds = set(`, ; : . ? ! - which so but because since if when while means`)
)

func newStory(problem reading, beyondEngine bool) story {
	s := story{problem: problem, isStory: beyondEngine, nouns: stems(problem.prose)}
	question := lastSentence(problem.prose)
	for i, word := range slices.Backward(question) {
		if questioning[word] {
			question = question[i:]
			break
		}
	}
	if i := slices.Index(question, "if"); i > 0 {
		question = question[:i]
	}
	s.sought, s.counts = stems(question), s.nouns
	if s.named = question.at(1) == "many" && namesThings(question[2:]); s.named {
		s.counts = s.sought
	}
	return s
}

// namesThings tells "how many more pens" from "how many more does" and "how many of them".
func namesThings(rest words) bool {
	rest = rest.withoutAny(set(`more fewer less total`))
	return isWord(rest.at(0)) && len(rest.at(0)) > 2 && !filler[rest.at(0)]
}

func stems(prose words) map[string]bool {
	found := map[string]bool{}
	for _, word := range onlyWords(prose) {
		found[stem(word)] = len(word) > 2 && !linking[word]
	}
	return found
}

// echoes reports whether a number stands among the words that it has in the
// problem, more than among those of the question.
func (s *story) echoes(m mention) bool {
	return slices.ContainsFunc(s.problem.mentions, func(p mention) bool {
		if !expr.Equal(p.node, m.node) || s.countsSought(p, m) {
			return false
		}
		own, asked := s.likeness(p, m)
		if shared := sharedPlaces(p, m); shared >= 3 && own >= asked || (shared >= 2 || s.countsAs(p, m)) && (asked == 0 || own > asked || m.question) {
			return true
		}
		return s.isStory && own > asked && (own > 1 || !m.isOffered() && !m.before.hasAny(concluding) && !s.nouns[m.noun()] == !s.sought[m.noun()])
	})
}

// noun is the stem of the word that the mention counts, as in "6 pears" and "6 (pears)".
func (m mention) noun() string {
	if m.after.at(0) == "(" || m.after.at(0) == "-" || m.after.at(0) == "more" && isWord(m.after.at(1)) {
		return stem(m.after.at(1))
	}
	return stem(m.after.at(0))
}

// countsAs reports whether both count the same thing, and that is not the thing asked for.
func (s *story) countsAs(p, m mention) bool {
	noun := m.noun()
	return s.nouns[noun] && !s.sought[noun] && noun == p.noun()
}

// countsSought reports whether m counts the thing asked for, where p counts another.
func (s *story) countsSought(p, m mention) bool {
	noun := m.noun()
	return s.named && s.sought[noun] && !filler[noun] && s.nouns[p.noun()] && !filler[p.noun()] && p.noun() != noun && stem(p.after.at(1)) != noun
}

func sharedPlaces(p, m mention) int {
	shared := 0
	for _, pair := range [][2]string{
		{p.before.last(0), m.before.last(0)}, {p.before.last(1), m.before.last(1)}, {p.before.last(2), m.before.last(2)},
		{p.after.at(0), m.after.at(0)}, {p.after.at(1), m.after.at(1)}, {p.after.at(2), m.after.at(2)},
	} {
		if isWord(pair[0]) && stem(pair[0]) == stem(pair[1]) {
			shared++
		}
	}
	return shared
}

// likeness counts the words around m that only p has near it, and those that only the question has.
func (s *story) likeness(p, m mention) (own, asked int) {
	near := p.clause()
	for word := range m.clause() {
		switch {
		case near[word] && !s.sought[word]:
			own++
		case s.sought[word] && !near[word]:
			asked++
		}
	}
	return own, asked
}

// clause gives the stems of the telling words nearest to the mention.
func (m mention) clause() map[string]bool {
	const reach = 6
	found := map[string]bool{}
	for _, side := range []func(int) string{m.before.last, m.after.at} {
		for i := 0; i < reach && !clauseEnds[side(i)] && side(i) != placeholder; i++ {
			if word := side(i); isWord(word) && len(word) > 2 && !filler[word] {
				found[stem(word)] = true
			}
		}
	}
	return found
}

var overlooking = set(`forgot forgotten missed missing overlooked ignored see`)

// isQuoted reports whether a number of the story that is not echoed is still spoken of as given.
func (s *story) isQuoted(m mention) bool {
	if m.isOffered() {
		return false
	}
	if lead := m.lead(); overlooking[lead.last(0)] && (lead.last(0) != "see" || lead.last(1) == "not" || lead.last(1) == "don't") {
		return true
	}
	// "She ends with 3 pens" has only the question's words around it.
	answers := !slices.ContainsFunc(s.problem.mentions, func(p mention) bool {
		own, asked := s.likeness(p, m)
		return expr.Equal(p.node, m.node) && (asked == 0 || own >= asked) && !s.countsSought(p, m)
	})
	counts := s.named && s.sought[m.noun()] && !filler[m.noun()]
	return m.isHandled() && (!answers || m.question || m.ordered || !counts && !s.gives(m.node) || m.before.last(0) == "the")
}

// gives reports whether the story has the number itself, and not only a word such as "twice".
func (s *story) gives(n *expr.Node) bool {
	return slices.ContainsFunc(s.problem.mentions, func(p mention) bool { return expr.Equal(p.node, n) })
}

// countsAnother reports whether a number that equals the answer counts something
// else of the story's: the 25 boys of the learner's working, where the question asks for classes.
func (g *Guard) countsAnother(m mention) bool {
	noun := m.noun()
	if !g.known.named || !g.known.nouns[noun] || g.known.sought[noun] || filler[noun] || m.isOffered() || m.before.hasAny(answerNouns) || m.after.hasAny(answerNouns) {
		return false
	}
	counted := slices.ContainsFunc(g.known.problem.mentions, func(p mention) bool { return p.noun() == noun })
	return counted && (m.node.Is(1) || g.past.learnerWrote(func(w mention) bool { return w.noun() == noun && expr.Equal(resultOf(w.node), m.node) }))
}

// isUnitAsked finds the 1 of "How many sweets go in 1 bag?".
func (m mention) isUnitAsked() bool {
	return m.node.Is(1) && m.question && m.before.hasAny(asking) && isWord(m.after.at(0)) && !m.isOffered() && !m.before.hasAny(answerNouns)
}
