package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"
)

// grace is how long requests in flight have to finish when the server stops.
const grace = 30 * time.Second

// errWindowsAddrInUse is WSAEADDRINUSE, which package syscall does not name.
const errWindowsAddrInUse = syscall.Errno(10048)

// ErrBusy means that the port belongs to another program.
var ErrBusy = errors.New("already in use")

// Listen opens the address. Its error says how to choose another.
func Listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, errWindowsAddrInUse) {
		return nil, fmt.Errorf("%s is %w, perhaps by another Meno: stop that, or choose another port with --addr or MENO_ADDR", addr, ErrBusy)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --addr or MENO_ADDR", err)
	}
	return listener, nil
}

// URL is where a browser on this machine finds a listener.
func URL(addr net.Addr, https bool) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return URL(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: tcp.Port}, https)
	}
	if https {
		return "https://" + addr.String()
	}
	return "http://" + addr.String()
}

// Serve serves until ctx ends, and then until the requests in flight have finished.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	closeUnusedOnShutdown(server)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve: %w", err)
	case <-ctx.Done():
	}

	log.InfoContext(ctx, "stopping")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		log.WarnContext(ctx, "cutting off requests that did not finish", "waited", grace.String())
		return server.Close()
	}
	return nil
}

// closeUnusedOnShutdown keeps Ctrl-C quick. Browsers open connections ahead of need, and Shutdown
// would wait five seconds for each to say something.
func closeUnusedOnShutdown(server *http.Server) {
	var unused sync.Map
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else {
			unused.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close()
		}
	})
}
