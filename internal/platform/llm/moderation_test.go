package llm

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

// TestModerationTranscripts plays a response, and checks the flags or the fault, and the doctor's fix.
func TestModerationTranscripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/moderation/wire/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			reply := parseResponse(t, archive.Files[0].Data)
			var calls atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				got := fmt.Sprintf("%s %s %s %s", r.Method, r.URL, r.Header.Get("Authorization"), body)
				if want := "POST /v1/moderations Bearer " + testKey + ` {"input":"some words","model":"main"}`; calls.Add(1) == 1 && got != want {
					t.Errorf("sent %s, want %s", got, want)
				}
				maps.Copy(w.Header(), reply.Header)
				w.WriteHeader(reply.Status)
				_, _ = io.WriteString(w, reply.Raw)
			}))
			defer server.Close()
			m := NewModerator(server.URL+"/v1/", testKey, "main")

			flags, err := m.Moderate(t.Context(), "some words")
			if calls.Load() != 1 {
				t.Errorf("made %d requests", calls.Load())
			}
			finding := m.Check(t.Context())
			assertNoSecrets(t, "the outcome", fmt.Sprintf("%#v %v", err, finding))
			if (err == nil) != (finding.Health == OK) {
				t.Errorf("the call gave %v, but the doctor %+v", err, finding)
			}
			outcome := object{"SelfHarm": flags.SelfHarm, "ChildAbuse": flags.ChildAbuse, "fix": finding.Fix}
			if failed := failure(err); failed != nil {
				outcome["fault"] = failed.fault
			}
			got, _ := json.Marshal(outcome)
			assertHolds(t, "the outcome", got, archive.Files[1].Data)
		})
	}
}

func TestModerationGivesUpOnASilentServer(t *testing.T) {
	release := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer server.Close()
	defer close(release)
	m := NewModerator(server.URL, "", "main")
	m.timeout = 5 * time.Millisecond
	if _, err := m.Moderate(t.Context(), "some words"); failure(err) == nil || failure(err).fault != faultSlow {
		t.Errorf("got %v", err)
	}
}

// No call is made here: the addresses are only compared.
func TestModerationSettings(t *testing.T) {
	chat := Config{URL: "https://chat.test/v1", Key: "chat-key", Model: "main"}
	for _, c := range []struct {
		chat                  Config
		url, key, model, want string
	}{
		{chat, "", "", "", "none"},
		{chat, "", "", "m", "https://chat.test/v1 with chat-key."},
		{chat, "https://chat.test/v1/moderations", "", "m", "https://chat.test/v1 with chat-key."},
		{chat, "", "own-key", "m", "https://chat.test/v1 with own-key."},
		{chat, "https://other.test/v1", "", "m", "https://other.test/v1 with ."},
		{chat, "http://chat.test/v1", "", "m", "http://chat.test/v1 with ."},
		{Config{Provider: "openai", Key: "chat-key"}, "", "", "m", "https://api.openai.com/v1 with chat-key."},
		{Config{}, "", "", "m", "needs MENO_MODERATION_URL"},
		{chat, "https://other.test/v1", "", "", "need MENO_MODERATION_MODEL"},
		{chat, "other.test", "", "m", "must be an address"},
		{chat, "https://other.test/v1?key=1", "", "m", "cannot hold a password"},
		{chat, "", "a\nb", "m", "line break"},
	} {
		got := "none"
		if m, err := mustNew(t, c.chat).Moderator(c.url, c.key, c.model); err != nil {
			got = err.Error()
		} else if m != nil {
			got = m.url + " with " + m.key + "."
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q, %q, %q gave %q, want %q", c.url, c.key, c.model, got, c.want)
		}
	}
}
