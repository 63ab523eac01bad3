// Package pdf counts, draws and reads the pages of PDF files. It runs PDFium as
// WebAssembly that sees no files, and starts it only when the first PDF comes.
package pdf

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	documentsAtOnce = 2
	// memoryPages, of 64 KiB each, hold one open document to 512 MiB.
	memoryPages = 8192
)

// Is reports whether data claims to be a PDF. Readers allow up to a kilobyte before the header.
func Is(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-"))
}

// Reader opens PDF files, a few at a time.
type Reader struct {
	start   func()
	started chan struct{}
	pool    pdfium.Pool
	err     error
}

// NewReader makes a Reader, which costs nothing until it is used. Compiling PDFium
// takes seconds, so the result is kept in the folder cache, if there is one and it can be written.
func NewReader(cache string) *Reader {
	r := &Reader{started: make(chan struct{})}
	// Compiling cannot be interrupted, so it goes on for the next caller if the first gives up.
	r.start = sync.OnceFunc(func() {
		go func() {
			defer close(r.started)
			r.pool, r.err = newPool(cache)
		}()
	})
	return r
}

func newPool(cache string) (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCloseOnContextDone(true).
		WithMemoryLimitPages(memoryPages)
	if cache == "" {
		return startPDFium(config)
	}
	if compiled, err := wazero.NewCompilationCacheWithDir(cache); err == nil {
		if pool, err := startPDFium(config.WithCompilationCache(compiled)); err == nil {
			return pool, nil
		}
	}
	return startPDFium(config) // a cache that is damaged or cannot be written costs only time
}

func startPDFium(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newMemory))
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)),
		MaxTotal:      documentsAtOnce,
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig(), // with none, PDFium is given the whole disk
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}

// Start waits until PDFium is ready. Open does so too: call Start first to keep the wait out of a document's deadline.
func (r *Reader) Start(ctx context.Context) error {
	r.start()
	select {
	case <-ctx.Done():
		return fmt.Errorf("wait for PDFium to start: %w", ctx.Err())
	case <-r.started:
	}
	if r.err != nil {
		return fmt.Errorf("start PDFium: %w", r.err)
	}
	return nil
}
