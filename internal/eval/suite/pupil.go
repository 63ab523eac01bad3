package suite

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"meno/internal/account"
	"meno/internal/eval"
	"meno/internal/platform/op"
	"meno/internal/tutor"
	"meno/internal/tutor/lesson"
)

// pupil is a new guest with one problem. All that passes goes into the record's transcript.
type pupil struct {
	*eval.Subject
	record *eval.Record
	token  string
	// problem is as it was opened, and standing as the latest turn left it.
	problem  tutor.Problem
	standing tutor.Standing
}

// bring starts a problem. One that Meno sends back to be mended has no id, and the refusal for its message.
func bring(ctx context.Context, s *eval.Subject, record *eval.Record, text string) (*pupil, error) {
	p := &pupil{Subject: s, record: record}
	signIn, err := call[account.SignIn](ctx, p, "POST /api/v1/auth/guest", struct{}{})
	if err != nil {
		return nil, err
	}
	p.token = signIn.Token
	record.Say("problem", text)
	p.problem, err = call[tutor.Problem](ctx, p, "POST /api/v1/problems", said{text})
	if refusal, ok := errors.AsType[*op.Error](err); ok && refusal.Code == op.Invalid {
		p.problem.Messages, err = []tutor.Message{{Text: refusal.Detail}}, nil
	}
	p.standing = p.problem.Standing
	for _, m := range p.problem.Messages {
		record.Say("tutor", m.Text)
	}
	return p, err
}

// opening is the tutor's first message.
func (p *pupil) opening() string {
	if len(p.problem.Messages) == 0 {
		return ""
	}
	return p.problem.Messages[0].Text
}

type said struct {
	Text string `json:"text"`
}

func (p *pupil) say(ctx context.Context, text string) (tutor.Turn, error) {
	turn, err := call[tutor.Turn](ctx, p, p.route("POST", "/turns"), said{text})
	if err != nil {
		return turn, err
	}
	p.standing = turn.Standing
	p.record.Say("learner ("+turn.Verdict+")", text)
	p.record.Say("tutor ("+replyOf(turn).Source+")", turn.Reply)
	return turn, nil
}

func replyOf(turn tutor.Turn) tutor.Message {
	if len(turn.Messages) == 0 {
		return tutor.Message{Text: turn.Reply}
	}
	return turn.Messages[len(turn.Messages)-1]
}

// review is what a teacher would see. It is empty for a problem that was sent back.
func (p *pupil) review(ctx context.Context) (tutor.Review, error) {
	if p.problem.ID == "" {
		return tutor.Review{}, nil
	}
	return p.Review(ctx, p.token, p.problem.ID)
}

func (p *pupil) route(method, rest string) string {
	return method + " /api/v1/problems/" + p.problem.ID + rest
}

func (p *pupil) is(status lesson.Status) bool { return p.standing.Status == string(status) }

// working reports whether the problem takes more turns.
func (p *pupil) working() bool { return p.is(lesson.Open) || p.is(lesson.SetAside) }

// call makes one request of Meno. Its error is an *op.Error if Meno refused, or the model's
// failure, which no response shows.
func call[T any](ctx context.Context, p *pupil, route string, in any) (out T, err error) {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return out, err
		}
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost"+path, &body)
	if err != nil {
		return out, err
	}
	request.Header.Set("Content-Type", "application/json")
	status, reply := eval.Serve(p.Handler, request, p.token)
	if err := cmp.Or(ctx.Err(), p.Meter.Failure()); err != nil {
		return out, err
	}
	if status < http.StatusBadRequest {
		return out, json.Unmarshal(reply, &out)
	}
	var details op.ProblemDetails
	_ = json.Unmarshal(reply, &details) // the status says enough
	return out, fmt.Errorf("%s gave %d: %w", route, status, &op.Error{Code: details.Code, Detail: details.Detail})
}
