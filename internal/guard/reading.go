package guard

import (
	"iter"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// reading is a text as the guard sees it.
type reading struct {
	text     string // made plain
	tokens   []token
	prose    words
	mentions []mention
}

// mention is a piece of maths with the words around it.
type mention struct {
	node *expr.Node
	text string
	// before and after hold the nearest prose of the same sentence.
	before, after words
	gap           words // the prose since the last mention
	sentence      int

	question bool // its sentence ends in a question mark
	blank    bool // "=" and a gap follow it
	equated  bool // "=" comes before it
	operand  bool // an operator comes before it, as in "+ 4"
	boxed    bool
	worded   bool
	measured bool // it has a unit
	salvaged bool // it was picked out of maths that could not be read
	ordered  bool // its sentence has told the learner to do something
	example  bool // an example has been announced
}

var announcing = phrases(`example, instance, similar, like it, like this, like yours, like that, another problem, another one,
	different problem, other numbers, different numbers, simpler, easier, suppose, imagine`)

func read(text string, limits expr.Limits) reading {
	r := reading{text: plain(text)}
	r.tokens, _ = tokensOf(r.text)
	scanned := expr.Scan(r.text, limits)
	var found []mention
	end := 0
	for _, s := range scanned.Spans {
		m := mention{
			node: s.Node, text: r.text[s.Start:s.End], gap: s.Before, blank: s.Blank, worded: s.Worded, measured: s.Unit != "",
			equated: s.Lead == "=", operand: s.Lead != "" && s.Lead != "=",
			boxed: strings.Contains(r.text[min(end, s.Start):s.End], `\boxed`),
		}
		found, end = append(found, salvage(m, limits)...), s.End
	}
	r.mentions = joined(found)
	r.place(scanned.After)
	return r
}

// place gives each mention its sentence.
func (r *reading) place(rest words) {
	at := make([]int, len(r.mentions))
	for i, m := range r.mentions {
		r.prose = append(r.prose, m.gap...)
		at[i], r.prose = len(r.prose), append(r.prose, placeholder)
	}
	r.prose = append(r.prose, rest...)

	const reach = 16
	start, next, example := 0, 0, len(r.prose)
	for end := range r.prose {
		if end < example && r.prose[:end+1].endsIn(announcing) {
			example = end
		}
		if end < len(r.prose)-1 && !endsSentence(r.prose, end) {
			continue
		}
		order := slices.IndexFunc(r.prose[start:end], func(word string) bool { return instructing[word] })
		for ; next < len(at) && at[next] <= end; next++ {
			m, i := &r.mentions[next], at[next]
			m.before, m.after = r.prose[max(start, i-reach):i], r.prose[i+1:min(end, i+reach)+1]
			m.sentence, m.question, m.example = start, r.prose[end] == "?", example < i
			m.ordered = order >= 0 && start+order < i
		}
		start = end + 1
	}
}

// sentences yields the prose a sentence at a time, each with its closing mark.
func (r reading) sentences() iter.Seq[words] {
	return func(yield func(words) bool) {
		start := 0
		for end := range r.prose {
			if end == len(r.prose)-1 || endsSentence(r.prose, end) {
				if !yield(r.prose[start : end+1]) {
					return
				}
				start = end + 1
			}
		}
	}
}

func endsSentence(prose words, i int) bool {
	switch prose[i] {
	case "?", "!":
		return true
	case ".":
		return prose.at(i-1) != "." && prose.at(i+1) != "."
	case "\n": // what a colon promises may be on a line of its own
		return prose.at(i+1) != "\n" && !opensLine(prose[:i])
	default:
		return false
	}
}

func lastSentence(prose words) words {
	worded := false
	for i, token := range slices.Backward(prose) {
		if worded && endsSentence(prose, i) {
			return prose[i+1:]
		}
		worded = worded || isWord(token)
	}
	return prose
}

func opensLine(before words) bool {
	for before.last(0) == "\n" {
		before = before[:len(before)-1]
	}
	return before.last(0) == ":" || copulas[before.last(0)]
}
