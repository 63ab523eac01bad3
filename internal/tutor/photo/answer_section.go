package photo

import (
	"regexp"
	"strings"
	"sync"
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	// answerLabel's groups are what ends the problem, and the label's own word.
	answerLabel = pattern(`(?i)([.?!$]\s+|\n\s*)[*_#( ]*(?:the )?(?:final |worked )?(answer|ans|solution|working)[*_]*(?: *[:=][*_]*| is\b| *\n)`)
	listItem    = pattern(`(?im)^ *(?:q(?:uestion)? *)?(?:\d{1,2}|\(?[a-h])[.):] `)
	asks        = pattern(`(?i)\?|\b(how|what|which|find|solve|calculate|work out|evaluate|simplify|expand|factori[sz]e|write|prove|show)\b`)
	// A problem may show somebody's answer in order to ask about it.
	asksAboutIt = pattern(`(?i)\b(mistakes?|errors?|wrong|verify|true or false|agree|explain why|show that|check (?:the|this|that|whether|if|his|her|their))\b|\b(right|correct)\?`)
)

// withoutAnswerSections cuts off what is labelled as an answer or a solution. It needs no engine, so it works on a word problem.
func withoutAnswerSections(text string) string {
	items := listItem().FindAllStringIndex(text, -1)
	if label := answerLabel().FindStringIndex(text); label == nil || len(items) < 2 || items[0][0] > label[0] {
		return withoutSection(text) // any numbered lines are the solution's steps
	}
	var kept strings.Builder
	from := 0
	for _, next := range items[1:] {
		kept.WriteString(withoutSection(text[from:next[0]-1]) + "\n")
		from = next[0]
	}
	return kept.String() + withoutSection(text[from:])
}

func withoutSection(text string) string {
	at := answerLabel().FindStringSubmatchIndex(text)
	if at == nil || asksAboutIt().MatchString(text) {
		return text
	}
	problem, section := strings.TrimSpace(text[:at[3]]), text[at[1]:]
	if !asks().MatchString(problem) {
		return text
	}
	if strings.HasSuffix(text[:at[1]], " is") && !isOneValue().MatchString(section) { // "The solution is 20% acid." gives a fact
		return text
	}
	// An answer takes one line, and another problem may follow it.
	isAnswer := strings.HasPrefix(strings.ToLower(text[at[4]:at[5]]), "ans")
	if line, rest, _ := strings.Cut(section, "\n"); isAnswer && !strings.Contains(line, "?") && startsProblem().MatchString(rest) {
		return problem + "\n" + withoutSection(rest)
	}
	if strings.Contains(section, "?") {
		return text
	}
	return problem
}

var (
	isOneValue    = pattern(`^:? *[-$£€]*\d[\d.,/$]*(?: \pL+)?\.?\s*$`)
	startsProblem = pattern(`(?i)\?|^\s*(find|solve|calculate|work out|evaluate|simplify|expand|factori[sz]e)\b`)
)
