package solve

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Read understands a problem as a book prints it or a learner types it. Its
// error is a *RefusalError.
func Read(text string, limits expr.Limits) (*Problem, error) {
	reading := expr.Scan(text, limits)
	in := instruction{text: text, prose: reading.Prose()}
	in.words = slices.DeleteFunc(slices.Clone(in.prose), func(token string) bool { return !isWord(token) })
	for i, s := range reading.Spans {
		switch {
		case s.Err != nil:
			return nil, in.unreadable(reading, s.Err)
		case s.Node.Kind == expr.Var && lastWord(s.Before) == "for":
			in.unknown = s.Node.Name
		case s.Node.Kind == expr.Var && len(reading.Spans) > 1, s.Node.Kind == expr.Words, isNumbering(reading, i):
		case s.Worded && s.Node.IsWhole() && hasAny(reading.Following(i)[:min(2, len(reading.Following(i)))], set(`step variable`)):
		default:
			in.spans = append(in.spans, s)
		}
	}
	p := &Problem{limits: limits}
	if p.Start, p.Given = in.subject(); p.Start == nil || !in.asksToWork(p.Start) {
		return nil, in.refusal(reading)
	}
	if in.unknown != "" && p.Start.Kind == expr.Relation && !slices.ContainsFunc(p.Start.Letters(), equalFold(in.unknown)) {
		return nil, &RefusalError{Malformed, "There is no " + in.unknown + " in that to solve for."}
	}
	p.keepsPowers = in.keepsPowers(p.Start)
	return p.prepare()
}

// instruction is a problem's text, split into its words and its maths.
type instruction struct {
	text         string
	prose, words []string
	spans        []expr.Span
	unknown      string // the letter after "for"
}

// subject finds the one piece of maths to work on, and the values given for its letters.
func (in instruction) subject() (*expr.Node, map[string]*expr.Node) {
	if len(in.spans) == 2 {
		if n := in.operation(in.spans[0], in.spans[1]); n != nil {
			return n, nil
		}
	}
	var subject *expr.Node
	given := map[string]*expr.Node{}
	for _, s := range in.spans {
		n := s.Node
		switch {
		case s.Lead != "" && s.Lead != "+", n.Kind != expr.Relation && strings.HasPrefix(in.text[s.End:], "!"):
			return nil, nil
		case len(in.spans) > 1 && n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Args[1].IsNumeral():
			if given[n.Args[0].Name] != nil {
				return nil, nil
			}
			given[n.Args[0].Name] = n.Args[1]
		case subject != nil:
			return nil, nil
		default:
			subject = n
		}
	}
	return subject, given
}

// operation reads "add 3 and 4", "subtract 5 from 12" and "the product of 6 and 7".
func (in instruction) operation(first, second expr.Span) *expr.Node {
	a, b := first.Node, second.Node
	if a.Kind == expr.Relation || b.Kind == expr.Relation || len(second.Before) != 1 || in.strangeWords() > 1 {
		return nil
	}
	says := func(words, link string) bool { return hasAny(first.Before, set(words)) && set(link)[second.Before[0]] }
	switch {
	case says(`add sum`, `and to`):
		return expr.Sum([]expr.Term{{Node: a}, {Node: b}})
	case says(`subtract take`, `from`):
		return expr.Sum([]expr.Term{{Node: b}, {Minus: true, Node: a}})
	case says(`difference`, `and`) && !slices.Contains(first.Before, "between"):
		return expr.Sum([]expr.Term{{Node: a}, {Minus: true, Node: b}})
	case says(`multiply product`, `by and`):
		return expr.New(expr.Mul, a, b)
	case says(`divide`, `by`), says(`quotient`, `and`):
		return expr.New(expr.Div, a, b)
	default:
		return nil
	}
}

