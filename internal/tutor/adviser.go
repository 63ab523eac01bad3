package tutor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

// read has a model say what a text is and plan it. A plan that does not add up is asked for once more.
func (t *Tutor) read(ctx context.Context, by asker, text string, again bool) (result intake.Result, model string, err error) {
	if !t.model.Connected() {
		return result, "", llm.ErrNotConnected
	}
	asked, temperature := t.prompts.Fill("problem_intake", prompt.Values{"problem": text, "again": prompt.Flag(again)}), 0.0
	if again {
		temperature = 0.6 // or the same model would make the same mistake
	}
	const maxTokens = 1500
	var planned bool
	_, reply, err := llm.Structured(ctx, t.model, asked.In(llm.Request{
		For: by.Spender, Background: by.background, Purpose: "intake", MaxTokens: maxTokens, Temperature: &temperature,
	}), func(r intake.Reading) (err error) {
		result, err = r.Check(text, t.limits)
		planned = true
		return err
	})
	if errors.Is(err, llm.ErrBadReply) && !planned { // there was no plan to find fault with
		err = llm.ErrDown
	}
	return result, cmp.Or(reply.Model, t.model.Model()), err
}

// adviser is the model as one turn of a lesson sees it.
type adviser struct {
	*Tutor
	ctx     context.Context //nolint:containedctx // it lives for one turn, and lessons know nothing of I/O
	by      asker
	problem string
	// judge names the model, once it has judged.
	judge string
}

// judgement is a model's view of a message. The quote makes it look, and shows that it did.
type judgement struct {
	Quote   string         `json:"quote"`
	Finding lesson.Finding `json:"finding" enum:"sound,partly,flawed,aside"`
	Steps   int            `json:"steps"`
}

func (a *adviser) Judge(q lesson.Query) (lesson.Opinion, bool) {
	var accepted, steps []string
	for _, said := range q.Accepted {
		accepted = append(accepted, "- "+said)
	}
	for _, s := range q.Steps {
		steps = append(steps, "- "+s.Question+" "+s.Result)
	}
	asked := a.prompts.Fill("step_judge", prompt.Values{"problem": a.problem, "accepted": strings.Join(accepted, "\n"), "steps": strings.Join(steps, "\n"), "said": q.Said})
	const maxTokens = 400
	j, reply, err := llm.Structured(a.ctx, a.model, asked.In(llm.Request{
		For: a.by.Spender, Purpose: "judge", MaxTokens: maxTokens, Temperature: new(0.0),
	}), func(j judgement) error {
		if j.Finding == lesson.Sound && (strings.TrimSpace(j.Quote) == "" || !intake.IsCopied(j.Quote, q.Said)) {
			return errors.New("the quote must be the learner's own words")
		}
		return nil
	})
	if err != nil {
		a.log.DebugContext(a.ctx, "a message goes unjudged", "error", err)
		return lesson.Opinion{}, false
	}
	a.judge = cmp.Or(reply.Model, a.model.Model())
	return lesson.Opinion{Finding: j.Finding, Steps: j.Steps}, true
}

func (a *adviser) SolveAgain() (*key.Key, bool) {
	result, _, err := a.read(a.ctx, a.by, a.problem, true)
	return result.Key, err == nil && result.Key != nil
}
