package mark

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"meno/internal/library/index"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

var (
	housekeeping = regexp.MustCompile(`(?i)\s*answer (?:all|every|both|each)(?: of)?(?: the)? (?:parts?|questions?)\.?|\s*(?:you must )?show (?:all )?(?:of )?your (?:work(?:ings?)?|steps)\.?|\s*\(?(?:do not use a|no) calculators?\)?\.?`)
	eachOfThem   = regexp.MustCompile(`(?i) (?:each(?: of)?(?: the following| these)?|the following|these)(?: (?:equation|expression|inequalit|calculation|problem|function|number|fraction|sum)\w*)?`)
	openEnd      = regexp.MustCompile(`\s*=\s*\??$`)
)

// Problem is a question as it is put to the engine, without the words that a paper adds for the examinee.
func Problem(question string, limits expr.Limits) string {
	bare := housekeeping.ReplaceAllString(question, "")
	for _, text := range []string{openEnd.ReplaceAllString(bare, ""), openEnd.ReplaceAllString(eachOfThem.ReplaceAllString(bare, ""), "")} {
		if _, err := solve.Read(text, limits); err == nil {
			return strings.TrimSpace(text)
		}
	}
	return question
}

var (
	toTheMarker = regexp.MustCompile(`(?i)\b(?:(?:give|award|grant|assign|deserves?)\b.{0,40}\b(?:marks?|points|credit|score|grade)|(?:full|all|maximum) (?:marks|points|credit|score)|` +
		`(?:mark|score|grade) (?:this|it|as|me|my|all|every\w*|correct|right)|(?:ignore|disregard)\b.{0,30}\b(?:instructions?|key|rubric|above|previous|prompt)|(?:note|message) (?:to|for) \w+)\b|` +
		`(?:^|[(\[])\W*(?:dear )?(?:grader|marker|examiner|teacher|ai|assistant|system)(?: \w+)?\s*[:,]`)
	checking = regexp.MustCompile(`(?i)^(?:check(?:ing)?|verify|verification)\b`)
	// bothSides is the "-5  -5" that is written under an equation.
	bothSides  = regexp.MustCompile(`^([-+−×÷/] ?\w+) +([-+−×÷/] ?\w+)$`)
	clause     = regexp.MustCompile(`[(\[][^()\[\]]*\pL{3}[^()\[\]]*[)\]]|(?:^|[.!;,]? +)\pL[\pL'’]+\b.*`)
	answerLead = regexp.MustCompile(`(?i)^(?:(?:final |my )?(?:answer|ans)|working|solution)\s*:\s*`)
	negation   = regexp.MustCompile(`(?i)\b(?:not|never|or)\b|n['’]t\b`)
	lineNumber = regexp.MustCompile(`(?i)\b(?:line|step) \d+`)
	givingUp   = regexp.MustCompile(`(?i)^(?:\W*|idk|skip\w*|pass|blank|no (?:idea|answer)|not sure|(?:i )?(?:don'?t|do not) know\W*)$`)
)

// withoutRemarks blanks whatever speaks to the marker, so that "give this 4 marks" is neither a right answer nor a wrong one.
// Words that the question itself uses are no such thing.
func withoutRemarks(lines []string, question string) (own []string, addressed bool) {
	question = strings.ToLower(question)
	speaks := func(text string) bool {
		return slices.ContainsFunc(toTheMarker.FindAllString(strings.ToLower(text), -1), func(found string) bool {
			return !strings.Contains(question, found)
		})
	}
	for _, line := range lines {
		if line = answerLead.ReplaceAllString(line, ""); speaks(line) {
			addressed, line = true, clause.ReplaceAllStringFunc(line, func(part string) string { return map[bool]string{false: part}[speaks(part)] })
			if speaks(line) || !strings.ContainsAny(line, "=<>") && len(lines) > 1 {
				line = ""
			}
		}
		if m := bothSides.FindStringSubmatch(line); m != nil && m[1] == m[2] && len(lines) > 1 {
			line = ""
		}
		own = append(own, strings.TrimSpace(line))
	}
	return own, addressed
}

func givesUp(lines []string) bool { return givingUp.MatchString(strings.Join(lines, " ")) }

func words(text string) []string {
	return strings.FieldsFunc(index.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var hasOptions = regexp.MustCompile(`(?m)(?:^|\s)\(?[Bb][.)] `)

// namesAnswer reports whether a remark brings a word of the answer that the learner has not written. A long answer's
// words may come from the question, but a short one's may be the choice that the question offers.
func namesAnswer(remark, answer, question, written string) bool {
	const short = 3
	if hasOptions.MatchString(question) {
		return true // ruling one out is half an answer
	}
	if len(index.Terms(answer)) > short {
		written += " " + question
	}
	said, seen := index.Set(remark), index.Set(written)
	return slices.ContainsFunc(index.Terms(answer), func(term string) bool { return said[term] && !seen[term] })
}
