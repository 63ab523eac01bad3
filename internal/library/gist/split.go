package gist

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/library/outline"
	"meno/internal/library/prose"
)

// Role is what a stretch of a document is for. It is stored.
type Role string

// The roles. Anything else is teaching.
const (
	Exercises Role = "exercises"
	Answers   Role = "answers"
)

// Parts is a text taken apart. The examples are in the teaching too; the exercises are not, and the answers are nowhere.
type Parts struct{ Teaching, Examples, Exercises []Piece }

var (
	exercisesTitle = regexp.MustCompile(`(?i)^[\d. ]*(?:(?:review|practice|section|chapter|mixed|more) )*(?:exercises?|problems|questions|practice|homework|worksheet|quiz|try (?:it|these)|your turn|test yourself|check your\w*(?: \w+)?|aufgaben?|übungsaufgaben|ejercicios|exercices)\b[\d.: ]*$`)
	// Notes on a war or a religion may have these titles too.
	doubtfulTitle = regexp.MustCompile(`(?i)^[\d. ]*(?:problems|questions|practice|exercise)\W*$`)
	exampleTitle  = regexp.MustCompile(`(?i)^\W*(?:worked )?(?:examples?|beispiel|ejemplo|exemple)\b`)
	itemNumber    = regexp.MustCompile(`^(?i:q|exercise |question |problem )?\(?(?:\d{1,3}(?:\.\d{1,3})?|[a-h])[.):]\s+`)
	order         = regexp.MustCompile(`(?i)^(?:prove|show that|explain|describe|name|state|give|suggest|compare)\b`)
	// With no figures these are the steps of a method.
	working   = regexp.MustCompile(`(?i)^(?:solve|simplify|evaluate|calculate|compute|work out|find|factori[sz]e|factor|expand|differentiate|integrate)\b`)
	bareMaths = regexp.MustCompile(`^[^\pL]*(?:\pL[^\pL]+)*\pL?$|^\$[^$]+\$\.?$`)
	// aside is what follows a question without answering it.
	aside = regexp.MustCompile(`(?i)^(?:[\[(_.]|hint\b|use\b|show\b|write\b|round\b|leave\b|justify\b|assume\b|take\b)`)
)

// walk follows a text's headings, to know what each stretch stands under.
type walk struct {
	role Role
	// level is that of the heading of the answers.
	level int
	// doubtful is set under a title that means exercises only once something is asked.
	doubtful bool
}

func (w *walk) meet(s prose.Stretch) {
	const deepest, longestTitle = 6, 60
	title := ""
	if s.Kind == prose.Heading || len(s.Text) < longestTitle {
		title = strings.TrimRight(prose.Plain(s.Text), ": ")
	}
	switch {
	case w.role == Answers && (s.Kind != prose.Heading || s.Level > w.level):
	case outline.IsAnswers(title) && s.Kind == prose.Heading:
		*w = walk{role: Answers, level: s.Level}
	case outline.IsAnswers(title):
		*w = walk{role: Answers, level: deepest}
	case s.Kind != prose.Heading:
		if w.doubtful && asks(itemNumber.ReplaceAllString(s.Text, ""), true) {
			*w = walk{role: Exercises}
		}
	case doubtfulTitle.MatchString(title):
		*w = walk{doubtful: true}
	case exercisesTitle.MatchString(title):
		*w = walk{role: Exercises}
	default:
		*w = walk{}
	}
}

// Roles gives each of a document's passages the role of its first words, so that it can later be sorted alone.
func Roles(passages []string) []Role {
	roles := make([]Role, len(passages))
	var w walk
	for i, text := range passages {
		opening := true
		for _, s := range prose.Stretches(text) {
			if w.meet(s); opening {
				roles[i], opening = w.role, s.Kind == prose.Heading
			}
		}
	}
	return roles
}

// Split sorts pieces, which are in reading order. An exercise is whatever stands under a heading such
// as "Exercises", or a numbered line that asks for something outside an example.
func Split(pieces []Piece) (parts Parts) {
	var w walk
	var inExample bool
	for _, piece := range pieces {
		var teaching []prose.Stretch
		for _, s := range prose.Stretches(piece.Text) {
			w.meet(s)
			inExercises, task := w.role == Exercises || piece.Role == Exercises, itemNumber.ReplaceAllString(s.Text, "")
			if inExample = inExample && s.Kind != prose.Heading; w.role == Answers || piece.Role == Answers || inExercises && s.Kind == prose.Heading {
				continue
			}
			if !inExercises && exampleTitle.MatchString(s.Text) {
				inExample, parts.Examples = true, append(parts.Examples, piece.with(""))
			}
			if inExercises || !inExample && task != s.Text && s.Kind == prose.Paragraph && asks(task, false) {
				parts.Exercises = append(parts.Exercises, piece.with(prose.Plain(task)))
				continue
			}
			if teaching = append(teaching, s); inExample {
				inExample = extend(&parts.Examples[len(parts.Examples)-1], s)
			}
		}
		if slices.ContainsFunc(teaching, func(s prose.Stretch) bool { return s.Kind != prose.Heading }) {
			parts.Teaching = append(parts.Teaching, piece.with(prose.Join(teaching)))
		}
	}
	return parts
}

// asks reports whether a line leaves something for its reader to do. A question with its answer after it does not.
func asks(task string, underTitle bool) bool {
	if strings.ContainsAny(task, "?？") {
		_, _, answered := questionAndAnswer(task)
		return !answered
	}
	return order.MatchString(task) || bareMaths.MatchString(task) || working.MatchString(task) && (underTitle || strings.ContainsAny(task, "0123456789$="))
}

var (
	questionMark = regexp.MustCompile(`(?i)^(?:q|question)\d*[:.]\s*`)
	answerMark   = regexp.MustCompile(`(?i)^(?:(?:a|ans|answer)\d*:|[-–—=→]+>?)\s*`)
)

// questionAndAnswer takes apart a note such as "Q: Why does ice float? A: It is less dense."
func questionAndAnswer(text string) (question, answer string, ok bool) {
	text = questionMark.ReplaceAllString(itemNumber.ReplaceAllString(text, ""), "")
	end := strings.LastIndex(text, "?") + 1
	question, answer = text[:end], answerMark.ReplaceAllString(strings.TrimSpace(text[end:]), "")
	return question, answer, end > 0 && answer != "" && !aside.MatchString(answer) && !order.MatchString(answer) && !working.MatchString(answer)
}

// extend reports whether the example has room for more.
func extend(example *Piece, s prose.Stretch) bool {
	const longest = 1200
	example.Text = strings.TrimSpace(example.Text + "\n\n" + s.String())
	return len(example.Text) < longest
}
