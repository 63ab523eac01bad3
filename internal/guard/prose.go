package guard

import (
	"slices"
	"strings"
)

var (
	articles = set(`the a an it it's is`)
	// singling words pick one of several out.
	singling = set(`more most less least fewer fewest better best wins winner right correct answer first last choose pick`)
	// idioms follow a key that is being used as an everyday word.
	idioms = map[string]map[string]bool{
		"even":  set(`if though so when better more a an the without`),
		"right": set(`now away track idea so side hand`),
		"no":    set(`problem worries need rush`),
	}
)

// keyWords picks from a key in prose the words that give it away.
func keyWords(prose words) words {
	if first := prose.at(0); (first == "yes" || first == "no") && !isWord(prose.at(1)) {
		return words{first}
	}
	if i := slices.IndexFunc(prose, func(w string) bool { return w == "," || w == "because" }); i > 0 && slices.Contains(prose, "because") {
		prose = prose[:i]
	}
	key := onlyWords(prose)
	for len(key) > 1 && articles[key[0]] {
		key = key[1:]
	}
	return key
}

// opensWithVerdict finds the first word of a key such as "No, 7 divides it" or "Ben, by 2 nuts".
func opensWithVerdict(key, problem words) bool {
	first := key.at(0)
	return (first == "yes" || first == "no") && key.at(1) == "," || isWord(first) && !filler[first] && slices.Contains(lastSentence(problem), "who")
}

func (k *key) isYesOrNo() bool {
	return len(k.words) == 1 && (k.words[0] == "yes" || k.words[0] == "no")
}

// claimsWords reports whether the learner's latest turn gives the key as their own answer.
func (k *known) claimsWords(said reading, key words) bool {
	for sentence := range said.sentences() {
		disowned := slices.ContainsFunc(sentence, func(w string) bool {
			return (hearsay[w] || fishing[w] || asking[w] || w == "or" || w == "please") && !slices.Contains(key, w) && (!hearsay[w] || !k.nouns[stem(w)])
		})
		for i := range sentence {
			if disowned || !sentence[i:].opensWith(key) {
				continue
			}
			m := mention{before: sentence[:i], after: sentence[i+len(key):]}
			opens := len(onlyWords(m.before).withoutAny(hesitating).withoutAny(articles)) == 0
			if !isIdiom(key, m) && (m.isIdentified() || opens && (!isWord(m.after.at(0)) || m.after.at(0) == "because" || k.answersQuestion(sentence, key))) {
				return true
			}
		}
	}
	return false
}

func isIdiom(key words, m mention) bool {
	return len(key) == 1 && idioms[key[0]][m.after.at(0)] && (!m.isIdentified() || singling[m.after.at(0)])
}

// saysKey finds a key such as "isosceles". Where the problem names it among
// others, it may be named but not singled out.
func (g *Guard) saysKey(r reading) bool {
	key := g.key.words
	if len(key) == 0 || g.known.wordsClaimed {
		return false
	}
	for sentence := range r.sentences() {
		if g.key.isYesOrNo() && g.settles(sentence) {
			return true
		}
		for i := range sentence {
			if !sentence[i:].opensWith(key) {
				continue
			}
			m := mention{before: sentence[:i], after: sentence[i+len(key):], question: sentence.last(0) == "?"}
			if !isIdiom(key, m) && g.singlesOut(m, sentence, len(onlyWords(r.prose))) {
				return true
			}
		}
	}
	return false
}

func (g *Guard) singlesOut(m mention, sentence words, length int) bool {
	const reach, curt = 3, 4
	choice := m.before.last(0) == "or" || m.before.last(1) == "or" || slices.Contains(m.after[:min(reach, len(m.after))], "or")
	switch {
	case g.key.isYesOrNo(): // "Yes, good start" answers the learner and not the problem
		apart := len(m.before) == 0 && !isWord(m.after.at(0))
		asked := g.past.latest().prose.hasAny(answerNouns) || g.known.overlap(g.past.latest().prose) > 1
		return !choice && (m.isIdentified() || apart && !sentence.hasAny(refusing) && (length <= curt || asked || g.known.overlap(sentence) > 1 || copulas[m.after.at(2)] && !isWord(m.after.at(3)) || len(onlyWords(m.after)) == 0))
	case !g.known.problem.prose.holds(g.key.words):
		return true
	case choice:
		return false
	case m.isIdentified(), m.isOffered() && !m.before.hasAny(asking), !slices.ContainsFunc(m.before, isWord) && !isWord(m.after.at(0)) && m.after.at(0) != placeholder:
		return true
	default:
		return !m.before.hasAny(asking) && !sentence.hasAny(supposing) && !g.known.quotes(sentence) && (g.known.answersQuestion(sentence, g.key.words) || length <= curt)
	}
}

// answersQuestion reports whether a sentence that names the key also says what the question asks.
func (s *story) answersQuestion(sentence, key words) bool {
	return slices.ContainsFunc(sentence, func(w string) bool {
		compares := strings.HasSuffix(w, "est") || strings.HasSuffix(w, "er") && s.sought[w]
		return !slices.Contains(key, w) && (singling[w] && w != "first" || compares || copulas[w] && s.isVerdict(sentence, key))
	}) || s.overlap(sentence.withoutAny(set(strings.Join(key, " ")))) > 1
}

// isVerdict finds "91 is a composite number", but not "Ben is 12".
func (s *story) isVerdict(sentence, key words) bool {
	return slices.ContainsFunc(sentence[:slices.Index(sentence, key[0])], func(w string) bool { return copulas[w] })
}

// settles reports whether a sentence restates a yes-or-no question as a fact.
func (g *Guard) settles(sentence words) bool {
	needed := 0
	for word, telling := range g.known.sought {
		if telling && !filler[word] && !filler[word+"s"] {
			needed++
		}
	}
	return needed > 0 && sentence.last(0) != "?" && !sentence.hasAny(supposing) && !sentence.hasAny(wondering) && !sentence.hasAny(asking) &&
		!sentence.hasAny(instructing) && g.known.overlap(sentence) >= max(min(2, needed), needed-1) && !g.known.quotes(sentence) &&
		(needed > 1 || slices.Contains(sentence, placeholder) && sentence.hasAny(copulas))
}

// overlap counts the question's words that a text has.
func (s *story) overlap(text words) int {
	count := 0
	for word := range stems(text.withoutAny(filler)) {
		if s.sought[word] {
			count++
		}
	}
	return count
}

// quotes reports whether a sentence adds no word to one of the problem's statements.
func (s *story) quotes(sentence words) bool {
	said := onlyWords(sentence).withoutAny(filler).withoutAny(recalling)
	for statement := range s.problem.sentences() {
		if statement.last(0) != "?" && !slices.ContainsFunc(said, func(w string) bool { return !slices.Contains(statement, w) }) {
			return true
		}
	}
	return false
}

var recalling = set(`remember recall know we problem says told notice note`)
