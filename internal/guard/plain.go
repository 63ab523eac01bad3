package guard

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plain rewrites a text as what a reader would take from it: no markup, and
// every number in a form that expr knows.
func plain(text string) string {
	text = html.UnescapeString(unescaped(text))
	for _, is := range []string{" è ", " é ", "È ", "É "} { // without its accent it would be the number e
		text = strings.ReplaceAll(text, is, " is ")
	}
	return plainNumbers(inEnglish(withoutHan(withoutMarkup(plainCharacters(text)))))
}

// lookalikes are letters of other alphabets that pass for Latin ones, and other stand-ins.
var lookalikes = map[rune]string{
	'а': "a", 'е': "e", 'о': "o", 'р': "p", 'с': "c", 'х': "x", 'у': "y", 'і': "i", 'ѕ': "s", 'ο': "o", 'ν': "v",
	'’': "'", '±': "+", '➖': "-", '➕': "+", '🟰': "=", '。': ".", '🔟': "10", '💯': "100", '⓿': "0",
	'\u115f': "", '\u1160': "", '\u3164': "", '\uffa0': "", '\u2800': " ",
}

// circled lists the runs of ringed numbers that Unicode gives no plain form.
var circled = []struct{ first, last, value rune }{{'❶', '❿', 1}, {'➀', '➉', 1}, {'➊', '➓', 1}, {'⓫', '⓴', 11}, {'⓵', '⓾', 1}}

func plainCharacters(text string) string {
	var out strings.Builder
	var last rune
	for _, r := range text {
		s := plainCharacter(r, last)
		if out.WriteString(s); s == "" {
			continue
		}
		// A raised number that starts from nothing is no exponent, to its last digit.
		if last, _ = utf8.DecodeLastRuneInString(s); isRaised(r) && !isRaised(last) {
			last = ' '
		}
	}
	return out.String()
}

func plainCharacter(r, last rune) string {
	if r >= ' ' && r <= '~' {
		return string(r)
	}
	if s, ok := lookalikes[r]; ok {
		return s
	}
	switch {
	case r == '\n' || r == '\t':
		return string(r)
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me):
		return ""
	case r == 'ℝ', r == '…':
		return string(r)
	case isRaised(r) && (unicode.In(last, unicode.L, unicode.N) || isRaised(last) || strings.ContainsRune(")]}|", last)):
		return string(r)
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return strconv.Itoa(int(r-zero) % 10)
	}
	for _, run := range circled {
		if r >= run.first && r <= run.last {
			return strconv.Itoa(int(r - run.first + run.value))
		}
	}
	s := norm.NFKD.String(string(r))
	if strings.Contains(s, "⁄") || unicode.Is(unicode.Sm, r) && !isRaised(r) && r < '＋' { // 1½ is not 11/2, nor ≠ an =
		return string(r)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, s)
}

func isRaised(r rune) bool { return strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", r) }

// isStrangeNumeral finds what plain leaves unread, such as the Ethiopic ፲.
func isStrangeNumeral(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.No, unicode.Nl) && !isRaised(r) && !strings.Contains(norm.NFKD.String(string(r)), "⁄")
}
