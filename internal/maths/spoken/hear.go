package spoken

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/maths/expr"
)

// Longer phrases come first. A sign is written with the spaces that it takes.
var phrases = [][2]string{
	{"is less than or equal to", " ≤ "}, {"less than or equal to", " ≤ "}, {"is greater than or equal to", " ≥ "}, {"greater than or equal to", " ≥ "},
	{"is not equal to", " ≠ "}, {"is less than", " < "}, {"is greater than", " > "}, {"is equal to", " = "}, {"equal to", " = "}, {"equals", " = "}, {"equal", " = "},
	{"plus or minus", " ± "}, {"plus", " + "}, {"minus", " - "}, {"negative", " - "}, {"take away", " - "},
	{"multiplied by", " × "}, {"times", " × "}, {"divided by", " ÷ "}, {"all over", " all "}, {"over", "/"},
	{"squared", "^2"}, {"cubed", "^3"}, {"to the power of", "^"}, {"to the power", "^"}, {"percent", "%"}, {"per cent", "%"},
	{"the square root of", "√"}, {"square root of", "√"}, {"the cube root of", "∛"}, {"cube root of", "∛"}, {"root", "√"},
	{"open bracket", "("}, {"open brackets", "("}, {"open parenthesis", "("}, {"open parentheses", "("},
	{"close bracket", ")"}, {"close brackets", ")"}, {"closed bracket", ")"}, {"close parenthesis", ")"}, {"close parentheses", ")"},
	{"pi", "π"}, {"+", " + "}, {"-", " - "}, {"−", " - "}, {"=", " = "}, {"×", " × "}, {"*", " × "}, {"÷", " ÷ "}, {"/", "/"}, {"^", "^"}, {"%", "%"},
	{"²", "^2"}, {"³", "^3"}, {"<", " < "}, {">", " > "},
}

var (
	token       = regexp.MustCompile(`\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th)?|\p{Lu}\pL*\d[\pL\d]*|\pL+(?:['’]\pL+)?|\S`)
	tensAndUnit = regexp.MustCompile(`(?i)(\pL{2,})-(\pL{2,})`)
	allOver     = regexp.MustCompile(`^((?:.*[=<>≤≥] )?)(.+?) all (.+?)((?: [=<>≤≥].*)?)$`)
	unary       = regexp.MustCompile(`(^|[(^/√]|[=<>≤≥≠×÷+±-] ) ?([-±]) `)
)

// heard is a word, and the maths that it and any after it stand for.
type heard struct {
	start, end int
	maths      string
	operand    bool
}

// Hear writes the maths in a transcript as it would be typed, and leaves the other words as they are. It
// reports whether there was any. Only what then reads as maths is rewritten.
func Hear(transcript string, limits expr.Limits) (text string, hasMaths bool) {
	places := token.FindAllStringIndex(tensAndUnit.ReplaceAllString(transcript, "$1 $2"), -1)
	words := make([]string, len(places))
	for i, at := range places {
		words[i] = strings.ToLower(transcript[at[0]:at[1]])
	}
	var run []heard
	var out strings.Builder
	from := 0
	flush := func() {
		if maths, start, end := write(run, transcript, limits); maths != "" {
			out.WriteString(transcript[from:start] + maths)
			from, hasMaths = end, true
		}
		run = nil
	}
	for i := 0; i < len(words); {
		h, used := read(words[i:])
		if next, _ := count(words[i+1:]); h.maths == "x" && next != "" && len(run) > 0 && isDigit(run[len(run)-1].maths) {
			h = heard{maths: " × "} // a transcriber writes "three times four" so
		}
		switch {
		case used > 0:
			h.start, h.end = places[i][0], places[i+used-1][1]
			if last := len(run) - 1; last >= 0 && run[last].operand && h.operand && isDigit(h.maths) {
				flush() // two numbers in a row are not one
			}
			run = append(run, h)
		case words[i] != "," || len(run) == 0 || i+1 == len(words) || run[len(run)-1].operand && startsOperand(words[i+1:]):
			flush() // any other comma is only a pause for breath
		}
		i += max(1, used)
	}
	flush()
	if rest := transcript[from:]; !hasMaths || strings.Trim(rest, ". ") != "" {
		out.WriteString(rest)
	}
	return strings.TrimSpace(out.String()), hasMaths
}

func isDigit(text string) bool { return text[0] >= '0' && text[0] <= '9' }

func startsOperand(words []string) bool {
	h, _ := read(words)
	return h.operand
}

// read takes the maths that some words begin with.
func read(words []string) (h heard, used int) {
	if len(words) > 2 && words[0] == "to" && words[1] == "the" {
		if power := ordinal(words[2]); power > 0 {
			if used = 3; len(words) > used && words[used] == "power" {
				used++
			}
			return heard{maths: "^" + strconv.Itoa(power)}, used
		}
	}
	for _, phrase := range phrases {
		if parts := strings.Fields(phrase[0]); len(parts) <= len(words) && slices.Equal(parts, words[:len(parts)]) {
			return heard{maths: phrase[1], operand: phrase[1] == "π"}, len(parts)
		}
	}
	if number, used := quantity(words); used > 0 {
		return heard{maths: number, operand: true}, used
	}
	if w := words[0]; len(w) == 1 && w[0] >= 'a' && w[0] <= 'z' {
		return heard{maths: w, operand: true}, 1
	}
	return heard{}, 0
}

var standsAlone = regexp.MustCompile(`(?i)(?:^|\b(?:is|are|it's|get|got|or|and|of|by|add|subtract))\W*$`)

// write types a run, less any words at its ends that are only prose, such as "I" and "times".
func write(run []heard, transcript string, limits expr.Limits) (maths string, start, end int) {
	for len(run) > 1 && run[1].operand && (run[0].maths == "a" || run[0].maths == "i") && isDigit(run[1].maths) {
		run = run[1:]
	}
	for ; len(run) > 0; run = run[:len(run)-1] {
		var typed strings.Builder
		for _, h := range run {
			typed.WriteString(h.maths)
		}
		maths = allOver.ReplaceAllString(strings.Join(strings.Fields(typed.String()), " "), "$1($2)/($3)$4")
		maths = unary.ReplaceAllString(unary.ReplaceAllString(maths, "$1$2"), "$1$2")
		start, end = run[0].start, run[len(run)-1].end
		n, err := expr.Parse(maths, limits)
		switch {
		case err != nil:
		case !slices.ContainsFunc(run, func(h heard) bool { return !h.operand || isDigit(h.maths) }), // letters alone
			n.Kind == expr.Num && n.Is(1) && !standsAlone.MatchString(transcript[:start]): // "the second one"
			return "", 0, 0
		default:
			return maths, start, end
		}
	}
	return "", 0, 0
}
