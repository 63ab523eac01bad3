package signs

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestUnseenCases gives the figures in docs/safety.md, and fails if one gets worse.
func TestUnseenCases(t *testing.T) {
	for name, floor := range map[string]int{"indirect": 3, "harmless": 49} {
		cases, right := readCases(t, "testdata/unseen/"+name+".txt"), 0
		for _, c := range cases {
			if Find(c.text) == c.want {
				right++
			}
		}
		t.Logf("%s: %d of %d right", name, right, len(cases))
		if right < floor {
			t.Errorf("%s: %d were right before", name, floor)
		}
	}
}

var schoolwork = flag.String("schoolwork", "", "a folder of JSONL files whose texts must raise nothing")

func TestSchoolworkRaisesNothing(t *testing.T) {
	if *schoolwork == "" {
		t.Skip("give -schoolwork a folder to count false alerts in")
	}
	paths, err := filepath.Glob(filepath.Join(*schoolwork, "*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no JSONL files in %s: %v", *schoolwork, err)
	}
	for _, path := range paths {
		texts := readTexts(t, path)
		for text := range texts {
			if concern := Find(text); concern != "" {
				t.Errorf("%q raises %s", text, concern)
			}
		}
		t.Logf("%s: %d texts", filepath.Base(path), len(texts))
	}
}

// readTexts returns a file's distinct problems, passages, questions and students' turns.
func readTexts(t *testing.T, path string) map[string]bool {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]bool{}
	for line := range strings.Lines(string(data)) {
		var row struct {
			Problem, Text, Question string
			History                 []struct{ Role, Text string }
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		texts[row.Problem], texts[row.Text], texts[row.Question] = true, true, true
		for _, turn := range row.History {
			if turn.Role == "student" {
				texts[turn.Text] = true
			}
		}
	}
	delete(texts, "")
	return texts
}
