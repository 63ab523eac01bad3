package guard

import (
	"regexp"
	"strconv"
	"strings"
)

// rewrite replaces a pattern. Most replies lack its hint, and are spared the search.
type rewrite struct {
	hint    string
	pattern *regexp.Regexp
	with    string
}

var markup = []rewrite{
	{"<sup", regexp.MustCompile(`([\w)])<sup>([^<]*)</sup>`), "$1^($2)"},
	{"<", regexp.MustCompile(`(?i)<(?:br|/?p|/?div|/?li|/?td)\s*/?>`), "\n"},
	{"<", regexp.MustCompile(`(?i)<!--\s*-->|</?(?:b|i|u|s|em|strong|span|code|mark|sub|sup|small|big|font|kbd|wbr)(?:\s+\w+=["'][^<>]*["'])*\s*/?>`), ""},
	{"**", regexp.MustCompile(`\*\*([^*\n]+)\*\*`), "$1"},
	{"*", regexp.MustCompile(`(^|[^\w)*])\*+([^*\s](?:[^*\n]*[^*\s])?)\*+`), "$1$2"},
	{"_", regexp.MustCompile(`(^|[^a-zA-Z_}])_{1,3}([\w$\\-][^_\n]*)_{1,3}`), "$1$2"},
	{"`", regexp.MustCompile("`+"), ""},
	{"~~", regexp.MustCompile(`~~`), ""},
	{"||", regexp.MustCompile(`\|\|([^|\n]+)\|\|`), "$1"},

	// Every environment goes but the matrices, whose names alone end in x.
	{`\`, regexp.MustCompile(`\\(?:begin|end)\{[a-zA-Z*]*[a-wyzA-Z*]\}(?:\{[lcr|]+\})?`), "$$$$"},
	{`\`, regexp.MustCompile(`\\(?:(?:text)?color|[hv]?phantom|[hv]space)\{[#.a-zA-Z0]*\}`), ""},
	{`\`, regexp.MustCompile(`\\(?:fbox|framebox)\b`), `\boxed`},
	{`\`, regexp.MustCompile(`\\(?:math(?:bf|it|sf|tt|rm)|text(?:bf|it|sf|tt|rm)?|bm)\{([\d.]+)\}`), "$1"},
	{`\over`, regexp.MustCompile(`\\over\b`), "/"},
	{`\pm`, regexp.MustCompile(`\\pm\b`), "+"},
	{`\`, regexp.MustCompile(`(\.\d*)\\(?:overline|bar|dot)\{(\d+)\}`), "$1$2$2$2..."},
	{"&", regexp.MustCompile(`&\s*([=<>]|\\[lg]e)`), "$1"},
	{" root ", regexp.MustCompile(`(?i)\b(\d+|two|three|four|five|six|seven|eight|nine|ten) root (\w)`), "$1 times the square root of $2"},
}

var (
	bullet      = regexp.MustCompile(`(?m)^[ \t]*(?:[*•>]|#+|-[ \t])[ \t]*`)
	imaginary   = regexp.MustCompile(`\b(it|is|get|be) i([.?!](?:\s|$)|$)`)
	exponential = regexp.MustCompile(`\b(\d+(?:\.\d+)?)e([-+]?\d{1,3})\b`)
)

func withoutMarkup(text string) string {
	for _, r := range markup {
		if strings.Contains(text, r.hint) {
			text = r.pattern.ReplaceAllString(text, r.with)
		}
	}
	if hasBullet(text) {
		text = bullet.ReplaceAllString(text, "")
	}
	if strings.HasSuffix(text, " i") || strings.Contains(text, " i.") || strings.Contains(text, " i?") || strings.Contains(text, " i!") {
		text = imaginary.ReplaceAllString(text, "$1 $$i$$$2")
	}
	if hasExponent(text) {
		text = exponential.ReplaceAllString(text, "($1 × 10^($2))")
	}
	return withoutNumbering(text)
}

func hasBullet(text string) bool {
	for line := range strings.Lines(text) {
		if strings.IndexAny(strings.TrimLeft(line, " \t"), "*•>#-") == 0 {
			return true
		}
	}
	return false
}

func hasExponent(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i] == 'e' && isDigits(text[i-1:i]) {
			return true
		}
	}
	return false
}

var listItem = regexp.MustCompile(`(?:^|[\n.:?!]\s*)(\(?(\d)[.)])\s+[a-zA-Z$\\]`)

// withoutNumbering drops the labels of a list, if it counts 1, 2 and so on.
func withoutNumbering(text string) string {
	if !strings.Contains(text, "2.") && !strings.Contains(text, "2)") {
		return text
	}
	out, count := []byte(text), 0
	for _, at := range listItem.FindAllStringSubmatchIndex(text, -1) {
		if text[at[4]:at[5]] == strconv.Itoa(count+1) {
			count++
			copy(out[at[2]:at[3]], "   ")
		}
	}
	if count < 2 {
		return text
	}
	return string(out)
}

var escape = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\n(?:(?:e|eq|eg|ot|otin)\b)?`)

// unescaped reads the escapes of JSON, and leaves LaTeX's \ne alone.
func unescaped(text string) string {
	return escape.ReplaceAllStringFunc(text, func(code string) string {
		r, _, rest, _ := strconv.UnquoteChar(code, 0) // half a surrogate pair reads as nothing
		if rest != "" {
			return code
		}
		return string(r)
	})
}
