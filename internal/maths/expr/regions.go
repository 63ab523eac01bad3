package expr

import (
	"iter"
	"strings"
)

// region is a stretch of text between LaTeX delimiters.
type region struct {
	start, bodyStart, bodyEnd, end int
}

var delimiters = []struct{ open, closing string }{{"$$", "$$"}, {"$", "$"}, {`\(`, `\)`}, {`\[`, `\]`}}

func regions(text string) iter.Seq[region] {
	return func(yield func(region) bool) {
		unclosed := 0
		for i := 0; i < len(text) && unclosed < reach; i++ {
			if text[i] != '$' && text[i] != '\\' {
				continue
			}
			r, ok := regionAt(text, i)
			switch {
			case ok && !yield(r):
				return
			case ok:
				i = r.end - 1
			case text[i] == '\\':
				if i++; strings.HasPrefix(text[i:], "(") || strings.HasPrefix(text[i:], "[") {
					unclosed++ // each costs a search to the end
				}
			}
		}
	}
}

func regionAt(text string, start int) (region, bool) {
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
		if text[i] == closing[0] && strings.HasPrefix(text[i:], closing) {
			return i
		}
		if text[i] == '\\' {
			i++
		}
	}
	return -1
}

// isMoney tells "$3 and $5" from "$3x$".
func isMoney(body, after string) bool {
	if after != "" && after[0] >= '0' && after[0] <= '9' {
		return true
	}
	if strings.IndexByte("0123456789 .,", body[0]) < 0 && !strings.HasSuffix(body, " ") {
		return false
	}
	depth := 0
	for word := range strings.SplitSeq(body, " ") {
		if depth == 0 && len(word) < len(body) && isProseWord(strings.TrimRight(word, ",.?!")) {
			return true
		}
		depth += strings.Count(word, "{") - strings.Count(word, "}")
	}
	return false
}

func isProseWord(word string) bool {
	switch word {
	case "and", "the", "for", "per", "but", "to", "or", "is", "on", "of", "in":
		return true
	default:
		return len(word) >= 4 && nameLength(word) < 3 && !strings.ContainsFunc(word, func(r rune) bool { return !isASCIILetter(r) })
	}
}
