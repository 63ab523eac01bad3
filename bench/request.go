package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"
)

// client uses no proxy, and leaves bodies as they were sent.
var client = &http.Client{Timeout: patience, Transport: &http.Transport{DisableCompression: true}}

type response struct {
	header http.Header
	body   []byte
	took   time.Duration // until the last byte
}

// send makes one request. Any status but success is an error.
func send(ctx context.Context, method, url string, header http.Header, body []byte) (response, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	maps.Copy(request.Header, header)
	if body != nil && header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	began := time.Now()
	answer, err := client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	data, err := io.ReadAll(answer.Body)
	if err == nil && answer.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, request.URL.Path, answer.Status, bytes.TrimSpace(data))
	}
	return response{answer.Header, data, time.Since(began)}, err
}
