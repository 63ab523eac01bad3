package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/textproto"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/tools/txtar"

	"meno/internal/platform/llm/llmtest"
)

// TestTranscripts plays each file in testdata, collected and streamed.
// testdata/README.md describes the format.
func TestTranscripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txt")
		sections := txtar.Parse(expand(text)).Files
		for way, streaming := range map[string]bool{"collected": false, "streamed": true} {
			t.Run(name+"/"+way, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { play(t, sections, streaming) })
			})
		}
	}
}

func TestTheIndexAndTheTranscriptsAgree(t *testing.T) {
	index, err := os.ReadFile("testdata/README.md")
	if err != nil {
		t.Fatal(err)
	}
	var linked []string
	for _, link := range regexp.MustCompile(`\]\((\S+\.txt)\)`).FindAllSubmatch(index, -1) {
		linked = append(linked, filepath.Join("testdata", string(link[1])))
	}
	slices.Sort(linked)
	if paths, _ := filepath.Glob("testdata/*/*.txt"); !slices.Equal(slices.Compact(linked), paths) {
		t.Errorf("the index links\n%v\nbut there are\n%v", slices.Compact(linked), paths)
	}
}

var repetition = regexp.MustCompile(`«(\d+)×([^»]*)»`)

// expand writes «3×ab» out as ababab.
func expand(text []byte) []byte {
	return repetition.ReplaceAllFunc(text, func(match []byte) []byte {
		parts := repetition.FindSubmatch(match)
		times, _ := strconv.Atoi(string(parts[1]))
		return bytes.Repeat(parts[2], times)
	})
}

// An ask is a Request, with what a transcript cannot write as one.
type ask struct {
	Request
	Later      string // time that passes first
	Lookup     bool   // offer the lookup tool
	Structured bool   // ask for a step
	Plan       bool   // ask for a list of steps
	Whole      bool   // never stream
	errandAsk
}

type step struct {
	Latex string `json:"latex"`
	Marks int    `json:"marks"`
	Note  string `json:"note,omitempty"`
}

type player struct {
	server    *llmtest.Server
	client    *Client
	logs      bytes.Buffer
	now       time.Time
	streaming bool
	url       atomic.Value // of the latest request, which may have been given up on
}

// ServeHTTP takes a request for any preset's address to the stand-in.
func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.url.Store(r.Host + r.URL.Path)
	r.URL.Path = presetPath.ReplaceAllString(r.URL.Path, "/v1/")
	p.server.ServeHTTP(w, r)
}

var presetPath = regexp.MustCompile(`^.*/(v1|openai)/`)

