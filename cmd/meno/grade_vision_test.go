package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"meno/internal/grader"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf"
	"meno/internal/platform/pdf/pdftest"
	"meno/internal/platform/picture"
)

// scanned is a rendered page as a cheap scanner gives it: askew, grey, shaded and grainy.
func scanned(page image.Image, seed uint64) image.Image {
	const skew = 0.025
	random, size := rand.New(rand.NewPCG(seed, 0)), page.Bounds()
	out := image.NewGray(size)
	for y := range size.Dy() {
		for x := range size.Dx() {
			shade := 255.0
			if from := image.Pt(x+int(skew*float64(y-size.Dy()/2)), y-int(skew*float64(x-size.Dx()/2))); from.In(size) {
				shade = float64(color.GrayModel.Convert(page.At(from.X, from.Y)).(color.Gray).Y)
			}
			out.SetGray(x, y, color.Gray{uint8(30 + shade*(0.8-0.25*float64(x)/float64(size.Dx())) + 16*random.Float64())})
		}
	}
	return out
}

// thumbnail is a page's ink on a coarse grid, by which a stand-in can tell which page it was sent, and which way up.
func thumbnail(img image.Image) (cells [12 * 12]float64) {
	size := img.Bounds()
	for y := 0; y < size.Dy(); y += 2 {
		for x := 0; x < size.Dx(); x += 2 {
			if color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y < 110 {
				cells[12*(12*y/size.Dy())+12*x/size.Dx()]++
			}
		}
	}
	return cells
}

func likeness(a, b [144]float64) float64 {
	var ab, aa, bb float64
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return ab / math.Sqrt(aa*bb+1)
}

// reader is a stand-in that looks at its pictures. On a page that is not upright it makes up right answers, as real models do.
type reader struct {
	t     *testing.T
	pages []readerPage
	mu    sync.Mutex
	// sideways counts the pages that came that way, and scored lists the questions that it was asked to score.
	sideways int
	scored   []string
	// trouble, if set, may answer in its place.
	trouble func(llmtest.Request) *llmtest.Reply
}

type readerPage struct {
	image      image.Image
	thumbnails [4][144]float64
	reading    string
}

func newReader(t *testing.T, pages map[string]string) *reader {
	t.Helper()
	r, renderer := &reader{t: t}, pdf.NewReader(pdftest.Cache(t))
	for _, text := range slices.Sorted(maps.Keys(pages)) {
		d, err := renderer.Open(t.Context(), []byte(typedPDF(text)))
		if err != nil {
			t.Fatal(err)
		}
		page := readerPage{reading: pages[text]}
		page.image, err = d.Render(1, 1200)
		if d.Close(); err != nil {
			t.Fatal(err)
		}
		page.image = scanned(page.image, uint64(len(text)))
		for quarters := range 4 {
			page.thumbnails[quarters] = thumbnail(picture.Turn(page.image, -quarters))
		}
		r.pages = append(r.pages, page)
	}
	return r
}

// photo is a page, turned so many quarters anticlockwise.
func (r *reader) photo(page, quarters int) string {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture.Turn(r.pages[page].image, -quarters), &jpeg.Options{Quality: 70})
	return file.String()
}

func (r *reader) see(url string) (page, quarters int) {
	data, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(url, "data:image/jpeg;base64,"))
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		r.t.Errorf("the model was sent no JPEG: %v", err)
		return 0, 0
	}
	best, seen := 0.0, thumbnail(img)
	for i, p := range r.pages {
		for turn, known := range p.thumbnails {
			if like := likeness(seen, known); like > best {
				best, page, quarters = like, i, turn
			}
		}
	}
	if best < 0.9 {
		r.t.Errorf("the model was sent a picture that is none of the pages: %.2f", best)
	}
	return page, quarters
}

func (r *reader) reply(request llmtest.Request) llmtest.Reply {
	if r.trouble != nil {
		if reply := r.trouble(request); reply != nil {
			return *reply
		}
	}
	asked := request.Messages[len(request.Messages)-1]
	if len(asked.Images) != 1 {
		r.t.Errorf("the model was sent %d pictures with %s", len(asked.Images), asked.Text)
		return llmtest.Fail(400)
	}
	page, quarters := r.see(asked.Images[0])
	r.mu.Lock()
	defer r.mu.Unlock()
	if label, ok := strings.CutPrefix(asked.Text, "Question "); ok {
		if r.scored = append(r.scored, label[:1]); quarters != 0 || !strings.Contains(strings.ReplaceAll(r.pages[page].reading, "Q", ""), `"label": "`+label[:1]) {
			r.t.Errorf("question %s was scored from page %d, turned %d quarters", label[:1], page, quarters)
		}
		return llmtest.Say(`{"expected": "", "legible": true, "transcript_matches": true, "feedback": "It should be 987.", "first_wrong_line": 0, ` +
			map[string]string{"1": `"final_answer_right": false, "score": 1}`, "2": `"final_answer_right": true, "score": 2}`, "3": `"final_answer_right": true, "score": 1}`}[label[:1]])
	}
	if strings.Contains(request.Text(), "987") || strings.Contains(request.Text(), "2954") {
		r.t.Errorf("the transcriber was shown the question or the key: %s", request.Text())
	}
	if quarters != 0 {
		r.sideways++
		return llmtest.Say(fmt.Sprintf(`{"top": %q, "blocks": [{"label": "1", "question": [], "working": ["x = 987"], "legible": true}]}`, texts{"", "left", "bottom", "right"}[quarters]))
	}
	return llmtest.Say(`{"top": "top", ` + r.pages[page].reading + `}`)
}

