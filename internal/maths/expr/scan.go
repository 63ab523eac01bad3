package expr

// Span is a piece of maths found in a text.
type Span struct {
	Start, End int // bytes of the text
	// Node is the maths, or nil when Err says why it could not be read.
	Node *Node
	Err  *Error
	// Lead is an operator or "=" written in front, as in "÷ 2" or "= 12".
	Lead string
	// Blank is set when the maths ends in "=" with nothing after it.
	Blank bool
	// Worded is set when any of it was spelled in words.
	Worded bool
	// Unit is the currency sign or the unit written with a number, as "$" or "cm^2".
	Unit string
	// Other is the second reading of a comma that has two: 1.234 for "1,234",
	// and the list 2, 5 for "2,5".
	Other *Node
	// Before holds the words and punctuation since the last span, in lower case.
	Before []string

	unitWords int // how many of the words that follow spell its Unit
}

// Reading is a text seen as maths and the prose around it.
type Reading struct {
	Spans []Span
	// After holds the words and punctuation that follow the last span.
	After []string
}

// Prose lists the words and punctuation outside the maths, in order.
func (r Reading) Prose() []string {
	var words []string
	for _, s := range r.Spans {
		words = append(words, s.Before...)
	}
	return append(words, r.After...)
}

// Following returns the words and punctuation between span i and the next.
func (r Reading) Following(i int) []string {
	if i+1 < len(r.Spans) {
		return r.Spans[i+1].Before
	}
	return r.After
}

// Scan finds the maths in a text that may also hold prose.
func Scan(text string, limits Limits) Reading {
	return scan(text, options{limits: limits})
}

// Parse reads a text that is one expression, relation or list and nothing else, so
// that every letter is a variable. Its error is an *Error.
func Parse(text string, limits Limits) (*Node, error) {
	if err := limits.tooLong(text); err != nil {
		return nil, err
	}
	r := scan(text, options{limits: limits, onlyMaths: true}).Joined()
	for _, s := range r.Spans {
		if s.Err != nil {
			return nil, s.Err
		}
	}
	if len(r.Spans) != 1 || len(r.Spans[0].Before)+len(r.After) > 0 || r.Spans[0].Blank || r.Spans[0].Lead != "" && r.Spans[0].Lead != "+" {
		return nil, errorf(Malformed, "That is not one piece of maths.")
	}
	return r.Spans[0].Node, nil
}
