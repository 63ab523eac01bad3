package main

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
)

type fields = map[string]any

// call sends fields to a route such as "POST /api/v1/classes", and reads the response into out unless that is nil.
func (l *learner) call(ctx context.Context, route string, in fields, out any) error {
	method, path, _ := strings.Cut(route, " ")
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	r, err := send(ctx, method, l.url+path, l.header, body)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(r.body, out)
}

// enter signs somebody in by a route.
func (s *server) enter(ctx context.Context, route string, in fields) (*learner, error) {
	l := &learner{s.URL, plainJSON, http.Header{}}
	var signedIn struct{ Token string }
	err := l.call(ctx, "POST /api/v1/auth/"+route, in, &signedIn)
	l.header.Set("Authorization", "Bearer "+signedIn.Token)
	return l, err
}

func (s *server) owner(ctx context.Context) (*learner, error) {
	return s.enter(ctx, "sign-up", fields{"name": "Owner", "email": "owner@example.org", "password": "a long enough phrase", "invitation": s.Invitation})
}