// handwriting has two pages of answers to the homework, and a third too sparse for code to tell which way up it is.
func handwriting(t *testing.T) *reader {
	t.Helper()
	return newReader(t, map[string]string{
		"1) 3x - 7 = 2954\n3x = 2947, taking seven away\nx = 982\nand that is that\nI checked it\nthe end": `"name": "Zelda", "blocks": [
			{"label": "1)", "question": [], "working": ["3x = 2947", "x = 982"], "crossed_out": "x = 987", "legible": true, "box": [8, 7, 60, 20]}]`,
		"2. 6/8 + 1/8\n= 7/8\n\n\n\n\n\n\n3. two lots and three lots of it\n6y\nI think\nso there": `"blocks": [
			{"label": "Q2", "question": [], "working": ["6/8 + 1/8", "= 7/8"], "legible": true, "box": [8, 7, 40, 14]},
			{"label": "3", "question": [], "working": ["6y"], "legible": true, "box": [8, 35, 60, 48]}]`,
		"3. 5y": `"blocks": [{"label": "3", "question": ["Simplify 2y + 3y"], "working": ["[?]y"], "legible": false}]`,
	})
}

func TestScannedPagesAreTurnedUprightReadAndScoredWithPDF(t *testing.T) {
	t.Parallel()
	r := handwriting(t)
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, _ dbtest.Place) {
		learner := m.guest(t)
		model.SetScript(r.reply)
		r.sideways = 0
		for quarters := range 4 {
			g := submit(t, learner, part("questions", "q.txt", homework), part("answers", "b.jpg", r.photo(1, quarters)), part("answers", "a.jpg", r.photo(0, quarters+1)))
			wantMarks(t, g, "1:1/3 2:2/2 3:0/1?")
			if q := g.Questions[0]; !q.MethodByModel || q.WrongLine != 1 || q.ReadBy != "model" || strings.Contains(q.Feedback, "987") || !strings.Contains(g.Questions[2].Reason, "gives 0 and the AI model 1") {
				t.Errorf("got %+v", g.Questions)
			}
			crop, err := jpeg.DecodeConfig(strings.NewReader(expect(t, learner, "GET "+gradings+g.ID+"/questions/1/images/1", nil, 200).Body))
			if err != nil || crop.Width < 2*crop.Height || crop.Height > 300 {
				t.Errorf("the crop is %+v, %v", crop, err)
			}
		}
		if model.Calls() != 4*(2+3)+r.sideways || r.sideways > 2 { // of the six that were not upright
			t.Errorf("%d calls, of which %d had a page that code did not turn", model.Calls(), r.sideways)
		}
		r.sideways = 0

		g := submit(t, learner, part("questions", "q.txt", homework), part("answers", "c.jpg", r.photo(2, 2)))
		if wantMarks(t, g, "1:0/3? 2:0/2? 3:-/1?"); r.sideways != 1 {
			t.Errorf("after %d pages that were not upright: %+v", r.sideways, g)
		}
		model.SetScript(llmtest.Always(llmtest.Say(`{"top": "top", "blocks": []}`)))
		if g = submit(t, learner, part("questions", "q.txt", homework), part("answers", "a.jpg", r.photo(0, 0))); g.Status != "failed" || g.Unmarked != 3 || !g.MayRetry {
			t.Errorf("a page of which nothing was read gave %+v", g)
		}
		model.SetScript(r.reply)
		quick := sendForm[grader.QuickMark](t, learner, "POST /api/v1/marks", optest.Part{Name: "question", Content: "Solve 3x - 7 = 2954"}, part("photo", "a.jpg", r.photo(0, 1)))
		if quick.WrongLine != 1 || *quick.Score == 1 {
			t.Errorf("got %+v", quick)
		}
	}, withEyes, "MENO_LIMITS=off")
}

