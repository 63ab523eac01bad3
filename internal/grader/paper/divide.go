package paper

import (
	"regexp"
	"slices"
	"strings"
)

var (
	answerCue  = regexp.MustCompile(`(?i)(?:^|\s)(?:my )?(?:answer|ans|working|solution)\s*(?::|$)`)
	together   = regexp.MustCompile(`(?i)\b(?:system|simultaneous\w*|elimination|substitution)\b`)
	sentence   = regexp.MustCompile(`[.?!]$`)
	letter     = regexp.MustCompile(`\pL`)
	solving    = regexp.MustCompile(`(?i)^(?:work out|calculate|evaluate|simplify|expand|factor\w*|(?:find|what is) \d)`)
	wantsWords = regexp.MustCompile(`(?i)\b(?:explain|describe|name|state|give|define|list|compare|discuss|suggest|why|what|how) \S+ \S`)
	afterQuery = regexp.MustCompile(`[\pL\d)]\? +(\S+(?: \S+){0,2})$`)
)

// divide finds where a question ends and its answer starts, on a paper that has both.
func divide(direction string, stem, lines []Line) (question, answer []Line) {
	if at := slices.IndexFunc(lines, func(l Line) bool { return l.Role == Works || l.Role == Asks }); at >= 0 {
		for _, l := range lines {
			if l.Role == Works || l.Role == Sketch && len(answer) > 0 {
				answer = append(answer, l)
			} else {
				question = append(question, l)
			}
		}
		return question, answer
	}
	end := questionEnd(direction, stem, lines)
	question, answer = slices.Clone(lines[:end]), slices.Clone(lines[end:])
	last := lastIndex(question, func(l Line) bool { return l.Text != "" })
	if last < 0 {
		return question, answer
	}
	// The answer may start on the question's own line: after "Answer:", or after the = of a calculation.
	l, whole := question[last], wording(direction, slices.Concat(stem, question))
	at := -1
	if cue := answerCue.FindStringIndex(l.Text); cue != nil && strings.HasSuffix(l.Text[:cue[1]], ":") {
		at = cue[0]
	} else if m := afterQuery.FindStringSubmatchIndex(l.Text); m != nil && len(Texts(answer)) == 0 && !endsClearly(question) && !carriesOn.MatchString(l.Text[m[2]:]) {
		at = m[2]
	} else if !letter.MatchString(strings.Join(Texts(question), " ")) || solving.MatchString(whole) && strings.Count(whole, "=") == 1 && !strings.Contains(whole, " when ") && !strings.Contains(whole, " for ") {
		at = strings.Index(l.Text, "=")
	}
	if at > 0 {
		question[last], answer = l.with(l.Text[:at]), slices.Insert(answer, 0, l.with(strings.TrimPrefix(l.Text[at:], "=")))
	}
	return question, answer
}

// endsClearly reports whether a model, the marks or a question mark have shown where a question ends.
func endsClearly(question []Line) bool {
	last := question[max(0, lastIndex(question, func(l Line) bool { return l.Text != "" })):]
	return len(last) == 0 || last[0].Role != "" || printedMarks.MatchString(last[0].Text) || strings.HasSuffix(last[0].Text, "?") || strings.HasSuffix(last[0].Text, "=")
}

var twoValues = regexp.MustCompile(`[\d)] -?[\d.]+$|=.*=|^\D*$`)

// mayHideAnswer reports whether a question with nothing under it could end in its own answer.
func mayHideAnswer(question []Line) bool {
	return !endsClearly(question) && twoValues.MatchString(strings.Join(Texts(question), " "))
}

// questionEnd counts a question's lines: up to its marks or the word "Working", or else its prose and the maths that this leads up to.
func questionEnd(direction string, stem, lines []Line) int {
	if at := slices.IndexFunc(lines, func(l Line) bool { return printedMarks.MatchString(l.Text) }); at >= 0 && len(Texts((&item{lines: lines[:at+1]}).withoutMarks())) > 0 &&
		(at < len(lines)-1 || at == 0) {
		text := wording(direction, slices.Concat(stem, (&item{lines: lines[:at+1]}).withoutMarks()))
		// In a question that asks for words, the marks can stand for its full stop.
		if isWhole(text, "") || at+1 < len(lines) && wantsWords.MatchString(text) && isWhole(strings.TrimSuffix(text, ".")+".", lines[at+1].Text) {
			return at + 1
		}
	}
	for at := range lines {
		text, next := wording(direction, slices.Concat(stem, (&item{lines: lines[:at+1]}).withoutMarks())), ""
		if at+1 < len(lines) {
			next = lines[at+1].Text
		}
		cue := answerCue.FindStringIndex(next)
		if len(Texts(lines[:at+1])) > 0 && (cue != nil && cue[0] == 0 || isWhole(text, next)) {
			return at + 1
		}
	}
	return len(lines)
}

var (
	carriesOn  = regexp.MustCompile(`(?i)^(?:find|solve|work out|calculate|what|how|why|which|explain|show|write|state|give)\b|\?$`)
	dangling   = regexp.MustCompile(`(?:\b(?:of|find|and|in|to|by|with|is|at|on|for|if|when|the|from|through|between|as|into)|[,+×÷^/<>−-]|\pL.*=)$`)
	lowerProse = regexp.MustCompile(`^(?:\S+ )?(?:of|and|in|to|by|with|at|on|for|when|the|from|through|using|as|find)\b`)
)

// isWhole reports whether a question could end here.
func isWhole(text, next string) bool {
	switch {
	case together.MatchString(text) && strings.Count(text, "=") < 2, carriesOn.MatchString(next), isOption(next), dangling.MatchString(text), operator.MatchString(next) && next[0] != '=',
		isUnclosed(text), !sentence.MatchString(text) && lowerProse.MatchString(next):
		return false
	case strings.HasSuffix(text, "?"), afterQuery.MatchString(text):
		return true
	case !digits.MatchString(text) && !strings.Contains(text, "="):
		return sentence.MatchString(text) && isProse(next)
	}
	return sentence.MatchString(text) || !runsOn.MatchString(text) && !strings.HasSuffix(text, ":") || !isProse(next) || strings.Contains(next, "=") && len(word.FindAllString(next, 2)) < 2
}