// asksToWork reports whether the words ask for the subject to be solved or
// simplified, and for nothing else.
func (in instruction) asksToWork(subject *expr.Node) bool {
	const fewWords = 8
	switch strange := in.strangeWords(); {
	case in.asksSomethingElse():
		return false
	case subject.Kind == expr.Relation:
		return true
	case subject.IsNumeral() || len(in.spans) == 2 && !subject.HasKind(expr.Var):
		return strange == 0 || len(in.spans) == 2 && strange == 1
	default:
		return strange == 0 || strange <= fewWords && hasAny(in.words, commands)
	}
}

func (in instruction) strangeWords() int {
	count := 0
	for _, word := range in.words {
		if !commands[word] && !instructionWords[word] {
			count++
		}
	}
	return count
}

func (in instruction) asksSomethingElse() bool {
	for i, word := range in.words {
		before := in.words[max(0, i-2):i]
		converts := forms[word] && hasAny(before, set(`as to into in`)) && !slices.Contains(before, "simplify") && !slices.Contains(before, "the")
		// "Expand the square" and "use the inverse property" still ask for the usual work.
		describes := (word == "square" || word == "inverse" || word == "opposite") && hasAny(in.words, commands) && !slices.Contains(before, "completing")
		if otherTasks[word] && !describes || converts {
			return true
		}
	}
	return false
}

// keepsPowers reports whether an answer like 6^9 is wanted, or is all that could be expected.
func (in instruction) keepsPowers(subject *expr.Node) bool {
	if hasAny(in.words, valueCommands) || len(in.words) == 0 {
		return false
	}
	const manyBits = 30
	v, err := algebra.Value(subject)
	huge := err == nil && max(v.Num().BitLen(), v.Denom().BitLen()) > manyBits
	return subject.Has(followsPowerLaw) || huge && subject.Kind == expr.Pow && isFraction(subject.Args[0])
}

func (in instruction) unreadable(reading expr.Reading, err *expr.Error) *RefusalError {
	switch {
	case err.Cause == expr.OverLimit:
		return &RefusalError{Malformed, err.Sentence}
	case in.isStory(reading):
		return errStory
	case len(in.words) > 1 && !strings.ContainsAny(in.text, "0123456789=") && !hasAny(in.words, commands) && !in.asksSomethingElse():
		return errNoMaths // prose with a stray symbol
	case err.Cause == expr.Unfamiliar, in.asksSomethingElse(), strings.Contains(in.text, `\`):
		return errBeyond
	default:
		return &RefusalError{Malformed, err.Sentence}
	}
}

var errStory = &RefusalError{Story, "That is a word problem: the engine can check its calculations, but not set them up."}

func (in instruction) refusal(reading expr.Reading) *RefusalError {
	switch {
	case in.isStory(reading):
		return errStory
	case len(reading.Spans) == 0 && !in.asksSomethingElse():
		return errNoMaths
	default:
		return errBeyond
	}
}

// isStory recognises a question about everyday things, with numbers and no algebra.
func (in instruction) isStory(reading expr.Reading) bool {
	numbers := 0
	for _, s := range reading.Spans {
		switch {
		case strings.Contains(in.text[s.Start:s.End], `\`) && (s.Err != nil || s.Node.HasKind(expr.Var)):
			return false
		case s.Err != nil, s.Node.Kind == expr.Var:
		case s.Node.Kind == expr.Tuple, s.Node.HasKind(expr.Var) && !s.Worded && (s.Node.Kind == expr.Relation || s.Node.Size() > 3):
			return false
		default:
			numbers++
		}
	}
	everyday := 0
	for _, word := range in.words {
		if !commands[word] && !instructionWords[word] && !otherTasks[word] || storyTasks[word] || word == "number" {
			everyday++
		}
	}
	asks := hasAny(in.prose, storyWords)
	switch {
	case in.asksSomethingElse() && !hasAny(in.words, storyTasks):
		return numbers > 0 && asks && everyday >= 5
	case numbers == 1:
		return asks && everyday >= 3
	default:
		return numbers > 1 && everyday > 0
	}
}
