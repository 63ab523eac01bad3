package gist

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/index"
	"meno/internal/library/prose"
)

// Card is a term and its meaning, a question and its answer, or a sentence with a Gap and what fills that.
type Card struct {
	Front, Back string
	Page        int
	// Model is the one that wrote it, if any did.
	Model string
}

// Gap stands for the missing words of a sentence.
const Gap = "_____"

// Definition is a term, and the sentence that defines it.
type Definition struct {
	Term, Meaning string
	Piece
}

const termPattern = `(\*\*[^*]{2,48}\*\*|\pL[\pL\d'’-]*(?: [\pL\d'’-]+){0,2}?)`

var (
	glossary = regexp.MustCompile(`^` + termPattern + `(?::|\s[-–—=])\s+(\S+(?: \S+){2,})$`)
	defines  = regexp.MustCompile(`^(?:(?:An?|The) )?` + termPattern + `,? (?:(?:is|are) defined as |refers? to |means |(?:is|are) (an? |the |when |how |what |any ))(\S+(?: \S+){2,})$`)
	boldLead = regexp.MustCompile(`^(?:(?:An?|The) )?(\*\*[^*]{2,48}\*\*) (?:is|are) (\S+(?: \S+){2,})$`)
	calls    = regexp.MustCompile(`^(\S+(?: \S+){2,}?),? (?:is|are) (?:called|known as|termed) (?:an? |the )?` + termPattern + `\.?$`)
	bold     = regexp.MustCompile(`\*\*([^*]{2,48})\*\*`)
	noTerm   = regexp.MustCompile(`(?i)^(?:note|tip|hint|warning|remember|example|answer|solution|result|reason|source|step|figure|table|chapter|definition|theorem|proof|date|name|one|another|each|there|my|our|your|his|her|its?|this|that|these|those|they|he|she|we|you|what|which|here|some|all|both|most|in|on|at|if|when|for|so|but|and|then|now|today|first|second|next|last|only)\b`)
)

func (s sentence) definition() (d Definition, ok bool) {
	if s.front != "" {
		d.Term, d.Meaning = s.front, s.back
	} else if m := glossary.FindStringSubmatch(strings.Replace(s.Text, ":**", "**:", 1)); m != nil {
		d.Term, d.Meaning = m[1], m[2]
	} else if m := boldLead.FindStringSubmatch(s.Text); m != nil {
		d.Term, d.Meaning = m[1], m[2]
	} else if m := calls.FindStringSubmatch(s.Text); m != nil && !leansOnAnother.MatchString(s.Text) {
		d.Term, d.Meaning = m[2], m[1]
	} else if m := defines.FindStringSubmatch(s.Text); m != nil {
		d.Term, d.Meaning = m[1], m[2]+m[3]
	}
	d.Term, d.Meaning, d.Piece = strings.Trim(d.Term, "*:"), Capital(strings.TrimSuffix(prose.Plain(d.Meaning), ".")), s.Piece
	return d, isTerm(d.Term)
}

func isTerm(term string) bool {
	return len(index.Terms(term)) > 0 && !noTerm.MatchString(term) && len(strings.Fields(term)) <= 4 && !strings.ContainsAny(term, ".:?!$")
}

// KeyOf is the same for every form of a term.
func KeyOf(term string) string { return strings.Join(index.Terms(term), " ") }

// Definitions lists the first sentence that defines each term, or has it in bold. The latter has no Meaning.
func Definitions(teaching []Piece) []Definition { return definitions(sentences(teaching)) }

func definitions(all []sentence) (found []Definition) {
	seen := map[string]bool{}
	for _, s := range all {
		var here []Definition
		if d, ok := s.definition(); ok {
			here = append(here, d)
		}
		for _, m := range bold.FindAllStringSubmatch(s.Text, -1) {
			here = append(here, Definition{Term: m[1], Piece: s.Piece})
		}
		for _, d := range here {
			if key := KeyOf(d.Term); isTerm(d.Term) && !seen[key] {
				seen[key], found = true, append(found, d)
			}
		}
	}
	return found
}

