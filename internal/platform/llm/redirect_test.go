package llm

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestARedirectIsFollowedOnlyOnTheSameServer(t *testing.T) {
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	mux := http.NewServeMux()
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	mux.Handle("/round", http.RedirectHandler("/round", http.StatusTemporaryRedirect))
	mux.Handle("/moved", http.RedirectHandler("/models", http.StatusTemporaryRedirect))
	mux.HandleFunc("/models", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"data":[{"id":"m"}]}`)) })
	server := httptest.NewServer(mux)
	defer server.Close()

	p := newProvider(Config{URL: server.URL, Key: "key"}, server.Client().Transport)
	for path, want := range map[string]int{"moved": 1, "away": 0, "round": 0} {
		if names, err := p.listModels(t.Context(), path); len(names) != want || (err == nil) != (want == 1) || strayed.Load() {
			t.Errorf("%s: got %q, %v; the other server was called: %v", path, names, err, strayed.Load())
		}
	}
}
