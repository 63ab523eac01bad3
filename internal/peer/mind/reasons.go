package mind

import (
	"context"
	"errors"
	"slices"

	"meno/internal/library/prose"
	"meno/internal/peer/belief"
	"meno/internal/peer/exercise"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// Choices are the reasons against a belief that has none authored, as a model wrote them.
type Choices struct {
	Mistaken bool     `json:"mistaken"`
	Truth    string   `json:"truth"`
	Reason   string   `json:"reason"`
	Wrong    []string `json:"wrong_reasons" maxItems:"2"`
}

// Validate is for [llm.Structured].
func (c Choices) Validate() error {
	all := slices.Sorted(slices.Values(append([]string{c.Reason}, c.Wrong...)))
	if c.Mistaken && (c.Truth == "" || len(slices.Compact(all)) < 3 || all[0] == "") {
		return errors.New("give the truth, a reason, and two wrong reasons that differ from it")
	}
	return nil
}

// offered is the reasons that are on offer, if any are.
func (s State) offered(e *exercise.Exercise) Choices {
	if held, ok := s.Beliefs.Holds(e, s.Offer); ok {
		return Choices{true, held.Truth, held.Reason, held.WrongReasons}
	}
	if s.Offer != 0 && s.Choices != nil {
		return *s.Choices
	}
	return Choices{}
}

// Reasons lists the choices that are on offer, in an order of the seed's.
func (s State) Reasons(e *exercise.Exercise, seed string) []string {
	if offer := s.offered(e); offer.Mistaken {
		return belief.Shuffle(append([]string{offer.Reason}, offer.Wrong...), seed)
	}
	return nil
}

// Choose answers a choice among the reasons that are on offer.
func Choose(ctx context.Context, t Turn, reason string) (Outcome, error) {
	p := &play{Turn: t, message: belief.Read(reason, nil)}
	p.out.Finding, p.out.Judged = belief.Finding{Kind: belief.WrongReason, Belief: t.Offer}, Origin{Mode: BuiltIn}
	if offer := t.offered(t.Exercise); reason == offer.Reason {
		p.out.Finding.Kind, p.out.Finding.Truth = belief.Reason, offer.Truth
	}
	return p.respond(ctx)
}

// Point answers a learner who says which belief they meant. A model that writes its reasons sees that belief alone.
func Point(ctx context.Context, t Turn, id int) (Outcome, error) {
	p := &play{Turn: t}
	out := Outcome{State: t.State, Finding: belief.Finding{Kind: belief.Other, Belief: id}, Judged: Origin{Mode: BuiltIn}}
	out.Turns, out.Draft, out.Offer, out.Choices = t.Turns+1, "", id, nil
	if t.Exercise.NeedsModel() {
		if !p.asksModel() {
			return Outcome{}, ErrNeedsModel
		}
		c := p.request("peer_reasons", 400, prompt.Values{"belief": t.Beliefs.Find(id).Text})
		written, reply, err := llm.Structured[Choices](ctx, t.Model, c.Request)
		if err != nil {
			return Outcome{}, err
		}
		written.Truth, written.Reason = prose.Line(written.Truth, mostBeliefChars), prose.Line(written.Reason, mostBeliefChars)
		for i, wrong := range written.Wrong {
			written.Wrong[i] = prose.Line(wrong, mostBeliefChars)
		}
		out.Choices, out.Judged = &written, c.origin
		out.Judged.Model = reply.Model
	}
	out.Topic, out.Reply = id, Text{"Oh, that one? It seems right to me. Why would it be wrong?", Origin{Mode: BuiltIn}}
	if !out.offered(t.Exercise).Mistaken {
		out.Offer, out.Topic, out.Reply.Text = 0, 0, "I've tried that one out, and it really does work like that. Could it be something else I believe?"
	}
	return out, nil
}
