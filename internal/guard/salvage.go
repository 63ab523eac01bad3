package guard

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

var (
	command    = regexp.MustCompile(`\\[a-zA-Z]+`)
	delimiter  = strings.NewReplacer(`$`, ``, `\(`, ``, `\)`, ``, `\[`, ``, `\]`, ``)
	sign       = regexp.MustCompile(`[=≈<>≤≥]|\\(?:approx|[lg]eq?)\b`)
	anyNumber  = regexp.MustCompile(`\\[dt]?frac\{\d+\}\{\d+\}|(?:\pN+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:/\d+|\\?%)?`)
	letterRuns = regexp.MustCompile(`[a-zA-Z]+`)
)

// salvage makes sure that maths is no hiding place. What cannot be read is read
// again without its unknown commands, then side by side, then number by number.
func salvage(m mention, limits expr.Limits) []mention {
	if m.node != nil {
		return slices.Concat([]mention{m}, wordsInside(m, limits), listInside(m, limits))
	}
	text := command.ReplaceAllStringFunc(delimiter.Replace(m.text), func(name string) string {
		var unread *expr.Error
		if _, err := expr.Parse(name+" 1", limits); errors.As(err, &unread) && unread.Cause == expr.Unfamiliar {
			return ""
		}
		return name
	})
	if n, err := expr.Parse(text, limits); err == nil {
		m.node = n
		return append([]mention{m}, wordsInside(m, limits)...)
	}
	var found []mention
	for _, side := range sign.Split(text, -1) {
		found = append(found, pick(side, limits)...)
	}
	if found = append(found, wordsInside(m, limits)...); len(found) == 0 {
		found = []mention{{node: expr.Letter("?")}} // keeps the prose before it
	}
	found[0].gap, found[0].boxed = m.gap, m.boxed
	return found
}

func pick(side string, limits expr.Limits) []mention {
	for _, text := range []string{side, strings.Trim(side, " ()[]{}|+-×*/^_°,")} {
		if n, err := expr.Parse(text, limits); err == nil {
			return []mention{{node: n, text: text, salvaged: true}}
		}
	}
	var found []mention
	for _, text := range anyNumber.FindAllString(side, -1) {
		// A number too long for one piece of maths may still be the answer.
		if n, err := expr.Parse(text, expr.Limits{Chars: longestReply, Depth: limits.Depth, Digits: longestReply}); err == nil {
			found = append(found, mention{node: n, text: text, salvaged: true})
		}
	}
	return found
}

// wordsInside finds the number in $seventeen$, which reads as a product of letters.
func wordsInside(m mention, limits expr.Limits) []mention {
	const shortestWord = 3
	if m.node != nil && (m.worded || len(m.node.AsLetters("e", "i").Letters()) < shortestWord) {
		return nil
	}
	prose := strings.Join(letterRuns.FindAllString(command.ReplaceAllString(m.text, " "), -1), " ")
	var found []mention
	for _, s := range expr.Scan(prose, limits).Spans {
		if s.Worded && s.Node != nil {
			found = append(found, mention{node: s.Node, text: prose[s.Start:s.End], salvaged: true})
		}
	}
	return found
}

// listInside finds the numbers of "3,17", which reads as a decimal.
func listInside(m mention, limits expr.Limits) []mention {
	first, second, ok := strings.Cut(m.text, ",")
	if !ok || !m.node.IsDecimal() || strings.Contains(m.text, ".") || first == "0" {
		return nil
	}
	return append(pick(first, limits), pick(second, limits)...)
}
