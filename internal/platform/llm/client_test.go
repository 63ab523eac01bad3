package llm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/platform/llm/llmtest"
)

func photo() Request {
	return Request{Messages: []Message{{Role: User, Images: []Image{testCard()}}}}
}

func TestNoModelIsAnOrdinaryState(t *testing.T) {
	client := mustNew(t, Config{})
	if _, err := client.Complete(t.Context(), question()); client.Connected() || !errors.Is(err, ErrNotConnected) {
		t.Errorf("connected: %v, error: %v", client.Connected(), err)
	}
	client, _ = connect(t, Config{Model: "main"}, nil)
	if _, err := client.Complete(t.Context(), photo()); client.SeesImages() || !errors.Is(err, ErrNotConnected) {
		t.Errorf("sees images: %v, error: %v", client.SeesImages(), err)
	}
}

func TestWhichModelsAreTried(t *testing.T) {
	fast := question()
	fast.Fast = true
	for _, test := range []struct {
		config  Config
		request Request
		want    string
	}{
		{Config{Fallback: "spare", Fast: "quick"}, question(), "main spare"},
		{Config{Fallback: "spare", Fast: "quick"}, fast, "quick spare"},
		{Config{Fallback: "spare"}, fast, "main spare"},
		{Config{Fallback: "spare", Fast: "spare"}, fast, "spare main"},
		{Config{Fallback: "main"}, question(), "main"},
		{Config{Fallback: "spare", Vision: "eyes"}, photo(), "eyes"},
	} {
		test.config.Model = "main"
		client, server := connect(t, test.config, llmtest.Always(llmtest.Fail(500)))
		_, _ = client.Complete(t.Context(), test.request)
		var tried []string
		for _, request := range server.Requests() {
			tried = append(tried, request.Model)
		}
		if got := strings.Join(tried, " "); got != test.want {
			t.Errorf("tried %q, want %q", got, test.want)
		}
	}
}

func TestMalformedRequestsAreNotSent(t *testing.T) {
	client, server := connect(t, Config{Model: "main", Vision: "main"}, nil)
	for want, request := range map[string]Request{
		"empty":            {},
		"MaxTokens":        {System: "Hello", MaxTokens: -1},
		"neither the user": {Messages: []Message{{Role: "system", Text: "Hello"}}},
		"media type":       {Messages: []Message{{Role: User, Images: []Image{{Data: []byte{1}}}}}},
		"needs a name":     {System: "Hello", Tools: []Tool{{}}},
	} {
		if _, err := client.Complete(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) || server.Calls() > 0 {
			t.Errorf("got %v, want it to mention %q", err, want)
		}
	}
}

func TestOpenAIVariablesAreIgnored(t *testing.T) {
	other := llmtest.Start(t, llmtest.Always(llmtest.Say("Wrong server")))
	t.Setenv("OPENAI_BASE_URL", other.URL)
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"} {
		t.Setenv(name, "ambient")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: ambient")
	for key, want := range map[string]string{"": "", testKey: "Bearer " + testKey} {
		client, server := connect(t, Config{Model: "main", Key: key}, llmtest.Always(llmtest.Say("Ready?")))
		if _, err := client.Complete(t.Context(), question()); err != nil || other.Calls() > 0 {
			t.Fatalf("got %v, with %d calls to the wrong server", err, other.Calls())
		}
		if header := server.Requests()[0].Header; header.Get("Authorization") != want || strings.Contains(fmt.Sprint(header), "ambient") {
			t.Errorf("sent %v", header)
		}
	}
}

// ledger allows each account a number of calls.
type ledger struct {
	left    map[string]int
	entries []string
}

func (l *ledger) Reserve(_ context.Context, who Spender) error {
	if l.left[who.Account] == 0 {
		return ErrCapped
	}
	l.left[who.Account]--
	l.entries = append(l.entries, fmt.Sprint("reserve ", who))
	return nil
}

func (l *ledger) Record(_ context.Context, who Spender, used Usage) error {
	l.entries = append(l.entries, fmt.Sprint("record ", who, used))
	return errors.New("the disk is full")
}

func TestEveryCallIsAccountedFor(t *testing.T) {
	book, registry := &ledger{left: map[string]int{"acct-7": 2}}, prometheus.NewRegistry()
	client, server := connect(t, Config{Model: "main", Fallback: "spare", Ledger: book, Metrics: registry},
		llmtest.InOrder(llmtest.Fail(500), llmtest.Say("Ready", "?")))
	request := question()
	request.For = Spender{Account: "acct-7", RemoteGuest: true}

	reply, err := client.Complete(t.Context(), request)
	if want := (Reply{Text: "Ready?", Model: "spare", Calls: 2, Usage: Usage{10, 2}}); err != nil || reply != want {
		t.Fatalf("got %+v, %v", reply, err)
	}
	if _, err := client.Complete(t.Context(), request); !errors.Is(err, ErrCapped) || server.Calls() != 2 {
		t.Errorf("at the cap: %v, with %d calls", err, server.Calls())
	}
	if want := []string{"reserve {acct-7 true}", "reserve {acct-7 true}", "record {acct-7 true} {10 2}"}; !slices.Equal(book.entries, want) {
		t.Errorf("the ledger holds %q", book.entries)
	}
	for _, sent := range server.Requests() {
		if seen := fmt.Sprint(sent.Header, string(sent.Body)); strings.Contains(seen, "acct-7") {
			t.Errorf("the provider saw the account: %s", seen)
		}
	}
	counted := counters(t, registry)
	for name, want := range map[string]float64{
		"meno_model_calls_total main server_error turn": 1,
		"meno_model_calls_total spare ok turn":          1,
		"meno_model_tokens_total input spare turn":      10,
		"meno_model_tokens_total output spare turn":     2,
		"meno_model_skipped_total main ledger":          1,
	} {
		if counted[name] != want {
			t.Errorf("%s is %v, want %v", name, counted[name], want)
		}
	}
}

func counters(t *testing.T, registry *prometheus.Registry) map[string]float64 {
	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			name := family.GetName()
			for _, label := range metric.GetLabel() {
				name += " " + label.GetValue()
			}
			values[name] = metric.GetCounter().GetValue()
		}
	}
	return values
}

func TestACappedLearnerCostsOthersNothing(t *testing.T) {
	book := &ledger{left: map[string]int{"other": 1}}
	client, _ := connect(t, Config{Model: "main", Ledger: book, CallsPerMinute: 1}, llmtest.Always(llmtest.Say("Ready?")))
	request := question()
	for range 5 {
		if _, err := client.Complete(t.Context(), request); !errors.Is(err, ErrCapped) {
			t.Fatal(err)
		}
	}
	request.For.Account = "other"
	if _, err := client.Complete(t.Context(), request); err != nil {
		t.Error(err)
	}
}

// BenchmarkComplete is this package's share of a turn: a reply of 50 chunks from an instant server.
func BenchmarkComplete(b *testing.B) {
	server := llmtest.Start(b, llmtest.Always(llmtest.Say(slices.Repeat([]string{"word "}, 50)...)))
	client := mustNew(b, Config{URL: server.URL, Model: "main"})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := client.Complete(b.Context(), question()); err != nil {
			b.Fatal(err)
		}
	}
}
