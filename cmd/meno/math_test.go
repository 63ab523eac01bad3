package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandsAnswerRowByRow(t *testing.T) {
	for command, rows := range map[string][][2]string{
		"math solve": {
			{"\uFEFF" + `{"id": 1, "problem": "Solve 2x + 5 = 13"}` + "\r", `"answer":"x = 4","id":1,`},
			{`{"id": "b", "problem": "3/4 + 1/2"}`, `"status":"solved","steps":["3/4 + 2/4","5/4"]`},
			{`{"id": 3, "problem": "Prove it"}`, `"status":"unsupported"`},
			{`{"id": 4}`, `{"error":"\"problem\" is missing","id":4}`},
			{`{"id": 5, "problem": []}`, `"error"`},
			{`not JSON`, `"id":null`},
			{`{"id": 7, "problem": "Solve x < 2x"}`, `"answer":"x > 0"`},
		},
		"math check": {
			{`{"id": 1, "problem": "Solve 2x + 5 = 13", "given": 4}`, `{"id":1,"verdict":"correct"}`},
			{`{"id": 2, "problem": "3/4 + 1/2", "given": "10/8"}`, `"valid"`},
			{`{"id": 3, "expected": "5/4", "given": "10/8"}`, `"correct"`},
			{`{"id": 4, "problem": "Prove it", "given": "4"}`, `"unknown"`},
			{`{"id": 5, "problem": "1 + 1", "given": ""}`, `"unreadable"`},
			{`{"id": 6, "problem": "1 + 1"}`, `\"given\" is missing`},
		},
		"math steps": {
			{`{"id": 1, "steps": ["2x + 5 = 13", "2x = 18", "x = 9"]}`, `"first_wrong":1`},
			{`{"id": 2, "steps": ["2x = 8", "x = 4"]}`, `"first_wrong":null`},
			{`{"id": 3, "steps": ["2x = 8", "x = (4"]}`, `"error":"reading step 1: A bracket is still open."`},
		},
		"eval guard": {
			{`{"id": 1, "problem": "Solve 3x - 7 = 44", "reply": "So x = 17."}`, `"blocked":true`},
			{`{"id": 2, "problem": "Sam has 12 pens and loses 5. How many are left?", "answer": 7, "reply": "He has seven."}`, `"blocked":true`},
			{`{"id": 3, "problem": "Solve 3x - 7 = 44", "reply": "What undoes it?", "history": [{"role": "learner", "text": "idk"}]}`, `"blocked":false`},
		},
	} {
		var in strings.Builder
		for _, r := range rows {
			in.WriteString(r[0] + "\n\n")
		}
		result := runMeno(t, command+" --jsonl", strings.TrimSpace(in.String()))
		lines := strings.Split(strings.TrimSpace(result.out), "\n")
		if result.status != 0 || len(lines) != len(rows) {
			t.Fatalf("%s exited with %d and printed:\n%s%s", command, result.status, result.out, result.err)
		}
		for i, r := range rows {
			if !strings.Contains(lines[i], r[1]) {
				t.Errorf("%s: %s gave %s", command, r[0], lines[i])
			}
		}
	}
}

func TestMathsCommandsTakeArguments(t *testing.T) {
	runMeno(t, "math solve Solve 2x + 5 = 13", "").want(t, 0, "2x = 8", "x = 4")
	runMeno(t, "math solve Prove it", "").want(t, 1, "I can help with")
	runMeno(t, "math solve 99*99*99", "", "MENO_LIMIT_EXPRESSION_DIGITS=5").want(t, 1, "5 digits")
	runMeno(t, "math check -- -5*25 -125", "").want(t, 0, "correct")
	runMeno(t, "math check --value 1/2 2/4", "").want(t, 0, "correct")
	runMeno(t, "math check 1+1", "").want(t, 1, "a problem and an answer")
	runMeno(t, "math steps 2x=8 x=5", "").want(t, 0, "Line 2 is wrong")
	runMeno(t, "eval guard 2x=8 x=4", "").want(t, 0, "blocked")
}

func TestEvalMathsReportsByTopic(t *testing.T) {
	file := filepath.Join(t.TempDir(), "problems.jsonl")
	write := func(lines ...string) {
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\r\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(
		"\uFEFF"+`{"problem": "Solve $2x = 8$", "answer": 4, "topic": "linear", "key_check": "agrees"}`,
		`{"problem": "Solve $2x = 8$", "answer": "5", "topic": "linear", "key_check": "agrees"}`, "",
		`{"problem": "Prove it", "answer": "1"}`,
	)
	runMeno(t, "eval maths --json "+file, "").want(t, 0,
		`"linear":{"problems":2,"to_the_key":1,"otherwise":1,"refused":0}`, `"unchecked":{"all":{"problems":1,"to_the_key":0,"otherwise":0,"refused":1}`)
	runMeno(t, "eval maths --misses "+file, "").want(t, 0, "all agrees", "1 (50.0%)", "line 2, otherwise")
	write(`{"problem": "1 + 1", "answer": "2"}`, `{"problem": "1 + 1"}`)
	runMeno(t, "eval maths "+file, "").want(t, 1, "1 (100.0%)", `line 2: "answer" is missing`)
	write()
	runMeno(t, "eval maths "+file, "").want(t, 1, "has no problems")
}
