package llm

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

func FuzzStream(f *testing.F) {
	f.Add([]byte(": hello\n\ndata: {\"choices\":[{\"delta\":{\"content\":\"<think>a</think> b\"}}]}\r\n\r\n" +
		`data: {"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{}"}}]},"finish_reason":"stop"}],"usage":{"prompt_tokens":3}}`))
	f.Add([]byte(`{"choices":[{"message":{"content":[{"type":"text","text":"a"}]},"finish_reason":"stop"}]}`))
	f.Add([]byte(`[{"error":{"code":429,"message":"Please retry in 3.5s"}}]`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var shown strings.Builder
		a := newAnswer(func(text string) { shown.WriteString(text) }, true)
		for event := range events(&http.Response{Body: io.NopCloser(bytes.NewReader(body))}) {
			if !a.add(event) {
				diagnose(http.StatusOK, http.Header{}, event, &chatRequest{})
				return
			}
		}
		if a.close() == nil && shown.String() != a.text {
			t.Errorf("showed %q, but the reply is %q", shown.String(), a.text)
		}
	})
}

func FuzzReasoningIsFoundHoweverItIsCut(f *testing.F) {
	f.Add("<think>a < b</think> Why <thin ice?", uint8(3))
	f.Add("hidden</thought>shown<thinking>", uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var whole, cut reasoningFilter
		whole.write(text)
		for characters := []rune(text); len(characters) > 0; {
			n := min(len(characters), int(size)+1)
			cut.write(string(characters[:n]))
			characters = characters[n:]
		}
		if want, got := string([]rune(whole.close())), cut.close(); got != want {
			t.Errorf("in pieces it is %q, and whole %q", got, want)
		}
	})
}

func FuzzRepair(f *testing.F) {
	f.Add("Here: ```json\n{\"a\": \"$\\frac{1}{2} \\neq \\theta$\nb\\u00e9\", \"c\": {\"d\": [1]}}``` {")
	f.Add(`{"a": "line\nnext \"quoted\" \\"}`)
	f.Fuzz(func(t *testing.T, text string) {
		for object := range objectsIn(text) {
			if object[0] != '{' || object[len(object)-1] != '}' {
				t.Errorf("%q is not an object", object)
			}
		}
		if repaired, _ := repairObject(text); strings.HasPrefix(text, "{") && json.Valid([]byte(text)) && !json.Valid(repaired) {
			t.Errorf("sound JSON became %q", repaired)
		}
	})
}
