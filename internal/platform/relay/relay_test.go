package relay

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// measure answers a call with the size of its params, except for "wait", which it holds until the caller goes.
func measure(w http.ResponseWriter, r *http.Request) {
	var call struct {
		Method string
		Params json.RawMessage
	}
	_ = json.NewDecoder(r.Body).Decode(&call)
	if call.Method == "wait" {
		<-r.Context().Done()
	}
	_, _ = fmt.Fprintf(w, `{"jsonrpc":"2.0","id":0,"result":{"size":%d}}`, len(call.Params))
}

func relayed(t *testing.T, input string) []string {
	t.Helper()
	var out strings.Builder
	r := &Relay{Client: Inside(http.HandlerFunc(measure)), URL: "http://localhost/mcp"}
	if err := r.Run(t.Context(), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(out.String()))
}

func call(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params)
}

func TestEachLineIsAnsweredAndNoneEndsTheConnection(t *testing.T) {
	const notice, last = `{"jsonrpc":"2.0","method":"notifications/initialized"}`, `{"jsonrpc":"2.0","id":99,"result":{"size":2}}` + "\n"
	for name, c := range map[string]struct{ line, want string }{
		"a call":           {call(1, "ping", "{}"), `{"jsonrpc":"2.0","id":1,"result":{"size":2}}`},
		"from Windows":     {"\uFEFF" + call(1, "ping", "{}") + "\r", `"id":1,"result"`},
		"a large file":     {call(1, "ping", `"`+strings.Repeat("A", 20<<20)+`"`), fmt.Sprintf(`"size":%d`, 20<<20+2)},
		"a batch":          {"[" + call(1, "ping", "{}") + "," + notice + ",7]", `[{"jsonrpc":"2.0","id":1,"result":{"size":2}},{"error":{"code":-32600,`},
		"words":            {"hello", `"code":-32700,"message":"That line is not JSON. Send each message whole, on one line."},"id":null`},
		"half a message":   {`{"jsonrpc":"2.0",`, `"code":-32700`},
		"endless brackets": {strings.Repeat("[", 1<<20), `"code":-32700`},
		"other JSON":       {`{"hello":1}`, `"code":-32600`},
		"an empty batch":   {"[]", `"code":-32600`},
		"a blank line":     {" ", ""},
		"a notification":   {notice, ""},
		"a cancelled call": {call(1, "wait", "{}") + "\n" + `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			lines := relayed(t, c.line+"\n"+call(99, "ping", "{}"))
			at := slices.Index(lines, last)
			if at < 0 {
				t.Fatalf("the next call was not answered: %.300q", lines)
			}
			others := slices.Delete(lines, at, at+1)
			if got := strings.Join(others, ""); len(others) != min(len(c.want), 1) || !strings.Contains(got, c.want) {
				t.Errorf("got %.300q, want %q", got, c.want)
			}
		})
	}
}

func FuzzLines(f *testing.F) {
	f.Add(call(1, "ping", "{}") + "\n[1,{}]\nhello")
	f.Fuzz(func(t *testing.T, input string) {
		lines, failed := readLines(t.Context(), strings.NewReader(input))
		for {
			select {
			case err := <-failed:
				if err != io.EOF { //nolint:errorlint // readers give it bare
					t.Fatal(err)
				}
				return
			case line := <-lines:
				messages, _ := split(line)
				for _, raw := range messages {
					if message, fault := decode(raw); message == nil && !json.Valid(refusal(fault)) {
						t.Errorf("%q got no proper refusal", raw)
					}
				}
			}
		}
	})
}
