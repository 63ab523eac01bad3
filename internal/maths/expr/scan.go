package expr

import (
	"slices"
	"strings"
	"unicode/utf8"
)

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
	return scan(text, false, limits)
}

// Parse reads a text that is one expression, relation or list and nothing else, so
// that every letter is a variable. Its error is an *Error.
func Parse(text string, limits Limits) (*Node, error) {
	r := scan(text, true, limits).Joined()
	for _, s := range r.Spans {
		if s.Err != nil {
			return nil, s.Err
		}
	}
	if len(r.Spans) != 1 || len(r.Prose()) > 0 || r.Spans[0].Blank || r.Spans[0].Lead != "" && r.Spans[0].Lead != "+" {
		return nil, errorf(Malformed, "That is not one piece of maths.")
	}
	return r.Spans[0].Node, nil
}

func scan(text string, onlyMaths bool, limits Limits) Reading {
	ts := answerWords(lex(text, onlyMaths))
	for i, t := range ts {
		if t.latex && t.kind == tokWord && (t.text == "of" || t.text == And || t.text == Or) && t.spaced && ts.at(i+1).spaced {
			ts[i].latex = false
		}
	}
	ts = operatorWords(variables(numberWords(ts)))
	punctuation(ts)

	var r Reading
	defined := definedFunctions(ts)
	for i := 0; i < len(ts); {
		end := runEnd(ts, i)
		if run := ts[i:end]; slices.ContainsFunc(run, isSubstance) {
			span := readSpan(text, run, defined, limits)
			span.Before, r.After = r.After, nil
			r.Spans = append(r.Spans, span)
		} else {
			end = max(end, i+1)
			for _, t := range ts[i:end] {
				r.After = append(r.After, strings.ToLower(t.text))
			}
		}
		i = end
	}
	return r
}

func isSubstance(t token) bool {
	return t.kind == tokNumber || t.kind == tokSymbol || t.kind == tokFunction
}

// runEnd finds where the maths that starts at ts[start] stops.
func runEnd(ts tokens, start int) int {
	depth, signed := 0, false
	for i := start; ; i++ {
		t := ts.at(i)
		if t.isProse() || i > start && depth == 0 && startsAfresh(ts, i, signed) {
			return i
		}
		switch t.kind {
		case tokOpen:
			depth++
		case tokClose:
			depth--
		case tokSign:
			signed = true
		default:
		}
	}
}

// startsAfresh reports whether ts[i] begins other maths rather than a further
// factor, as the second number of "3 4" and the second x of "2x = 8 x = 4" do.
func startsAfresh(ts tokens, i int, signed bool) bool {
	t, before := ts[i], ts[i-1]
	switch {
	case !before.endsOperand() || !t.startsOperand() || before.kind == tokBar:
		return false
	case t.edge, t.worded && t.kind == tokSymbol, before.worded && before.kind == tokSymbol:
		return true
	case t.latex || !t.spaced, endsHeading(ts, i):
		return false
	case before.kind == tokNumber && t.kind == tokNumber:
		return !isMixed(ts, i-1)
	default:
		return t.worded && t.kind == tokNumber || signed && before.kind == tokNumber && ts.at(i+1).kind == tokSign
	}
}

func readSpan(text string, run tokens, defined letterSet, limits Limits) Span {
	s := Span{Start: run[0].start, End: run[len(run)-1].end}
	s.Worded = slices.ContainsFunc(run, func(t token) bool { return t.worded })
	if first := run[0]; first.joins() && first.text != "-" && first.text != "±" && first.text != "^" && (first.kind != tokSign || first.text == "=") {
		s.Lead, run = first.text, run[1:]
	}
	if last := len(run) - 1; (run[last].text == "_" || run[last].text == "□") && run.at(last-1).text == "=" {
		run = run[:last]
	}
	if run[len(run)-1].is(tokSign, "=") {
		s.Blank, run = true, run[:len(run)-1]
	}
	if utf8.RuneCountInString(text[s.Start:s.End]) > limits.Chars {
		s.Err = errorf(OverLimit, "That is too long: one piece of maths can have up to %d characters.", limits.Chars)
		return s
	}
	s.Node, s.Err = parse(run, defined, limits)
	return s
}

// endsHeading reports whether ts[i] follows the base of a logarithm, the bounds
// of an integral or a sum, or what a letter tends to.
func endsHeading(ts tokens, i int) bool {
	mark := i - 2
	if ts.at(mark).is(tokOperator, "-") {
		mark--
	}
	t := ts.at(mark)
	return t.kind == tokScript || t.is(tokOperator, "→") || t.is(tokFunction, "log") && !ts[i-1].spaced ||
		t.is(tokOperator, "^") && (ts.at(mark-1).kind == tokFunction || ts.at(mark-1).kind == tokClose || ts.at(mark-2).kind == tokScript)
}
