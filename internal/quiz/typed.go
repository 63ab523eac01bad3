package quiz

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/index"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Response is an answer that has been read: an option's id, or a text with its mark.
type Response struct {
	OptionID string
	Text     string
	Right    bool
	Judge    Judge
	Remark   string
}

// Read marks a typed or spoken answer. For prose that is not the key itself, the judge is [ByNobody], and a model
// may then be asked. An answer that cannot be marked gives a sentence to say so, and costs the learner nothing.
func (q Question) Read(text string, limits expr.Limits) (r Response, again string) {
	r.Text = clean(text)
	switch {
	case r.Text == "":
		return r, "Give an answer first."
	case q.Kind.hasOptions():
		if r.OptionID = q.named(r.Text, limits); r.OptionID == "" {
			return r, "I couldn't tell which one you mean. Pick one, or give it as it is written."
		}
	case givesUp.MatchString(strings.Join(plainWords(r.Text), " ")):
	case q.Kind == Maths:
		return q.readMaths(r, limits)
	case q.isKey(r.Text, limits):
		r.Right = true
	case q.Kind == Prose:
		r.Judge = ByNobody
	case q.holdsKey(r.Text):
		return r, "Give just the term, in as few words as you can."
	}
	return r, ""
}

// readMaths has the engine judge the form as well, where it can work the question itself.
func (q Question) readMaths(r Response, limits expr.Limits) (Response, string) {
	if number, unit := scienceUnit(q.Key); unit != "" {
		return readMeasure(r, number, unit, limits)
	}
	verdict, _ := solve.Compare(q.Key, r.Text, limits) // the key was read when it was set
	if p, err := solve.Read(q.Prompt, limits); err == nil {
		verdict = p.Check(r.Text)
	}
	if verdict == solve.Wrong && aWord.MatchString(r.Text) && !strings.ContainsFunc(q.Key, unicode.IsLetter) && !isMaths(r.Text, limits) {
		verdict = solve.Unreadable // "lots" is no product of four letters
	}
	switch r.Right = verdict == solve.Correct; verdict {
	case solve.Correct, solve.Wrong:
		return r, ""
	case solve.Valid:
		return r, "That is true, but it isn't finished. What is the final answer?"
	}
	return r, "I couldn't mark that, so it doesn't count. Give one answer, in numbers and signs."
}

var (
	aWord   = regexp.MustCompile(`^\pL{2,}$`)
	givesUp = regexp.MustCompile(`^(?:i )?(?:dont know|do not know|dunno|idk|no idea|give up|not sure|am not sure|im not sure)$`)
	leadIn  = regexp.MustCompile(`^(?:(?:um|er|i think|i pick|i choose|maybe|is it|it is|its|that is|thats|they are|theyre|the answer is|answer is|answer) )+`)
	place   = regexp.MustCompile(`^(?:the )?(?:option |letter |number |choice )?(\w+)(?: one| option| answer)?$`)
	// A letter is listed as a transcriber may spell it.
	places = [MostOptions][]string{{"a", "first", "ay", "eh"}, {"b", "second", "be", "bee"}, {"c", "third", "see", "sea"}, {"d", "fourth", "dee"}}
	truths = map[string]string{"yes": "True", "t": "True", "right": "True", "correct": "True", "no": "False", "f": "False", "wrong": "False", "not true": "False"}
)

// named finds the one option that a text gives, by its words before its place.
func (q Question) named(text string, limits expr.Limits) string {
	said := leadIn.ReplaceAllString(strings.Join(plainWords(text), " "), "")
	for _, matches := range []func(Option) bool{
		func(o Option) bool { return Alike(o.Text, text, limits) },
		func(o Option) bool { return !isMaths(o.Text, limits) && sameTerm(o.Text, text, false) },
		func(o Option) bool { return q.Kind == TrueFalse && truths[said] == o.Text },
		func(o Option) bool {
			at := place.FindStringSubmatch(said)
			return at != nil && slices.Contains(places[slices.Index(q.Options, o)], at[1])
		},
		func(o Option) bool { return !isMaths(o.Text, limits) && sameTerm(o.Text, text, true) },
	} {
		if found := slices.DeleteFunc(slices.Clone(q.Options), func(o Option) bool { return !matches(o) }); len(found) == 1 {
			return found[0].ID
		}
	}
	return ""
}

func (q Question) isKey(text string, limits expr.Limits) bool {
	if Alike(q.Key, text, limits) || sameTerm(q.Key, text, false) {
		return true
	}
	return sameTerm(q.Key, text, true) && !slices.ContainsFunc(q.Options, func(rival Option) bool { return sameTerm(rival.Text, text, true) })
}

