package llm

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meno/internal/platform/llm/llmtest"
)

func TestReasoningIsHiddenHoweverItIsSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range []struct {
		text, want string
		trusted    bool
	}{
		{"<think>x = 4</think>\n\nWhat next?\n", "What next?", true},
		{" <thinking>x <4 <<b> é</thinking>Is 1 <2 <th?", "Is 1 <2 <th?", true},
		{"Good. <thought>x = 4</thought>What next? <think>4", "Good. What next?", true},
		{"x = 4 </think> What next?", "What next?", false},
		{"<think></think>Is it <", "Is it <", false},
	} {
		for range 200 {
			var shown string
			filter := reasoningFilter{trusted: test.trusted, show: func(delta string) { shown += delta }}
			for rest := test.text; rest != ""; {
				n := 1 + random.IntN(min(len(rest), 9))
				filter.write(rest[:n])
				rest = rest[n:]
			}
			if got := filter.close(); got != test.want || shown != test.want {
				t.Fatalf("%q gave %q and showed %q, want %q", test.text, got, shown, test.want)
			}
		}
	}
}

func stream(t *testing.T, client *Client) (deltas []string, err error) {
	_, err = client.Stream(t.Context(), question(), func(delta string) { deltas = append(deltas, delta) })
	return deltas, err
}

func TestDeltasFlowOnceTheModelIsKnown(t *testing.T) {
	client, _ := connect(t, Config{Model: "main"}, llmtest.Always(llmtest.Say("What ", "next?")))
	for _, want := range [][]string{{"What next?"}, {"What", " next?"}} {
		if deltas, err := stream(t, client); err != nil || !slices.Equal(deltas, want) {
			t.Errorf("got %q, %v, want %q", deltas, err, want)
		}
	}
}

func TestAStructuredReplyDoesNotVouchForAModel(t *testing.T) {
	client, _ := connect(t, Config{Model: "main"},
		llmtest.InOrder(llmtest.Say(`{"latex": "x", "marks": 1}`), llmtest.Say("x = 4", "</think>", "What next?")))
	if _, _, err := Structured[step](t.Context(), client, question()); err != nil {
		t.Fatal(err)
	}
	if deltas, err := stream(t, client); err != nil || !slices.Equal(deltas, []string{"What next?"}) {
		t.Errorf("got %q, %v", deltas, err)
	}
}

func TestAModelThatStartsToOmitTheOpeningTag(t *testing.T) {
	changed := func() *Client {
		client, _ := connect(t, Config{Model: "main"}, llmtest.InOrder(llmtest.Say("Ready?"), llmtest.Say("x = 4", "</think>", "What next?")))
		_, _ = stream(t, client)
		return client
	}
	if reply, err := changed().Complete(t.Context(), question()); err != nil || reply.Text != "What next?" {
		t.Errorf("collected %q, %v", reply.Text, err)
	}

	client := changed()
	_, err := stream(t, client)
	assertFault(t, err, faultLateReasoning)
	if deltas, err := stream(t, client); err != nil || !slices.Equal(deltas, []string{"What next?"}) {
		t.Errorf("the next stream got %q, %v", deltas, err)
	}
}

func TestNoFallbackAfterADelta(t *testing.T) {
	broken := llmtest.Reply{Raw: `data: {"choices":[{"delta":{"content":"Half a"}}]}`}
	client, server := connect(t, Config{Model: "main", Fallback: "spare"}, llmtest.InOrder(llmtest.Say("Ready?"), broken, llmtest.Say("Other")))
	_, _ = stream(t, client)
	deltas, err := stream(t, client)
	assertFault(t, err, faultBroken)
	if strings.Join(deltas, "") != "Half a" || server.Calls() != 2 {
		t.Errorf("showed %q, with %d calls", deltas, server.Calls())
	}
}
