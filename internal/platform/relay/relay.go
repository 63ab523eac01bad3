// Package relay carries MCP between a client on standard input and output and a stateless server on HTTP.
// So both transports share one way in, with its checks of the token on every call.
package relay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Relay is one client's connection.
type Relay struct {
	Client     *http.Client
	URL, Token string

	mu sync.Mutex
	// version is what an older client's handshake settled on.
	version string
	cancels map[jsonrpc.ID]context.CancelFunc
}

// params is what the relay needs of any request.
type params struct {
	Name, URI string
	RequestID any `json:"requestId"`
	Meta      struct {
		Version string `json:"io.modelcontextprotocol/protocolVersion"`
	} `json:"_meta"`
}

// Run relays until the input ends, and then answers what is still under way. A bad line is answered, and ends nothing.
func (r *Relay) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	var calls sync.WaitGroup
	defer calls.Wait()
	r.cancels = map[jsonrpc.ID]context.CancelFunc{}
	client := &lineWriter{out: out}
	lines, failed := readLines(ctx, in)
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			if errors.Is(err, io.EOF) {
				return nil
			}
			return fmt.Errorf("read the client's message: %w", err)
		case line := <-lines:
			messages, batch := split(line)
			var answers []func() json.RawMessage
			for _, message := range messages {
				if answer := r.begin(ctx, message); answer != nil {
					answers = append(answers, answer)
				}
			}
			calls.Go(func() { client.write(answers, batch) })
		}
	}
}

// begin takes in a message, so that the next one can cancel it. The function, if there is one, works out the answer.
func (r *Relay) begin(ctx context.Context, raw []byte) func() json.RawMessage {
	message, fault := decode(raw)
	if fault != nil {
		return func() json.RawMessage { return refusal(fault) }
	}
	request, ok := message.(*jsonrpc.Request)
	if !ok { // Meno asks a client nothing
		return nil
	}
	var p params
	_ = json.Unmarshal(request.Params, &p) // the server says what is wrong with them
	if !request.IsCall() {                 // a stateless server has no use for a notification
		if id, err := jsonrpc.MakeID(p.RequestID); err == nil && request.Method == "notifications/cancelled" {
			r.end(id)
		}
		return nil
	}
	call, cancel := context.WithCancel(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cancels[request.ID] = cancel
	return func() json.RawMessage {
		defer r.end(request.ID)
		response := r.answer(call, request, p)
		if call.Err() != nil {
			return nil
		}
		encoded, _ := jsonrpc.EncodeMessage(response) // it was decoded from JSON, or holds only text
		return encoded
	}
}

func (r *Relay) end(id jsonrpc.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cancel := r.cancels[id]; cancel != nil {
		cancel()
	}
	delete(r.cancels, id)
}

// Check makes sure that the server is there, and takes the token.
func (r *Relay) Check(ctx context.Context) error {
	id, _ := jsonrpc.MakeID("check") // a string is always an id
	return r.answer(ctx, &jsonrpc.Request{ID: id, Method: "ping"}, params{}).Error
}

func (r *Relay) answer(ctx context.Context, request *jsonrpc.Request, p params) *jsonrpc.Response {
	response, err := r.post(ctx, request, p)
	if err != nil {
		return &jsonrpc.Response{ID: request.ID, Error: &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}}
	}
	if response.ID = request.ID; request.Method == "initialize" {
		var settled mcp.InitializeResult
		_ = json.Unmarshal(response.Result, &settled) // a refusal settles nothing
		r.mu.Lock()
		defer r.mu.Unlock()
		r.version = settled.ProtocolVersion
	}
	return response
}

func (r *Relay) post(ctx context.Context, request *jsonrpc.Request, p params) (*jsonrpc.Response, error) {
	body, encodeErr := jsonrpc.EncodeMessage(request)
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL, bytes.NewReader(body))
	if err := cmp.Or(encodeErr, err); err != nil {
		return nil, err
	}
	r.mu.Lock()
	version := cmp.Or(p.Meta.Version, r.version)
	r.mu.Unlock()
	for name, value := range map[string]string{
		"Authorization": "Bearer " + r.Token, "Content-Type": "application/json", "Accept": "application/json, text/event-stream",
		"Mcp-Protocol-Version": version, "Mcp-Method": request.Method, "Mcp-Name": headerValue(cmp.Or(p.Name, p.URI)),
	} {
		if value != "" {
			post.Header.Set(name, value)
		}
	}
	reply, err := r.Client.Do(post)
	if err == nil {
		defer func() { _ = reply.Body.Close() }()
		body, err = io.ReadAll(reply.Body)
	}
	if err != nil {
		return nil, fmt.Errorf("no answer came from Meno, so check that it is running: %w", err)
	}
	message, _ := jsonrpc.DecodeMessage(body)
	if response, ok := message.(*jsonrpc.Response); ok {
		return response, nil
	}
	var problem struct{ Detail string }
	_ = json.Unmarshal(body, &problem) // a proxy's page has none
	return nil, errors.New(cmp.Or(problem.Detail, fmt.Sprintf("%s answered with %s, and not with MCP: %.200q", r.URL, reply.Status, body)))
}

// headerValue wraps what a header cannot carry, as the transport's specification says.
func headerValue(text string) string {
	if text != strings.TrimSpace(text) || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(text)) + "?="
	}
	return text
}
