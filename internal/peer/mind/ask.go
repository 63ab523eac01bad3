package mind

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"strings"

	"meno/internal/library/prose"
	"meno/internal/platform/llm"
)

//go:embed prompts/*.md
var prompts embed.FS

// call is a request, and how its result will be logged.
type call struct {
	llm.Request
	origin Origin
}

// request puts a prompt before some material. The prompt has nothing of the turn in it, so its hash names its wording.
func (p *play) request(prompt string, maxTokens int, material ...string) call {
	system, err := prompts.ReadFile("prompts/" + prompt + ".md")
	if err != nil {
		panic(err) // the names are constants
	}
	origin := Origin{Mode: ByModel, PromptHash: fmt.Sprintf("%.6x", sha256.Sum256(system))}
	if p.Pinned != "" {
		origin.Mode = ByPinned
	}
	return call{llm.Request{
		For: p.For, Purpose: prompt, Only: p.Pinned, System: strings.TrimSpace(string(system)), MaxTokens: maxTokens,
		Messages: []llm.Message{{Role: llm.User, Text: strings.TrimSpace(strings.Join(material, ""))}},
	}, origin}
}

// part is a piece of material under a heading. An empty one is left out.
func part(heading, text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "## " + heading + "\n" + text + "\n\n"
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
