package report

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	numberWords = strings.Fields("none one two three four five six seven eight nine ten eleven twelve")
	number      = `\b(\d+|` + strings.Join(numberWords, "|") + `)`

	maths    = regexp.MustCompile(`\$[^$]*\$`)
	outOf    = regexp.MustCompile(number + `(?: right| correct)? (?:out of|of)(?: the)? ` + number + `\b`)
	slashed  = regexp.MustCompile(`\b(\d+) ?/ ?(\d+)\b`)
	percent  = regexp.MustCompile(`(\d+(?:\.\d+)?) ?(?:%|per ?cent\b)`)
	tallied  = regexp.MustCompile(`\b(?:got|answered|had) (?:only |just |all )?` + number + `(?: questions?| answers?)? (right|correct|wrong)`)
	flawless = regexp.MustCompile(`\b(?:perfect score|full marks|flawless|no (?:mistakes|errors)|nothing wrong|` +
		`(?:every(?: single)? (?:one|question|answer)|everything|them all|all(?: of)?(?: the| your)?(?: questions| answers)?) (?:was |were |is |are )?(?:right|correct))`)
	faulted = regexp.MustCompile(`\b(?:you (?:missed|made (?:a|one|some|a few) (?:\w+ )?(?:mistake|slip|error))|your (?:mistake|slip|error)|(?:was|were) (?:wrong|incorrect))`)
	// A claim that is hedged, denied or hoped for is none.
	hedged = regexp.MustCompile(`(?:\b(?:not|nearly|almost|close to|will|can|could|to)|n't|'ll)(?: \w+){0,3} $`)
)

// Contradicts reports whether a comment tells of another result than the card's. It reads words in English only.
func (c Card) Contradicts(comment string) bool {
	text := strings.ToLower(strings.ReplaceAll(maths.ReplaceAllString(comment, " "), "’", "'"))
	allRight := c.Right == c.Marked && c.Marked > 0
	return c.miscounts(text) || !allRight && claims(text, flawless) || allRight && claims(text, faulted)
}

func claims(text string, claim *regexp.Regexp) bool {
	return slices.ContainsFunc(claim.FindAllStringIndex(text, -1), func(at []int) bool { return !hedged.MatchString(text[:at[0]]) })
}

func (c Card) miscounts(text string) bool {
	some := func(pattern *regexp.Regexp, isFalse func(match []string) bool) bool {
		return slices.ContainsFunc(pattern.FindAllStringSubmatch(text, -1), isFalse)
	}
	total := c.Marked + c.Unmarked
	scores := append([]Level{{Right: c.Right, Marked: c.Marked}, {Right: c.Right, Marked: total}}, c.Levels...)
	falseScore := func(m []string) bool {
		return !slices.ContainsFunc(scores, func(l Level) bool { return l.Right == value(m[1]) && l.Marked == value(m[2]) })
	}
	return some(outOf, falseScore) ||
		some(slashed, func(m []string) bool { return value(m[2]) == total && falseScore(m) }) || // any other is a fraction
		some(percent, func(m []string) bool {
			said, _ := strconv.ParseFloat(m[1], 64) // the pattern is a number
			return math.Abs(said-float64(c.Percent)) > 1
		}) ||
		some(tallied, func(m []string) bool {
			return m[2] == "wrong" && value(m[1]) != c.Marked-c.Right || m[2] != "wrong" && value(m[1]) != c.Right
		})
}

func value(number string) int {
	if n, err := strconv.Atoi(number); err == nil {
		return n
	}
	return slices.Index(numberWords, number)
}
