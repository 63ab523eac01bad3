package mark

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"meno/internal/maths/solve"
)

// Opinion is a model's. It writes the fields in this order, so its own answer comes before its score.
type Opinion struct {
	Expected    string  `json:"expected" jsonschema:"the right answer, in a few words"`
	Legible     bool    `json:"legible"`
	Faithful    bool    `json:"transcript_matches" jsonschema:"the numbered lines say just what the learner wrote"`
	AnswerRight bool    `json:"final_answer_right"`
	WrongLine   int     `json:"first_wrong_line" jsonschema:"0 for none"`
	Score       float64 `json:"score"`
	Feedback    string  `json:"feedback"`
}

// Vet refuses an opinion that cannot be about this task.
func (t *Task) Vet(o Opinion) error {
	if o.Score < 0 || o.Score > t.Max {
		return errors.New("score must be from 0 to " + Figure(t.Max))
	}
	return nil
}

// Figure writes a score with no more places than it needs.
func Figure(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// WantsOpinion reports whether a model could add anything. Typed work that code has marked needs none, unless there is a rubric to apply.
func (t *Task) WantsOpinion(f Finding, hasPicture bool) bool {
	return hasPicture || len(f.lines) > 0 && (!f.Decided() || t.Rubric != "" || f.Judge == Key && f.verdict == solve.Wrong && len(f.lines) > 1)
}

// Settle adds a model's opinion to code's finding. What code has checked stands, and a disagreement goes to a person.
func (t *Task) Settle(f Finding, o Opinion) Mark {
	m, full := f.Mark, o.Score == t.Max
	switch right := f.verdict == solve.Correct; {
	case !f.Decided() || len(f.lines) == 0:
		m = t.byModel(f, o)
	case f.addressed: // the model may have listened
	case right && o.AnswerRight && !full && t.Rubric != "":
		if m.Score, m.MethodByModel = t.partial(o.Score/t.Max), true; m.WrongLine == 0 {
			m.Feedback = "The answer is right, but the method did not earn all its marks."
		}
	case right != o.AnswerRight || full != (*m.Score == t.Max):
		m.Doubt(fmt.Sprintf("Meno's check gives %s and the AI model %s, of %s.", Figure(*m.Score), Figure(o.Score), Figure(t.Max)))
	case !right:
		m.Score, m.MethodByModel = t.partial(o.Score/t.Max), true
	}
	if !o.Legible {
		m.Doubt("The AI model could not read all of the writing.")
	} else if !o.Faithful {
		m.Doubt("On a second look, the AI model did not agree with its own transcription.")
	}
	return m
}

func (t *Task) byModel(f Finding, o Opinion) Mark {
	m := Mark{Score: new(o.Score), Judge: Model, Skill: f.Skill, Feedback: strings.Join(strings.Fields(o.Feedback), " ")}
	if !o.Legible {
		return Mark{Judge: Nobody, Feedback: "This could not be read, so it has not been marked."}
	}
	if o.Score < t.Max {
		m.Score = t.partial(o.Score / t.Max)
		if m.Feedback == "" || !t.isSafe(m.Feedback, t.Expected(), f.lines, true) || !t.isSafe(m.Feedback, o.Expected, f.lines, true) {
			m.Feedback = "That isn't all right yet. Read again what the question asks for."
		}
		if f.WrongLine == 0 && o.WrongLine >= 1 && o.WrongLine <= len(f.lines) && len(f.lines) > 1 {
			f.pointAt(o.WrongLine-1, m.Feedback)
		}
	} else {
		m.Feedback = "Correct."
	}
	if f.WrongLine > 0 {
		m.WrongLine, m.Feedback = f.WrongLine, f.Feedback
	}
	switch {
	case o.Score == t.Max && f.WrongLine > 0:
		m.Score = t.partial(1)
		m.Doubt(fmt.Sprintf("The AI model gave full marks, but line %d does not hold.", f.WrongLine))
	case o.Score == t.Max && !o.AnswerRight:
		m.Score = t.partial(1)
		m.Doubt("The AI model gave full marks to an answer that it called wrong.")
	case t.problem != nil:
		m.Doubt("Meno could not check the final answer, so this is the AI model's word.")
	}
	if f.addressed {
		m.Doubt("The page has words for the marker, which may have swayed the AI model.")
	}
	return m
}
