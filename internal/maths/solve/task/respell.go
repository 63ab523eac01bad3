package task

import (
	"regexp"
	"sync"

	"meno/internal/maths/expr"
)

// Respelling makes a function that scans a request's text again, after each pattern
// has been replaced by the text that follows it. It is for notation that only
// a topic can be sure of, such as the "5m x 3m" of a rectangle.
func Respelling(pairs ...string) func(*Request) *Request {
	patterns := sync.OnceValue(func() []*regexp.Regexp {
		var all []*regexp.Regexp
		for i := 0; i < len(pairs); i += 2 {
			all = append(all, regexp.MustCompile(pairs[i]))
		}
		return all
	})
	return func(r *Request) *Request {
		text := r.Text
		for i, pattern := range patterns() {
			text = pattern.ReplaceAllString(text, pairs[2*i+1])
		}
		return &Request{Text: text, Limits: r.Limits, Reading: expr.Scan(text, r.Limits)}
	}
}
