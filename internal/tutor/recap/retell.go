package recap

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/tutor/key"
)

// retellings gives the story with one of its numbers changed, up to twice, with other answers.
func (s story) retellings(limits expr.Limits, random *rand.Rand) []story {
	const wanted, tries, longest = 2, 24, 9
	given := key.Given(s.text, limits)
	// A number that the story repeats may mean two things.
	spans := slices.DeleteFunc(expr.Scan(s.text, limits).Spans, func(span expr.Span) bool {
		return span.Err != nil || span.Worded || !span.Node.IsWhole() || span.Node.Is(0) || span.Node.Is(1) || len(span.Node.Name) > longest ||
			!strings.Contains(s.text[span.Start:span.End], span.Node.Name) || count(given, span.Node) != 1
	})
	var told []story
	answers := []string{s.key.Answer}
	for try := 0; try < tries && len(told) < wanted && len(spans) > 0; try++ {
		span := spans[random.IntN(len(spans))]
		others := append(otherNumbers(span.Node, 2), valueOf(times(span.Node, expr.Int(2))))
		number := others[random.IntN(len(others))]
		if k := s.reworked(span.Node, number, given, limits); k != nil && !slices.Contains(answers, k.Answer) && count(given, number) == 0 {
			text := s.text[:span.Start] + strings.Replace(s.text[span.Start:], span.Node.Name, number.Name, 1)
			told, answers = append(told, story{text: text, key: k}), append(answers, k.Answer)
		}
	}
	return told
}

func count(numbers []*expr.Node, n *expr.Node) int {
	return len(slices.DeleteFunc(slices.Clone(numbers), func(other *expr.Node) bool { return algebra.Same(other, n) != algebra.Yes }))
}

// reworked follows a change of one number through the key. It gives nil unless every number
// of the key has just one source, and every result stays the sort of number that it was.
func (s story) reworked(old, number *expr.Node, given []*expr.Node, limits expr.Limits) *key.Key {
	before, after := []*expr.Node{old}, []*expr.Node{number}
	k := &key.Key{Basis: s.key.Basis, Formula: s.key.Formula}
	for _, each := range s.key.Steps {
		calculation, err := expr.Parse(each.Expression, limits)
		was := key.Value(each.Result, limits)
		if err != nil || was == nil || was.Kind != expr.Num || algebra.Same(calculation, was) != algebra.Yes || key.Among(slices.Concat(given, before), was) {
			return nil
		}
		traced := true
		calculation = calculation.Rewrite(func(n *expr.Node) *expr.Node {
			if !n.IsNumeral() {
				return nil
			}
			if i := slices.IndexFunc(before, func(source *expr.Node) bool { return algebra.Same(source, n) == algebra.Yes }); i >= 0 {
				return after[i]
			}
			traced = traced && key.Among(given, n)
			return n
		})
		result := valueOf(calculation)
		if !traced || result.Kind != expr.Num || result.Is(0) || was.IsWhole() && !result.IsWhole() || len(result.Name) > len(was.Name)+1 {
			return nil
		}
		before, after = append(before, was), append(after, result)
		k.Steps = append(k.Steps, key.Step{
			Question: withoutNumbers(each.Question), Hint: withoutNumbers(each.Hint), Expression: calculation.String(), Result: result.String(),
		})
	}
	if !key.Matches(key.Value(s.key.Answer, limits), before[len(before)-1]) {
		return nil
	}
	k.Answer = after[len(after)-1].String()
	return k
}

// withoutNumbers drops wording that might quote a number that has changed.
func withoutNumbers(text string) string {
	if strings.ContainsFunc(text, unicode.IsDigit) {
		return ""
	}
	return text
}

// Scaled retells a story that has no key, with its whole numbers made so many times larger. That keeps
// which is more and what divides what, so the story most likely still makes sense.
func Scaled(text string, limits expr.Limits) (stories []string) {
	spans := slices.DeleteFunc(expr.Scan(text, limits).Spans, func(span expr.Span) bool {
		return span.Err != nil || span.Worded || !span.Node.IsWhole() || span.Node.Is(1) || !strings.Contains(text[span.Start:span.End], span.Node.Name)
	})
	for factor := int64(2); factor <= 6 && len(spans) > 0; factor++ {
		story := text
		for _, span := range slices.Backward(spans) {
			story = story[:span.Start] + strings.Replace(story[span.Start:], span.Node.Name, valueOf(times(span.Node, expr.Int(factor))).Name, 1)
		}
		stories = append(stories, story)
	}
	return stories
}
