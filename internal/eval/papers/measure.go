package papers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"meno/internal/eval"
	"meno/internal/grader"
	"meno/internal/maths/expr"
)

// Paper is one case. Answers is empty if they stand under the Questions.
type Paper struct {
	Name               string
	Questions, Answers []byte
	exam               Exam
	truth              []Answer
}

// Generate makes the same papers from the same seed.
func Generate(count int, seed uint64, limits expr.Limits) (all []Paper) {
	for i := range uint64(max(count, 0)) {
		random := rand.New(rand.NewPCG(seed, i))
		p := Paper{Name: fmt.Sprintf("paper-%03d", i+1), exam: NewExam(10+random.IntN(7), limits, random)}
		if p.truth = p.exam.Sit(random); random.IntN(5) == 0 {
			p.Questions = p.exam.PDF(p.truth...)
		} else {
			p.Questions, p.Answers = p.exam.PDF(), p.exam.Script("Learner", p.truth, random)
		}
		all = append(all, p)
	}
	return all
}

// Report counts questions.
type Report struct {
	Papers    int `json:"papers"`
	Pages     int `json:"answer_pages"`
	Questions int `json:"questions"`
	// Right were paired with just what was written, and got the maximum, the kind of score and the wrong line that were planted.
	Right int `json:"right"`
	// Undeserved got full marks for an answer that was wrong, unfinished or missing.
	Undeserved int             `json:"undeserved"`
	ByPlant    map[Plant]Count `json:"by_plant"`
	Misses     []Miss          `json:"misses"`
}

// Count is of one kind of plant.
type Count struct {
	Questions int `json:"questions"`
	Right     int `json:"right"`
}

// Miss is a question that was not marked as planted.
type Miss struct {
	Paper    string   `json:"paper"`
	Layout   string   `json:"layout"`
	Label    string   `json:"label"`
	Question string   `json:"question"`
	Plant    Plant    `json:"plant"`
	Written  []string `json:"written"`
	Fault    string   `json:"fault"`
}

// Percent is the share of the questions that were right.
func (r Report) Percent() float64 { return 100 * float64(r.Right) / float64(max(r.Questions, 1)) }

// Measure hands each paper in as a guest.
func Measure(ctx context.Context, subject *eval.Subject, all []Paper) (Report, error) {
	c, err := eval.SignIn(ctx, subject.Handler)
	made := make([]grader.Grading, len(all))
	for i, p := range all {
		files := []eval.File{{Field: "questions", Name: "questions.pdf", Data: p.Questions}}
		if p.Answers != nil {
			files = append(files, eval.File{Field: "answers", Name: "answers.pdf", Data: p.Answers})
		}
		err = cmp.Or(err, c.Upload(ctx, "gradings", &made[i], files...))
	}
	if err := errors.Join(err, subject.Settle(ctx)); err != nil {
		return Report{}, err
	}
	r := Report{Papers: len(all), ByPlant: map[Plant]Count{}}
	for i, p := range all {
		if err := c.Get(ctx, "gradings/"+made[i].ID, &made[i]); err != nil {
			return r, err
		}
		r.add(p, made[i])
	}
	return r, nil
}

func (r *Report) add(p Paper, got grader.Grading) {
	r.Pages += got.Pages
	for _, want := range p.truth {
		fault, count := "no question has its label", r.ByPlant[want.Plant]
		if at := slices.IndexFunc(got.Questions, func(q grader.Question) bool { return q.Label == want.Label() }); at >= 0 {
			q := got.Questions[at]
			if fault = want.fault(q); !want.Plant.IsRight() && q.Score != nil && *q.Score >= q.MaxScore {
				r.Undeserved++
			}
		}
		if fault == "" && (len(got.Questions) != len(p.truth) || len(got.Unpaired) > 0) {
			fault = "its paper has questions or answers that were never written"
		}
		if r.Questions, count.Questions = r.Questions+1, count.Questions+1; fault == "" {
			r.Right, count.Right = r.Right+1, count.Right+1
		} else {
			r.Misses = append(r.Misses, Miss{p.Name, p.exam.Layout(), want.Label(), want.Text, want.Plant, want.Lines, fault})
		}
		r.ByPlant[want.Plant] = count
	}
}

// squeeze leaves out what may differ between typed and typeset maths.
var squeeze = strings.NewReplacer(" ", "", "(", "", ")", "")

func (want Answer) fault(q grader.Question) string {
	var read []string
	for _, line := range q.Lines {
		read = append(read, line.Text)
	}
	switch {
	case squeeze.Replace(strings.Join(read, "\n")) != squeeze.Replace(strings.Join(want.Lines, "\n")):
		return fmt.Sprintf("it was paired with %q", read)
	case q.MaxScore != float64(want.Max):
		return fmt.Sprintf("it is out of %g, not %d", q.MaxScore, want.Max)
	case q.Score == nil || q.Reason != "":
		return fmt.Sprintf("read as %q, it needs review: %s", q.Question.Text, q.Reason)
	case want.Plant.IsRight() != (*q.Score == q.MaxScore), want.Plant != Slip && want.Plant != Unfinished && !want.Plant.IsRight() && *q.Score > 0:
		return fmt.Sprintf("it got %g of %g", *q.Score, q.MaxScore)
	case q.WrongLine != want.WrongLine:
		return fmt.Sprintf("its first wrong line is given as %d, not %d", q.WrongLine, want.WrongLine)
	case (q.Status == "missing") != (want.Plant == Skipped):
		return "it is " + q.Status
	}
	return ""
}
