package llm

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
)

const (
	defaultMaxTokens = 1024
	// reasoningRoom is added to the limit of a model that reasons, since reasoning counts against it.
	reasoningRoom = 4096
	// Rough costs, on the high side, of an image and of the framing of a message.
	imageTokens   = 1000
	messageTokens = 8
)

// A prompt is a request as it stands in one round of a conversation.
type prompt struct {
	Request
	format    *format
	toolTurns []wireMessage // the tool calls and results so far
	toolsOver bool          // the model must now answer
}

// compose shapes the prompt for a model, dropping old messages if its context
// is small. It reports false if even the newest does not fit.
func (p prompt) compose(model string, q quirks) (*chatRequest, bool) {
	body := p.parameters(model, q)
	limit := cmp.Or(p.MaxTokens, defaultMaxTokens)
	replyRoom := min(limit, q.contextTokens/4)
	for history := p.Messages; ; history = history[1:] {
		body.Messages = p.messages(history, q)
		if q.contextTokens == 0 || body.tokens()+replyRoom <= q.contextTokens {
			break
		}
		if len(history) <= 1 {
			return nil, false
		}
	}

	if q.reasons || q.mayReason {
		limit += reasoningRoom
	}
	if q.contextTokens > 0 {
		limit = min(limit, q.contextTokens-body.tokens())
	}
	if q.completionTokens {
		body.MaxCompletionTokens = limit
	} else {
		body.MaxTokens = limit
	}
	return body, true
}

func (p prompt) parameters(model string, q quirks) *chatRequest {
	body := &chatRequest{Model: model, Stream: true, ReasoningEffort: q.effort}
	if !q.noUsage {
		body.StreamOptions = json.RawMessage(`{"include_usage":true}`)
	}
	if !q.noTemperature {
		body.Temperature = p.Temperature
	}
	if p.format != nil && !q.noSchema {
		schema := p.format.strict
		if q.noMaxItems {
			schema = p.format.unbounded
		}
		body.ResponseFormat = object{
			"type":        "json_schema",
			"json_schema": object{"name": "reply", "strict": true, "schema": schema},
		}
	}
	// A server without tool_choice is made to answer by taking the tools away.
	if len(p.Tools) > 0 && !q.noTools && (!p.toolsOver || !q.noToolChoice) {
		body.Tools, body.ReasoningEffort = declare(p.Tools), q.toolEffort
		if p.toolsOver {
			body.ToolChoice = "none"
		}
	}
	return body
}

func (p prompt) messages(history []Message, q quirks) []wireMessage {
	system := p.System
	if p.format != nil { // said in words too, for servers that ignore response_format
		system = joinParagraphs(system, p.format.instruction())
	}
	var messages []wireMessage
	switch {
	case q.noSystem || len(history) == 0:
		history = slices.Concat([]Message{{Role: User, Text: system}}, history)
	case system != "":
		messages = append(messages, textMessage("system", system))
	}
	for _, m := range alternate(history) {
		messages = append(messages, m.wire())
	}
	return append(messages, p.toolTurns...)
}

// alternate makes the roles take turns, beginning and ending with the user.
// Some chat templates demand it, and no server minds.
func alternate(history []Message) []Message {
	var turns []Message
	for _, m := range history {
		last := len(turns) - 1
		switch {
		case strings.TrimSpace(m.Text) == "" && len(m.Images) == 0: // servers refuse empty messages
		case last >= 0 && turns[last].Role == m.Role:
			turns[last].Text = joinParagraphs(turns[last].Text, m.Text)
			turns[last].Images = slices.Concat(turns[last].Images, m.Images)
		default:
			turns = append(turns, m)
		}
	}
	if len(turns) == 0 || turns[0].Role != User {
		turns = slices.Insert(turns, 0, Message{Role: User, Text: "(Begin.)"})
	}
	if turns[len(turns)-1].Role != User {
		turns = append(turns, Message{Role: User, Text: "(Go on.)"})
	}
	return turns
}

func joinParagraphs(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + paragraphBreak + b
}

func textMessage(role, text string) wireMessage {
	return wireMessage{Role: role, Content: text, text: text}
}

func (m Message) wire() wireMessage {
	message := textMessage(string(m.Role), m.Text)
	if len(m.Images) == 0 {
		return message
	}
	var parts []object
	if m.Text != "" {
		parts = append(parts, object{"type": "text", "text": m.Text})
	}
	for _, image := range m.Images {
		parts = append(parts, object{"type": "image_url", "image_url": object{"url": dataURL(image)}})
	}
	message.Content, message.images = parts, len(m.Images)
	return message
}

// A dataURL is an image that is encoded only when it is sent.
type dataURL Image

func (d dataURL) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode([]byte("data:"+d.MediaType+";base64,"), d.Data), nil
}

// tokens estimates the size of the prompt.
func (r *chatRequest) tokens() int {
	total := 0
	for _, m := range r.Messages {
		total += messageTokens + estimateTokens(m.text) + m.images*imageTokens
		for _, call := range m.ToolCalls {
			total += messageTokens + estimateTokens(string(call.Function.Arguments))
		}
	}
	if len(r.Tools) > 0 {
		declared, _ := json.Marshal(r.Tools) // Request.check has marshalled them
		total += len(declared) / 3
	}
	return total
}

// estimateTokens takes English at four characters to a token, and digits,
// symbols and other scripts at one each, as maths is dearer than prose.
func estimateTokens(text string) int {
	quarters := 0
	for _, r := range text {
		if r == ' ' || r < unicode.MaxASCII && unicode.IsLetter(r) {
			quarters++
		} else {
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}
