package tutor

import (
	"time"

	"meno/internal/maths/practice"
	"meno/internal/quiz"
	"meno/internal/tutor/lesson"
)

// These types are all that a learner is ever sent. None has a place for an answer.

// Part is a stretch of a text, ready to be shown.
type Part = quiz.Part

// Message is one thing said about a problem.
type Message struct {
	Seq           int       `json:"seq"`
	Role          string    `json:"role" enum:"learner,tutor"`
	Text          string    `json:"text" doc:"As the learner typed it, or the tutor's plain text with $LaTeX$."`
	Parts         []Part    `json:"parts"`
	CreatedAt     time.Time `json:"created_at"`
	Verdict       string    `json:"verdict,omitempty" enum:"correct,valid,wrong,unreadable,unknown,talk" doc:"The mark on a learner's message."`
	JudgedByModel bool      `json:"judged_by_model,omitempty" doc:"The verdict is a model's, and the engine has not checked it."`
	Care          bool      `json:"care,omitempty" doc:"A message that showed signs of harm, or the fixed reply to one."`
	Progress      bool      `json:"progress,omitempty" doc:"The message came nearer the answer than any before."`
	HintLevel     int       `json:"hint_level,omitempty" doc:"The hint in a tutor's message: 1 a nudge, 2 the method, 3 a worked example, 4 a step done."`
	Source        string    `json:"source,omitempty" enum:"engine,model" doc:"Who worded a tutor's message."`
	EasierID      string    `json:"easier_id,omitempty" doc:"The problem that this message opened: an easier one, or another like this."`
	PhotoID       string    `json:"photo_id,omitempty" doc:"The photo that a learner's message was read from."`
}

// Standing is where a learner has got to.
type Standing struct {
	Status        string         `json:"status" enum:"open,solved,finished,set_aside,unsupported,choosing" doc:"A finished problem has had only its calculations checked. Any turn reopens one that is set aside. While choosing, send the number of one of the choices."`
	HintLevel     int            `json:"hint_level" doc:"The strongest hint given on the current step, or 0 for none."`
	Streak        int            `json:"streak" doc:"Steps forward since the last wrong one."`
	Line          string         `json:"line,omitempty" doc:"The latest valid line, as LaTeX."`
	Unchecked     bool           `json:"unchecked" doc:"The set-up or the reasoning is beyond what code has checked."`
	HelpRequested bool           `json:"help_requested" doc:"The learner chose to ask their teacher."`
	Offers        []lesson.Offer `json:"offers"`
}

// Tags place a problem in the graph of skills. An unsupported problem has none.
type Tags struct {
	Category     string `json:"category"`
	CategoryName string `json:"category_name"`
	Skill        string `json:"skill,omitempty" doc:"An id from list_skills. A word problem has none."`
	SkillName    string `json:"skill_name,omitempty"`
	Difficulty   string `json:"difficulty" enum:"easy,medium,hard" doc:"Among the problems of its skill."`
}

