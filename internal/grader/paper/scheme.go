package paper

import (
	"regexp"
	"slices"
	"strings"
)

// Guide is a teacher's answer to a question, and how they want it marked. It is secret, and is stored as JSON.
type Guide struct {
	Answer string `json:"answer,omitempty"`
	Rubric string `json:"rubric,omitempty"`
}

var (
	statedAnswer = regexp.MustCompile(`(?i)^(?:final )?(?:answer|ans|key)\s*:\s*`)
	crediting    = regexp.MustCompile(`(?i)\b(?:marks?|points? for|credit|award|deduct|accept|allow|rubric|[MAB][12])\b`)
)

// Scheme reads a key or rubric that is numbered as the questions are. What stands before its first label holds for them all.
// Marks that it gives replace the paper's. It also lists the labels that fit no question.
func Scheme(questions []Question, lines []Line) (guides map[string]Guide, unknown []string) {
	for at := range lines {
		if lines[at].Role == Asks {
			lines[at].Role = Works // a printed key looks like a question paper to a model
		}
	}
	labels := make([]Question, len(questions))
	for at, q := range questions {
		labels[at] = Question{Label: q.Label, Lines: q.Lines, Max: -1}
	}
	paired, guides := Pair(labels, lines), map[string]Guide{}
	general := slices.DeleteFunc(Texts(paired.Preamble), func(text string) bool { return !crediting.MatchString(text) })
	for at, q := range questions {
		own := item{lines: paired.Answers[q.Label].Lines}
		guide := readGuide(Texts(own.withoutMarks()))
		if guide.Rubric = strings.Join(append(slices.Clone(general), guide.Rubric), "\n"); own.marks > 0 {
			questions[at].Max = own.marks
		}
		guide.Rubric = strings.TrimSpace(guide.Rubric)
		guides[q.Label] = guide
	}
	for _, stray := range paired.Strays {
		if stray.Label != "" {
			unknown = append(unknown, stray.Label)
		}
	}
	return guides, unknown
}

// readGuide takes the line that says it is the answer, or else the last of a worked solution, or else all that is not about marks.
func readGuide(texts []string) Guide {
	var worked, rubric []string
	for _, text := range texts {
		if at := strings.Index(text, " ("); at > 0 && crediting.MatchString(text[at:]) && !crediting.MatchString(text[:at]) {
			text = text[:at] + ";" + text[at:]
		}
		for clause := range strings.SplitSeq(text, "; ") {
			if crediting.MatchString(clause) {
				rubric = append(rubric, clause)
			} else {
				worked = append(worked, clause)
			}
		}
	}
	guide := Guide{Answer: strings.Join(worked, " "), Rubric: strings.Join(rubric, "\n")}
	if at := slices.IndexFunc(worked, statedAnswer.MatchString); at >= 0 {
		guide.Answer = statedAnswer.ReplaceAllString(worked[at], "")
	} else if last := len(worked) - 1; last > 0 && !isProse(worked[0]) {
		guide.Answer = worked[last]
	}
	return guide
}
