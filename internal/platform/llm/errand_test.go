package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"mime"
	"mime/multipart"
	"strings"
	"testing"
	"unicode/utf8"

	"meno/internal/platform/llm/llmtest"
)

// An errandAsk is how a transcript asks for embeddings or audio.
type errandAsk struct {
	Embed      []string
	Speak      string
	Transcribe *struct {
		MediaType string
		Bytes     int
	}
}

func (a errandAsk) isErrand() bool { return a.Embed != nil || a.Speak != "" || a.Transcribe != nil }

func (a errandAsk) run(ctx context.Context, client *Client) (any, error) {
	caller := Caller{Purpose: "errand"}
	switch {
	case a.Embed != nil:
		return client.Embed(ctx, caller, a.Embed)
	case a.Transcribe != nil:
		return client.Transcribe(ctx, caller, Audio{a.Transcribe.MediaType, make([]byte, a.Transcribe.Bytes)})
	}
	var pieces []string
	for audio, err := range client.Speak(ctx, caller, "alloy", a.Speak) {
		if err != nil {
			return pieces, err
		}
		pieces = append(pieces, strings.TrimSpace(string(audio.Data)))
	}
	return pieces, nil
}

// bodyAsJSON shows a form as its fields, and a file as its name and size.
func bodyAsJSON(t *testing.T, request llmtest.Request) []byte {
	_, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
	if parameters["boundary"] == "" {
		return request.Body
	}
	form, err := multipart.NewReader(bytes.NewReader(request.Body), parameters["boundary"]).ReadForm(1 << 30)
	if err != nil {
		t.Fatal(err)
	}
	fields := object{}
	for name, values := range form.Value {
		fields[name] = values[0]
	}
	for name, files := range form.File {
		fields[name] = object{"name": files[0].Filename, "bytes": files[0].Size}
	}
	data, _ := json.Marshal(fields)
	return data
}

// oneCallLedger allows one call.
type oneCallLedger struct {
	who  []Spender
	used Usage
}

func (l *oneCallLedger) Reserve(_ context.Context, who Spender) error {
	if len(l.who) > 0 {
		return ErrCapped
	}
	l.who = append(l.who, who)
	return nil
}

func (l *oneCallLedger) Record(_ context.Context, _ Spender, used Usage) error {
	l.used = used
	return nil
}

const oneVector = `{"data": [{"embedding": [1]}], "usage": {"prompt_tokens": 7}}`

func TestErrandsComeFromTheSameAllowanceAsChat(t *testing.T) {
	ledger := &oneCallLedger{}
	client, server := connect(t, Config{Model: "main", Embedding: "vectors", Transcription: "ears", Speech: "voice", Ledger: ledger},
		llmtest.Always(llmtest.Reply{Raw: oneVector}))
	learner := Spender{Account: "a1"}
	if _, err := client.Embed(t.Context(), Caller{For: learner}, []string{"mean"}); err != nil {
		t.Fatal(err)
	}
	if ledger.who[0] != learner || ledger.used != (Usage{Input: 7}) {
		t.Errorf("the ledger holds %+v", ledger)
	}
	_, chat := client.Complete(t.Context(), question())
	_, heard := client.Transcribe(t.Context(), Caller{}, Audio{"audio/wav", []byte{1}})
	_, spoken := errandAsk{Speak: "Hello."}.run(t.Context(), client)
	if !errors.Is(chat, ErrCapped) || !errors.Is(heard, ErrCapped) || !errors.Is(spoken, ErrCapped) || server.Calls() != 1 {
		t.Errorf("past the cap: %v, %v, %v, and %d calls", chat, heard, spoken, server.Calls())
	}
}

func TestErrandsShareThePaceWithChat(t *testing.T) {
	client, _ := connect(t, Config{Model: "main", Embedding: "vectors", CallsPerMinute: 1}, llmtest.Always(llmtest.Say("Hello.")))
	if _, err := client.Complete(t.Context(), question()); err != nil {
		t.Fatal(err)
	}
	_, err := client.Embed(t.Context(), Caller{}, []string{"mean"})
	assertFault(t, err, faultPace)
}

func TestErrandsNeedTheirOwnModels(t *testing.T) {
	client, _ := connect(t, Config{Model: "main"}, nil)
	_, embedded := client.Embed(t.Context(), Caller{}, []string{"mean"})
	_, heard := client.Transcribe(t.Context(), Caller{}, Audio{"audio/wav", []byte{1}})
	_, spoken := errandAsk{Speak: "Hello."}.run(t.Context(), client)
	for _, err := range []error{embedded, heard, spoken} {
		if !errors.Is(err, ErrNotConnected) {
			t.Errorf("got %v", err)
		}
	}
}

func TestPassagesFitAndLoseNothing(t *testing.T) {
	pieces := []string{"a", "word", "3.5", ". ", "?", " ", "\n", "é", "。", "数", "\u00a0"}
	random := rand.New(rand.NewPCG(5, 6))
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for range 2000 {
		var text, spoken strings.Builder
		for range random.IntN(20) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		limit := 1 + random.IntN(12)
		for passage := range passages(text.String(), limit) {
			if n := utf8.RuneCountInString(passage); n == 0 || n > limit || !utf8.ValidString(passage) {
				t.Fatalf("%q in pieces of %d gave %q", text.String(), limit, passage)
			}
			spoken.WriteString(passage)
		}
		if squeeze(spoken.String()) != squeeze(text.String()) {
			t.Fatalf("%q became %q", text.String(), spoken.String())
		}
	}
}
