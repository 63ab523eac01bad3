package expr

import (
	"regexp"
	"strings"
)

// region is a stretch of text between LaTeX delimiters.
type region struct {
	start, bodyStart, bodyEnd, end int
}

var delimiters = []struct{ open, closing string }{{"$$", "$$"}, {"$", "$"}, {`\(`, `\)`}, {`\[`, `\]`}}

func regions(text string) []region {
	var found []region
	for i := 0; i < len(text); i++ {
		if r, ok := regionAt(text, i); ok {
			found, i = append(found, r), r.end-1
		} else if text[i] == '\\' {
			i++
		}
	}
	return found
}

func regionAt(text string, start int) (region, bool) {
	if text[start] != '$' && text[start] != '\\' {
		return region{}, false
	}
	for _, d := range delimiters {
		if !strings.HasPrefix(text[start:], d.open) {
			continue
		}
		r := region{start: start, bodyStart: start + len(d.open)}
		if r.bodyEnd = closingAt(text, r.bodyStart, d.closing); r.bodyEnd <= r.bodyStart {
			continue
		}
		r.end = r.bodyEnd + len(d.closing)
		return r, d.open != "$" || !isMoney(text[r.bodyStart:r.bodyEnd], text[r.end:])
	}
	return region{}, false
}

// closingAt finds the delimiter, passing over escaped ones such as \$.
func closingAt(text string, from int, closing string) int {
	for i := from; i < len(text); i++ {
		if strings.HasPrefix(text[i:], closing) {
			return i
		}
		if text[i] == '\\' {
			i++
		}
	}
	return -1
}

var (
	textArguments = regexp.MustCompile(`\\[a-zA-Z]+(\{[a-zA-Z ]*\})?`)
	proseWord     = regexp.MustCompile(`(^|\s)([a-zA-Z]{4,}|and|the|for|per|but|to|or|is|on|of|in)[,.?!]?(\s|$)`)
)

// isMoney tells "$3 and $5" from "$3x$".
func isMoney(body, after string) bool {
	if after != "" && after[0] >= '0' && after[0] <= '9' {
		return true
	}
	return strings.Contains(body, " ") && proseWord.MatchString(textArguments.ReplaceAllString(body, "_"))
}
