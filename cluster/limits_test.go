//go:build cluster

package cluster

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"meno/internal/platform/op/optest"
)

func TestLimitsAreCountedAcrossReplicas(t *testing.T) {
	t.Parallel()
	const calls, guesses = 4, 2
	in := onPostgres(t, 3, "MENO_LIMITS=on", fmt.Sprint("MENO_LIMIT_LEARNER_CALLS=", calls), fmt.Sprint("MENO_LIMIT_GUESSES=", guesses),
		"MENO_TRUSTED_PROXIES="+proxyAddress)

	learner := in.guest(t)
	lessons := make([]lesson, 3*calls)
	for i := range lessons {
		lessons[i] = startLesson(t, learner)
	}
	for _, turn := range together(len(lessons), func(i int) optest.Response { return lessons[i].turn(goodStep).send(t, learner) }) {
		if turn.Status != http.StatusOK {
			t.Errorf("the built-in tutor did not carry on: %s", turn.Body)
		}
	}
	if in.model.Calls() != calls {
		t.Errorf("%d model calls were made under a cap of %d", in.model.Calls(), calls)
	}

	// Each guess goes to the next replica, and claims to have been forwarded for somebody new.
	for number, c := range []struct {
		name     string
		balanced bool
		callers  int
	}{
		{"a caller's own header is not believed", false, 1},
		{"nor is it when a trusted proxy adds to it", true, 1},
		{"a trusted proxy tells callers apart", true, 2},
	} {
		var allowed int
		for i := range 3 * guesses * c.callers {
			url := in.nobody.URL
			if !c.balanced {
				url = *in.replicas[i%len(in.replicas)].url.Load()
			}
			if guess(t, url, fmt.Sprint(number, ownerEmail), fmt.Sprint("127.0.0.", 10+i%c.callers), fmt.Sprint("203.0.113.", i)) {
				allowed++
			}
		}
		if allowed != guesses*c.callers {
			t.Errorf("%s: %d guesses were allowed, want %d", c.name, allowed, guesses*c.callers)
		}
	}
}

// guess sends a wrong password from a loopback address, and reports whether the throttle let it through.
func guess(t *testing.T, url, email, from, forwardedFor string) bool {
	t.Helper()
	body := call("", fields{"email": email, "password": "not the password"}).body
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/api/v1/auth/password", strings.NewReader(body))
	must(t, err)
	r.Header.Set("X-Forwarded-For", forwardedFor)
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	got, err := (&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}).RoundTrip(r)
	must(t, err)
	must(t, got.Body.Close())
	if got.StatusCode != http.StatusUnauthorized && got.StatusCode != http.StatusTooManyRequests {
		t.Fatalf("a wrong password gave %s", got.Status)
	}
	return got.StatusCode == http.StatusUnauthorized
}
