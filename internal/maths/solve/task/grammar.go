package task

import (
	"slices"

	"meno/internal/maths/expr"
)

// An instruction is a few sentences of this grammar, in which only the verbs,
// the terms, the small words and the maths count:
//
//	sentence = [verb] wanted* { ("of" | "for" | …) mentioned* | ("as" | "in" | "to") form* | ("by" | "using") method* }
//
// Maths may stand anywhere. Where several sentences want something, the last one does the asking.

// role is the part of a sentence that a term is in.
type role uint8

const (
	wanted role = iota
	mentioned
	form
	method
)

var prepositions = map[string]role{
	"of": mentioned, "for": mentioned, "with": mentioned, "at": mentioned, "when": mentioned, "if": mentioned, "given": mentioned,
	"through": mentioned, "between": mentioned, "that": mentioned, "whose": mentioned, "from": mentioned, "on": mentioned,
	"where": mentioned, "has": mentioned, "having": mentioned,
	"as": form, "in": form, "into": form, "to": form,
	"by": method, "using": method, "use": method, "via": method, "apply": method,
}

// Read understands a problem's text as far as it can without knowing any maths.
func (l *Lexicon) Read(text string, limits expr.Limits) *Request {
	text = withColons(text)
	reading := expr.Scan(text, limits)
	return l.request(text, limits, reading, sentences(l.tokens(reading)))
}

func (l *Lexicon) request(text string, limits expr.Limits, reading expr.Reading, all []sentence) *Request {
	r := &Request{Text: text, Limits: limits, Reading: reading, senses: map[string][]string{}}
	hasMaths := slices.ContainsFunc(all, func(s sentence) bool {
		return !s.isAboutTyping() && slices.ContainsFunc(s, func(t token) bool { return t.span != nil && t.word == "" })
	})
	for i, s := range all {
		p := parser{Request: r, lexicon: l, sentence: i, aside: hasMaths && s.isAboutTyping()}
		p.parse(r.withoutRounding(s))
	}
	if len(r.Verbs) == 0 && len(r.Wanted) == 0 { // "y = 2x + 1, slope?"
		r.Wanted = slices.DeleteFunc(slices.Clone(r.Terms), func(term string) bool { return r.AsForm(term) || r.ByMethod(term) })
	}
	if len(r.Maths) == 0 && len(r.Letters) == 1 && r.For == "" {
		r.Maths = []Operand{{Node: expr.Letter(r.Letters[0])}}
	}
	r.Assume = assumption(r.Words)
	r.freeGivenConstants()
	return r
}

// parser reads one sentence into a request.
type parser struct {
	*Request
	lexicon  *Lexicon
	sentence int
	// aside is set for a sentence that can name a form, but cannot ask for anything.
	aside bool

	role role
	// seeking is set from "find" until something is named, and unknown is a word met meanwhile.
	seeking bool
	unknown string
	wants   []string
	// before and terms are the words and the last term since the last piece of maths.
	before, terms []string
}

func (p *parser) parse(s sentence) {
	for i := 0; i < len(s); i++ {
		t := s[i]
		p.notePart(s, i)
		switch found := p.lexicon.match(s[i:]); {
		case found != nil && (t.span == nil || len(found.words) > 1):
			for _, part := range s[i : i+len(found.words)] {
				p.note(part.word)
			}
			p.phrase(found.meanings)
			i += len(found.words) - 1
		case t.span != nil:
			p.maths(s, i)
		default:
			p.word(t)
		}
	}
	p.stopSeeking()
	if len(p.wants) > 0 && (!p.isPlain(p.wants) || p.isPlain(p.Wanted)) {
		p.Wanted = p.wants
	}
}

func (p *parser) note(word string) {
	p.before, p.Words = append(p.before, word), append(p.Words, word)
	if last := len(p.Maths) - 1; last >= 0 && p.Maths[last].Sentence == p.sentence {
		p.Maths[last].After = append(p.Maths[last].After, word)
	}
}

func (p *parser) phrase(meanings []meaning) {
	// "Factor" is a verb, except in "find the factors" and "by factoring".
	isVerb := func(m meaning) bool { return m.class == verb }
	if i := slices.IndexFunc(meanings, isVerb); i >= 0 {
		switch nouns := slices.DeleteFunc(slices.Clone(meanings), isVerb); {
		case p.role == method && slices.Contains([]string{"by", "using", "use"}, p.previous()):
			p.Methods = append(p.Methods, meanings[i].name)
			return
		case len(nouns) > 0 && (p.seeking || p.previous() == "the"):
			meanings = nouns
		case p.before[len(p.before)-1] == "factors" && slices.Contains(p.Verbs, "simplify"): // "by removing square factors"
			return
		case p.role != wanted && p.before[len(p.before)-1] != "what" && slices.Contains([]string{"the", "its", "a"}, p.previous()): // "of the graph"
			return
		default:
			p.verb(meanings[i].name)
			return
		}
	}
	p.terms = nil
	for _, m := range meanings {
		p.term(m)
		if len(meanings) > 1 {
			p.senses[m.name] = namesOf(meanings)
		}
	}
}

