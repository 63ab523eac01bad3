package author

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
)

// Repairs is how often a stage's reply is sent back with its faults.
const Repairs = 2

// ErrUnmended marks a stage that the model did not get right. Another exercise may still go well.
var ErrUnmended = errors.New("the model could not get it right")

// flaws are what is wrong with a reply, in words for the model that wrote it.
type flaws []string

func (f flaws) Error() string { return strings.Join(f, " ") }

func (f *flaws) unless(sound bool, format string, args ...any) {
	if !sound {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

func (f flaws) orNil() error {
	if len(f) == 0 {
		return nil
	}
	return f
}

// ask is one stage. If check finds [flaws], the model is shown them; any other error ends the stage.
func ask[T any](ctx context.Context, g Generator, stage string, values prompt.Values, check func(T) error) (value T, err error) {
	const maxTokens = 3000
	name := "exercise_" + stage
	asked := g.Prompts.Fill(name, values)
	// The brief is in the system prompt, which a small context cannot silently lose.
	request := llm.Request{Purpose: name, Background: true, MaxTokens: maxTokens, System: asked.Instructions + "\n\n" + asked.Material}
	start := llm.Message{Role: llm.User, Text: "Write it now."}
	request.Messages = []llm.Message{start}
	var found flaws
	for range 1 + Repairs {
		g.Progress(stage, found)
		var reply llm.Reply
		if value, reply, err = llm.Structured[T](ctx, g.Model, request); errors.Is(err, llm.ErrBadReply) { // which has had its own retry
			return value, fmt.Errorf("%s: %w: %w", stage, ErrUnmended, err)
		} else if err == nil {
			err = check(value)
		}
		if err == nil {
			return value, nil
		}
		if !errors.As(err, &found) {
			return value, fmt.Errorf("%s: %w", stage, err)
		}
		request.Messages = []llm.Message{start, {Role: llm.Assistant, Text: reply.Text},
			{Role: llm.User, Text: "That has these faults. Mend them, and reply with the whole object again.\n\n" + bullets(found)}}
	}
	return value, fmt.Errorf("%s: %w in %d tries: %w", stage, ErrUnmended, 1+Repairs, found)
}