// holdsKey reports whether an answer is the key with a few more words, which may or may not change its sense. One that hedges or denies is not.
func (q Question) holdsKey(text string) bool {
	const mostExtra = 3
	key, given := termWords(q.Key), termWords(text)
	has := func(term string) bool {
		return strings.Contains(" "+strings.Join(given, " ")+" ", " "+strings.Join(termWords(term), " ")+" ")
	}
	return len(given) <= len(key)+mostExtra && has(q.Key) && !slices.ContainsFunc([]string{"or", "not", "no", "isnt"}, has) &&
		!slices.ContainsFunc(q.Options, func(rival Option) bool { return has(rival.Text) })
}

// isMaths reports whether a text is one piece of maths, with at most a unit.
func isMaths(text string, limits expr.Limits) bool {
	r := readOption(text, limits)
	return r.isMeasure() || len(r.maths) == 1 && r.canWork(r.maths[0]) && strings.Join(r.words, "") == "" && r.maths[0].Node.Kind != expr.Words &&
		(strings.Contains(text, "$") || r.maths[0].Node.HasKind(expr.Num))
}

// KindFor is the kind of question whose answer is to be written, and is like this key.
func KindFor(key string, limits expr.Limits) Kind {
	const longestTerm = 3
	switch _, unit := scienceUnit(key); {
	case isMaths(key, limits) || unit != "":
		return Maths
	case len(termWords(key)) <= longestTerm:
		return Words
	}
	return Prose
}

// plainWords keeps a sign that is not part of a word, so that Na+ is not Na and -4 is not 4.
func plainWords(text string) []string {
	text = ordinalEnding.ReplaceAllString(text, "$1")
	text = hyphen.ReplaceAllString(strings.NewReplacer("'", "", "’", "").Replace(index.Fold(text)), "$1 $2")
	return strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("+-−#<>=/", r)
	})
}

var (
	hyphen        = regexp.MustCompile(`(\pL)-(\pL)`)
	ordinalEnding = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b(?: of\b)?`)
	beforeTerm    = regexp.MustCompile(`^(?:(?:because(?: of)?|in|inside|by|on|at|from|through|with|using) )?(?:(?:a|an|the) )?`)
)

// termWords drops what comes before a term, and only there: vitamin A keeps its letter. Terms joined by "and" are put in order.
func termWords(text string) []string {
	terms := strings.Split(leadIn.ReplaceAllString(strings.Join(plainWords(text), " "), ""), " and ")
	for i, term := range terms {
		terms[i] = beforeTerm.ReplaceAllString(term, "")
	}
	slices.Sort(terms)
	return strings.Fields(strings.Join(terms, " and "))
}

// sameTerm overlooks case, accents, articles, spacing and plurals, and with slips one slip in each long word.
func sameTerm(key, given string, slips bool) bool {
	a, b := termWords(key), termWords(given)
	return len(a) > 0 && (strings.Join(a, "") == strings.Join(b, "") && !strings.ContainsFunc(key, unicode.IsDigit) ||
		slices.EqualFunc(a, b, func(x, y string) bool {
			return x == y || isPlural(x, y) || isPlural(y, x) || slips && isSlip([]rune(x), []rune(y))
		}))
}

func isPlural(one, many string) bool {
	return len(one) > 2 && slices.ContainsFunc([][2]string{{"", "s"}, {"", "es"}, {"y", "ies"}, {"us", "i"}, {"um", "a"}, {"on", "a"}, {"a", "ae"}, {"ex", "ices"}, {"ix", "ices"}, {"is", "es"}, {"f", "ves"}},
		func(ending [2]string) bool {
			stem, ok := strings.CutSuffix(one, ending[0])
			return ok && stem+ending[1] == many
		})
}

// isSlip allows what fingers do: two letters swapped, one doubled, or one lost from within a long word, or its silent h. A changed
// letter often makes another term, as alkene is to alkane, so only a vowel deep inside a very long word may change.
func isSlip(key, given []rune) bool {
	const short, long, veryLong, edge = 5, 8, 11, 4
	if len(key) < short || slices.ContainsFunc(slices.Concat(key, given), func(r rune) bool { return !unicode.Is(unicode.Latin, r) }) {
		return false
	}
	i := 0
	for i < min(len(key), len(given)) && key[i] == given[i] {
		i++
	}
	shorter, longer := key, given
	if len(key) > len(given) {
		shorter, longer = given, key
	}
	switch {
	case i == 0 || len(longer) > len(shorter)+1:
		return false
	case len(longer) > len(shorter):
		return slices.Equal(shorter[i:], longer[i+1:]) && (longer[i] == longer[i-1] || len(key) >= long && (i >= edge || longer[i] == 'h'))
	case i+1 < len(key) && key[i] == given[i+1] && key[i+1] == given[i]:
		return slices.Equal(key[i+2:], given[i+2:])
	}
	vowels := i < len(key) && strings.ContainsRune("aeiouy", key[i]) && strings.ContainsRune("aeiouy", given[i])
	return vowels && len(key) >= veryLong && i >= edge && i < len(key)-edge+1 && slices.Equal(key[i+1:], given[i+1:]) && string(key[i+1:]) != "ne"
}
