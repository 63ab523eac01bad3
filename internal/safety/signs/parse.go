package signs

import (
	"errors"
	"fmt"
	"strings"
)

var (
	shortGap = gap{most: 3}
	longGap  = gap{most: 14, acrossSentence: true}

	spaceMarks = strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "|", " | ", "!", " ! ")
)

// parser reads one phrase, in the notation of README.md.
type parser struct {
	*rules
	rest []string
}

func (r *rules) parse(phrase string) (pattern, error) {
	p := parser{rules: r, rest: strings.Fields(spaceMarks.Replace(phrase))}
	return p.alternatives("")
}

// next returns the empty string at the end of the phrase.
func (p *parser) next() (token string) {
	if len(p.rest) > 0 {
		token, p.rest = p.rest[0], p.rest[1:]
	}
	return token
}

func (p *parser) alternatives(closer string) (pattern, error) {
	all, parts := &choice{}, sequence{}
	for first := true; ; {
		token := p.next()
		if token != "|" && token != closer {
			part, err := p.part(token)
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
			continue
		}
		if len(parts) == 0 {
			return nil, errors.New("an alternative is empty")
		}
		if first && token == closer {
			return parts.simplest(), nil
		}
		all.add(parts.simplest())
		if token == closer {
			return all, nil
		}
		first, parts = false, nil
	}
}

func (p *parser) part(token string) (pattern, error) {
	switch token {
	case "", ")", "]":
		return nil, errors.New("the brackets do not pair up")
	case "(":
		return p.alternatives(")")
	case "[":
		optional, err := p.alternatives("]")
		return &choice{others: []pattern{optional, sequence{}}}, err
	case "!":
		next, err := p.part(p.next())
		return without{next}, err
	case "..":
		return shortGap, nil
	case "...":
		return longGap, nil
	case "/":
		return edge{}, nil
	case "NUMBER":
		return literal(number), nil
	}
	if token[0] != '@' {
		return p.literals(token)
	}
	if list := p.lists[token]; list != nil {
		return list, nil
	}
	return nil, fmt.Errorf("the list %s is not defined above", token)
}

// literals reads a rule's word just as a learner's would be, which may make several of it.
func (p *parser) literals(token string) (pattern, error) {
	var parts sequence
	for _, w := range split(fold(token), nil) {
		for _, text := range p.vocabulary.standard(w.text) {
			parts = append(parts, literal(text))
		}
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s is not a word", token)
	}
	return parts.simplest(), nil
}

func (s sequence) simplest() pattern {
	if len(s) == 1 {
		return s[0]
	}
	return s
}
