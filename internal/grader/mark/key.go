package mark

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/index"
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

var chosenOption = regexp.MustCompile(`^\(?([A-Ea-e])(?:[.)](?:\s.*)?)?$`)

// byKey is for a question beyond the engine. It can still check the calculations, and hold the result against a key.
// Words that differ from the key's may mean the same, so they are left undecided.
func (t *Task) byKey(f *Finding, lines []string) {
	slip := slices.IndexFunc(lines, t.miscalculates)
	if slip >= 0 {
		f.pointAt(slip, "That calculation doesn't come out so.")
	}
	switch f.verdict = t.againstKey(lines); {
	case f.verdict == solve.Correct && slip < 0:
		f.Score, f.Judge, f.Feedback = new(t.Max), Key, "Correct."
	case f.verdict == solve.Correct:
		f.Score, f.Judge = t.partial(0.5), Key
		f.Doubt(fmt.Sprintf("It ends on the right answer, but line %d does not hold.", slip+1))
	case f.verdict == solve.Wrong:
		if f.Score, f.Judge = new(0.0), Key; slip < 0 {
			f.Feedback = "That isn't right yet. Read again what the question asks for."
		}
	}
}

func (t *Task) miscalculates(line string) bool {
	return slices.ContainsFunc(expr.Scan(key.WithoutUnits(line), t.limits).Spans, func(s expr.Span) bool {
		if s.Err != nil || !s.Node.IsEquation() || len(s.Node.Args) != 2 || s.Node.HasKind(expr.Var) || s.Node.Args[0].IsNumeral() || algebra.Fits(s.Node, t.limits.Digits) != nil {
			return false
		}
		return algebra.Holds(s.Node) == algebra.No && !key.Matches(s.Node.Args[0], s.Node.Args[1]) && !remainder.MatchString(line)
	})
}

var remainder = regexp.MustCompile(`(?i)\d ?(?:r|rem|remainder)\b|≈|about`)

// againstKey holds the last line against the key, leaving out any check. If an earlier line was right and that is not, a person must choose.
func (t *Task) againstKey(lines []string) solve.Verdict {
	if at := slices.IndexFunc(lines, checking.MatchString); at > 0 {
		lines = lines[:at]
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	if len(lines) == 0 || t.Answer == "" {
		return solve.Unknown
	}
	verdict := t.compare(lines[len(lines)-1], len(lines) == 1)
	if verdict == solve.Wrong && slices.ContainsFunc(lines, func(line string) bool { return t.compare(line, false) == solve.Correct }) {
		return solve.Unknown
	}
	return verdict
}

var (
	figures = regexp.MustCompile(`\d+(?:\.\d+)?`)
	// In a key that is a fraction, a ratio, a time or a list, an equal value may be no right answer.
	hasForm   = regexp.MustCompile(`[/:]|\d,? +-?\d|\d,\d{1,2}\b`)
	namesForm = regexp.MustCompile(`(?i)\b(?:form|fraction|decimal|percent\w*|places?|figures?|order|words|nearest|terms)\b`)
)

func (t *Task) compare(line string, alone bool) solve.Verdict {
	option, chosen := chosenOption.FindStringSubmatch(t.Answer), chosenOption.FindStringSubmatch(line)
	switch {
	case option != nil && chosen != nil && alone:
		return verdictOf(strings.EqualFold(option[1], chosen[1]))
	case !figures.MatchString(t.Answer) && alone && slices.Equal(words(line), words(t.Answer)):
		return solve.Correct
	}
	line = key.WithoutUnits(line)
	wanted, given := key.Value(t.Answer, t.limits), key.Value(line, t.limits)
	result := line[strings.LastIndex(line, "=")+1:]
	if option != nil || wanted == nil || given == nil || negation.MatchString(line) || !t.wordsAgree(line) {
		return solve.Unknown
	}
	converted, _ := solve.Compare(t.Answer, result, t.limits)
	from, to := t.unit(line), t.unit(t.Answer)
	same := converted == solve.Correct || key.Matches(wanted, given) && (from == "" || to == "" || from == to)
	respelt := !slices.Equal(figures.FindAllString(result, -1), figures.FindAllString(t.Answer[strings.LastIndex(t.Answer, "=")+1:], -1))
	if same && respelt && (hasForm.MatchString(t.Answer) || namesForm.MatchString(t.Question)) || !same && len(figures.FindAllString(result, -1)) > len(figures.FindAllString(t.Answer, -1)) && len(t.meant(result)) > 0 {
		return solve.Unknown
	}
	return verdictOf(same)
}

func (t *Task) unit(text string) (last string) {
	for _, s := range expr.Scan(text, t.limits).Spans {
		last = s.Unit
	}
	return last
}

var (
	letters = regexp.MustCompile(`\pL{2,}`)
	filler  = strings.Fields("so the answer is are was were it he she they has have had there will be therefore and of in total altogether left now gets costs")
	counted = regexp.MustCompile(`(?:\d|many|much) (\pL+)`)
)

// meant lists the words of an answer that could change what it means: all but its unit and those that only make it a sentence.
func (t *Task) meant(text string) []string {
	known := t.unit(text) != ""
	return slices.DeleteFunc(letters.FindAllString(strings.ToLower(text), -1), func(word string) bool {
		return slices.Contains(filler, word) || known && t.unit("1 "+word) != ""
	})
}

// wordsAgree is false for "5 km south" against "5 km north". A key's word may be left out only if it is what the question counts.
func (t *Task) wordsAgree(line string) bool {
	question, said, keyed := strings.ToLower(t.Question), index.Set(strings.Join(t.meant(line), " ")), t.meant(t.Answer)
	things, allowed := index.Set(strings.Join(counted.FindAllString(question, -1), " ")), index.Set(question+" "+t.Answer)
	has := func(set map[string]bool, word, in string) bool {
		terms := index.Terms(word)
		return len(terms) > 0 && set[terms[0]] || slices.Contains(words(in), word)
	}
	return !slices.ContainsFunc(keyed, func(word string) bool { return !has(said, word, line) && !has(things, word, "") }) &&
		!slices.ContainsFunc(t.meant(line), func(word string) bool { return !has(allowed, word, question+" "+t.Answer) })
}

func verdictOf(right bool) solve.Verdict {
	if right {
		return solve.Correct
	}
	return solve.Wrong
}
