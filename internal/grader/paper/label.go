package paper

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// tag is a label as it is written, which may be only a part's.
type tag struct {
	number, letter, roman string
	// style is how its number is dressed: a word, a stop, a bracket, or bare.
	style string
}

const (
	worded = "word"
	bare   = "bare"
	// sure is for a number that can be nothing else, such as that of "5(a)".
	sure = "sure"
	// bracketed is also how an examination prints a question's marks.
	bracketed = "()"
)

var (
	wordedNumber = regexp.MustCompile(`(?i)^(?:answer to )?(?:q|qn|qu|question|problem|exercise|task|no\.|#)\.? ?(\d{1,3}(?:\.\d{1,2})?)(?:([a-l])\b)?\s*(?:[.):]|[-–—] )?`)
	answerNumber = regexp.MustCompile(`^(?:(?i:answer|ans\.?|solution) ?|A)(\d{1,3})([a-l])?(?:[:)]|\. )\s*\S`)
	pointNumber  = regexp.MustCompile(`^(\d{1,3})([a-lA-L])?(\.?\)|[.:](?:\s|$))|^[(\[](\d{1,3})(?:\)(?:\s|$)|\] \S)|^(\d{1,3})\.[\pL(]`)
	bareNumber   = regexp.MustCompile(`^(\d{1,3}(?:\.\d{1,2})?)([a-l])?(?:\s|$)|^(\d{1,3})([a-l])?\((?:[a-l]|[iv]+)\)`)
	romanPart    = regexp.MustCompile(`^\(?(i{1,3}|iv|vi{0,3})(?:\)|\.(?:\s|$))`)
	letterPart   = regexp.MustCompile(`^(?:[Pp]art )?\(?([a-l])(?:\)|\.(?:\s|$))[.:]?`)
	operator     = regexp.MustCompile(`^(?:[+×÷*/=<>^≤≥]|[-−] )`)
	sectionHead  = regexp.MustCompile(`^(?:Section|SECTION|Part|PART) ([A-H]|\d|I{1,3})\b`)
)

// readTag takes the label off the start of a line. A model has said which of its lines are labels, so those may be as bare as "b".
func readTag(l Line) (t tag, rest string, ok bool) {
	rest = l.Text
	switch l.Role {
	case Labels:
		if rest = strings.ToLower(rest); letterPart.MatchString(rest+")") || romanPart.MatchString(rest+")") {
			rest = strings.TrimRight(rest, ".)") + ")"
		}
	case "":
	default:
		return t, l.Text, false
	}
	t, rest = readNumber(rest)
	if rest = strings.TrimSpace(rest); t.letter == "" && !romanPart.MatchString(rest) {
		t.letter, rest = cut(letterPart, rest)
	}
	t.roman, rest = cut(romanPart, rest)
	if t.number != "" && (l.Role == Labels || t.style == bare && t.letter != "" && strings.Contains(l.Text[:len(l.Text)-len(rest)], ")")) {
		t.style = sure
	}
	if t == (tag{}) || operator.MatchString(rest) && (t.style == bare || strings.HasPrefix(l.Text, "(")) {
		return tag{}, l.Text, false
	}
	return t, rest, true
}

func readNumber(text string) (tag, string) {
	if m := wordedNumber.FindStringSubmatch(text); m != nil {
		return tag{number: m[1], letter: strings.ToLower(m[2]), style: worded}, text[len(m[0]):]
	}
	if m := answerNumber.FindStringSubmatchIndex(text); m != nil {
		return tag{number: text[m[2]:m[3]], letter: text[max(m[4], 0):max(m[5], 0)], style: worded}, text[max(m[3], m[5])+1:]
	}
	if first, size := utf8.DecodeRuneInString(text); first >= '①' && first <= '⑳' {
		return tag{number: strconv.Itoa(int(first-'①') + 1), style: sure}, text[size:]
	}
	if m := pointNumber.FindStringSubmatch(text); m != nil {
		t := tag{number: m[1] + m[4] + m[5], letter: strings.ToLower(m[2]), style: "."}
		end := strings.IndexAny(text, ".):]") + 1
		if strings.HasPrefix(text[end-1:], ".)") {
			end++
		}
		if text[0] == '(' {
			t.style = bracketed
		} else if text[end-1] == ')' {
			t.style = ")"
		}
		return t, text[end:]
	}
	if m := bareNumber.FindStringSubmatch(text); m != nil {
		return tag{number: m[1] + m[3], letter: m[2] + m[4], style: bare}, text[len(strings.Join(m[1:], "")):]
	}
	return tag{}, text
}

