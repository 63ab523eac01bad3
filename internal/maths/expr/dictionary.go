package expr

import (
	"strings"
	"sync"
)

// lexeme is all that is known of one English word, so that it is looked up once.
type lexeme struct {
	role    role
	unit    string   // the unit that it names
	phrases []phrase // the operators in words that start with it
	answers []phrase // the answers in words that start with it
}

// role is a set of the parts that a word can play.
type role uint16

const (
	roleShort     role = 1 << iota // could be mistaken for a product of variables
	roleSuffix                     // follows a number without multiplying it
	roleNumber                     // can start a number in words
	roleLabel                      // makes what follows it a label, as in "step 2:"
	roleWorkOut                    // asks for a value
	roleSupposes                   // makes the rest of its sentence a question or a condition
	roleAnnounces                  // can come just before an answer
	roleRanked                     // makes the "a fourth" before it an ordinal
	roleNoNoun                     // cannot follow the article "a"
)

var roles = map[role]string{
	roleShort: `ah am an as at be by do eh go he hi hm if im in is it me my no of oh ok on or so to uh um up us we
		add ago all and ans any are ask bit but can did end for get got had has her him his hmm how idk its let lol may new
		nor not now off old one our out own per pls plz put say see set she sum the too top try use was way who why yay yep
		yes yet you umm via age day ha`,
	roleSuffix:    `st nd rd th rds ths cm mm km kg mg ml lb lbs oz ft hr hrs min mph pm am rem`,
	roleNumber:    `half an`,
	roleLabel:     `for problem question step exercise example part at`,
	roleWorkOut:   `evaluate find calculate compute simplify what's whats out of`,
	roleSupposes:  `if whether which where when what enter write type input make makes`,
	roleAnnounces: `is it's its that's thats are be was so answer get got think maybe already`,
	roleRanked:    `degree power root order term derivative quadrant number side angle time way`,
	roleNoNoun:    `is equals and or when if in`,
}

var dictionary = sync.OnceValue(func() map[string]*lexeme {
	words := map[string]*lexeme{}
	entry := func(word string) *lexeme {
		if words[word] == nil {
			words[word] = &lexeme{}
		}
		return words[word]
	}
	for r, list := range roles {
		for word := range strings.FieldsSeq(list) {
			entry(word).role |= r
		}
	}
	for word := range cardinals {
		entry(word).role |= roleNumber
	}
	for word, s := range spell(map[tokenKind]string{tokWord: unitNames}) {
		entry(word).unit = s.text
	}
	for _, p := range operatorPhrases() {
		entry(p.words[0]).phrases = append(entry(p.words[0]).phrases, p)
	}
	for _, p := range answerPhrases() {
		entry(p.words[0]).answers = append(entry(p.words[0]).answers, p)
	}
	return words
})

// lookUp finds a word of two or more letters, whatever its case.
func lookUp(word string) *lexeme {
	var buffer [16]byte
	if len(word) < 2 || len(word) > len(buffer) {
		return nil
	}
	return dictionary()[string(lower(buffer[:0], word))]
}

// lower appends the word with its ASCII letters in lower case.
func lower(to []byte, word string) []byte {
	for i := range len(word) {
		c := word[i]
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		to = append(to, c)
	}
	return to
}

// plays reports whether t is a word with one of the roles.
func (t *token) plays(r role) bool {
	return t.kind == tokWord && t.word != nil && t.word.role&r != 0
}

// says reports whether t is the word, whatever its case.
func (t *token) says(word string) bool {
	return t.kind == tokWord && len(t.text) == len(word) && strings.EqualFold(t.text, word)
}
