// Package mark gives one answer its mark: by the engine, by a teacher's key, and failing those by a model's opinion. It is pure.
package mark

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"meno/internal/grader/paper"
	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
)

// Judge is whose word a mark rests on.
type Judge string

// The judges. They are stored.
const (
	Nobody  Judge = "nobody"
	Engine  Judge = "engine"
	Key     Judge = "key"
	Model   Judge = "model"
	Teacher Judge = "teacher"
)

// Mark is the result for one question. None of it holds the answer. It is stored as JSON.
type Mark struct {
	// Score is nil if nothing could give one.
	Score *float64 `json:"score"`
	Judge Judge    `json:"judge"`
	// MethodByModel is set if a model chose the partial credit of an answer that code found wrong.
	MethodByModel bool   `json:"method_by_model,omitempty"`
	Feedback      string `json:"feedback"`
	// WrongLine is the first, counted from 1.
	WrongLine int `json:"wrong_line,omitempty"`
	// Review is why a person should look, if one should.
	Review  string `json:"review,omitempty"`
	Skill   string `json:"skill,omitempty"`
	Mistake string `json:"mistake,omitempty"`
}

// Doubt adds a reason for review.
func (m *Mark) Doubt(reason string) { m.Review = strings.TrimSpace(m.Review + " " + reason) }

// Task is a question, ready to mark answers to. It holds secrets.
type Task struct {
	paper.Guide
	Question string
	Max      float64
	problem  *solve.Problem
	limits   expr.Limits
}

// New has the engine work the question, if it can.
func New(question string, most float64, guide paper.Guide, limits expr.Limits) *Task {
	t := &Task{Guide: guide, Question: question, Max: most, limits: limits}
	t.problem, _ = solve.Read(Problem(question, limits), limits)
	return t
}

// Expected is the right answer, if it is known.
func (t *Task) Expected() string {
	if t.problem != nil {
		return t.problem.Answer().String()
	}
	return t.Answer
}

// ByEngine reports whether the engine can work the question.
func (t *Task) ByEngine() bool { return t.problem != nil }

// Skill is what the question is about, if the engine knows.
func (t *Task) Skill() string {
	if t.problem == nil {
		return ""
	}
	return practice.Tag(t.problem).Skill
}

// Finding is what code makes of an answer.
type Finding struct {
	Mark
	// verdict is on the final answer: correct, wrong, valid for unfinished, or unknown.
	verdict solve.Verdict
	lines   []string
	// addressed is set if some of the text spoke to the marker.
	addressed bool
}

// Decided reports whether code could mark it.
func (f Finding) Decided() bool { return f.Score != nil }

// Check marks an answer by code alone.
func (t *Task) Check(lines []string) Finding {
	f := Finding{Mark: Mark{Judge: Nobody}, verdict: solve.Unknown, lines: lines}
	var own []string
	own, f.addressed = withoutRemarks(lines, t.Question)
	switch {
	case strings.Join(own, "") == "" && len(lines) > 0:
		f.Doubt("All that is here seems to be meant for the marker.")
	case len(lines) == 0:
		f.verdict, f.Score, f.Judge, f.Feedback = solve.Wrong, new(0.0), Engine, "No answer was found for this question."
	case t.problem != nil:
		t.byEngine(&f, own)
	default:
		t.byKey(&f, own)
	}
	if !f.Decided() && f.Feedback == "" {
		f.Feedback = "This has not been marked yet."
	}
	return f
}

// partial turns a share of the way into half marks, and never into all of them.
func (t *Task) partial(share float64) *float64 {
	return new(max(0, min(math.Floor(t.Max*share*2+0.5)/2, math.Ceil(t.Max*2-1)/2)))
}

func (f *Finding) pointAt(line int, remark string) {
	const longest = 80
	quoted := []rune(f.lines[line])
	if len(quoted) > longest {
		quoted = append(quoted[:longest], '…')
	}
	f.WrongLine, f.Feedback = line+1, strings.TrimSpace(fmt.Sprintf("Look again at line %d, “%s”. %s", line+1, string(quoted), remark))
	if len(f.lines) == 1 {
		f.Feedback = "That isn't right yet. " + cmp.Or(remark, "Write your steps out, and Meno can show you where it goes wrong.")
	}
}

// isSafe reports whether a remark keeps the answer back. A model may have worked out more than code knows, so its words may bring no new number.
func (t *Task) isSafe(remark, answer string, lines []string, byModel bool) bool {
	lesson := guard.Lesson{Problem: t.Question, Worked: t.problem, Limits: t.limits}
	if byModel {
		lesson.Answer, lesson.Unproved, lesson.Draft = answer, true, strings.Join(lines, "\n")
		remark = lineNumber.ReplaceAllString(remark, "that line")
	}
	return !guard.New(lesson).Check(remark).Blocked && (!byModel || !namesAnswer(remark, answer, t.Question, lesson.Draft))
}
