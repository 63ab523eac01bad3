package solve

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	// cues come just before a value that is offered as an answer.
	cues = set(`maybe is it's its it be get gets got getting answer ans equals equal makes make gives give leaves or ∈ → =>`)
	// asides may stand around a bare value without changing what it claims.
	asides = set(`i i'd i'm im think guess say reckon believe maybe perhaps probably possibly about roughly um umm er uh hmm hm oh ah
		ok okay so well then now and the my a an final result value solution that that's thats this would should could must might can
		how what right yes yeah no wait sorry actually oops just surely definitely obviously lol please thanks try both of them we you
		first do have has there are was denominator bottom top exponent power common factor left side`)
	reasons = set(`because since cos cause coz`)
	queries = set(`why where when explain mean means`)
)

// claims picks out the maths that a message asserts, and leaves what it only mentions.
// how is the way that they are joined, should they be one list.
func (p *Problem) claims(reading expr.Reading) (claims []*expr.Node, how string) {
	prose := reading.Prose()
	if slices.ContainsFunc(prose, func(word string) bool { return word == "why" }) {
		return nil, ""
	}
	plain := !slices.ContainsFunc(prose, func(word string) bool { return isWord(word) && !asides[word] && !cues[word] })
	stated := slices.ContainsFunc(reading.Spans, func(s expr.Span) bool { return s.Node.Kind == expr.Relation && s.Node.Signs[0] != expr.Ne })
	// "18 eggs" and "he has 18" are answers. A longer sentence may only mention its number.
	const fewWords = 4
	words := slices.DeleteFunc(slices.Clone(prose), func(token string) bool { return !isWord(token) })
	brief := len(reading.Spans) == 1 && len(words) <= fewWords && !hasAny(words, refusals)
	how, listing := expr.Commas, false
	for i, s := range reading.Spans {
		n, before, after := s.Node, lastWord(s.Before), reading.Following(i)
		switch {
		case isWithheld(reading, i), InPassing(p.request.Text, reading, i):
			listing = false
		case n.Kind == expr.Relation, n.Kind == expr.Words, n.Kind == expr.Tuple, n.Kind == expr.List, s.Lead == "=":
			listing = true
		case n.Kind == expr.Var && (!p.takesALoneLetter() || !plain || len(reading.Spans) > 1), isNumbering(reading, i):
			listing = false
		case isPronoun(s, before, after):
			listing = false
		case !listing && i > 0 && before == "or" && n.IsNumeral(): // the rest of a list that was only mentioned
		case listing && (before == "or" || before == "" || before == "and" && plain):
		case len(after) > 0 && reasons[after[0]] && (cues[before] || before == ""): // "4 because 2 × 4 = 8"
			listing = true
		default:
			listing = (plain || brief && n.IsNumeral()) && !stated || !stated && (cues[before] || !n.IsNumeral() && !p.isQuoted(n)) && !hasAny(prose, queries)
		}
		if !listing {
			continue
		}
		if len(claims) > 0 && (before == expr.Or || before == expr.And && how != expr.Or) {
			how = before
		}
		claims = append(claims, n)
	}
	return claims, how
}

// isPronoun finds the "one" of "this one" and "one moment".
func isPronoun(s expr.Span, before string, after []string) bool {
	return s.Worded && s.Node.Is(1) && (len(after) > 0 && isWord(after[0]) || before != "" && !cues[before])
}

// takesALoneLetter reports whether a line, or a part of one, could be just "x".
func (p *Problem) takesALoneLetter() bool {
	return slices.ContainsFunc(p.stages, func(s task.Stage) bool {
		return (s.Relate == nil || s.Finished != nil && !isStatement(s.Start)) && s.Start.HasKind(expr.Var) && len(s.Given) == 0
	}) || p.Answer().Kind == expr.Var
}

// isQuoted reports whether n is a part of the problem, which a sentence may well mention.
func (p *Problem) isQuoted(n *expr.Node) bool {
	return partLike(p.Start, n) != nil
}

