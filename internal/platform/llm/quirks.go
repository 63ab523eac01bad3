package llm

import (
	"net/http"
	"regexp"
	"strconv"
)

// quirks are the ways in which a model needs its requests shaped. A preset
// gives the first guess, and the server's refusals correct it.
type quirks struct {
	completionTokens bool   // the limit is named max_completion_tokens
	reasons          bool   // the limit needs room for reasoning
	mayReason        bool   // and gets it once, on suspicion
	effort           string // reasoning_effort without tools
	toolEffort       string // and with them
	contextTokens    int    // zero if ample or unknown

	noTemperature, noSchema, noMaxItems, noUsage, noSystem, noToolChoice, noTools bool
}

// adapt changes q to avoid the trouble that a request met, and reports whether
// asking again could now go differently.
func (q *quirks) adapt(sent *chatRequest, t *trouble) bool {
	before := *q
	switch {
	case t.fault == faultOverthought:
		q.reasons = true
	case t.maybeReasoning && !q.reasons:
		q.mayReason = true
	case t.fault == faultOverflow:
		q.shrinkContext(sent, t)
	case len(sent.Tools) > 0 && t.says("does not support tools", "support tool use", "enable-auto-tool-choice", "requires --jinja"):
		q.noTools = true // as Ollama, OpenRouter, vLLM and llama.cpp put it
	case t.fault != faultRefused && t.fault != faultServer:
	case sent.Messages[0].Role == "system" && t.says("system role", "system message", "must alternate", "developer instruction"):
		q.noSystem = true // a chat template's complaint, which llama.cpp sends as a 500
	case t.fault == faultRefused && t.status != http.StatusForbidden:
		q.avoidParameter(sent, t)
	}
	return *q != before
}

// confirm settles, from a good answer, whether the model reasons.
func (q *quirks) confirm(a *answer) {
	q.reasons, q.mayReason = q.reasons || a.reasoned || a.filter.tagged, false
}

func (q *quirks) avoidParameter(sent *chatRequest, t *trouble) {
	switch {
	case sent.MaxTokens > 0 && t.says("max_completion_tokens") && t.says("instead", "not supported", "unsupported"):
		q.completionTokens, q.reasons = true, true
	case sent.MaxCompletionTokens > 0 && t.says("max_completion_tokens"):
		q.completionTokens = false
	case sent.Temperature != nil && t.says("temperature"):
		q.noTemperature = true
	case t.says("reasoning_effort", "reasoning effort", "thinking level", "support thinking"):
		q.changeEffort(sent, t)
	case sent.ResponseFormat != nil && !q.noMaxItems && t.says("maxitems"):
		q.noMaxItems = true
	case sent.ResponseFormat != nil && t.says("response_format", "response format", "schema", "json mode", "grammar", "structured output"):
		// No step down to json_object: LM Studio refuses it, and the prompt gives the schema anyway.
		q.noSchema = true
	case sent.ToolChoice != "" && t.says("tool_choice"):
		q.noToolChoice = true
	case t.says("stream_options", "include_usage"):
		q.noUsage = true
	}
}

func (q *quirks) changeEffort(sent *chatRequest, t *trouble) {
	switch {
	case len(sent.Tools) == 0:
		q.effort = ""
	case sent.ReasoningEffort != "none" && t.says("tools"):
		q.toolEffort = "none"
	default:
		q.toolEffort = ""
	}
}

// How llama.cpp, and OpenAI and vLLM, state the size of the context.
var statedContext = regexp.MustCompile(`(?:"n_ctx":\s*|maximum context length is )(\d{3,8})`)

// shrinkContext takes the server's word for the size of its context, or, if that
// is missing or was already heeded, settles for less than was sent.
func (q *quirks) shrinkContext(sent *chatRequest, t *trouble) {
	asked := sent.tokens() + sent.MaxTokens + sent.MaxCompletionTokens
	q.contextTokens = asked * 2 / 3
	if match := statedContext.FindStringSubmatch(t.words); match != nil {
		if stated, _ := strconv.Atoi(match[1]); stated > 0 && stated < asked {
			q.contextTokens = stated
		}
	}
}
