package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"meno/internal/eval/load"
	"meno/internal/platform/llm/llmtest"
)

// standIn is a model server that streams its wording a word at a time.
type standIn struct {
	model  *llmtest.Server
	server *httptest.Server
}

func startStandIn(delay time.Duration) standIn {
	model := llmtest.New(llmtest.Always(llmtest.Say(strings.SplitAfter(load.Wording, " ")...).After(delay)))
	return standIn{model, httptest.NewServer(model)}
}

func (s standIn) settings() []string {
	return []string{"MENO_MODEL_URL=" + s.server.URL + "/v1", "MENO_MODEL=stand-in"}
}

// wordedTurn gathers the samples of one kind of turn.
type wordedTurn struct {
	name          string
	line          load.Line
	turns, direct timings
	mostCalls     int
}

// modelTurns compares turns that a model words with calling that model directly.
func modelTurns(ctx context.Context, r *rig) ([]figure, error) {
	const rounds = 15
	stand := startStandIn(200 * time.Millisecond)
	defer stand.server.Close()
	s, err := r.serve(ctx, "model", stand.settings()...)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	l, err := s.guest(ctx, asWebApp)
	if err != nil {
		return nil, err
	}
	ordinary := wordedTurn{name: "Ordinary turn", line: load.Line{Text: "2x = 8", Verdict: "valid"}}
	solving := wordedTurn{name: "Solving turn", line: load.Line{Text: "x = 4", Verdict: "correct"}}
	for range rounds {
		p, err := l.open(ctx, "Solve 2x + 5 = 13")
		if err != nil {
			return nil, err
		}
		for _, kind := range []*wordedTurn{&ordinary, &solving} {
			if err := kind.sample(ctx, l, p, stand); err != nil {
				return nil, err
			}
		}
	}
	return append(ordinary.figures(), solving.figures()...), nil
}

func (w *wordedTurn) sample(ctx context.Context, l *learner, p problem, stand standIn) error {
	before := stand.model.Calls()
	t, err := l.expect(ctx, p, w.line)
	if err != nil {
		return err
	}
	if len(t.Messages) != 2 || t.Messages[1].Source != "model" || !strings.Contains(t.Reply, load.Wording) {
		return fmt.Errorf("the reply to %q was not the model's: %q", w.line.Text, t.Reply)
	}
	// The turn's own request is sent again. Counting afterwards also catches calls that the turn left running.
	direct, err := send(ctx, http.MethodPost, stand.server.URL+"/v1/chat/completions", nil, stand.model.Requests()[before].Body)
	if err != nil {
		return err
	}
	w.mostCalls = max(w.mostCalls, stand.model.Calls()-before-1)
	w.turns, w.direct = append(w.turns, t.took), append(w.direct, direct.took)
	return nil
}

func (w *wordedTurn) figures() []figure {
	took, direct := w.turns.percentile(50), w.direct.percentile(50)
	ratio := figure{name: w.name + ": against the model alone", value: took.Seconds() / direct.Seconds(), format: "%.3f×"}
	return []figure{count(w.name+": most model calls", w.mostCalls).atMost(1), milliseconds(w.name+": p50", took), ratio.atMost(1.1)}
}
