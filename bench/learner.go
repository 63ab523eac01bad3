package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// manner is how a learner's requests are sent.
type manner string

const (
	plainJSON manner = "plain JSON"
	asWebApp  manner = "as the web app" // a cookie, an Idempotency-Key and an event stream
)

// learner is a guest, who knows only the public API.
type learner struct {
	url    string
	manner manner
	header http.Header
}

type problem struct{ ID, Status string }

type turn struct {
	Verdict, Reply, Status string
	Messages               []struct{ Source string }
	took                   time.Duration
}

func (s *server) guest(ctx context.Context, m manner) (*learner, error) {
	r, err := send(ctx, http.MethodPost, s.URL+"/api/v1/auth/guest", nil, nil)
	if err != nil {
		return nil, err
	}
	if m == asWebApp {
		cookie, err := http.ParseSetCookie(r.header.Get("Set-Cookie"))
		if err != nil {
			return nil, fmt.Errorf("read the guest's cookie: %w", err)
		}
		return &learner{s.URL, m, http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}, "Origin": {s.URL}}}, nil
	}
	var guest struct{ Token string }
	err = json.Unmarshal(r.body, &guest)
	return &learner{s.URL, m, http.Header{"Authorization": {"Bearer " + guest.Token}}}, err
}

func (l *learner) open(ctx context.Context, text string) (p problem, err error) {
	r, err := l.post(ctx, "/api/v1/problems", "application/json", text)
	if err == nil {
		err = json.Unmarshal(r.body, &p)
	}
	return p, err
}

func (l *learner) say(ctx context.Context, p problem, text string) (turn, error) {
	accept := "application/json"
	if l.manner == asWebApp {
		accept = "text/event-stream"
	}
	r, err := l.post(ctx, "/api/v1/problems/"+p.ID+"/turns", accept, text)
	if err != nil {
		return turn{}, err
	}
	result := r.body
	if l.manner == asWebApp {
		_, result, _ = bytes.Cut(r.body, []byte("event: result\ndata: "))
	}
	t := turn{took: r.took}
	if err := json.Unmarshal(result, &t); err != nil {
		return turn{}, fmt.Errorf("no result for %q in %q: %w", text, r.body, err)
	}
	return t, nil
}

func (l *learner) post(ctx context.Context, path, accept, text string) (response, error) {
	header := l.header.Clone()
	header.Set("Accept", accept)
	if l.manner == asWebApp {
		header.Set("Idempotency-Key", rand.Text())
	}
	body, err := json.Marshal(map[string]string{"text": text})
	if err != nil {
		return response{}, err
	}
	return send(ctx, http.MethodPost, l.url+path, header, body)
}
