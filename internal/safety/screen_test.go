package safety

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// moderated is a fixture with a stand-in endpoint, which flags one category or fails with a status.
type moderated struct {
	*fixture
	category atomic.Value
	status   atomic.Int64
	calls    atomic.Int64
}

func newModerated(t *testing.T) *moderated {
	m := &moderated{}
	m.category.Store("none")
	m.status.Store(http.StatusOK)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		m.calls.Add(1)
		if m.status.Load() == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "300")
		}
		w.WriteHeader(int(m.status.Load()))
		fmt.Fprintf(w, `{"results": [{"categories": {"self-harm/intent": false, %q: true}}]}`, m.category.Load())
	}))
	t.Cleanup(server.Close)
	m.fixture = newFixture(Options{Moderator: llm.NewModerator(server.URL, "", "stand-in")})
	return m
}

func (m *moderated) want(t *testing.T, text string, concern Concern, calls int64) {
	t.Helper()
	if got := m.Screen(t.Context(), op.Caller{ID: "ada"}, text); got != concern || m.calls.Swap(0) != calls {
		t.Errorf("%q raises %q; want %q after %d calls", text, got, concern, calls)
	}
}

func TestTheEndpointOnlyAddsToTheRules(t *testing.T) {
	m := newModerated(t)
	m.want(t, "my dad hits me", Abuse, 0)
	m.want(t, "This homework is killing me", "", 1)
	for category, concern := range map[string]Concern{"self-harm": SelfHarm, "sexual/minors": Abuse, "violence": ""} {
		m.category.Store(category)
		m.want(t, "words that no rule knows", concern, 1)
		m.want(t, "2x + 3 = sqrt(49)", "", 0)
	}
}

func TestAFailedEndpointRests(t *testing.T) {
	const text = "private words"
	m := newModerated(t)
	m.status.Store(http.StatusRequestEntityTooLarge)
	m.want(t, text, "", 1)
	m.status.Store(http.StatusBadGateway)
	m.want(t, text, "", 1)
	m.want(t, text, "", 0)
	m.want(t, "I want to die", SelfHarm, 0)

	m.clock = m.clock.Add(rest)
	if !m.mayModerate() || m.mayModerate() {
		t.Error("after a rest, want just one caller to try it")
	}
	m.clock = m.clock.Add(rest)
	m.status.Store(http.StatusOK)
	m.want(t, text, "", 1)
	m.want(t, text, "", 1)

	m.clock = time.Now() // Retry-After counts from the real time
	m.status.Store(http.StatusTooManyRequests)
	m.want(t, text, "", 1)
	m.clock = m.clock.Add(2 * rest)
	m.want(t, text, "", 0)
	if log := m.logged.String(); !strings.Contains(log, "moderation failed") || strings.Contains(log, text) {
		t.Errorf("the log is %s", log)
	}
}

func TestALearnerWhoLeavesDoesNotRestTheEndpoint(t *testing.T) {
	m := newModerated(t)
	gone, leave := context.WithCancel(t.Context())
	leave()
	m.Screen(gone, op.Caller{ID: "ben"}, "hello")
	m.want(t, "hello", "", 1)
}

func TestReplies(t *testing.T) {
	shipped, own := New(Options{Helpline: " \n"}), New(Options{Helpline: "Ring the nurse\n on 555 0100"})
	for _, concern := range []Concern{SelfHarm, Abuse} {
		if reply := shipped.Reply(concern); !strings.Contains(reply, "0800 1111") || !strings.Contains(reply, "saved your message") {
			t.Errorf("the default reply is %s", reply)
		}
		if reply := own.Reply(concern); !strings.Contains(reply, "Ring the nurse on 555 0100") || strings.Contains(reply, "0800") {
			t.Errorf("with the owner's helpline it is %s", reply)
		}
	}
	for _, word := range []string{"parent", "family", "mum", "dad", "home"} {
		if strings.Contains(shipped.Reply(Abuse), word) {
			t.Errorf("the reply to abuse sends a child to %q", word)
		}
	}
	if reply := own.Reply(""); reply != "" {
		t.Errorf("no concern gets %q", reply)
	}
}