// isNumbering finds the "2" of "2. x = 4" or "step 2: x = 4".
func isNumbering(reading expr.Reading, i int) bool {
	s, after := reading.Spans[i], reading.Following(i)
	if !s.Node.IsWhole() || i+1 == len(reading.Spans) {
		return false
	}
	numbered := set(`step line question problem exercise number no q`)
	startsLine := i == 0 && len(s.Before) == 0 || len(s.Before) > 0 && s.Before[len(s.Before)-1] == "\n"
	return numbered[lastWord(s.Before)] || startsLine && len(after) > 0 && (after[0] == "." || after[0] == ")")
}

var wholeAndFraction = regexp.MustCompile(`(^|[^\d/.])(\d+) and (\d+/\d+)`)

// asMaths rewrites what only makes sense in a reply: "xy", which could be a
// word, "1 and 3/4", which in a problem is two numbers, and "3 r 2".
func (p *Problem) asMaths(text string) string {
	own := strings.Join(p.Start.Letters(), "")
	if word := strings.TrimLeft(strings.TrimSpace(text), "-0123456789./"); p.takesALoneLetter() && len(word) > 1 && len(word) <= len(own) && strings.Trim(word, own) == "" {
		return "$" + strings.TrimSpace(text) + "$"
	}
	if written, ok := p.overDivisor(text); ok {
		return written
	}
	return p.withoutRemainder(wholeAndFraction.ReplaceAllString(text, "$1$2 $3"))
}

var remainder = regexp.MustCompile(`(?i)^\s*(\d+)\s*(?:r|rem|remainder)\.?\s*(\d+)\s*\.?$`)

// withoutRemainder leaves a message as it is, unless it is "3 r 2" for a whole division.
func (p *Problem) withoutRemainder(text string) string {
	m := remainder.FindStringSubmatch(text)
	if m == nil || p.Start.Kind != expr.Div && p.Start.Kind != expr.Frac || !p.Start.Args[1].IsWhole() {
		return text
	}
	mixed := m[1] + " " + m[2] + "/" + p.Start.Args[1].Name
	n, err := expr.Parse(mixed, p.request.Limits)
	if err != nil || n.Kind != expr.Mixed || n.Args[1].Val.Cmp(n.Args[2].Val) >= 0 {
		return mixed
	}
	// A remainder need not be in lowest terms.
	if rest, err := algebra.Value(expr.New(expr.Frac, n.Args[1:]...)); err == nil {
		if rest.Sign() == 0 {
			return m[1]
		}
		return m[1] + " " + rest.String()
	}
	return mixed
}

var polynomialRemainder = regexp.MustCompile(`(?i)^\s*(?:(?:the )?quotient(?: is|\s*[=:])?)?(.+?)[\s,;]+(?:with |and )?(?:a |the )?(?:remainder|rem|r)(?: of| is|\s*[=:.])?(.+?)\.?\s*$`)

// overDivisor writes "x + 2 remainder 3" as a sum, for a division by a polynomial.
func (p *Problem) overDivisor(text string) (string, bool) {
	if p.Start.Kind != expr.Div && p.Start.Kind != expr.Frac || !p.Start.Args[1].HasKind(expr.Var) {
		return "", false
	}
	m := polynomialRemainder.FindStringSubmatch(strings.ReplaceAll(text, "$", ""))
	if m == nil || slices.Contains(p.Start.Letters(), "r") && !strings.Contains(strings.ToLower(text), "rem") {
		return "", false
	}
	quotient, left := p.Parse(m[1]), p.Parse(m[2])
	if quotient == nil || left == nil {
		return "", false
	}
	if !left.Is(0) {
		t := expr.TermOf(left)
		quotient = expr.Sum(append(quotient.Terms(), expr.Term{Minus: t.Minus, Node: expr.New(expr.Frac, t.Node, p.Start.Args[1])}))
	}
	_, stranger := p.inOwnLetters(quotient)
	return step.Dollars(quotient), stranger == ""
}

func isWord(token string) bool {
	return strings.IndexFunc(token, unicode.IsLetter) == 0
}

// lastWord skips punctuation, but not the marks that are cues.
func lastWord(tokens []string) string {
	for _, token := range slices.Backward(tokens) {
		if isWord(token) || cues[token] {
			return token
		}
	}
	return ""
}

func hasAny(words []string, among map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among[word] })
}

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}
