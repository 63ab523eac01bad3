package llm

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"meno/internal/platform/llm/llmtest"
)

func repairedString(t *testing.T, written string) string {
	t.Helper()
	data, _ := repairObject(`{"s": "` + written + `"}`)
	var value struct{ S string }
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%s: %v", written, err)
	}
	return value.S
}

func TestSingleBackslashesAreReadAsLaTeX(t *testing.T) {
	for _, latex := range []string{
		`\frac{1}{2} \times \beta`, `\(x\) \[y\]`, `\left( \theta \right)`, `\sqrt2 \cdot \underline{x}`, `5\% \, \{1\}`,
		`x \neq 2 \to \text{no}`, `x \ne 2`, `$x\ne2$`, `\(a\ne b\)`, `$\nu$`, `\times3`, `\begin{cases}\rho\tan\nabla`,
	} {
		if got := repairedString(t, latex); got != latex {
			t.Errorf("%s was read as %q", latex, got)
		}
	}
}

func TestRealEscapesAreKept(t *testing.T) {
	for written, want := range map[string]string{
		`one\nthen\nnext\nequal`:    "one\nthen\nnext\nequal",
		`if x:\n\treturn\r\n`:       "if x:\n\treturn\r\n",
		`d) 4\ne) 5\ni. so\nu = 2`:  "d) 4\ne) 5\ni. so\nu = 2",
		`\"\u00e9\" \/ \\frac } {{`: `"é" / \frac } {{`,
		"a raw\nline break":         "a raw\nline break",
	} {
		if got := repairedString(t, written); got != want {
			t.Errorf("%s was read as %q", written, got)
		}
	}
}

func TestRepairLeavesWellWrittenJSONAlone(t *testing.T) {
	pieces := []string{`\frac`, `\times`, `\`, `"`, "\n2x", "\nThe", "\t1", "{", "}", "$", " ", "é", "<", "n", "u00"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		written, _ := json.Marshal(text.String())
		if got := repairedString(t, string(written[1:len(written)-1])); got != text.String() {
			t.Fatalf("%s was read as %q", written, got)
		}
	}
}

type plan struct {
	Steps []step `json:"steps" maxItems:"2"`
}

func (p plan) Validate() error {
	if len(p.Steps) == 0 {
		return errors.New("a plan needs a step")
	}
	return nil
}

func TestAValueMustPassItsOwnValidation(t *testing.T) {
	client, server := connect(t, Config{Model: "main", Fallback: "spare"},
		byModel(map[string]llmtest.Reply{"main": llmtest.Say(`{"steps": []}`), "spare": llmtest.Say(`{"steps": [{"latex": "x", "marks": 2}]}`)}))
	value, reply, err := Structured[plan](t.Context(), client, question())
	if err != nil || reply.Model != "spare" || value.Steps[0] != (step{Latex: "x", Marks: 2}) {
		t.Fatalf("got %+v from %+v, %v", value, reply, err)
	}
	retry := server.Requests()[1]
	if !strings.Contains(retry.Text(), "a plan needs a step") {
		t.Errorf("the retry was not told what was wrong: %s", retry.Text())
	}
	assertHolds(t, "the request", retry.Body, []byte(`{"response_format": {"json_schema": {"schema": {"properties":
		{"steps": {"type": "array", "items": {"required": ["latex", "marks", "note"], "additionalProperties": false}}}}}}}`))
}

func TestACallersCheckIsShownToTheRetry(t *testing.T) {
	client, server := connect(t, Config{Model: "main"},
		llmtest.InOrder(llmtest.Say(`{"latex": "x", "marks": 9}`), llmtest.Say(`{"latex": "x", "marks": 2}`)))
	value, _, err := Structured(t.Context(), client, question(), func(s step) error {
		if s.Marks > 3 {
			return errors.New("there are only three marks")
		}
		return nil
	})
	if err != nil || value.Marks != 2 {
		t.Fatalf("got %+v, %v", value, err)
	}
	if retry := server.Requests()[1].Text(); !strings.Contains(retry, "only three marks") {
		t.Errorf("the retry was not told what was wrong: %s", retry)
	}
}
