package grader

import (
	"cmp"
	"context"
	"strings"

	"meno/internal/account"
	"meno/internal/grader/paper"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
	"meno/internal/safety"
)

type quickOrder struct {
	Question string    `json:"question,omitempty" limit:"message" example:"Solve 2x + 5 = 13"`
	Answer   string    `json:"answer,omitempty" limit:"message" doc:"With any working, a step to a line." example:"x = 4"`
	Photo    []op.File `json:"photo,omitempty" doc:"One or two photos of whichever is not typed."`
	Key      string    `json:"key,omitempty" limit:"message" doc:"The right answer, for a question beyond the engine. See may_set_keys in get_status."`
	MaxScore float64   `json:"max_score,omitempty" minimum:"0.5" maximum:"100" doc:"By default 1."`
}

// QuickMark is the mark on one answer, or the reason why there is none.
type QuickMark struct {
	Question
	Care string `json:"care,omitempty" doc:"The fixed reply to signs of harm in what was written."`
}

// quick marks one answer while its sender waits. It keeps nothing but the evidence.
func (g *Grader) quick(ctx context.Context, caller op.Caller, in quickOrder) (QuickMark, error) {
	if in.Key != "" && !account.MaySetKeys(caller) {
		return QuickMark{}, errNoKeys
	}
	request, q := llm.Request{For: account.Spender(caller)}, question{Question: paper.Question{Label: "1", Max: cmp.Or(in.MaxScore, 1), Lines: typedLines(in.Question, "")}}
	a := &answer{id: db.NewID(), label: q.Label, Lines: typedLines(in.Answer, "")}
	read, images, err := g.readPhotos(ctx, request, in.Photo)
	if err != nil {
		return QuickMark{}, err
	}
	typedQuestion, typedAnswer, said := len(q.Lines) > 0, len(a.Lines) > 0, in.Question+"\n"+in.Answer
	for _, l := range read {
		if said += "\n" + l.Text; l.Role == paper.Asks && !typedQuestion && paper.Name([]paper.Line{l}) == "" {
			q.Lines = append(q.Lines, l)
		} else if (l.Role == paper.Works || l.Role == paper.Sketch) && !typedAnswer {
			a.Lines = append(a.Lines, l)
		}
	}
	q.Text = strings.Join(paper.Texts(q.Lines), "\n")
	care, err := g.o.Safety.Check(ctx, caller, safety.Alert{Place: "grade", Text: strings.TrimSpace(said)})
	switch {
	case care != "" || err != nil:
		return QuickMark{Question{Label: q.Label, MaxScore: q.Max, Status: "unmarked", Judge: "nobody", ReadBy: "file"}, care}, err
	case q.Text == "":
		return QuickMark{}, op.Errorf(op.Invalid, "There is no question here. Type it, or send a photo that shows it.")
	case len(a.Lines) == 0:
		return QuickMark{}, op.Errorf(op.Invalid, "There is no answer here. Type it, or send a photo that shows it.")
	}
	b := &bundle{owner: caller.ID, questions: []question{q}, guides: map[string]paper.Guide{q.Label: {Answer: strings.TrimSpace(in.Key)}}}
	if g.check(b, a, false); a.state == queued {
		if err := g.consult(ctx, request, b, a, images); err != nil {
			g.doWithout(b, a, err)
		}
	}
	err = cmp.Or(g.startSet(ctx, b), g.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := g.countGuess(ctx, tx, b, a); err != nil {
			return err
		}
		if outcome := a.outcome(&script{released: true}, q); outcome != "" {
			return memory.Record(ctx, tx, a.evidence(caller.ID, q, outcome, g.o.Now()))
		}
		return nil
	}))
	shown := g.showQuestion(q, a)
	shown.Images, shown.Figures = 0, 0
	return QuickMark{Question: shown}, err
}

func (g *Grader) readPhotos(ctx context.Context, request llm.Request, sent []op.File) (lines []paper.Line, images []llm.Image, err error) {
	switch {
	case len(sent) > 2:
		return nil, nil, op.Errorf(op.Invalid, "Send one or two photos. For more, hand in the whole paper.")
	case len(sent) > 0 && !g.o.Model.SeesImages():
		return nil, nil, op.Errorf(op.Conflict, "Reading a photo needs an AI model that can see. Type it, or ask whoever runs Meno to connect one.")
	}
	for _, f := range sent {
		read, jpeg, err := g.readPhoto(ctx, request, f.Data)
		if sentence := unusable.Why(err); sentence != "" {
			return nil, nil, op.Errorf(op.Invalid, "%s", sentence)
		} else if err != nil {
			return nil, nil, op.Errorf(op.Unavailable, "%s Try again, or type it.", llm.Excuse(err))
		}
		lines, images = append(lines, read.lines("")...), append(images, llm.Image{MediaType: picture.MediaType, Data: jpeg})
	}
	return lines, images, nil
}

func (g *Grader) readPhoto(ctx context.Context, request llm.Request, data []byte) (read transcript, jpeg []byte, err error) {
	cleaned, err := g.o.Pictures.Clean(ctx, data)
	if err != nil {
		return read, nil, err
	}
	img, err := picture.Decode(cleaned.JPEG)
	if err != nil {
		return read, nil, err
	}
	quarters, _ := picture.QuartersToUpright(img)
	turn := func(more int) ([]byte, error) {
		quarters += more
		jpeg, err = turned(img, quarters)
		return jpeg, err
	}
	if _, err := turn(0); err != nil {
		return read, nil, err
	}
	read, err = g.transcribe(ctx, request, jpeg, turn)
	return read, jpeg, err
}