// Define finds the sentence that defines a term.
func Define(teaching []Piece, term string) (Definition, bool) {
	all := Definitions(teaching)
	if i := slices.IndexFunc(all, func(d Definition) bool { return KeyOf(d.Term) == KeyOf(term) }); i >= 0 {
		return all[i], true
	}
	return Definition{}, false
}

// Card makes a card of a definition.
func (d Definition) Card() Card {
	if d.Meaning == "" {
		return Card{Front: Blank(prose.Plain(d.Text), d.Term), Back: d.Term, Page: d.Page}
	}
	return Card{Front: Capital(d.Term), Back: d.Meaning, Page: d.Page}
}

// Blank puts a Gap wherever a text has a term, or its plural.
func Blank(text, term string) string {
	return regexp.MustCompile(`(?i)(^|[^\pL\d\\])`+regexp.QuoteMeta(term)+`(?:e?s)?($|[^\pL\d])`).ReplaceAllString(text, "${1}"+Gap+"${2}")
}

// Cards makes at most so many, from all through a text: its definitions and answered questions, and in a stretch with none a key term left out.
func Cards(teaching []Piece, most int) (cards []Card) {
	const sentencesToCard, fewest = 8, 6
	all := sentences(teaching)
	weight, seen := weights(all), map[string]bool{}
	for _, run := range Strata(all, min(most, max(fewest, len(all)/sentencesToCard))) {
		found := slices.DeleteFunc(definitions(run), func(d Definition) bool { return seen[KeyOf(d.Term)] })
		before := len(cards)
		for _, s := range run {
			if strings.HasSuffix(s.front, "?") {
				cards = append(cards, Card{Front: prose.Plain(s.front), Back: Capital(strings.TrimSuffix(prose.Plain(s.back), ".")), Page: s.Page})
			}
		}
		if len(found) == 0 && len(cards) == before {
			found = keyTerm(run, weight, seen)
		}
		for _, d := range found {
			seen[KeyOf(d.Term)], cards = true, append(cards, d.Card())
		}
	}
	return Spread(cards, most)
}

// keyTerm finds the weightiest noun in a run's best sentence that has one.
func keyTerm(run []sentence, weight map[string]float64, seen map[string]bool) []Definition {
	run = slices.SortedStableFunc(slices.Values(run), func(a, b sentence) int { return cmp.Compare(b.score(weight), a.score(weight)) })
	for _, s := range run {
		if word := KeyWord(prose.Plain(s.Text), func(term string) float64 {
			if seen[term] {
				return 0
			}
			return weight[term]
		}); word != "" && !leansOnAnother.MatchString(s.Text) {
			return []Definition{{Term: word, Piece: s.Piece}}
		}
	}
	return nil
}

var beforeNoun = regexp.MustCompile(`(?i)\b(?:the|an?|of|its|their|into|from|by|called|in|with) $`)

// KeyWord picks the word of a text that is most worth recalling. With no grammar, it takes one after "the" or a capital for a noun.
func KeyWord(text string, weight func(term string) float64) (word string) {
	const shortest, lookBack = 4, 12
	text = maths.ReplaceAllString(text, " ")
	var best float64
	for token := range index.Tokens(text) {
		written := text[token.Start:token.End]
		score := weight(token.Term) * math.Log(float64(len(written)))
		if beforeNoun.MatchString(text[max(0, token.Start-lookBack):token.Start]) || token.Start > 0 && written != strings.ToLower(written) {
			score *= 2
		}
		if len(written) >= shortest && score > best && isTerm(written) && !strings.HasSuffix(written, "ly") && strings.Contains(Blank(text, written), Gap) {
			word, best = written, score
		}
	}
	return word
}
