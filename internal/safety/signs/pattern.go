package signs

// A pattern is a rule, or a part of one. None repeats, so each looks at a bounded number of words.
type pattern interface {
	// match calls then with each position where the pattern can end, until then returns true.
	match(words []word, at int, then func(end int) bool) bool
	// openers lists the words that it can start with, or nil if it could start with any or with none.
	openers() []string
}

// literal is one word.
type literal string

func (l literal) match(words []word, at int, then func(int) bool) bool {
	return at < len(words) && words[at].text == string(l) && then(at+1)
}

func (l literal) openers() []string { return []string{string(l)} }

// sequence is its parts, one after another.
type sequence []pattern

func (s sequence) match(words []word, at int, then func(int) bool) bool {
	switch len(s) {
	case 0:
		return then(at)
	case 1:
		return s[0].match(words, at, then)
	}
	return s[0].match(words, at, func(end int) bool { return s[1:].match(words, end, then) })
}

func (s sequence) openers() []string {
	if len(s) == 0 {
		return nil
	}
	return s[0].openers()
}

// choice is any one of its alternatives. They are filed by first word, so a long list costs no more than a short one.
type choice struct {
	byOpener map[string][]pattern
	others   []pattern
}

func (c *choice) add(p pattern) {
	openers := p.openers()
	if openers == nil {
		c.others = append(c.others, p)
		return
	}
	if c.byOpener == nil {
		c.byOpener = map[string][]pattern{}
	}
	for _, opener := range openers {
		c.byOpener[opener] = append(c.byOpener[opener], p)
	}
}

func (c *choice) match(words []word, at int, then func(int) bool) bool {
	if at < len(words) {
		for _, p := range c.byOpener[words[at].text] {
			if p.match(words, at, then) {
				return true
			}
		}
	}
	for _, p := range c.others {
		if p.match(words, at, then) {
			return true
		}
	}
	return false
}

func (c *choice) openers() []string {
	if len(c.others) > 0 {
		return nil
	}
	openers := make([]string, 0, len(c.byOpener))
	for opener := range c.byOpener {
		openers = append(openers, opener)
	}
	return openers
}

// gap is any few words, or none.
type gap struct {
	most           int
	acrossSentence bool
}

func (g gap) match(words []word, at int, then func(int) bool) bool {
	for end := at; end <= min(at+g.most, len(words)); end++ {
		if then(end) {
			return true
		}
		if !g.acrossSentence && end < len(words) && words[end].text == fullStop {
			break
		}
	}
	return false
}

func (gap) openers() []string { return nil }

// edge is a place between clauses. It takes no word.
type edge struct{}

func (edge) match(words []word, at int, then func(int) bool) bool {
	return (at == 0 || at == len(words) || words[at].afterPause) && then(at)
}

func (edge) openers() []string { return nil }

// without holds where its pattern does not come next in the clause. It takes no word.
type without struct{ next pattern }

func (w without) match(words []word, at int, then func(int) bool) bool {
	follows := at < len(words) && !words[at].afterPause && w.next.match(words, at, func(int) bool { return true })
	return !follows && then(at)
}

func (without) openers() []string { return nil }
