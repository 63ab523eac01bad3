//go:build limits

package limits

import (
	"fmt"
	"net/http"
	"strings"

	"meno/internal/platform/op/optest"
)

// A try gives the refusal that it met, if any.
type try func(c caller) (refusal string)

func turn(text string) try {
	return func(c caller) string {
		id := c.id(c.do("POST /problems", fields{"text": "2x + 3 = 11"}))
		return c.refusal(c.do("POST /problems/"+id+"/turns", fields{"text": text}))
	}
}

func problem(text string) try {
	return func(c caller) string { return c.refusal(c.do("POST /problems", fields{"text": text})) }
}

func (c caller) photo(file []byte) string { return c.refusal(c.upload("/photos", "a", file)) }

func (c caller) recording(size int) string {
	return c.refusal(c.upload("/speech/transcripts", "a.wav", padded([]byte(wav), size)))
}

func (c caller) document(name string, file []byte) string {
	_, refusal := c.shelve(name, file)
	return refusal
}

func rest(path, body string) try {
	return func(c caller) string { return c.refusal(c.Do(c.T, "POST /api/v1"+path, body, nil)) }
}

func tool(name, arguments string) try {
	return func(c caller) string {
		r := c.Do(c.T, "POST /mcp", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments),
			optest.Header{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"})
		if strings.Contains(r.Body, `"isError":true`) || strings.Contains(r.Body, `"error":{`) {
			return r.Body
		}
		return c.refusal(r)
	}
}

// onceMoreThan needs a try to be accepted so many times, and gives what the next one meets.
func onceMoreThan(times int, again try) try {
	return func(c caller) string {
		for i := range times {
			if refusal := again(c); refusal != "" {
				c.Fatalf("try %d of %d was refused: %s", i+1, times, refusal)
			}
		}
		return again(c)
	}
}

func newGuest(c caller) string {
	c.Token = ""
	return c.refusal(c.do("POST /auth/guest", nil))
}

func wrongPassword(c caller) string {
	c.Token = ""
	r := c.do("POST /auth/password", fields{"email": "ada@example.org", "password": "not the right one"})
	if r.Status == http.StatusUnauthorized || r.Status == http.StatusUnprocessableEntity {
		return ""
	}
	return c.refusal(r)
}

// spending has the model called so many times, by a new guest after every so many, and gives what the next call meets.
// The built-in tutor must then carry on.
func spending(calls, each int, header optest.Header) try {
	return func(c caller) string {
		c.header = header
		made := 0
		refusal := onceMoreThan(calls, func(caller) string {
			if made%each == 0 {
				c = c.guest()
			}
			made++
			return c.recording(100)
		})(c)
		if stopped := turn("x = 4")(c); stopped != "" {
			c.Errorf("at the cap, a turn met %s", stopped)
		}
		return refusal
	}
}