func TestAFailedCallIsRetriedAloneAndARestartLosesNothingWithPDF(t *testing.T) {
	t.Parallel()
	r := handwriting(t)
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		var stage atomic.Int32
		r.trouble = func(request llmtest.Request) *llmtest.Reply {
			asked := request.Messages[1]
			if page, _ := r.see(asked.Images[0]); stage.Load() == 0 && page == 1 {
				return new(llmtest.Say("I cannot."))
			} else if stage.Load() == 1 && strings.HasPrefix(asked.Text, "Question 2") {
				stage.Store(2)
				return new(llmtest.Say("Too late.").After(time.Minute))
			}
			return nil
		}
		model.SetScript(r.reply)
		r.scored = nil
		learner := m.guest(t)
		g := submit(t, learner, part("questions", "q.txt", homework), part("answers", "a.jpg", r.photo(0, 0)), part("answers", "b.jpg", r.photo(1, 0)))
		if wantMarks(t, g, "1:1/3 2:-/2? 3:-/1?"); !g.MayRetry || !strings.Contains(g.Faults[0], "b.jpg") {
			t.Fatalf("got %+v", g)
		}
		calls := model.Calls()
		stage.Store(1)
		expect(t, learner, "POST "+gradings+g.ID+"/retries", nil, 200)
		eventually(t, "the other question", func() bool {
			return ask[grader.Grading](t, learner, "GET "+gradings+g.ID, nil).Questions[2].Score != nil && stage.Load() == 2
		})
		m.stop()
		learner.URL = startMeno(t, place, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", withEyes).nobody.URL
		wantMarks(t, marked(t, learner, g.ID), "1:1/3 2:2/2 3:0/1?")
		if fmt.Sprint(r.scored) != "[1 3 2]" || model.Calls() != calls+4 {
			t.Errorf("it scored %v, in %d more calls", r.scored, model.Calls()-calls)
		}
	}, withEyes)
}

func TestAClassSetShowsItsCostFirstAndPausesAtTheCapWithPDF(t *testing.T) {
	t.Parallel()
	r := handwriting(t)
	model := llmtest.Start(t, r.reply)
	eachSchoolWithLimits(t, func(t *testing.T, s school) {
		teacher, calls := s.teacher.Client, model.Calls()
		at := "/api/v1/papers/" + sendForm[grader.Set](t, teacher, s.at("POST /papers"), part("questions", "q.txt", homework), optest.Part{Name: "key_text", Content: "1. 987; 1 mark for a sound method"}).ID
		set := sendForm[grader.Set](t, teacher, "POST "+at+"/scripts", part("answers", "1.jpg", r.photo(0, 0)), part("answers", "2.jpg", r.photo(1, 0)), optest.Part{Name: "pages_each", Content: "2"})
		if set = setOf(t, teacher, set.ID); set.Status != "waiting" || set.Cost != (grader.Cost{Calls: 5, Pages: 2, Answers: 3, Scripts: 1}) || model.Calls() != calls {
			t.Fatalf("after %d calls: %+v", model.Calls()-calls, set)
		}
		expect(t, teacher, "POST "+at+"/marking", nil, 200)
		eventually(t, "the pause", func() bool {
			set = ask[grader.Set](t, teacher, "GET "+at, nil)
			return !set.PausedUntil.IsZero() && set.Scripts[0].Unmarked == 1
		})
		if set.Status != "processing" || set.Scripts[0].Learner != learnerName || model.Calls() != calls+4 {
			t.Errorf("got %+v", set)
		}
		for _, request := range model.Requests()[calls:] {
			if text := request.Text(); strings.Contains(text, "Quine") || strings.Contains(text, "Question 1") != strings.Contains(text, "1 mark for a sound") {
				t.Errorf("the model was sent %s", text)
			}
		}
	}, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", withEyes, "MENO_LIMIT_INSTALL_CALLS=4")
}

func TestAScannedPDFGoesToTheModelAndATypedOneDoesNot(t *testing.T) {
	t.Parallel()
	r := handwriting(t)
	model := llmtest.Start(t, r.reply)
	learner := startMeno(t, pdfPlace(t), "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", withEyes).guest(t)
	size := r.pages[0].image.Bounds()
	scan := pdftest.Page{Width: 842, Height: 595, Content: fmt.Sprintf("q 842 0 0 595 0 0 cm BI /W %d /H %d /BPC 8 /CS /RGB /F /DCT ID %s\nEI Q BT /F 9 Tf 3 Tr 99 99 Td (1. x = 987) Tj ET",
		size.Dy(), size.Dx(), r.photo(0, 1))} // with a scanner's hidden text, which is wrong
	g := submit(t, learner, part("questions", "q.pdf", typedPDF(homework)), part("answers", "a.pdf", string(pdftest.File(scan, pdftest.Typed("3. 5y")))))
	if wantMarks(t, g, "1:1/3 2:0/2? 3:1/1"); model.Calls() != 2 || g.Pages != 2 {
		t.Errorf("after %d calls: %+v", model.Calls(), g)
	}
}
