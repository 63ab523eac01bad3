package grader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/quiz"
)

// These types are all that a learner is sent. None has a place for a key or a rubric.

// Grading is one learner's marked paper.
type Grading struct {
	Summary
	Error     string     `json:"error,omitempty" doc:"Why nothing could be marked."`
	Care      string     `json:"care,omitempty" doc:"The fixed reply to signs of harm in the answers."`
	Questions []Question `json:"questions" doc:"In the question paper's order."`
	Unpaired  []Unpaired `json:"unpaired" doc:"Answers that fit no question."`
	Faults    []string   `json:"faults" doc:"The files and pages that could not be read, each with the reason."`
	Pages     int        `json:"pages" doc:"How many pages of answers there are pictures of."`
	MayRetry  bool       `json:"may_retry" doc:"Some failed part could be tried again."`
	MayMark   bool       `json:"may_mark" doc:"The caller teaches this learner, and may change the marks."`
}

// Summary is a grading in brief.
type Summary struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status" enum:"waiting,processing,done,failed" doc:"Only a class set's script waits, for its teacher to start it."`
	Progress
	Score       float64   `json:"score" doc:"The sum of the questions that have one."`
	MaxScore    float64   `json:"max_score" doc:"The whole paper's."`
	Unmarked    int       `json:"unmarked" doc:"How many questions have no score. They are not zeros."`
	NeedsReview int       `json:"needs_review"`
	FromClass   bool      `json:"from_class" doc:"A teacher handed it in, as part of a class set."`
	LearnerID   string    `json:"learner_id,omitempty"`
	Learner     string    `json:"learner,omitempty" doc:"Their name, for a teacher."`
	CreatedAt   time.Time `json:"created_at"`
}

// Progress is how far the work has got. The total grows as pages and questions are found.
type Progress struct {
	StepsDone   int       `json:"steps_done"`
	Steps       int       `json:"steps"`
	PausedUntil time.Time `json:"paused_until,omitzero" doc:"The model is used up until then. It carries on by itself."`
}

func (p *Progress) count(finished bool, paused time.Time) {
	if p.Steps++; finished {
		p.StepsDone++
	} else if paused.After(p.PausedUntil) {
		p.PausedUntil = paused
	}
}

func (p *Progress) countFiles(fs files) {
	for _, f := range fs {
		p.count(f.opened, time.Time{})
	}
	for _, page := range fs.pages() {
		p.count(page.state == done || page.state == failed, page.pausedAt)
	}
}

// Question is a question or a part, with its answer and its mark.
type Question struct {
	Label    string   `json:"label" doc:"Such as 5, 5a or 5a(ii)."`
	Score    *float64 `json:"score" doc:"Null until it is marked, and if it could not be."`
	MaxScore float64  `json:"max_score"`
	Feedback string   `json:"feedback" doc:"Plain text with $LaTeX$. It never gives the answer."`

	Status        string         `json:"status" enum:"pending,marked,missing,needs_review,unmarked"`
	Reason        string         `json:"reason,omitempty" doc:"Why it needs review."`
	Judge         mark.Judge     `json:"judge" enum:"nobody,engine,key,model,teacher" doc:"Whose word the score is."`
	MethodByModel bool           `json:"method_by_model,omitempty" doc:"Code found it wrong, and a model chose the partial credit."`
	Question      quiz.Wording   `json:"question"`
	FeedbackParts []quiz.Part    `json:"feedback_parts"`
	Lines         []quiz.Wording `json:"lines" doc:"The answer, as it was read."`
	ReadBy        string         `json:"read_by" enum:"file,model,person"`
	Notes         []string       `json:"notes" doc:"A model's description of crossed-out work and diagrams."`
	WrongLine     int            `json:"first_wrong_line,omitempty" doc:"Counted from 1."`
	Figures       int            `json:"figures" doc:"How many of the images show the question, which has a figure. They come first."`
	Images        int            `json:"images" doc:"How many cropped images there are."`
}

// Unpaired is an answer that fits no question.
type Unpaired struct {
	Label string   `json:"label" doc:"Empty if it has none."`
	Lines []string `json:"lines"`
}

func faultsOf(fs files) (faults []string) {
	for _, f := range fs {
		if f.error != "" {
			faults = append(faults, f.name+": "+f.error)
		}
		byNote := map[string][]*page{}
		for _, p := range (files{f}).pages(failed) {
			byNote[p.note] = append(byNote[p.note], p)
		}
		for _, note := range slices.Sorted(maps.Keys(byNote)) {
			switch pages := byNote[note]; {
			case len(pages) == len(f.pages):
				faults = append(faults, f.name+": "+note)
			case len(pages) == 1:
				faults = append(faults, fmt.Sprintf("%s, page %d: %s", f.name, pages[0].number, note))
			default:
				faults = append(faults, fmt.Sprintf("%s, %d pages from page %d: %s", f.name, len(pages), pages[0].number, note))
			}
		}
	}
	return faults
}

