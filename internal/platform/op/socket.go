package op

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// SocketPath is the WebSocket door. Calls through it are the same as through any other, but need no
// request each, so it suits those that wait for news or come in quick succession.
const SocketPath = "/api/v1/socket"

const (
	mostSocketCalls = 16 // at once, on one socket
	pingEvery       = 25 * time.Second
	socketPatience  = 20 * time.Second
)

// socketCall is a frame from the client, who chooses the id.
type socketCall struct {
	ID        int             `json:"id"`
	Operation string          `json:"operation"`
	Input     json.RawMessage `json:"input"`
	// Cancel stops the call that has this id.
	Cancel bool `json:"cancel"`
}

type socketReply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *ProblemDetails `json:"error,omitempty"`
}

// socket is one open connection.
type socket struct {
	api     *API
	conn    *websocket.Conn
	request *http.Request
	token   string

	running sync.WaitGroup
	mu      sync.Mutex
	cancels map[int]context.CancelFunc
}

func (a *API) serveSocket(w http.ResponseWriter, r *http.Request) {
	token, _ := tokenOf(r)
	caller, _, err := a.identify(r, token)
	if err == nil && !caller.SignedIn() {
		err = errSignIn
	}
	if err == nil && r.Header.Get("Upgrade") == "" {
		err = Errorf(malformed, "This address takes only a WebSocket.")
	}
	if err != nil {
		WriteError(w, err)
		return
	}
	a.sockets.RLock()
	defer a.sockets.RUnlock()
	// The server checks the origin, as it does for a write.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(a.maxBody())

	s := &socket{api: a, conn: conn, request: r, token: token, cancels: map[int]context.CancelFunc{}}
	ctx, cancel := context.WithCancel(r.Context())
	defer s.running.Wait()
	defer cancel()
	s.running.Go(func() {
		s.keepAlive(ctx)
		cancel()
	})
	s.read(ctx)
}

// CloseSockets ends every socket and waits for its calls, which an HTTP server's shutdown does not.
func (a *API) CloseSockets() {
	close(a.closing)
	a.sockets.Lock()
	defer a.sockets.Unlock()
}

// keepAlive stops a proxy from closing a quiet socket, and returns once the client or the server has gone.
func (s *socket) keepAlive(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.api.closing:
			return
		case <-time.After(pingEvery):
		}
		waiting, cancel := context.WithTimeout(ctx, socketPatience)
		err := s.conn.Ping(waiting)
		cancel()
		if err != nil {
			return
		}
	}
}

func (s *socket) read(ctx context.Context) {
	for {
		var frame socketCall
		if wsjson.Read(ctx, s.conn, &frame) != nil {
			return
		}
		if frame.Cancel {
			s.cancel(frame.ID)
			continue
		}
		calling, ok := s.admit(ctx, frame.ID)
		if !ok {
			s.reply(ctx, frame.ID, nil, Errorf(Limited, "A socket takes %d calls at once, each with an id of its own.", mostSocketCalls))
			continue
		}
		s.running.Go(func() {
			output, err := s.call(calling, frame)
			s.cancel(frame.ID)
			s.reply(ctx, frame.ID, output, err)
			s.forget(frame.ID) // only now, so that a client who reads nothing piles up nothing
		})
	}
}

func (s *socket) admit(ctx context.Context, id int) (context.Context, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.cancels) == mostSocketCalls || s.cancels[id] != nil {
		return nil, false
	}
	ctx, s.cancels[id] = context.WithCancel(ctx)
	return ctx, true
}

func (s *socket) cancel(id int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
	}
}

func (s *socket) forget(id int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.cancels, id)
}

// call looks the token up afresh, so that revoking it also closes this door.
func (s *socket) call(ctx context.Context, frame socketCall) ([]byte, error) {
	i := slices.IndexFunc(s.api.operations, func(o *operation) bool { return o.Socket && o.Name == frame.Operation })
	if i < 0 {
		return nil, Errorf(NotFound, "The socket has no operation of that name.")
	}
	caller, _, err := s.api.identify(s.request, s.token)
	if err != nil {
		return nil, err
	}
	return s.api.invoke(ctx, &call{
		operation: s.api.operations[i], door: "socket", caller: caller,
		arguments: func() (arguments, error) { return parseArguments(frame.Input) },
	})
}

// reply ignores failure, which closes the connection and so ends the reading.
func (s *socket) reply(ctx context.Context, id int, output []byte, err error) {
	frame := socketReply{ID: id, Result: output}
	if err != nil {
		frame.Error = new(detailsOf(err))
	}
	ctx, cancel := context.WithTimeout(ctx, socketPatience)
	defer cancel()
	_ = wsjson.Write(ctx, s.conn, frame)
}
