package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const (
	// After maxToolRounds the model is told to answer with what it has.
	maxToolRounds   = 4
	maxCallsInRound = 16
)

func declare(tools []Tool) []object {
	declared := make([]object, len(tools))
	for i, tool := range tools {
		schema := tool.Schema
		if schema == nil {
			schema = object{"type": "object", "properties": object{}}
		}
		declared[i] = object{
			"type":     "function",
			"function": object{"name": tool.Name, "description": tool.Description, "parameters": schema},
		}
	}
	return declared
}

// addToolCall merges a streamed fragment into the calls so far.
func addToolCall(calls []toolCall, part toolCall) []toolCall {
	for i := len(calls) - 1; i >= 0; i-- {
		call := &calls[i]
		if !call.continuedBy(part) {
			continue
		}
		call.ID = cmp.Or(call.ID, part.ID)
		call.Function.Name = cmp.Or(call.Function.Name, part.Function.Name)
		call.Function.Arguments += part.Function.Arguments
		if present(part.ExtraContent) {
			call.ExtraContent = part.ExtraContent
		}
		return calls
	}
	return append(calls, part)
}

// continuedBy copes with servers that leave out the id or the index, or give every call the same.
func (c *toolCall) continuedBy(part toolCall) bool {
	switch {
	case c.Index != nil && part.Index != nil && *c.Index != *part.Index:
		return false
	case c.ID != "" && part.ID != "" && c.ID != part.ID:
		return false
	case c.Function.Name == "" || part.Function.Name == "":
		return true
	}
	// A name again starts another call, unless it is only repeated on each fragment.
	whole := part.Function.Arguments != "" && json.Valid([]byte(c.Function.Arguments))
	return c.Function.Name == part.Function.Name && !whole
}

// runTools runs an answer's calls, and returns the messages that carry the conversation on.
func runTools(ctx context.Context, tools []Tool, a *answer, round int) []wireMessage {
	turns := []wireMessage{{Role: string(Assistant), ToolCalls: a.toolCalls, providerState: a.state, text: a.text}}
	if a.text != "" {
		turns[0].Content = a.text
	}
	for i := range a.toolCalls {
		call := &a.toolCalls[i]
		call.Index, call.Type = nil, "function"
		if call.ID == "" || slices.ContainsFunc(a.toolCalls[:i], func(c toolCall) bool { return c.ID == call.ID }) {
			call.ID = fmt.Sprintf("call%02d%03d", round, i) // Mistral's templates want nine letters and digits
		}
		result := textMessage("tool", cmp.Or(runTool(ctx, tools, call), "(nothing)"))
		result.ToolCallID = call.ID
		turns = append(turns, result)
	}
	return turns
}

// runTool also mends the call's arguments, since servers refuse a history with broken ones.
func runTool(ctx context.Context, tools []Tool, call *toolCall) string {
	given := cmp.Or(strings.TrimSpace(string(call.Function.Arguments)), "{}")
	repaired, _ := repairObject(given)
	if !json.Valid(repaired) {
		call.Function.Arguments = "{}"
		return "Error: the arguments were not a JSON object."
	}
	call.Function.Arguments = arguments(repaired)

	i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == call.Function.Name })
	if i < 0 {
		return "Error: there is no such tool."
	}
	result, err := tools[i].Run(ctx, repaired)
	if err != nil {
		return "Error: " + err.Error()
	}
	return result
}