// failure says why a script has nothing to mark, if it has not.
func (b *bundle) failure(s *script) string {
	if len(b.questions) == 0 {
		return b.emptiness()
	}
	if fs := b.answerFiles(s); len(fs.lines()) == 0 && len(faultsOf(fs)) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(s.answers)), (*answer).isTouched) {
		return faultsOf(fs)[0]
	}
	return ""
}

func (a *answer) isTouched() bool { return a.Override != nil || a.Corrected != nil }

func (b *bundle) emptiness() string {
	return cmp.Or(append(faultsOf(b.files.of(ofQuestions)), b.note, "No questions were found on the question paper.")...)
}

func (b *bundle) summary(s *script) Summary {
	sum := Summary{ID: s.id, Title: b.title, Status: "done", FromClass: b.class != "", LearnerID: s.learner, CreatedAt: s.createdAt}
	if sum.countFiles(s.files); b.class == "" {
		sum.countFiles(b.files)
	}
	for _, q := range b.questions {
		a := s.answers[q.Label]
		if sum.MaxScore += q.Max; a == nil {
			a = &answer{state: queued}
		}
		m := a.standing()
		if sum.count(a.state != queued, a.pausedAt); m.Score == nil {
			sum.Unmarked++
		} else {
			sum.Score += *m.Score
		}
		if m.Review != "" {
			sum.NeedsReview++
		}
	}
	switch sum.count(s.stage == ready && b.stage == ready, time.Time{}); { // the paper's row was loaded first, and may be the older
	case s.stage == held:
		sum.Status = "waiting"
	case sum.StepsDone < sum.Steps:
		sum.Status = "processing"
	case b.failure(s) != "":
		sum.Status = "failed"
	}
	sum.Score, sum.MaxScore = rounded(sum.Score), rounded(sum.MaxScore)
	return sum
}

func rounded(score float64) float64 { return float64(int64(score*100+0.5)) / 100 }

func (g *Grader) show(b *bundle, s *script, marker bool) Grading {
	shown, fs := Grading{Summary: b.summary(s), MayMark: marker, Care: g.o.Safety.Reply(s.concern)}, s.files
	if b.class == "" {
		fs = b.allFiles()
	}
	if shown.Status == "failed" {
		shown.Error = b.failure(s)
	}
	shown.Faults, shown.Pages = faultsOf(fs), len(b.picturedPages(s))
	shown.MayRetry = (marker || b.class == "") && shown.Status != "processing" && len(g.retriable(fs))+len(g.unfinished(s)) > 0
	for _, q := range b.questions {
		shown.Questions = append(shown.Questions, g.showQuestion(q, cmp.Or(s.answers[q.Label], &answer{state: queued, Mark: mark.Mark{Judge: mark.Nobody}})))
	}
	for _, stray := range s.strays {
		shown.Unpaired = append(shown.Unpaired, Unpaired{stray.Label, paper.Texts(stray.Lines)})
	}
	return shown
}

func (b *bundle) picturedPages(s *script) []*page {
	return slices.DeleteFunc(b.answerFiles(s).pages(), func(p *page) bool { return p.file.kind == kindText })
}

// regions are the question's own if it has a figure, and then the answer's.
func regions(q question, a *answer) (all []paper.Region, figures int) {
	if slices.ContainsFunc(q.Lines, isFigure) {
		all = paper.Regions(q.Lines)
	}
	return append(all, paper.Regions(a.Lines)...), len(all)
}

func (g *Grader) showQuestion(q question, a *answer) Question {
	m := a.standing()
	shown := Question{
		Label: q.Label, Score: m.Score, MaxScore: q.Max, Feedback: m.Feedback, Status: "marked", Reason: m.Review, Judge: m.Judge, MethodByModel: m.MethodByModel,
		Question: quiz.Word(q.Text, g.o.Maths), FeedbackParts: quiz.AsWritten(m.Feedback).Parts, ReadBy: "file", WrongLine: m.WrongLine,
	}
	all, figures := regions(q, a)
	shown.Images, shown.Figures = len(all), figures
	for _, text := range a.texts() {
		shown.Lines = append(shown.Lines, quiz.Word(text, g.o.Maths))
	}
	for _, l := range a.Lines {
		if l.Role == paper.Sketch {
			shown.Notes = append(shown.Notes, l.Text)
		}
	}
	if a.Corrected != nil {
		shown.ReadBy = "person"
	} else if a.isPictured() {
		shown.ReadBy = "model"
	}
	switch {
	case a.state == queued:
		shown.Status = "pending"
	case m.Review != "":
		shown.Status = "needs_review"
	case m.Score == nil:
		shown.Status = "unmarked"
	case len(shown.Lines) == 0 && m.Judge == mark.Engine:
		shown.Status = "missing"
	}
	return shown
}
