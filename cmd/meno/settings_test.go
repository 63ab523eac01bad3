package main

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/account"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
)

func TestTheOwnerConnectsAModelWithoutARestart(t *testing.T) {
	t.Parallel()
	const route = " /api/v1/settings/model"
	eachSchool(t, func(t *testing.T, s school) {
		first, second := llmtest.Start(t, llmtest.Always(llmtest.Say("What could you do first?"))), llmtest.Start(t, llmtest.Always(llmtest.Say("ready")))
		first.SetModels("small", "big")
		owner, d := s.person(t, "Owner", account.Owner).Client, sitDown(t, s.learner.Client, secretProblem)
		keySentTo := func(model *llmtest.Server) string {
			return model.Requests()[model.Calls()-1].Header.Get("Authorization")
		}

		expect(t, owner, "PUT"+route, fields{"provider": "openai"}, 422, "the provider openai needs the key")
		expect(t, owner, "POST"+route+"/names", fields{"url": first.URL}, 200, `["big","small"]`)
		expect(t, owner, "POST"+route+"/tests", fields{"url": first.URL, "model": "small"}, 200, `"health":"ok"`)
		expect(t, s.nobody, statusRoute, nil, 200, `"model":false`)
		expect(t, owner, "PUT"+route, fields{"url": first.URL, "model": "big", "key": "hunter2"}, 200)
		if shown := expect(t, owner, "PUT"+route, fields{"url": first.URL + "/", "model": "small"}, 200, `"has_key":true`); strings.Contains(shown.Body, "hunter2") {
			t.Errorf("the key was shown: %s", shown.Body)
		}

		expect(t, s.learner.Client, "PATCH /api/v1/me", fields{"grade": 2}, 200)
		reply := d.say(t, "hmm, where do I start?").Messages[1]
		asked := first.Requests()[first.Calls()-1].Text()
		if reply.Source != "model" || keySentTo(first) != "Bearer hunter2" || !strings.Contains(asked, "still learning to read") || strings.Contains(asked, "Zelda") {
			t.Errorf("got %+v for:\n%s", reply, asked)
		}
		expect(t, owner, "GET"+route+"/use", nil, 200, `"install":{"calls":1,`, learnerName)
		expect(t, startMeno(t, s.place).nobody, statusRoute, nil, 200, `"model":true`)
		runMeno(t, "doctor", "", environ(s.place)...).want(t, 0, "chosen on the settings page", "small")

		expect(t, owner, "POST"+route+"/tests", fields{"url": second.URL, "model": "small"}, 200)
		expect(t, owner, "PUT"+route, fields{"url": second.URL, "model": "small"}, 200, `"has_key":false`)
		if key := keySentTo(second); key != "" {
			t.Errorf("another address was sent %q", key)
		}
		expect(t, owner, "DELETE"+route, nil, 200, `"source":"server"`, `"model":""`)
	})
}

func TestTheServersOwnKeyStaysWithItsAddress(t *testing.T) {
	t.Parallel()
	model := llmtest.Start(t, llmtest.Always(llmtest.Say("ready")))
	eachSchool(t, func(t *testing.T, s school) {
		owner := s.person(t, "Owner", account.Owner).Client
		expect(t, owner, "PUT /api/v1/settings/model", fields{"url": model.URL, "model": "other"}, 200, `"has_key":true`)
		expect(t, owner, "PUT /api/v1/settings/model", fields{"url": model.URL + "/else", "model": "other"}, 200, `"has_key":false`)
	}, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", "MENO_MODEL_KEY=hunter2")
}

func TestServingOnTheLAN(t *testing.T) {
	t.Parallel()
	m := startMeno(t, dbtest.Place{Folder: t.TempDir()}, "--lan", "MENO_PUBLIC_URL=http://192.0.2.7:6366")
	if !strings.Contains(m.greeting, "open http://192.0.2.7:6366 or scan") || !strings.Contains(m.greeting, "█ ▄▄▄▄▄ █") ||
		!strings.Contains(m.greeting, m.nobody.URL+"/invitation#") || !strings.Contains(m.greeting, "http://192.0.2.7:6366/invitation#") {
		t.Errorf("it printed:\n%s", m.greeting)
	}
	s := newSchool(t, m, m.place.Open(t))
	expect(t, s.teacher.Client, s.at("POST /cards"), nil, 200, `"address":"http://192.0.2.7:6366/join"`)
	if r := m.nobody.Do(t, guestRoute, "", header{"Host": "laptop.home", "Origin": "http://laptop.home"}); r.Status != 200 || strings.Contains(r.Header.Get("Set-Cookie"), "Secure") {
		t.Errorf("by another name: %+v", r)
	}
}

func TestServingHTTPS(t *testing.T) {
	t.Parallel()
	m := startMeno(t, dbtest.Place{Folder: t.TempDir()}, "MENO_HTTPS=on")
	certificate, _ := os.ReadFile(filepath.Join(m.place.Folder, "https.pem"))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificate)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true}}
	response, err := client.Post(m.nobody.URL+"/api/v1/auth/guest", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.TLS == nil || !response.Cookies()[0].Secure {
		t.Errorf("got %+v", response)
	}
	runMeno(t, "serve", "", environ(m.place, "MENO_TLS_CERT=none.pem", "MENO_TLS_KEY=none.pem")...).want(t, 1, "HTTPS", "none.pem")
}
