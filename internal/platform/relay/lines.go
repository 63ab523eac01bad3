package relay

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// readLines sends each line that is not blank, and then the error that ended the input. The SDK's own reader gives up
// at a bad line or a long one. Here any length goes through, and the server holds it to the owner's limits.
func readLines(ctx context.Context, in io.Reader) (<-chan []byte, <-chan error) {
	lines, failed := make(chan []byte), make(chan error, 1)
	go func() {
		reader := bufio.NewReader(in)
		for {
			line, err := reader.ReadBytes('\n')
			// A Windows shell may put a byte order mark first.
			if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
				select {
				case lines <- line:
				case <-ctx.Done():
					return
				}
			}
			if err != nil {
				failed <- err
				return
			}
		}
	}()
	return lines, failed
}

// split gives a line's messages. Revision 2025-03-26 allows several, as a batch.
func split(line []byte) (messages []json.RawMessage, batch bool) {
	if line[0] == '[' && json.Unmarshal(line, &messages) == nil && len(messages) > 0 {
		return messages, true
	}
	return []json.RawMessage{line}, false
}

func decode(raw []byte) (jsonrpc.Message, *jsonrpc.Error) {
	if !json.Valid(raw) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "That line is not JSON. Send each message whole, on one line."}
	}
	message, err := jsonrpc.DecodeMessage(raw)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "That is not a JSON-RPC 2.0 message: " + err.Error()}
	}
	return message, nil
}

// refusal answers a message whose id could not be read (JSON-RPC 2.0 §5).
func refusal(fault *jsonrpc.Error) json.RawMessage {
	encoded, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": nil, "error": fault}) //nolint:errchkjson // a number and text always encode
	return encoded
}

// lineWriter keeps the answers to different lines from mixing.
type lineWriter struct {
	mu  sync.Mutex
	out io.Writer
}

// write works out a line's answers, and sends as one line those that were not cancelled.
func (w *lineWriter) write(answers []func() json.RawMessage, batch bool) {
	var responses [][]byte
	for _, answer := range answers {
		if response := answer(); response != nil {
			responses = append(responses, response)
		}
	}
	if len(responses) == 0 {
		return
	}
	line := bytes.Join(responses, []byte(","))
	if batch {
		line = append(append([]byte("["), line...), ']')
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = w.out.Write(append(line, '\n')) // if the client has gone, its input ends too
}
