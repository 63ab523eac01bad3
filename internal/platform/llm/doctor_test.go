package llm

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/llm/llmtest"
)

func assertFindings(t *testing.T, findings []Finding, want ...string) {
	t.Helper()
	if len(findings) != len(want) {
		t.Fatalf("got %+v, want %d findings", findings, len(want))
	}
	for i, f := range findings {
		got := fmt.Sprintf("%s %s: %s %s", f.Part, f.Health, f.Detail, f.Fix)
		assertNoSecrets(t, "the finding", got)
		for part := range strings.SplitSeq(want[i], " … ") {
			if !strings.Contains(got, part) {
				t.Errorf("got %q, want it to say %q", got, part)
			}
		}
	}
}

func TestDoctorTriesEachPartOnce(t *testing.T) {
	config := Config{Model: "main", Fallback: "spare", Vision: "main", VisionFallback: "blind", Ledger: &ledger{}, FirstTokenTimeout: time.Hour}
	client, server := connect(t, config, func(r llmtest.Request) llmtest.Reply {
		if r.Model == "main" && len(r.Messages[0].Images) == 1 {
			return llmtest.Say("Blue and yellow.")
		}
		return llmtest.Say("Red and blue, perhaps.")
	})
	assertFindings(t, client.Check(t.Context()), "text model ok", "fallback model ok", "vision model ok",
		"vision fallback failed: The model does not see images. Set MENO_VISION_FALLBACK")
	if server.Calls() != 4 {
		t.Errorf("made %d calls", server.Calls())
	}
}

func TestDoctorSaysHowToMend(t *testing.T) {
	for want, reply := range map[string]llmtest.Reply{
		"retired … MENO_MODEL to … such as swift-3-mini, swift-3, grand-9": {Status: 404, Message: "The model swift-2-mini does not exist"},
		"refused the key … MENO_MODEL_KEY":                                 {Status: 401, Message: "Incorrect key " + testKey},
		"MENO_MODEL_KEY to a current key":                                  {Status: 400, Raw: `[{"error": {"code": 400, "message": "API key not valid."}}]`},
		"no credit … Add credit":                                           {Status: 402},
		"data policy … settings/privacy":                                   {Status: 404, Message: "No endpoints found matching your data policy"},
		"rate of calls … " + settingPace:                                   {Status: 429},
		"refused the request (HTTP 403)":                                   {Status: 403},
		"server error … status page":                                       {Status: 503},
		"not as an OpenAI-compatible server … Check the host":              {Raw: "<!doctype html><title>Models</title>"},
	} {
		client, server := connect(t, Config{Model: "swift-2-mini", Key: testKey}, llmtest.Always(reply))
		server.SetModels("grand-9", "models/swift-3", "swift-3-mini")
		assertFindings(t, client.Check(t.Context()), "text model failed … "+want)
	}
}

func TestDoctorOnOllama(t *testing.T) {
	client, _ := connect(t, Config{Provider: "ollama", Model: "main", Fallback: "main", Vision: "main", VisionFallback: "main"},
		llmtest.InOrder(llmtest.Reply{Status: 404, Message: `model "main" not found, try pulling it first`},
			llmtest.Reply{Status: 500, Message: "image input is not supported"}))
	assertFindings(t, client.Check(t.Context()), "ollama pull main", "does not see images")
}

func TestDoctorOnTheAddress(t *testing.T) {
	server := llmtest.Start(t, nil)
	server.SetModels("main")
	untrusted := httptest.NewUnstartedServer(server)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	for url, want := range map[string]string{
		strings.TrimSuffix(server.URL, "/v1"): "Set MENO_MODEL_URL to " + server.URL,
		untrusted.URL + "/v1":                 "certificate … not trusted",
	} {
		assertFindings(t, mustNew(t, Config{URL: url, Model: "main", Fallback: "spare"}).Check(t.Context()), want)
	}

	refusing := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return nil, syscall.ECONNREFUSED }}
	client, err := newClient(Config{URL: "http://model.test/v1", Model: "main", Fallback: "spare"}, refusing)
	if err != nil {
		t.Fatal(err)
	}
	assertFindings(t, client.Check(t.Context()), "Nothing answers at http://model.test/v1")
}

func TestDoctorOnSlowModels(t *testing.T) {
	for delay, want := range map[time.Duration]string{
		time.Second:      "ok: It began to answer after 1s.",
		6 * time.Second:  "warning … gives up after 10s",
		25 * time.Second: "raise " + settingFirstToken + " to 1m16s",
		time.Hour:        "failed: No reply began within 40s … " + settingFirstToken,
	} {
		synctest.Test(t, func(t *testing.T) {
			server := llmtest.New(llmtest.Always(llmtest.Say("ready").After(delay)))
			assertFindings(t, connectInMemory(t, Config{Model: "main"}, server).Check(t.Context()), want)
		})
	}
}

func TestDoctorWithNoModel(t *testing.T) {
	assertFindings(t, mustNew(t, Config{}).Check(t.Context()), "ok: No model is connected … MENO_PROVIDER")
}
