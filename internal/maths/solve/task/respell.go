package task

import (
	"regexp"
	"strings"
	"sync"

	"meno/internal/maths/expr"
)

// Respelling makes a function that replaces each pattern by the text that follows
// it. It is for notation that only a topic can be sure of, such as the "5m x 3m" of a rectangle.
func Respelling(pairs ...string) func(text string) string {
	patterns := sync.OnceValue(func() []*regexp.Regexp {
		var all []*regexp.Regexp
		for i := 0; i < len(pairs); i += 2 {
			all = append(all, regexp.MustCompile(pairs[i]))
		}
		return all
	})
	return func(text string) string {
		for i, pattern := range patterns() {
			text = pattern.ReplaceAllString(text, pairs[2*i+1])
		}
		return text
	}
}

// Respelled scans the text again, for a Vocabulary to read.
func (r *Request) Respelled(respell func(string) string) *Request {
	text := respell(r.Text)
	return &Request{Text: text, Limits: r.Limits, Reading: expr.Scan(text, r.Limits)}
}

// withColons parts an instruction from its maths, where its last words could be read as the
// start of that maths: "Simplify the square root $\sqrt{50}$" and "Solve for x $-2x = 4$".
func withColons(text string) string {
	if !strings.Contains(text, " $") {
		return text
	}
	return colons(text)
}

var colons = Respelling(
	`(?i)\b(solve for (?:[a-z]|\$[a-z]\$)) +(\$[^$=+]+[^$]*=[^$]+\$)`, "$1: $2",
	`(?i)\b((?:the|each|following|principal) square root) +(\$[^$]*\\sqrt)`, "$1: $2",
	`(?i)\b((?:the|each|following|natural|common) log) +(\$[^$]*\\(?:log|ln))`, "$1: $2",
)
