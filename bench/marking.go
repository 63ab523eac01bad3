package main

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image/jpeg"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"meno/internal/eval/papers"
	"meno/internal/grader"
	"meno/internal/maths/expr"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf/pdftest"
)

func (l *learner) sendForm(ctx context.Context, path string, out any, parts ...optest.Part) error {
	body, form := optest.Form(parts...)
	header := l.header.Clone()
	header.Set("Content-Type", form["Content-Type"])
	r, err := send(ctx, http.MethodPost, l.url+path, header, []byte(body))
	return cmp.Or(err, json.Unmarshal(r.body, out))
}

func pdfPart(field string, data []byte) optest.Part {
	return optest.Part{Name: field, FileName: field + ".pdf", Content: string(data)}
}

// marking times a handwritten paper against a model's delay, and a class set of typed ones.
func marking(ctx context.Context, r *rig) ([]figure, error) {
	const delay = time.Second
	stand := startStandIn(0)
	defer stand.server.Close()
	s, err := r.serve(ctx, "marking", append(stand.settings(), "MENO_VISION_MODEL=stand-in")...)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	if _, err := markHandwriting(ctx, s, stand, 0); err != nil { // which has PDFium compiled
		return nil, err
	}
	calls := stand.model.Calls()
	one, err := markHandwriting(ctx, s, stand, delay)
	calls = stand.model.Calls() - calls
	set, setErr := markClassSet(ctx, s)
	return []figure{
		count("Ten handwritten questions: model calls", calls),
		figure{name: "Ten handwritten questions: against one call of 1 s", value: one.Seconds() / delay.Seconds(), format: "%.2f×"}.atMost(4),
		seconds("30 typed papers of ten questions", set).atMost(10),
	}, cmp.Or(err, setErr)
}

// markHandwriting sends a question paper and two pages of answers that are all drawn, so that the model must read each.
func markHandwriting(ctx context.Context, s *server, stand standIn, delay time.Duration) (time.Duration, error) {
	var blocks [3][]string
	for n := 1; n <= 10; n++ {
		blocks[0] = append(blocks[0], fmt.Sprintf(`{"label": "%d", "question": ["Solve 2x + 1 = %d"], "working": [], "legible": true}`, n, 2*n+1))
		blocks[1+n/6] = append(blocks[1+n/6], fmt.Sprintf(`{"label": "%d", "question": [], "working": ["2x = %d", "x = %d"], "legible": true}`, n, 2*n, n))
	}
	stand.model.SetScript(func(r llmtest.Request) llmtest.Reply {
		if asked := r.Messages[len(r.Messages)-1]; !strings.HasPrefix(asked.Text, "Question") {
			return llmtest.Say(`{"top": "top", "blocks": [` + strings.Join(blocks[pageOf(asked.Images[0])], ",") + `]}`).After(delay)
		}
		return llmtest.Say(`{"expected": "", "legible": true, "transcript_matches": true, "final_answer_right": true, "first_wrong_line": 0, "score": 1, "feedback": ""}`).After(delay)
	})
	l, err := s.guest(ctx, plainJSON)
	if err != nil {
		return 0, err
	}
	var g grader.Grading
	began := time.Now()
	err = l.sendForm(ctx, "/api/v1/gradings", &g, pdfPart("questions", pdftest.File(scribbled(0))), pdfPart("answers", pdftest.File(scribbled(1), scribbled(2))))
	for err == nil && g.Status == "processing" {
		err = cmp.Or(wait(), l.call(ctx, "GET /api/v1/gradings/"+g.ID, nil, &g))
	}
	if err == nil && (g.Score != 10 || g.NeedsReview > 0) {
		err = fmt.Errorf("the handwritten paper got %g of 10: %s", g.Score, g.Error)
	}
	return time.Since(began), err
}

// scribbled is an A4 page of strokes. Its width, which differs by a few points, tells the stand-in which page it is.
func scribbled(page int) pdftest.Page {
	var strokes strings.Builder
	for i := range 400 {
		x, y := 60+i%20*12, 700-i/20*30
		fmt.Fprintf(&strokes, "%d %d m %d %d l %d %d l S ", x, y, x+4, y+9, x+8, y)
	}
	return pdftest.Page{Width: 595 + 10*page, Height: 842, Content: strokes.String()}
}

func pageOf(dataURL string) int {
	_, encoded, _ := strings.Cut(dataURL, ",")
	size, _ := jpeg.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	return (842*min(size.Width, size.Height)/max(size.Width, size.Height, 1) - 590) / 10
}

// markClassSet is timed from the question paper's upload until the last mark.
func markClassSet(ctx context.Context, s *server) (time.Duration, error) {
	const learners = 30
	random := rand.New(rand.NewPCG(1, 1))
	exam := papers.NewExam(10, expr.DefaultLimits, random)
	var scripts []optest.Part
	for range learners {
		scripts = append(scripts, pdfPart("answers", exam.Script("Learner", exam.Sit(random), random)))
	}
	teacher, err := s.owner(ctx)
	if err != nil {
		return 0, err
	}
	var class struct{ ID string }
	var set grader.Set
	err = teacher.call(ctx, "POST /api/v1/classes", map[string]any{"name": "Class"}, &class)
	began := time.Now()
	err = cmp.Or(err, teacher.sendForm(ctx, "/api/v1/classes/"+class.ID+"/papers", &set, pdfPart("questions", exam.PDF())))
	at := "/api/v1/papers/" + set.ID
	err = cmp.Or(err, teacher.sendForm(ctx, at+"/scripts", &set, scripts...))
	for err == nil && set.Status != "done" {
		if route := map[string]string{"waiting": "POST " + at + "/marking", "processing": "GET " + at}[set.Status]; route != "" && set.Cost.Calls == 0 {
			time.Sleep(5 * glance)
			err = teacher.call(ctx, route, nil, &set)
		} else {
			err = errors.New("the class set failed, or wants a model")
		}
	}
	if err == nil && (len(set.Scripts) != learners || len(set.Questions) != 10 || set.Scripts[0].Score == 0) {
		err = errors.New("the class set was not marked")
	}
	return time.Since(began), err
}
