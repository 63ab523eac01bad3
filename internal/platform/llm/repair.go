package llm

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
)

// objectsIn yields the outermost brace groups in a text, repaired, whatever
// prose or code fences surround them.
func objectsIn(text string) iter.Seq[[]byte] {
	const maxUnclosed = 8 // each costs a pass over the rest of the text
	return func(yield func([]byte) bool) {
		for unclosed := 0; unclosed < maxUnclosed; {
			at := strings.IndexByte(text, '{')
			if at < 0 {
				return
			}
			repaired, length := repairObject(text[at:])
			if repaired == nil {
				unclosed++
			} else if !yield(repaired) {
				return
			}
			text = text[at+max(length, 1):]
		}
	}
}

// repairObject reads the object that text starts with, escaping the LaTeX and
// the raw line breaks in its strings. It returns nil if there is no whole one.
func repairObject(text string) (repaired []byte, length int) {
	if !strings.HasPrefix(text, "{") {
		return nil, 0
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		repaired = append(repaired, text[i])
		switch text[i] {
		case '"':
			var n int
			repaired, n = appendString(repaired, text[i+1:])
			i += n
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return repaired, i + 1
			}
		}
	}
	return nil, 0
}

// appendString copies a string's contents and closing quote, and returns how much it read.
func appendString(out []byte, text string) (_ []byte, length int) {
	inMaths := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			return append(out, c), i + 1
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		case c != '\\' || i+1 == len(text):
			inMaths = inMaths != (c == '$')
			out = append(out, c)
		case isEscape(text[i+1:], inMaths || i > 0 && text[i-1] == ' '):
			out = append(out, c, text[i+1])
			i++
		default:
			inMaths = (inMaths || text[i+1] == '(') && text[i+1] != ')'
			out = append(out, c, c)
		}
	}
	return out, len(text)
}

var (
	unicodeEscape = regexp.MustCompile(`^u[0-9a-fA-F]{4}`)
	// LaTeX commands that begin like the escapes \n, \r and \t.
	latexCommand = regexp.MustCompile(`^(?:` +
		`n(?:abla|atural|cong|e[qg]|earrow|ewline|exists|[gl]eq?|[gl]eqslant|gtr|less|mid|olimits|onumber|ot|otin|parallel|sim|su[bp]seteq)|` +
		`r(?:angle|brace|brack|ceil|floor|ho|ight(?:arrow|leftharpoons)?|m|[vV]ert)|` +
		`t(?:ag|anh?|au|binom|ext(?:bf|color|it|rm|sf|style|tt)?|frac|herefore|heta|hinspace|ilde|imes|iny|op?|riangle(?:q|left|right)?)` +
		`)(?:[^a-zA-Z]|$)`)
	// These are as often a line that starts with e, i or u.
	shortCommand = regexp.MustCompile(`^n[eiu](?:[^a-zA-Z.)]|$)`)
)

// isEscape reports whether a backslash before rest is JSON's and not LaTeX's.
func isEscape(rest string, midFormula bool) bool {
	switch rest[0] {
	case '"', '\\', '/':
		return true
	case 'u':
		return unicodeEscape.MatchString(rest)
	case 'n', 'r', 't':
		return !latexCommand.MatchString(rest) && (!midFormula || !shortCommand.MatchString(rest))
	}
	return false // \b and \f too: no model means a backspace or a form feed
}
