package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Request is one question for a model. A request with an image goes to the vision model.
type Request struct {
	// For is who pays. Only the Ledger sees it.
	For Spender
	// Purpose labels logs and metrics: a fixed word such as "turn", never a learner's text.
	Purpose string
	// Fast picks the model for routing and summaries.
	Fast bool
	// Only names the one configured model that may answer, with no fallback. Any other name is ErrNotConnected.
	Only string
	// Background marks work that nobody is waiting for. It yields to learners,
	// queues for the pace as long as it must, and gets longer time-outs.
	Background bool

	System string
	// Messages run from oldest to newest, in any order of roles. The oldest are
	// dropped from a small context, so put in System whatever must stay.
	Messages []Message
	// Tools are run as the model asks for them. They must be safe to repeat.
	Tools []Tool

	// MaxTokens bounds the visible reply; room for reasoning is added. Zero means 1,024.
	MaxTokens int
	// Temperature is a wish that some models refuse. Nil leaves it to the model.
	Temperature *float64
}

// Role says who wrote a message.
type Role string

// The two sides of a conversation.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one side's turn in a conversation.
type Message struct {
	Role   Role
	Text   string
	Images []Image
}

// Image is a picture, sent inline.
type Image struct {
	MediaType string // such as "image/jpeg"
	Data      []byte
}

// Tool is a function that a model may call.
type Tool struct {
	Name        string
	Description string
	// Schema is the JSON Schema of the arguments: anything that marshals to one.
	Schema any
	// Run gets well-formed JSON, which it must validate. The model is shown its result or its error.
	Run func(ctx context.Context, arguments json.RawMessage) (string, error)
}

// Reply is a model's whole answer, without its reasoning.
type Reply struct {
	Text  string
	Model string // the one that answered
	// Calls and Usage cover every request to the provider, failed ones too.
	Calls int
	Usage Usage
}

// Usage counts tokens. They are estimated for a server that reports none.
type Usage struct {
	Input  int
	Output int
}

// Spender is whose allowance a call comes from. The zero value is the install itself.
type Spender struct {
	Account string
	// RemoteGuest marks a guest on another machine; such guests share one allowance.
	RemoteGuest bool
}

// Ledger keeps the daily spending.
type Ledger interface {
	// Reserve counts one call before it is made. At the cap it returns an
	// error that wraps ErrCapped. Any error stops the call.
	Reserve(ctx context.Context, who Spender) error
	// Record adds the tokens of a call that was reserved.
	Record(ctx context.Context, who Spender, used Usage) error
}

func (r Request) check() error {
	if len(r.Messages) == 0 && r.System == "" {
		return errors.New("model request is empty")
	}
	if r.MaxTokens < 0 {
		return errors.New("model request has negative MaxTokens")
	}
	for i, m := range r.Messages {
		if m.Role != User && m.Role != Assistant {
			return fmt.Errorf("model request: message %d is from neither the user nor the assistant", i)
		}
		for _, image := range m.Images {
			if m.Role != User || len(image.Data) == 0 || !strings.HasPrefix(image.MediaType, "image/") {
				return fmt.Errorf("model request: an image in message %d must be the user's, with data and an image/ media type", i)
			}
		}
	}
	for i, tool := range r.Tools {
		if tool.Name == "" || tool.Run == nil {
			return fmt.Errorf("model request: tool %d needs a name and a function", i)
		}
		if _, err := json.Marshal(tool.Schema); err != nil {
			return fmt.Errorf("model request: the schema of tool %s: %w", tool.Name, err)
		}
	}
	return nil
}
