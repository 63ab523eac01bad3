package llm

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"
)

// An answer gathers the chunks of one reply.
type answer struct {
	text      string // set by close
	toolCalls []toolCall
	state     providerState
	finish    string

	filter     reasoningFilter
	reasoned   bool
	refused    bool
	generated  int // bytes of any kind of output
	usage      Usage
	firstToken time.Duration
}

func newAnswer(show func(string), marksReasoning bool) *answer {
	return &answer{filter: reasoningFilter{show: show, trusted: marksReasoning}}
}

// started reports whether a token has come. Keep-alives and empty deltas are not tokens.
func (a *answer) started() bool { return a.generated > 0 || a.finish != "" }

// add takes in one event, and reports false if it is an error or no chunk at all.
func (a *answer) add(event []byte) bool {
	var c chunk
	if err := json.Unmarshal(event, &c); err != nil || c.Error != nil {
		return false
	}
	if u := c.Usage; u.Prompt > 0 || u.Completion > 0 {
		// Some leave reasoning out of the completion, but not out of the total.
		a.usage = Usage{Input: max(u.Prompt, 0), Output: max(u.Completion, u.Total-u.Prompt, 0)}
	}
	if len(c.Choices) == 0 {
		return true
	}
	choice := c.Choices[0]
	if choice.Error != nil || choice.FinishReason == "error" {
		return false
	}
	if d := cmp.Or(choice.Delta, choice.Message); d != nil {
		a.addDelta(d)
	}
	a.finish = cmp.Or(choice.FinishReason, a.finish)
	return true
}

func (a *answer) addDelta(d *delta) {
	if d.Reasoning != "" || d.ReasoningContent != "" || len(d.ReasoningDetails) > 0 || d.Content.thinking {
		a.reasoned = true
		a.filter.trusted = true // the server sets reasoning apart
		a.generated += max(len(d.Reasoning), len(d.ReasoningContent), 1)
	}
	a.state.ReasoningContent += d.ReasoningContent
	a.state.ReasoningDetails = append(a.state.ReasoningDetails, d.ReasoningDetails...)
	if present(d.ExtraContent) {
		a.state.ExtraContent = d.ExtraContent
	}
	for _, part := range d.ToolCalls {
		a.toolCalls = addToolCall(a.toolCalls, part)
		a.generated += len(part.Function.Name) + len(part.Function.Arguments)
	}
	a.refused = a.refused || d.Refusal != ""
	a.generated += len(d.Content.text) + len(d.Refusal)
	a.filter.write(d.Content.text)
}

func present(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

// close judges a reply that has its finish reason.
func (a *answer) close() *trouble {
	switch {
	case a.refused || strings.HasPrefix(a.finish, "content_filter") || a.finish == "refusal":
		return &trouble{fault: faultFiltered}
	case a.finish == "length" && (a.reasoned || a.filter.tagged || a.generated == 0):
		return &trouble{fault: faultOverthought}
	case a.finish == "length":
		// A model that runs on inside JSON is not reasoning, and more room would only prolong it.
		inJSON := strings.HasPrefix(a.filter.answer.String(), "{")
		return &trouble{fault: faultCutOff, maybeReasoning: !a.filter.trusted && !inJSON}
	case a.filter.leaked:
		return &trouble{fault: faultLateReasoning}
	}
	a.text = a.filter.close()
	if a.text == "" && len(a.toolCalls) == 0 {
		return &trouble{fault: faultEmpty}
	}
	return nil
}

// used returns the tokens that the server reported, or else an estimate.
func (a *answer) used(sent *chatRequest) Usage {
	if a.usage != (Usage{}) || a.generated == 0 {
		return a.usage
	}
	return Usage{Input: sent.tokens(), Output: (a.generated + 3) / 4}
}