func cut(part *regexp.Regexp, text string) (name, rest string) {
	m := part.FindStringSubmatch(text)
	if m == nil {
		return "", text
	}
	return m[1], strings.TrimSpace(text[len(m[0]):])
}

var (
	openOperator = regexp.MustCompile(`[+×÷^*/(−-]$`)
)

// carriesOver reports whether the line at a place finishes the maths of the one before, as "5)" does after "2(x +".
func carriesOver(lines []Line, at int) bool {
	if at == 0 || lines[at].Role != "" || lines[at].Box.Left < lines[at-1].Box.Left-0.01 && lines[at].Page == lines[at-1].Page {
		return false
	}
	before := lines[at-1].Text
	t, _, _ := readTag(lines[at])
	return t.style != worded && t.style != sure && !strings.HasPrefix(lines[at].Text, "(") && (openOperator.MatchString(before) || isUnclosed(before) && t.style == ")")
}

func isUnclosed(text string) bool {
	depth := 0
	for _, r := range text {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(depth-1, 0) // a label's closes nothing
		}
	}
	return depth > 0
}

var innerLabel = regexp.MustCompile(`\s(?:\d{1,2}\)|\(?[a-h]\)|Q\d{1,2}[.):]?)\s+[^\s+×÷*/=<>]`)

// apart cuts a line that has several labels, as "1) 4  2) 56" has.
func apart(l Line) []Line {
	var starts []int
	for _, at := range innerLabel.FindAllStringIndex(l.Text, -1) {
		_, rest, _ := readTag(Line{Text: l.Text[:at[0]]}) // nothing, if this is the (a) of "5 (a)"
		if rest != "" && !isUnclosed(l.Text[:at[0]]) && !refersTo.MatchString(l.Text[:at[0]]) {
			starts = append(starts, at[0])
		}
	}
	if l.Role != "" || len(starts) == 0 || !isLabelled(l) && len(starts) < 2 {
		return []Line{l}
	}
	lines, from := []Line{}, 0
	for _, to := range append(starts, len(l.Text)) {
		lines, from = append(lines, l.with(l.Text[from:to])), to
	}
	return lines
}

// refersTo ends a text in which the next label is only mentioned, or is maths.
var refersTo = regexp.MustCompile(`(?i)(?:\b(?:parts?|in|from|to|of|and|or|question|use|using)|[+×÷*/=−-])$`)

func isLabelled(l Line) bool {
	t, _, ok := readTag(l)
	return ok && t.style != bare
}

// under fills in what a part's tag leaves to the one before it.
func (t tag) under(last tag) tag {
	if t.number == "" && t.letter == "" && t.roman == "i" && last.letter == "h" {
		t.letter, t.roman = "i", ""
	}
	if t.number == "" {
		if t.number, t.style = last.number, last.style; t.letter == "" {
			t.letter = last.letter
		}
	}
	return t
}

// String is the one spelling of a label: 5, 5a or 5a(ii).
func (t tag) String() string {
	number := t.number
	if len(number) > 1 {
		number = strings.TrimPrefix(number, "0")
	}
	if t.roman != "" {
		return number + t.letter + "(" + t.roman + ")"
	}
	return number + t.letter
}
