//go:build cluster

package cluster

import (
	"strings"
	"sync"
	"testing"

	"meno/internal/platform/llm/llmtest"
)

const wording = "Nice going. What could you try next?"

// helpfully is the stand-in model when nothing is wrong with it.
func helpfully(r llmtest.Request) llmtest.Reply {
	switch {
	case r.Model == "eyes":
		return llmtest.Say(`{"text": "2x = 8", "confidence": 0.6}`)
	case isMarking(r):
		return llmtest.Say(`{"expected": "Scattering", "legible": true, "transcript_matches": true, "final_answer_right": true,
			"first_wrong_line": 0, "score": 1, "feedback": "Clearly put."}`)
	}
	return llmtest.Say(wording)
}

func isMarking(r llmtest.Request) bool { return strings.Contains(r.Text(), proseQuestion) }

// hold keeps the model from answering some requests until it is let go. The channel is closed at the first of them.
func (in *install) hold(t *testing.T, held func(llmtest.Request) bool) (asked <-chan struct{}, letGo func()) {
	first, free := make(chan struct{}), make(chan struct{})
	note, letGo := sync.OnceFunc(func() { close(first) }), sync.OnceFunc(func() { close(free) })
	t.Cleanup(letGo)
	in.model.SetScript(func(r llmtest.Request) llmtest.Reply {
		if held(r) {
			note()
			<-free
		}
		return helpfully(r)
	})
	return first, letGo
}