func namesOf(meanings []meaning) []string {
	var names []string
	for _, m := range meanings {
		names = append(names, m.name)
	}
	return names
}

func (p *parser) previous() string {
	if len(p.before) < 2 {
		return ""
	}
	return p.before[len(p.before)-2]
}

func (p *parser) verb(name string) {
	if p.aside {
		return
	}
	p.stopSeeking()
	p.Verbs, p.role = append(p.Verbs, name), mentioned
	if name == "find" || name == "evaluate" || name == "write" || name == "approximate" {
		p.role, p.seeking = wanted, true
	}
}

func (p *parser) term(m meaning) {
	if m.class == special && !slices.Contains(p.special, m.name) {
		p.special = append(p.special, m.name)
	}
	switch {
	case p.role == form:
		p.Forms = append(p.Forms, m.name)
	case p.aside:
		return
	case p.role == method:
		p.Methods = append(p.Methods, m.name)
	case p.role == wanted && (p.seeking || len(p.wants) > 0 || len(p.Verbs) == 0):
		p.wants, p.unknown = append(p.wants, m.name), ""
		p.seeking = m.name == "value" // "the value of the slope" wants the slope
	}
	p.Terms, p.terms = append(p.Terms, m.name), append(p.terms, m.name)
}

func (p *parser) word(t token) {
	if !t.isWord() {
		if t.word == "," && p.role == method {
			p.role = mentioned
		}
		return
	}
	p.note(t.word)
	next, isPreposition := prepositions[t.word]
	switch {
	case t.word == "of" && (p.role != wanted || p.seeking && p.unknown == "" && len(p.wants) > 0):
		if p.role == form {
			p.role = mentioned
		}
	case isPreposition:
		p.stopSeeking()
		p.role = next
	case t.word == "how":
		p.role, p.seeking = wanted, !p.aside
	case !p.lexicon.isFiller(t.word) && !p.aside:
		if p.Strange++; p.seeking {
			p.unknown = t.word
		}
	}
}

// stopSeeking records that "find the centroid of…" wants something, though no topic knows what.
func (p *parser) stopSeeking() {
	if p.seeking && p.unknown != "" {
		p.wants, p.special = append(p.wants, p.unknown), append(p.special, p.unknown)
	}
	p.seeking, p.unknown = false, ""
}

func (p *parser) maths(s sentence, i int) {
	span, lastWord := s[i].span, ""
	if len(p.before) > 0 {
		lastWord = p.before[len(p.before)-1]
	}
	switch {
	case p.aside, isNumbering(s, i):
	case span.Err != nil:
		if p.Err == nil {
			p.Err = span.Err
		}
	case span.Node.Kind == expr.Var:
		p.Letters = append(p.Letters, span.Node.Name)
		if lastWord == "for" || p.seeking && p.unknown == "" {
			p.For = span.Node.Name
			p.stopSeeking()
		}
		p.note(s[i].word)
	case span.Node.Kind == expr.Words:
	case span.Worded && span.Node.IsWhole() && i+1 < len(s) && slices.Contains([]string{"step", "variable", "variables", "expressions", "polynomials", "monomials"}, s[i+1].word):
	default:
		p.Maths = append(p.Maths, Operand{Node: span.Node, Span: span, Before: p.before, Terms: p.terms, Sentence: p.sentence, Wanted: p.seeking && p.unknown == ""})
		p.before, p.terms = nil, nil
		if !span.Node.IsNumeral() { // but "the first five terms"
			p.stopSeeking()
			p.role = mentioned
		}
	}
}

// isNumbering finds the 2 of "question 2: …".
func isNumbering(s sentence, i int) bool {
	n := s[i].span.Node
	if n == nil || !n.IsWhole() {
		return false
	}
	first := len(s) == 2 && i == 0 && s[i].span.Start == 0 && (s[1].word == "." || s[1].word == ")")
	return first || i > 0 && slices.Contains([]string{"question", "problem", "exercise", "q"}, s[i-1].word)
}
