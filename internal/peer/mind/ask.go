package mind

import (
	"context"
	"errors"
	"strings"

	"meno/internal/library/prose"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// call is a request, and how its result will be logged.
type call struct {
	llm.Request
	origin Origin
}

// request fills in a prompt, and notes which wording of it was used.
func (p *play) request(name string, maxTokens int, values prompt.Values) call {
	asked := p.Prompts.Fill(name, values)
	asked.Material = strings.TrimSpace(asked.Material)
	origin := Origin{Mode: ByModel, PromptHash: asked.Hash}
	if p.Pinned != "" {
		origin.Mode = ByPinned
	}
	return call{asked.In(llm.Request{For: p.For, Purpose: name, Only: p.Pinned, MaxTokens: maxTokens}), origin}
}

// attempt is a call for some text. Calls of one round run side by side, so it changes nothing of the play.
type attempt struct {
	Text
	err error
}

func (p *play) write(ctx context.Context, c call) attempt {
	reply, err := p.Model.Complete(ctx, c.Request)
	c.origin.Model = reply.Model
	return attempt{Text{prose.Clean(reply.Text), c.origin}, err}
}

// or gives the model's text, unless it failed or there is an objection to it.
func (a attempt) or(builtIn, objection string) Text {
	switch {
	case a.Mode == "":
		return Text{builtIn, Origin{Mode: BuiltIn}}
	case a.err != nil:
		return Text{builtIn, a.failed(a.err)}
	case objection != "":
		a.Mode, a.Rejected, a.Why = Fallback, a.Text.Text, objection
		return Text{builtIn, a.Origin}
	}
	return a.Text
}

func (o Origin) failed(err error) Origin {
	o.Mode, o.Why = Fallback, err.Error()
	return o
}

// asksModel is false from the first failure on, so that a learner waits for a dead model only once.
func (p *play) asksModel() bool {
	return p.out.Failure == nil && (p.Model.Connected() || p.Pinned != "")
}

// survive notes a round's failures. It returns the one that ends the turn, if the turn cannot go on without the model.
func (p *play) survive(ctx context.Context, failures ...error) error {
	for _, err := range failures {
		switch {
		case err == nil:
		case ctx.Err() != nil, p.Pinned != "", p.Exercise.NeedsModel() && !errors.Is(err, llm.ErrBadReply):
			return err
		case !errors.Is(err, llm.ErrBadReply):
			p.out.Failure = err
		}
	}
	return nil
}
