package guard

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"meno/internal/maths/expr"
)

// plainNumbers rewrites the ways of naming a number that no learner would type.
func plainNumbers(text string) string {
	var out strings.Builder
	end, previous := 0, ""
	for _, at := range latinWords(text) {
		word, before, after := text[at[0]:at[1]], text[max(0, at[0]-12):at[0]], text[at[1]:]
		out.WriteString(text[end:at[0]])
		if strings.TrimSpace(text[end:at[0]]) != "" {
			previous = ""
		}
		switch v := roman(strings.ToUpper(word)); {
		case strings.HasSuffix(before, `\`):
			out.WriteString(word)
		case isTypeset(word, previous, after):
			out.WriteString(expr.Scan(word, expr.DefaultLimits).Spans[0].Node.Name)
		case v > 0 && isRomanNumeral(word, before, after):
			out.WriteString(strconv.Itoa(v))
		default:
			out.WriteString(plainWord(word, previous, after))
		}
		end, previous = at[1], strings.ToLower(word)
	}
	out.WriteString(text[end:])
	return withoutDozens(withoutSpelling(out.String()))
}

// isTypeset finds the number of $seventeen$, which is too long to be read as letters.
func isTypeset(word, previous, after string) bool {
	const longestProduct = 5
	return len(word) > longestProduct && strings.ContainsAny(after[:min(1, len(after))], "$}") && isNumberWord(word) && !isNumberWord(previous)
}

// latinWords gives the start and end of each word, hyphens included.
func latinWords(text string) [][2]int {
	isLetter := func(i int) bool { return i < len(text) && text[i]|' ' >= 'a' && text[i]|' ' <= 'z' }
	var found [][2]int
	for i := 0; i < len(text); i++ {
		start := i
		for isLetter(i) || i > start && isLetter(i+1) && text[i] == '-' {
			i++
		}
		if i > start {
			found = append(found, [2]int{start, i})
		}
	}
	return found
}

var ordinals = map[string]string{
	"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight", "ninth": "nine", "twelfth": "twelve",
}

// plainWord reads "the seventeenth" as a number, and "three twenty-fifths" as a fraction.
func plainWord(word, previous, after string) string {
	lower := strings.ToLower(word)
	if lower == "nil" || lower == "naught" || lower == "zilch" {
		return "zero"
	}
	if joined := strings.ReplaceAll(lower, "-", ""); joined != lower && isNumberWord(joined) {
		return joined
	}
	if tens, units, ok := strings.Cut(lower, "ty"); ok && units != "" && isNumberWord(tens+"ty "+units) {
		return tens + "ty-" + units
	}
	tens, ordinal := "", stem(lower)
	if first, rest, ok := strings.Cut(ordinal, "-"); ok && strings.HasSuffix(first, "ty") {
		tens, ordinal = first+"-", rest
	}
	cardinal, ok := ordinals[ordinal]
	if !ok {
		cardinal, ok = strings.CutSuffix(strings.Replace(ordinal, "tieth", "tyth", 1), "th")
	}
	switch {
	case !ok || !isNumberWord(tens+cardinal):
		return word
	case isNumberWord(previous) && (tens != "" || strings.HasSuffix(cardinal, "ty")):
		return "over " + tens + cardinal
	case isNumberWord(previous), previous == "a", previous == "an", stem(lower) != lower:
		return word
	case tens == "" && (ordinal == "first" || ordinal == "second") && !strings.HasPrefix(after, " whole number"):
		return word
	default:
		return expr.Scan(tens+cardinal, expr.DefaultLimits).Spans[0].Node.Name + "th"
	}
}

func isNumberWord(word string) bool {
	r := expr.Scan(word, expr.DefaultLimits)
	return len(r.Spans) == 1 && len(r.Prose()) == 0 && r.Spans[0].Node != nil && r.Spans[0].Node.IsWhole()
}

var spelling = regexp.MustCompile(`(?i)\b[efnostz](?:[ .][a-z]\b){2,}|\b[a-z]+ teen\b`)

// withoutSpelling closes up "s e v e n" and "seven teen".
func withoutSpelling(text string) string {
	if !hasSpacedLetters(text) && !strings.Contains(strings.ToLower(text), " teen") {
		return text
	}
	return spelling.ReplaceAllStringFunc(text, func(spaced string) string {
		if word := strings.NewReplacer(" ", "", ".", "").Replace(spaced); isNumberWord(word) {
			return word
		}
		return spaced
	})
}

// hasSpacedLetters spares most texts the search for spelling.
func hasSpacedLetters(text string) bool {
	apart := func(i int) bool { return text[i] == ' ' || text[i] == '.' }
	for i := 1; i+3 < len(text); i++ {
		if apart(i) && apart(i+2) && unicode.IsLetter(rune(text[i-1])) && unicode.IsLetter(rune(text[i+1])) {
			return true
		}
	}
	return false
}

var (
	dozens   = regexp.MustCompile(`(?i)\b(?:(half)[ -]a[ -]|a baker's |a |(\w+)[ -])?dozen\b`)
	valueOf  = regexp.MustCompile(`(?:\b[a-z]\$? ?=|\b(?:answer|[a-z]\$?) is|\bit's|\bit is)[\s$]*(?:\\[a-z]+\{)?$`)
	numerals = regexp.MustCompile(`^M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})$`)
)

func withoutDozens(text string) string {
	if !strings.Contains(strings.ToLower(text), "dozen") {
		return text
	}
	return dozens.ReplaceAllStringFunc(text, func(phrase string) string {
		parts := dozens.FindStringSubmatch(phrase)
		count := expr.Scan(parts[2], expr.DefaultLimits).Spans
		switch {
		case strings.Contains(phrase, "baker"):
			return "13"
		case parts[1] != "" || strings.EqualFold(parts[2], "half"):
			return "6"
		case len(count) == 1 && count[0].Node != nil && count[0].Node.Is(1):
			return "12"
		case len(count) == 1 && count[0].Node != nil && count[0].Node.IsWhole():
			return count[0].Node.Name + " × 12"
		default:
			return parts[2] + " 12"
		}
	})
}

// isRomanNumeral accepts XVII anywhere, but V or xi only as the value of something.
func isRomanNumeral(word, before, after string) bool {
	if len(word) > 1 && word == strings.ToUpper(word) || len(word) > 2 && strings.Trim(word, "xvi") == "" {
		return true
	}
	after = strings.TrimLeft(after, "$}")
	return word != "x" && (word == strings.ToUpper(word) || strings.Trim(word, "xvi") == "" && len(word) > 1) &&
		(after == "" || strings.ContainsAny(after[:1], ".,!?\n")) && valueOf.MatchString(before)
}

// roman gives the value of a Roman numeral, or 0.
func roman(word string) int {
	if strings.Trim(word, "IVXLCDM") != "" || !numerals.MatchString(word) {
		return 0
	}
	values := []int{1, 5, 10, 50, 100, 500, 1000}
	total, last := 0, 0
	for _, letter := range word {
		v := values[strings.IndexRune("IVXLCDM", letter)]
		if total += v; last < v {
			total -= 2 * last
		}
		last = v
	}
	return total
}
