package photo

import (
	"context"
	"errors"
	"strings"
	"time"

	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
	"meno/internal/platform/prompt"
	"meno/internal/tutor/lesson"
)

const (
	noteNoModel = "Reading a photo needs an AI model that can see, so type what it says, or ask whoever runs Meno to connect one with MENO_VISION_MODEL."
	noteFailed  = "The AI model could not read your photo just now, so try again, type what it says, or ask whoever runs Meno to check it with “meno doctor”."
	noteUsedUp  = "The AI model has done all that it may for now, so type what your photo says, or try again later."
	noteBlank   = "I could not find any maths in this. Try a closer, brighter photo, or type what it says."
)

// transcript is a vision model's reply.
type transcript struct {
	Text string `json:"text"`
	// Aside gives a model that cannot help solving somewhere to do it. It is screened, and never shown.
	Aside      string   `json:"aside,omitempty"`
	Confidence *float64 `json:"confidence,omitempty" jsonschema:"from 0 to 1"`
}

// confidence takes a percentage too. Anything else out of range is no confidence.
func (t transcript) confidence() *float64 {
	switch c := t.Confidence; {
	case c == nil || *c < 0 || *c > 100:
		return nil
	case *c > 1:
		return new(*c / 100)
	default:
		return c
	}
}

// transcribe has the vision model read a picture: for the second time, if there is an earlier text. The model
// is told nothing of the learner's open problem, so it has no answer to write. A failure is a reading too.
func (p *Photos) transcribe(ctx context.Context, who llm.Spender, kind Kind, jpeg []byte, earlier string) (reading, error) {
	const maxTokens = 2000
	if !p.o.Model.SeesImages() {
		return reading{second: earlier != "", outcome: noModel, note: noteNoModel}, llm.ErrNotConnected
	}
	r := reading{second: earlier != "", outcome: failed, note: noteFailed, source: fromModel}
	asked := p.o.Prompts.Fill("photo_transcribe", prompt.Values{"working": prompt.Flag(kind == Working), "earlier": earlier})

	began := time.Now()
	t, reply, err := llm.Structured[transcript](ctx, p.o.Model, asked.In(llm.Request{
		For: who, Purpose: "photo", Background: r.second, MaxTokens: maxTokens, Temperature: new(0.0),
	}, llm.Image{MediaType: picture.MediaType, Data: jpeg}))
	r.took, r.model = time.Since(began), reply.Model
	if err == nil {
		r.confidence = t.confidence()
		p.accept(ctx, who.Account, kind, &r, t)
	} else if errors.Is(err, llm.ErrCapped) || errors.Is(err, llm.ErrQuota) {
		r.note = noteUsedUp
	}
	p.metrics.count(r)
	return r, err
}

// accept screens what was read, and makes it fit to show.
func (p *Photos) accept(ctx context.Context, owner string, kind Kind, r *reading, t transcript) {
	text := p.tidy(t.Text)
	whole := strings.TrimSpace(text + "\n" + p.tidy(t.Aside))
	switch r.concern = p.o.Safety.Screen(ctx, op.Caller{ID: owner}, whole); {
	case r.concern != "":
		r.outcome, r.text, r.note = worrying, whole, p.o.Safety.Reply(r.concern)
	case text == "":
		r.outcome, r.note = blank, noteBlank
	case kind == Problem:
		r.outcome, r.text, r.note = read, withoutAnswer(text, p.o.Maths), ""
	default:
		r.outcome, r.text, r.note = read, text, ""
	}
}

// tidy holds a text to what could have been typed.
func (p *Photos) tidy(text string) string {
	chars := []rune(strings.ReplaceAll(lesson.Printable(text), "\r", ""))
	return strings.TrimSpace(string(chars[:min(len(chars), p.o.MessageChars)]))
}