func play(t *testing.T, sections []txtar.File, streaming bool) {
	p := &player{server: llmtest.New(nil), streaming: streaming, now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	config := Config{Model: "main"}
	if sections[0].Name == "config" {
		config, sections = decode[Config](t, sections[0].Data), sections[1:]
	}
	if config.Key = testKey; presets[config.Provider].url == "" {
		config.URL = inMemoryURL
	}
	config.Now = func() time.Time { return p.now }
	config.Logger = slog.New(slog.NewTextHandler(&p.logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	if p.client, err = newClient(config, serveInMemory(t, p)); err != nil {
		refusal, _ := json.Marshal(object{"refused": err.Error()})
		assertHolds(t, "the configuration", refusal, sections[0].Data)
		return
	}

	a := ask{}
	var requests [][]byte
	var responses []llmtest.Reply
	for _, section := range sections {
		switch section.Name {
		case "ask":
			a = decode[ask](t, section.Data)
		case "request":
			requests = append(requests, section.Data)
		case "response":
			if responses = append(responses, parseResponse(t, section.Data)); len(requests) < len(responses) {
				requests = append(requests, []byte("{}"))
			}
		case "want":
			p.exchange(t, a, requests, responses, section.Data)
			a, requests, responses = ask{}, nil, nil
		default:
			t.Fatalf("unknown section %q", section.Name)
		}
	}
	if sections[len(sections)-1].Name != "want" {
		t.Fatal("the transcript does not end with what it wants")
	}
	assertNoSecrets(t, "the log", p.logs.String())
}

func (p *player) exchange(t *testing.T, a ask, requests [][]byte, responses []llmtest.Reply, want []byte) {
	responses = append(responses, llmtest.Fail(http.StatusTeapot))
	p.server.SetScript(llmtest.InOrder(responses[0], responses[1:]...))
	before := p.server.Calls()

	got := p.ask(t, a)

	sent := p.server.Requests()[before:]
	if len(sent) != len(requests) {
		t.Fatalf("made %d requests, want %d; outcome %s", len(sent), len(requests), got)
	}
	for i, request := range sent {
		assertHolds(t, fmt.Sprintf("request %d", before+i+1), bodyAsJSON(t, request), requests[i])
	}
	assertHolds(t, "the outcome", got, want)
	if decode[object](t, want)["refused"] == nil {
		assertHolds(t, "the outcome", got, []byte(`{"refused": null}`))
	}
}

// ask makes the request and describes the outcome as JSON.
func (p *player) ask(t *testing.T, a ask) []byte {
	later, _ := time.ParseDuration(a.Later)
	p.now = p.now.Add(later)
	if a.Messages == nil {
		a.Messages = question().Messages
	}
	var ran []json.RawMessage
	if a.Lookup {
		a.Tools = []Tool{lookup(&ran)}
	}

	var reply Reply
	var value any
	var err error
	switch {
	case a.isErrand():
		value, err = a.run(t.Context(), p.client)
	case a.Plan:
		value, reply, err = Structured[plan](t.Context(), p.client, a.Request)
	case a.Structured:
		value, reply, err = Structured[step](t.Context(), p.client, a.Request)
	case p.streaming && !a.Whole:
		var shown string
		reply, err = p.client.Stream(t.Context(), a.Request, func(delta string) { shown += delta })
		if shown != reply.Text {
			t.Errorf("showed %q, but the reply is %q", shown, reply.Text)
		}
	default:
		reply, err = p.client.Complete(t.Context(), a.Request)
	}

	outcome := object{"text": reply.Text, "model": reply.Model, "value": value, "ran": ran, "url": p.url.Load(), "tokens": []int{reply.Usage.Input, reply.Usage.Output}}
	if e, ok := errors.AsType[*Error](err); ok {
		assertNoSecrets(t, "the error", fmt.Sprintf("%v %#v", err, *e))
		outcome["error"], outcome["fault"], outcome["retry_in"] = errorNames[e.Unwrap()], e.fault, e.Until.Sub(p.now).String()
	} else if err != nil {
		outcome["refused"] = err.Error()
	}
	data, err := json.Marshal(outcome)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var errorNames = map[error]string{
	ErrQuota: "quota", ErrBusy: "busy", ErrDown: "down", ErrBadReply: "bad reply", ErrTooLong: "too long",
}

func parseResponse(t *testing.T, data []byte) llmtest.Reply {
	head, body, _ := strings.Cut(string(data), "\n\n")
	status, fields, _ := strings.Cut(head, "\n")
	code, err := strconv.Atoi(status)
	if err != nil {
		t.Fatal(err)
	}
	header, err := textproto.NewReader(bufio.NewReader(strings.NewReader(fields + "\n\n"))).ReadMIMEHeader()
	if err != nil {
		t.Fatal(err)
	}
	delay, _ := time.ParseDuration(header.Get("Delay"))
	return llmtest.Reply{Status: code, Header: http.Header(header), Raw: body, Delay: delay}
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func assertHolds(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !holds(decode[any](t, got), decode[any](t, want)) {
		t.Errorf("%s is\n%s\nwant it to hold\n%s", what, got, want)
	}
}

// holds reports whether got has all that want has. Null stands for absent, and
// a string that starts with … for any string that contains the rest.
func holds(got, want any) bool {
	switch want := want.(type) {
	case object:
		fields, ok := got.(object)
		for name, field := range want {
			ok = ok && holds(fields[name], field)
		}
		return ok
	case []any:
		items, ok := got.([]any)
		ok = ok && len(items) == len(want)
		for i, item := range want {
			ok = ok && holds(items[i], item)
		}
		return ok
	case string:
		text, _ := got.(string)
		if part, loose := strings.CutPrefix(want, "…"); loose {
			return strings.Contains(text, part)
		}
	}
	return reflect.DeepEqual(got, want)
}
