package paper

import (
	"regexp"
	"slices"
	"strings"
)

var (
	spacing   = strings.NewReplacer(" ", "", "−", "-", "–", "-", "$", "", "(", "", ")", "")
	date      = regexp.MustCompile(`^\d{1,4}[./-]\d{1,2}[./-]\d{2,4}$`)
	emptyCues = regexp.MustCompile(`(?i)^(?:my )?(?:answer|ans|working|solution)\s*:?$`)
)

// withoutQuestion blanks the question's own words and marks, for answers that are written on the question paper or under a copy of it.
func (p *pairer) withoutQuestion(label string, lines []Line) (own []Line) {
	var printed [][]string
	for _, q := range p.questions {
		for at, texts := 0, Texts(q.Lines); (label == "" || isAbove(label, q)) && at < len(texts); at++ {
			printed = append(printed, texts[at:])
		}
	}
	uncopied, worked := "", slices.ContainsFunc(lines, func(l Line) bool { return l.Role == Works })
	for _, l := range (&item{lines: lines}).withoutMarksOf(p.question(label)) {
		switch rest, carriesOn := strings.CutPrefix(uncopied, spacing.Replace(l.Text)); {
		case l.Text == "":
		case l.Role == Asks && (worked || label == "" || isProse(l.Text)), emptyCues.MatchString(l.Text), directing.MatchString(l.Text), carriesOn && uncopied != "":
			l, uncopied = l.with(""), rest
		default:
			if l, uncopied = afterCopy(l, printed); l.Role == Asks { // a model may file "7 × 8 = 56" as the question
				l.Role = Works
			}
		}
		own = append(own, l)
	}
	return own
}

// afterCopy takes off a line that starts as some lines of a question do. It also gives what of those is still to come.
func afterCopy(l Line, printed [][]string) (own Line, uncopied string) {
	const telling = 16 // characters, since a lone word or number that ends the question may well be its answer
	said := spacing.Replace(l.Text)
	for _, texts := range printed {
		whole := strings.Join(texts, " ")
		if isOption(whole) || !strings.Contains(strings.TrimLeft(texts[0], "-− "), " ") && !strings.ContainsAny(texts[0], "=+×÷") {
			continue
		}
		if rest, ok := strings.CutPrefix(spacing.Replace(whole), said); ok && (len(said) >= telling || len(said) >= len(spacing.Replace(texts[0]))) {
			return l.with(""), rest
		}
		if rest, ok := strings.CutPrefix(l.Text, whole+" "); ok && (isProse(whole) && !operator.MatchString(rest) || strings.HasSuffix(whole, "=")) {
			return l.with(rest), ""
		}
	}
	return l, ""
}

// withoutMarksOf is withoutMarks for an answer, in which "(3)" is the question's marks only if it has three and there is more than that.
func (i *item) withoutMarksOf(q *Question) []Line {
	if lines := i.withoutMarks(); q == nil || i.marks == q.Max && len(Texts(lines)) > 0 || i.marks == 0 {
		return lines
	}
	return i.lines
}
