package python

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"runtime"
	"slices"
	"time"
	"weak"

	"meno/internal/platform/blob"
	"meno/internal/platform/op"
)

var errNoWheel = op.Errorf(op.NotFound, "There is nothing at this address.")

// address holds the hash, so that browsers may keep the file for good.
func (w wheel) address() string { return "/pyodide/wheels/" + w.SHA256 + "/" + w.File }

// ServeHTTP serves the stored wheels. They are public files, so it asks for no sign-in.
func (p *Pack) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, err := p.wheelAt(r.Context(), r.URL.Path)
	if err != nil {
		op.WriteError(w, err)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Set("Content-Type", "application/zip")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(*data))
	runtime.KeepAlive(data)
}

func (p *Pack) wheelAt(ctx context.Context, address string) (*[]byte, error) {
	c, err := p.contents()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(c.wheels, func(w wheel) bool { return w.address() == address })
	if i < 0 {
		return nil, errNoWheel
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if data := p.serving[address].Value(); data != nil {
		return data, nil
	}
	data, err := p.o.Blobs.Get(ctx, c.wheels[i].key())
	if errors.Is(err, blob.ErrNotFound) || err == nil && !c.wheels[i].matches(data) {
		return nil, errNoWheel
	}
	if err != nil {
		return nil, err
	}
	p.serving[address] = weak.Make(&data)
	return &data, nil
}
