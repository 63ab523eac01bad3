package leak

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// rewrites take the typesetting out of maths, in order.
var rewrites = sync.OnceValue(func() []rewrite {
	return []rewrite{
		{regexp.MustCompile(`\\(left|right|displaystyle|boxed|text|mathrm|mathbf|[,;! ()\[\]])|\$|\*\*|\p{Cf}`), ""},
		{regexp.MustCompile(`\^\{([^{}]*)\}`), "^$1"},
		{regexp.MustCompile(`\\sqrt\{([^{}]*)\}|sqrt\(([^()]*)\)`), "√$1$2"},
		{regexp.MustCompile(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`), " ($1)/($2)"},
		{regexp.MustCompile(`\((-?[\pL\d.^√]+)\)/`), "$1/"},
		{regexp.MustCompile(`/\(([\pL\d.^√]+)\)`), "/$1"},
		{regexp.MustCompile(`[{}]`), ""},
	}
})

type rewrite struct {
	pattern *regexp.Regexp
	to      string
}

var signs = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("−", "-", "–", "-", "’", "'", "²", "^2", "³", "^3", "⁴", "^4", "≤", "<=", "≥", ">=", "×", "*", "·", "*", "π", "pi",
		`\leq`, "<=", `\geq`, ">=", `\le `, "<=", `\ge `, ">=", `\times`, "*", `\cdot`, "*", `\pi`, "pi", `\div`, "÷", `\%`, "%", `\$`, "")
})

// plain puts a text in lower case, with ASCII digits and no LaTeX.
func plain(text string) string {
	text = signs().Replace(strings.Map(asciiDigit, strings.ToLower(text)))
	for _, r := range rewrites() {
		text = r.pattern.ReplaceAllString(text, r.to)
	}
	return thousands().ReplaceAllStringFunc(text, func(n string) string { return strings.ReplaceAll(n, ",", "") })
}

var thousands = pattern(`\b\d{1,3}(,\d{3})+\b`)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// asciiDigit relies on Unicode's keeping each script's digits in a run from zero to nine.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

var (
	units = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens  = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	inWords = sync.OnceValue(func() *regexp.Regexp {
		small := `(?:` + strings.Join(tens, "|") + `)(?:[ -](?:` + strings.Join(units[1:10], "|") + `))?\b|(?:` + strings.Join(units, "|") + `)\b`
		return regexp.MustCompile(`\b(?:(?:minus|negative) )?(?:` + small + `|a hundred\b|a thousand\b)(?:(?: (?:hundred|thousand|million)\b)+(?:(?: and)? (?:` + small + `))?)*`)
	})
)

// inDigits rewrites English number words. The word "one" alone is left, unless it is to be taken as a number.
func inDigits(text string, one bool) string {
	return inWords().ReplaceAllStringFunc(text, func(words string) string {
		if words == "one" && !one {
			return words
		}
		sign, total, group := 1, 0, 0
		for word := range strings.FieldsSeq(strings.ReplaceAll(words, "-", " ")) {
			switch scale := map[string]int{"thousand": 1e3, "million": 1e6}[word]; {
			case word == "minus" || word == "negative":
				sign = -1
			case word == "hundred":
				group = max(group, 1) * 100
			case scale > 0:
				total, group = total+max(group, 1)*scale, 0
			case slices.Contains(tens, word):
				group += 20 + 10*slices.Index(tens, word)
			default:
				group += max(slices.Index(units, word), 0)
			}
		}
		return strconv.Itoa(sign * (total + group))
	})
}