// Problem is a problem and its conversation.
type Problem struct {
	ID        string    `json:"id"`
	Text      string    `json:"text"`
	Parts     []Part    `json:"parts"`
	Tags      *Tags     `json:"tags,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
	KeyBasis  string    `json:"key_basis,omitempty" enum:"proved,arithmetic_checked,model,teacher" doc:"What the answer rests on. It is absent where no answer is known."`
	Choices   []Choice  `json:"choices" doc:"The problems that came together with this one, apart from itself."`
	PhotoID   string    `json:"photo_id,omitempty" doc:"The photo that the problem was read from."`
	Rereading bool      `json:"rereading,omitempty" doc:"That photo is being read again, which may correct the problem. Get it again shortly."`
	Standing
	Messages []Message `json:"messages"`
}

// Choice is one of several problems that were sent at once.
type Choice struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
	Parts  []Part `json:"parts"`
}

// ProblemSummary is a problem in a list.
type ProblemSummary struct {
	ID        string    `json:"id"`
	Text      string    `json:"text"`
	Parts     []Part    `json:"parts"`
	Tags      *Tags     `json:"tags,omitempty"`
	Status    string    `json:"status" enum:"open,solved,finished,set_aside,unsupported,choosing"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// ProblemList is a page of problems, the latest worked on first.
type ProblemList struct {
	Problems   []ProblemSummary `json:"problems"`
	NextCursor string           `json:"next_cursor,omitempty" doc:"Pass this as cursor for the next page. It is absent on the last."`
}

// Marked is a turn as soon as it has been judged and stored.
type Marked struct {
	Verdict string  `json:"verdict" enum:"correct,valid,wrong,unreadable,unknown,talk"`
	Message Message `json:"message"`
	Standing
}

// Turn is a learner's message and the tutor's reply.
type Turn struct {
	Verdict string `json:"verdict" enum:"correct,valid,wrong,unreadable,unknown,talk"`
	Reply   string `json:"reply" doc:"Plain text with $LaTeX$."`
	Standing
	Messages []Message `json:"messages" doc:"The learner's message and the reply."`
}

// Preview is how the engine reads a text.
type Preview struct {
	Parts []Part `json:"parts"`
	Note  string `json:"note,omitempty" doc:"Why some of the maths cannot be read yet."`
}

func (t *Tutor) parts(text string) []Part { return quiz.Word(text, t.limits).Parts }

func (t *Tutor) showMessage(m message) Message {
	shown := Message{
		Seq: m.seq, Role: m.role, Text: m.text, Parts: t.parts(m.text), CreatedAt: m.createdAt,
		Verdict: m.verdict, Progress: m.progress, HintLevel: m.hintLevel, EasierID: m.easierID, PhotoID: m.photoID, Care: m.care,
	}
	if m.care { // a helpline's number is not a subtraction
		shown.Parts = []Part{{Kind: "text", Text: m.text}}
	}
	switch {
	case m.role == roleLearner:
		shown.JudgedByModel = m.model != ""
	case m.model != "":
		shown.Source = "model"
	default:
		shown.Source = "engine"
	}
	return shown
}

func (t *Tutor) showTurn(p problem, said, reply message) Turn {
	return Turn{Verdict: said.verdict, Reply: reply.text, Standing: t.showStanding(p.state), Messages: []Message{t.showMessage(said), t.showMessage(reply)}}
}

func (t *Tutor) showStanding(s lesson.State) Standing {
	shown := Standing{
		Status: string(s.Status), HintLevel: s.Hint, Streak: s.Streak,
		Unchecked: s.Unchecked(), HelpRequested: s.HelpRequested, Offers: s.Offers(),
	}
	if line := s.Line(t.limits); line != nil {
		shown.Line = line.LaTeX()
	}
	return shown
}

// ShowTags gives nil for a problem that has none.
func ShowTags(tags practice.Tags) *Tags {
	if tags.Category == "" {
		return nil
	}
	shown := &Tags{Category: tags.Category, CategoryName: practice.CategoryName(tags.Category), Skill: tags.Skill, Difficulty: string(tags.Difficulty)}
	if skill := practice.Find(tags.Skill); skill != nil {
		shown.SkillName = skill.Name
	}
	return shown
}

func (t *Tutor) showProblem(p problem, messages []message) Problem {
	shown := Problem{
		ID: p.id, Text: p.text, Parts: t.parts(p.text), Tags: ShowTags(p.tags), CreatedAt: p.createdAt, UpdatedAt: p.updatedAt,
		KeyBasis: string(p.basis), Standing: t.showStanding(p.state),
	}
	for i, text := range p.state.Choices {
		if i+1 != p.state.Picked {
			shown.Choices = append(shown.Choices, Choice{Number: i + 1, Text: text, Parts: t.parts(text)})
		}
	}
	for _, m := range messages {
		shown.Messages = append(shown.Messages, t.showMessage(m))
	}
	return shown
}
