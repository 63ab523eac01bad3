//go:build live

package llm

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

// These tests call the real server that live/run starts. They ask only what the
// smallest models know, so a wrong answer points at the conversion or the client.

func connectLive(t *testing.T) *Client {
	t.Helper()
	config := Config{
		Provider: os.Getenv(settingProvider), URL: os.Getenv(settingURL), Model: os.Getenv(settingModel),
		Fallback: os.Getenv(settingModel), FirstTokenTimeout: 5 * time.Minute,
	}
	if config.URL == "" {
		t.Fatal("no server is set: run make test-live")
	}
	return mustNew(t, config)
}

func liveQuestion(text string) Request {
	return Request{
		Purpose: "live", System: "Answer briefly.", Messages: []Message{{Role: User, Text: text}},
		MaxTokens: 80, Temperature: new(0.0),
	}
}

func assertSays(t *testing.T, reply Reply, err error, want string) {
	t.Helper()
	t.Logf("%+v", reply)
	if err != nil || !strings.Contains(reply.Text, want) {
		t.Fatalf("got %q, %v; want it to hold %q", reply.Text, err, want)
	}
}

func TestLivePlainThenStreamed(t *testing.T) {
	client := connectLive(t)
	reply, err := client.Complete(t.Context(), liveQuestion("What is the capital of France?"))
	assertSays(t, reply, err, "Paris")
	if reply.Calls != 1 || reply.Usage.Input == 0 || reply.Usage.Output == 0 {
		t.Errorf("want one call and its tokens, got %+v", reply)
	}

	var deltas []string
	reply, err = client.Stream(t.Context(), liveQuestion("Count from 1 to 4 in digits."), func(d string) { deltas = append(deltas, d) })
	assertSays(t, reply, err, "3")
	if len(deltas) < 2 || strings.Join(deltas, "") != reply.Text {
		t.Errorf("the deltas are %q", deltas)
	}
}

func TestLiveStructured(t *testing.T) {
	type sum struct {
		Operation string   `json:"operation" enum:"add,multiply"`
		Working   []string `json:"working" maxItems:"2" jsonschema:"sums in digits"`
		Answer    int      `json:"answer"`
	}
	value, reply, err := Structured[sum](t.Context(), connectLive(t), liveQuestion("What is 6 times 4?"))
	assertSays(t, reply, err, `"working"`)
	if value.Operation != "multiply" || value.Answer != 24 || reply.Calls != 1 {
		t.Errorf("got %+v in %d calls", value, reply.Calls)
	}
	if strings.Index(reply.Text, `"working"`) > strings.Index(reply.Text, `"answer"`) {
		t.Error("the answer came before its working")
	}
}

func TestLiveOverflow(t *testing.T) {
	tooLong := strings.Repeat("1 + 2 ", 3000)
	request := liveQuestion(tooLong)
	if _, err := connectLive(t).Complete(t.Context(), request); !errors.Is(err, ErrTooLong) {
		t.Errorf("a message that cannot fit gave %v", err)
	}

	request.Messages = append(request.Messages, Message{Role: Assistant, Text: "Go on."}, Message{Role: User, Text: "What is the capital of France?"})
	reply, err := connectLive(t).Complete(t.Context(), request)
	assertSays(t, reply, err, "Paris")
}

func TestLiveCutOff(t *testing.T) {
	client := connectLive(t)
	reply, err := client.Complete(t.Context(), liveQuestion("What is the capital of France?")) // shows that it does not reason
	assertSays(t, reply, err, "Paris")
	request := liveQuestion("Count from 1 to 40 in digits.")
	request.MaxTokens = 4
	if reply, err := client.Complete(t.Context(), request); !errors.Is(err, ErrBadReply) {
		t.Errorf("got %+v, %v", reply, err)
	}

	type numbers struct {
		All []int `json:"all"`
	}
	if _, reply, err := Structured[numbers](t.Context(), connectLive(t), request); !errors.Is(err, ErrBadReply) || reply.Calls != 1 {
		t.Errorf("JSON that was cut off gave %+v, %v", reply, err)
	}
}

func TestLiveReasoning(t *testing.T) {
	client := connectLive(t)
	if !strings.Contains(client.Model(), "SmolLM3") || client.config.Provider != "llamacpp" {
		t.Skip("only SmolLM3 behind llama.cpp can be asked to reason")
	}
	request := liveQuestion("What is the capital of France?")
	request.System += " /think"
	request.MaxTokens = 600
	var shown string
	reply, err := client.Stream(t.Context(), request, func(delta string) { shown += delta })
	assertSays(t, reply, err, "Paris")
	if shown != reply.Text || strings.Contains(shown, "think>") {
		t.Errorf("showed %q", shown)
	}
	if !client.models[client.Model()].knownQuirks().reasons {
		t.Error("no reasoning was seen, so none was shown to be hidden")
	}
}
