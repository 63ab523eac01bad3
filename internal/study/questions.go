package study

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/memory/concept"
	"meno/internal/quiz"
	"meno/internal/study/drill"
)

// modelQuestion is a question as a model writes it. Code, and not the model, decides from the answer how it is marked.
type modelQuestion struct {
	Difficulty practice.Level `json:"difficulty" enum:"easy,medium,hard"`
	Topic      string         `json:"topic"`
	Question   string         `json:"question"`
	Answer     string         `json:"answer"`
	Wrong      []string       `json:"wrong_options" maxItems:"3"`
	Why        string         `json:"why"`
}

// A reason can be worded in many ways, however short the key is.
var asksForAReason = regexp.MustCompile(`(?i)^(?:why|explain|how (?:do|does|did|can|is|are))\b`)

// draft vets a question. Its error tells the author what to mend, and never the right answer.
func (m modelQuestion) draft(author string, shown []gist.Piece, limits expr.Limits) (quiz.Draft, error) {
	const longestTopic = 60
	d := quiz.Draft{Kind: quiz.KindFor(m.Answer, limits), Prompt: m.Question, Right: m.Answer, Why: m.Why}
	if d.Kind == quiz.Words && asksForAReason.MatchString(m.Question) {
		d.Kind = quiz.Prose
	}
	for _, wrong := range m.Wrong {
		d.Kind, d.Wrong = quiz.Choice, append(d.Wrong, quiz.Distractor{Text: wrong})
	}
	if answer := strings.ToLower(strings.Trim(m.Answer, " .")); answer == "true" || answer == "false" {
		d = quiz.Truth(m.Question, answer == "true")
		d.Why = m.Why
	}
	d.About = quiz.About{Difficulty: m.Difficulty, Topic: prose.Line(m.Topic, longestTopic), Page: support(m.Answer+" "+m.Why, shown)}
	d.Skill, d.Model = concept.ID(d.Topic), author
	if p, err := solve.Read(m.Question, limits); err == nil && d.Kind != quiz.TrueFalse {
		if p.Check(m.Answer) != solve.Correct {
			return d, fmt.Errorf("%q is not the answer to %q", m.Answer, m.Question)
		}
		d.Skill = cmp.Or(practice.Tag(p).Skill, d.Skill)
	}
	if d.Kind == quiz.Words && strings.Contains(gist.Blank(m.Question, m.Answer), gist.Gap) && !strings.Contains(m.Question, " or ") && !strings.Contains(m.Question, gist.Gap) {
		return d, fmt.Errorf("the question %q holds its own answer", m.Question)
	}
	return d.Vetted(limits)
}

type modelQuiz struct {
	Questions []modelQuestion `json:"questions" maxItems:"8"`
}

// drafts keeps the sound questions, as long as each difficulty has one.
func (m modelQuiz) drafts(shown []gist.Piece, limits expr.Limits) (drafts []quiz.Draft, err error) {
	for _, question := range m.Questions {
		d, fault := question.draft("", shown, limits)
		if err = errors.Join(err, fault); fault == nil && !slices.ContainsFunc(drafts, func(other quiz.Draft) bool { return other.Prompt == d.Prompt }) {
			drafts = append(drafts, d)
		}
	}
	for _, level := range practice.Levels {
		if !slices.ContainsFunc(drafts, func(d quiz.Draft) bool { return d.Difficulty == level }) {
			return nil, errors.Join(err, fmt.Errorf("there must be a sound %s question", level))
		}
	}
	slices.SortStableFunc(drafts, drill.ByDifficulty)
	return drafts, nil
}
